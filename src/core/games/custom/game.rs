//! The real match: the one [`Game`] that serves every pack's rules.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic};
use serde_json::Value;

use super::data::Data;
use super::moves::{self, Move};
use super::plan::Plan;
use super::position::{Position, ToMove};
use super::referee::Referee;
use super::steps::Steps;
use super::view::{self, View};
use super::{api, drawing, picture, story};
use crate::core::engine::{
    Actor, Answer, Ask, Chosen, Controls, Decision, Fault, Game, Location, Log, Outcome, Outline, Pick,
    Random, Reason, Scene, Seat, Seed, SetupError, Standing, Terms, Withheld,
};
use crate::core::script::guard::{self, Scrutiny};
use crate::core::script::{Api, Calls, NotAnAction, Rulebook, Scripted, Stop, api_of, memory};

const GAME_OVER: Reason = Reason::new("game_over");

pub struct Custom {
    plan: Rc<Plan>,
    seats: usize,
    referee: Rc<Referee>,
    /// Filled on first use, so that a match can be set up without running any rules.
    now: OnceCell<Now>,
    random: RefCell<Random>,
    /// Those who have faulted while others play on. Their moves are made at random, from a stream of their own.
    dropped: Vec<Seat>,
    stand_in: Random,
    /// The latest scene, which stands in if the rules can no longer draw.
    scene: RefCell<Scene>,
}

#[derive(Default)]
struct Now {
    position: Position,
    /// In a game of secrets, by seat: the views of those who may be asked next.
    views: Vec<Option<Data>>,
}

impl Now {
    fn new(rules: &mut Calls<'_>, position: Position, has_secrets: bool) -> Result<Self, Stop> {
        // At the start, everyone is asked for `init`.
        let is_asked = |seat| {
            position.rounds == 0
                || position
                    .moves
                    .get()
                    .and(position.to_move.get())
                    .is_some_and(|it| it.seats().contains(&seat))
        };
        let seats = Seat::all(if has_secrets { position.seats } else { 0 });
        let views = seats.map(|seat| is_asked(seat).then(|| position.view(rules, seat)).transpose());
        Ok(Self { views: views.collect::<Result<_, _>>()?, position })
    }
}

impl Custom {
    fn now(&self) -> &Now {
        self.now.get_or_init(|| {
            memory::unmetered(|| {
                self.referee.begin(|| self.plan.prepare(self.seats, api_of::<Self>));
                let mut random = self.random.borrow_mut();
                let mut steps = self.steps(&mut random, None);
                let (opening, _) = self.referee.play(false, |rules| {
                    let opening = self.plan.opening(rules, self.seats, &mut steps)?;
                    Now::new(rules, opening, self.referee.has_secrets)
                });
                // With a result in place, nothing asks the rules about it.
                let void = || Position {
                    seats: self.seats,
                    result: Some(vec![0; self.seats]).into(),
                    ..Position::default()
                };
                opening.unwrap_or_else(|| Now { position: void(), views: Vec::new() })
            })
        })
    }

    fn steps<'a>(&self, random: &'a mut Random, outcomes: Option<&'a mut Vec<String>>) -> Steps<'a> {
        let is_thorough = guard::scrutiny() == Scrutiny::Author;
        Steps { random, max_rounds: self.plan.max_rounds, is_thorough, outcomes }
    }

    fn scores(&self) -> Option<&[i64]> {
        self.now().position.result.get()?.as_deref()
    }

    /// Those who are to move, each with its legal moves. There are none once the match is over.
    fn choices(&self) -> impl Iterator<Item = (Seat, &[Move])> {
        let position = &self.now().position;
        let seats = position.to_move.get().map_or(&[][..], ToMove::seats);
        seats.iter().copied().zip(position.moves.get().into_iter().flatten().map(Vec::as_slice))
    }

    fn legal_moves(&self, actor: Actor) -> &[Move] {
        self.choices().find(|&(seat, _)| Actor::Seat(seat) == actor).map_or(&[], |(_, moves)| moves)
    }

    /// One move for each seat that is to move.
    fn moves_made(&mut self, answers: &[Answer<Move>]) -> Vec<(Seat, Move)> {
        let mut stand_in = self.stand_in.clone();
        let made = self.choices().map(|(seat, legal)| {
            let answer = answers.iter().find(|answer| answer.ask.actor == Actor::Seat(seat));
            (
                seat,
                answer.map_or_else(|| &legal[stand_in.below(legal.len())], |answer| &answer.action).clone(),
            )
        });
        let made = made.collect();
        self.stand_in = stand_in;
        made
    }
}

impl Drop for Custom {
    fn drop(&mut self) {
        self.plan.leaked.set(self.referee.release(self.now.take()));
    }
}

impl Game for Custom {
    const NAME: &'static str = "custom";

    type Setup = Value;
    type Plan = Rc<Plan>;
    type View = View;
    type Action = Move;

    fn plan(_: Value, _: &Terms) -> Result<Self::Plan, Vec<SetupError>> {
        Err(vec![SetupError::new(crate::core::engine::KeyPath::default(), "its rules are missing")])
    }

    fn outline(plan: &Self::Plan) -> Outline {
        plan.outline()
    }

    fn start(plan: &Self::Plan, seats: usize, seed: Seed) -> Self {
        let rulebook = &plan.rulebook;
        let rules_file = Location::file(rulebook.script.path());
        Self {
            plan: Rc::clone(plan),
            seats,
            referee: Referee::new(plan.max_rounds, rulebook.has_secrets, rules_file).into(),
            now: OnceCell::new(),
            random: Random::for_game(seed).into(),
            dropped: Vec::new(),
            stand_in: Random::for_game_part(seed, 0),
            scene: RefCell::default(),
        }
    }

    fn withheld(&self, _: Actor) -> Vec<Withheld> {
        let message =
            "would give away what the other seats know, so a game of secrets has none; reason from `me.view`";
        self.referee.has_secrets.then_some(Withheld { name: "after", message }).into_iter().collect()
    }

    fn is_over(&self) -> bool {
        self.now().position.moves.get().is_none() || self.referee.failure().is_some()
    }

    fn rules_fault(&self) -> Option<Fault> {
        self.now();
        self.referee.failure().cloned()
    }

    fn has_secret_answers(&self) -> bool {
        self.referee.has_secrets
    }

    fn possible_answers(&self, ask: Ask) -> Vec<Move> {
        self.legal_moves(ask.actor).to_vec()
    }

    fn allowed(&self, ask: Ask) -> Option<String> {
        Some(self.legal_moves(ask.actor)).filter(|legal| !legal.is_empty()).map(moves::listed)
    }

    fn leaked_bytes(plan: &Self::Plan) -> u64 {
        plan.leaked.take()
    }

    fn round(&self) -> u32 {
        let position = &self.now().position;
        position.rounds + u32::from(position.moves.get().is_some())
    }

    fn asks(&self, asks: &mut Vec<Ask>) {
        asks.extend(
            self.choices().map(|(seat, _)| seat).filter(|seat| !self.dropped.contains(seat)).map(Ask::turn),
        );
    }

    fn view(&self, actor: Actor) -> View {
        let (Now { position, views }, seat) = (self.now(), actor.seat().unwrap_or_default());
        let known = if self.referee.has_secrets {
            let own =
                |(mover, legal): (Seat, &[Move])| if mover == seat { legal.to_vec() } else { Vec::new() };
            Position {
                state: views.get(seat.0).cloned().flatten().unwrap_or_default(),
                seats: position.seats,
                rounds: position.rounds,
                result: position.result.clone(),
                to_move: position.to_move.clone(),
                moves: self.choices().map(own).collect::<Vec<_>>().into(),
                chances: Vec::new().into(),
            }
        } else {
            position.clone()
        };
        View { referee: Rc::clone(&self.referee), position: known.into(), seat }
    }

    fn check(&self, ask: Ask, action: &Move) -> Result<(), String> {
        let legal = self.legal_moves(ask.actor);
        if legal.contains(action) {
            Ok(())
        } else {
            Err(format!("{action} is not a legal move; {}", moves::listed(legal)))
        }
    }

    fn step(&mut self, answers: &[Answer<Move>], log: &mut Log) {
        let made = self.moves_made(answers);
        let has_secrets = self.referee.has_secrets;
        story::tell_moves(&made, has_secrets, log);
        let mut outcomes = Vec::new();
        let is_told = log.is_listening() && !has_secrets;
        let mut random = self.random.borrow_mut();
        let mut steps = self.steps(&mut random, is_told.then_some(&mut outcomes));
        let Some(now) = self.now.get_mut() else { return };
        // The old position is freed inside the call, so that its bytes are credited to the rules.
        let (_, prints) = self.referee.play(log.is_listening(), |rules| {
            let choice: Dynamic = match now.position.to_move(rules)? {
                ToMove::One(_) => made[0].1.to_value(),
                _ => made.iter().map(|(_, made)| made.to_value()).collect::<Array>().into(),
            };
            let next = steps.play(rules, &now.position, choice)?;
            *now = Now::new(rules, next, has_secrets)?;
            Ok(())
        });
        story::tell_rest(&outcomes, &prints, log);
        match self.referee.failure() {
            Some(fault) => story::tell_failure(fault, log),
            None if self.is_over() => story::tell_end(self.scores(), log),
            None => {}
        }
    }

    fn drop_out(&mut self, actor: Actor, _: &mut Log) {
        self.dropped.extend(actor.seat());
    }

    fn standing(&self, seat: Seat) -> Standing {
        match self.scores() {
            Some(scores) => {
                let outcome = view::outcome_of(scores, seat, |rival| !self.dropped.contains(&rival));
                Standing { outcome, reason: GAME_OVER, score: scores[seat.0] }
            }
            None => Standing { outcome: Outcome::Draw, reason: Reason::ROUND_LIMIT, score: 0 },
        }
    }

    fn explain(&self, seat: Seat) -> Option<String> {
        Some(story::explain(self.scores(), seat, self.round(), |rival| !self.dropped.contains(&rival)))
    }

    fn scene(&self, viewer: Seat) -> Scene {
        let position = &self.now().position;
        if let Some(drawing) = self.referee.draw(|rules| picture::draw(rules, position, viewer)) {
            self.referee.targets.replace(drawing.targets);
            self.scene.replace(drawing.scene);
        }
        self.scene.borrow().clone()
    }

    fn sight(view: &View) -> String {
        let seen = view.referee.interpreter().map(|it| it.show_fields(view.position.state.value()));
        let legal = Some(known_moves(view)).filter(|legal| !legal.is_empty()).map(moves::listed);
        seen.into_iter().chain(legal).collect::<Vec<_>>().join("\n")
    }

    fn controls(view: &View, _: Decision, picks: &[Pick]) -> Controls {
        drawing::controls(&view.referee.targets.borrow(), known_moves(view), picks)
    }
}

/// The seat's own moves in a position of the real match, where the rules have been asked already.
fn known_moves(view: &View) -> &[Move] {
    let position = &view.position;
    let place = position.to_move.get().and_then(|to_move| to_move.place_of(view.seat));
    place.and_then(|place| position.moves.get()?.get(place)).map_or(&[], Vec::as_slice)
}

impl Scripted for Custom {
    const EXAMPLE_ACTION: &'static str = "me.moves()[0]";

    fn declare(api: &mut Api) {
        api::declare(api);
    }

    fn plan_with(
        setup: Value,
        terms: &Terms,
        rulebook: Option<&Arc<Rulebook>>,
    ) -> Result<Self::Plan, Vec<SetupError>> {
        match rulebook {
            Some(rulebook) => Ok(Plan::new(setup, terms, rulebook).into()),
            None => Self::plan(setup, terms),
        }
    }

    fn typed_action(text: &str) -> Option<Move> {
        Some(Move::Word(text.trim().into()))
    }

    fn judged_action(action: &Move) -> String {
        match action {
            Move::Word(word) => word.to_string(),
            Move::Number(number) => number.to_string(),
        }
    }

    fn action(_: Decision, value: Dynamic) -> Result<Chosen<Move>, NotAnAction> {
        let action = match Move::of(&value).ok_or(NotAnAction::Value(value))? {
            // The game frees the move after the call has ended, so its text must not be the player's.
            Move::Word(word) => Move::Word(memory::unmetered(|| word.as_str().into())),
            number => number,
        };
        Ok(Chosen { action, origin: None })
    }
}
