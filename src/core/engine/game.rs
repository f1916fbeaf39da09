//! The rules of a game, as the match loop sees them.

use std::fmt::Display;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    Actor, Ask, Coach, Controls, Decision, Fault, Log, Origin, Outline, Pick, Resources, Scene, Seat, Seed,
    SetupError, Standing, Terms,
};

/// One match in progress. It is pure: the same plan, seed and answers give the same match.
///
/// The loop repeats [`asks`](Self::asks), [`view`](Self::view), [`check`](Self::check) and
/// [`step`](Self::step) until [`is_over`](Self::is_over).
pub trait Game: Sized + 'static {
    const NAME: &'static str;
    /// API names that are off unless a pack switches them on.
    const EXTRAS: &'static [&'static str] = &[];
    /// API names that are always on, but that a pack may still list among its extras.
    const STANDING_EXTRAS: &'static [&'static str] = &[];

    /// A level's `setup` as written. It must deny unknown keys and survive a trip through JSON.
    type Setup: Default + Serialize + DeserializeOwned + JsonSchema;
    /// A checked level, from which any number of matches can start.
    type Plan;
    /// A script's `me`: only what that actor may know.
    type View: Clone + 'static;
    /// A whole answer to a decision. It parses back from the text it prints as.
    type Action: Clone + Display + FromStr<Err: Display>;

    /// Checks a level, reporting every problem that it can.
    fn plan(setup: Self::Setup, terms: &Terms) -> Result<Self::Plan, Vec<SetupError>>;

    /// Checks whatever takes too long for [`plan`](Self::plan), such as that a generated map can be won.
    /// It is run only for the levels that are wanted.
    fn check_playable(_plan: &Self::Plan) -> Result<(), SetupError> {
        Ok(())
    }

    fn outline(plan: &Self::Plan) -> Outline;

    /// `seats` is within the outline's range.
    fn start(plan: &Self::Plan, seats: usize, seed: Seed) -> Self;

    /// For each of this match's scripted units, its script's place in the outline's list.
    fn scripted_units(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Every kind of decision that `actor` may be asked for in this match.
    fn decisions(&self, _actor: Actor) -> &'static [Decision] {
        &[Decision::TURN]
    }

    /// The API names that `actor` may not use in this match.
    fn withheld(&self, _actor: Actor) -> Vec<Withheld> {
        Vec::new()
    }

    fn is_over(&self) -> bool;

    /// The mistake that ended the match, if its rules are a script and have made one.
    fn rules_fault(&self) -> Option<Fault> {
        None
    }

    /// Whether one seat's answers and faults must be kept from the others.
    fn has_secret_answers(&self) -> bool {
        false
    }

    /// Every legal answer, if the game has secret ones.
    fn possible_answers(&self, _ask: Ask) -> Vec<Self::Action> {
        Vec::new()
    }

    /// The answers that are allowed, for a player who returned something that is no answer at all.
    fn allowed(&self, _ask: Ask) -> Option<String> {
        None
    }

    /// The bytes that its rules still hold, for a worker to ask once the match and its players are gone.
    fn leaked_bytes(_plan: &Self::Plan) -> u64 {
        0
    }

    /// The round that the next step belongs to, 0 before the first; once over, the last one begun.
    fn round(&self) -> u32;

    /// Adds those who must decide before the next step, if any. None of them sees another's answer.
    fn asks(&self, asks: &mut Vec<Ask>);

    /// Also called for every actor before the first step, for `init`.
    fn view(&self, actor: Actor) -> Self::View;

    /// Refuses an action that is against the rules, saying what was wrong and what is allowed.
    fn check(&self, ask: Ask, action: &Self::Action) -> Result<(), String>;

    /// Where the refused part of an action was built, if its parts have lines of their own.
    fn culprit(&self, _ask: Ask, _action: &Self::Action) -> Option<Origin> {
        None
    }

    /// Carries out checked answers, in the order asked, and whatever follows by itself.
    /// Each step is one frame of a replay. Those who declined or faulted have no answer.
    fn step(&mut self, answers: &[Answer<Self::Action>], log: &mut Log);

    /// Takes a faulting actor out of the match, at any time, so that it is never asked again.
    fn drop_out(&mut self, actor: Actor, log: &mut Log);

    /// Whether `seat` wins at once when every other seat has faulted.
    fn wins_by_forfeit(&self, _seat: Seat) -> bool {
        true
    }

    /// How `seat` fared. After a fault or forfeit the match may be unfinished; then only the score counts.
    fn standing(&self, seat: Seat) -> Standing;

    /// One line on why `seat` did not win the finished match: "killed by the guard at 4,0 in round 12".
    fn explain(&self, seat: Seat) -> Option<String>;

    /// The match as it stands, for someone following `viewer`. It gives away no secret of another seat.
    fn scene(&self, viewer: Seat) -> Scene;

    /// A few short lines on what a player could see when it decided.
    fn sight(view: &Self::View) -> String;

    /// What a person can do next in a decision, having made `picks` so far.
    fn controls(view: &Self::View, decision: Decision, picks: &[Pick]) -> Controls;

    /// The fewest rounds in which `seat` can win this match, searched within a fixed budget.
    fn solve(_plan: &Self::Plan, _seats: usize, _seed: Seed) -> Winnability {
        Winnability::Unknown
    }

    /// An adviser for this level, if the game has one. Cheap: the work starts with the first question.
    fn coach(
        _plan: &Self::Plan,
        _seats: usize,
        _resources: &'static dyn Resources,
    ) -> Option<Box<dyn Coach>> {
        None
    }
}

#[derive(Clone, Debug)]
pub struct Answer<A> {
    pub ask: Ask,
    pub action: A,
}

/// An API name that is off. The message follows the name: "is off in this level; ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Withheld {
    pub name: &'static str,
    pub message: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winnability {
    Fewest { rounds: u32 },
    Unwinnable,
    Unknown,
}
