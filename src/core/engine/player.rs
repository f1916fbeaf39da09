//! Whatever answers a game's questions: a script, a person or a recording.

use super::{Cost, Decision, Fault, Frame, Game, Location, Origin, Profile};

/// An action and where it came from.
#[derive(Clone, Debug)]
pub struct Chosen<A> {
    pub action: A,
    pub origin: Option<Origin>,
}

pub struct Question<'a, G: Game> {
    pub decision: Decision,
    /// Builds the view, so that its memory is charged to the player who asked for it.
    pub view: &'a dyn Fn() -> G::View,
    /// Tells whether an action is legal. It is for a person, who gets another try if it is not.
    pub check: &'a dyn Fn(&G::Action) -> Result<(), String>,
    /// The recording so far, if there is one.
    pub frames: &'a [Frame],
}

/// What a call printed and cost, and whether anyone will read its prints.
#[derive(Debug, Default)]
pub struct Notes {
    pub wants_prints: bool,
    pub prints: Vec<String>,
    pub ops: Option<u64>,
}

pub trait Player<G: Game> {
    /// The first question of a match is [`Decision::INIT`]. Only an optional one may be declined.
    fn decide(
        &mut self,
        question: &Question<'_, G>,
        notes: &mut Notes,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>>;

    /// What it remembers from call to call, as short text.
    fn memory(&self) -> Option<String> {
        None
    }

    /// The place to blame for an illegal action or, with no origin, for this decision.
    fn locate(&self, _decision: Decision, _origin: Option<Origin>) -> Option<Location> {
        None
    }

    /// Whether it has drawn a random number.
    fn drew_random(&self) -> bool {
        false
    }

    /// The operations that it has used so far, if it is a script.
    fn cost(&self) -> Option<Cost> {
        None
    }

    /// Where they went, if it has kept track.
    fn profile(&self) -> Option<Box<Profile>> {
        None
    }
}
