//! A match of War. A round takes two steps: the battle, and then its winner's stack.

use std::cell::RefCell;
use std::rc::Rc;

use super::battle::{Battle, Pile};
use super::card::in_words;
use super::setup::{Plan, Setup};
use super::stack::Stack;
use super::view::{MatchHistory, View};
use super::{controls, scene};
use crate::core::engine::scene::Tone;
use crate::core::engine::{
    Actor, Answer, Ask, Controls, Decision, Game, Log, Outcome, Outline, Pick, Reason, Scene, Seat, Seed,
    SetupError, Standing, Terms,
};
use crate::core::text;

const ELIMINATED: Reason = Reason::new("eliminated");

pub struct War {
    pub(super) piles: Vec<Pile>,
    /// The latest one.
    pub(super) battle: Battle,
    phase: Phase,
    careers: Vec<Career>,
    match_history: Rc<RefCell<MatchHistory>>,
    /// Battles fought.
    rounds: u32,
    max_rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Battle,
    /// The cards are still on the table.
    Stacking(Seat),
    Over {
        by_forfeit: bool,
    },
}

#[derive(Clone, Copy, Debug, Default)]
struct Career {
    last_turn: u32,
    out_in: Option<u32>,
}

impl War {
    fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.piles.len())
    }

    fn is_in(&self, seat: Seat) -> bool {
        self.careers[seat.0].out_in.is_none()
    }

    fn players_left(&self) -> usize {
        self.seats().filter(|&seat| self.is_in(seat)).count()
    }

    /// The cards that `seat` has won and not yet stacked.
    pub(super) fn unstacked(&self, seat: Seat) -> usize {
        if self.phase == Phase::Stacking(seat) { self.battle.size() } else { 0 }
    }

    pub(super) fn held(&self, seat: Seat) -> usize {
        self.piles[seat.0].len() + self.unstacked(seat)
    }

    fn most_held(&self) -> usize {
        self.seats().map(|seat| self.held(seat)).max().unwrap_or(0)
    }

    fn leaders(&self) -> Vec<Seat> {
        let most = self.most_held();
        self.seats().filter(|&seat| self.held(seat) == most).collect()
    }

    fn fight(&mut self, log: &mut Log) {
        self.rounds += 1;
        log.show(|| scene::clearing(&self.battle));
        self.battle.fight(&mut self.piles);
        log.show(|| scene::dealing(&self.battle));
        self.match_history.borrow_mut().add(&self.battle);
        let winner = self.battle.winner;
        log.say(winner.map_or(Tone::Muted, Tone::Seat), || scene::tell(&self.battle));
        match winner {
            Some(winner) => self.phase = Phase::Stacking(winner),
            None => self.piles.iter_mut().zip(&self.battle.played).for_each(|(pile, own)| pile.extend(own)),
        }
        for seat in self.seats() {
            if self.is_in(seat) && self.held(seat) == 0 {
                self.careers[seat.0].out_in = Some(self.rounds);
                log.say(Tone::Bad, || format!("Seat {} is out of cards.", seat.0));
            }
        }
        if self.players_left() == 1 || self.rounds >= self.max_rounds {
            self.finish(false, log);
        }
    }

    fn finish(&mut self, by_forfeit: bool, log: &mut Log) {
        if let Phase::Stacking(winner) = self.phase {
            self.piles[winner.0].extend(self.battle.spoils(winner));
        }
        self.phase = Phase::Over { by_forfeit };
        log.say(Tone::Strong, || {
            let cards = text::count(self.most_held(), "card");
            match self.leaders()[..] {
                [winner] if self.players_left() == 1 => format!("Seat {} wins with {cards}!", winner.0),
                [winner] => format!("Time is up. Seat {} wins with {cards}.", winner.0),
                ref leaders => {
                    format!("Time is up: a draw, as {} hold {cards} each.", text::list(leaders, "and"))
                }
            }
        });
    }
}

fn seat_of(actor: Actor) -> Seat {
    actor.seat().expect("War has no scripted units")
}

impl Game for War {
    const NAME: &'static str = "war";

    type Setup = Setup;
    type Plan = Plan;
    type View = View;
    type Action = Stack;

    fn plan(setup: Setup, terms: &Terms) -> Result<Plan, Vec<SetupError>> {
        Plan::new(setup, terms)
    }

    fn outline(plan: &Plan) -> Outline {
        plan.outline()
    }

    fn start(plan: &Plan, seats: usize, seed: Seed) -> Self {
        Self {
            piles: plan.deal(seats, seed),
            battle: Battle::default(),
            phase: Phase::Battle,
            careers: vec![Career::default(); seats],
            match_history: Rc::new(MatchHistory::new(seats).into()),
            rounds: 0,
            max_rounds: plan.max_rounds,
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    fn round(&self) -> u32 {
        self.rounds + u32::from(self.phase == Phase::Battle)
    }

    fn asks(&self, asks: &mut Vec<Ask>) {
        if let Phase::Stacking(winner) = self.phase {
            asks.push(Ask::turn(winner));
        }
    }

    fn view(&self, actor: Actor) -> View {
        let seat = seat_of(actor);
        View {
            seat,
            round: self.round(),
            won: if self.phase == Phase::Stacking(seat) {
                self.battle.spoils(seat).collect()
            } else {
                Rc::default()
            },
            counts: self.piles.iter().map(Pile::len).collect(),
            match_history: Rc::clone(&self.match_history),
            news: self.careers[seat.0].last_turn as usize..self.rounds as usize,
        }
    }

    fn check(&self, ask: Ask, stack: &Stack) -> Result<(), String> {
        stack.check(&self.battle.spoils(seat_of(ask.actor)).collect::<Vec<_>>())
    }

    fn step(&mut self, answers: &[Answer<Stack>], log: &mut Log) {
        let Some(answer) = answers.first() else { return self.fight(log) };
        let winner = seat_of(answer.ask.actor);
        self.piles[winner.0].extend(&answer.action.0);
        self.careers[winner.0].last_turn = self.rounds;
        self.phase = Phase::Battle;
    }

    fn drop_out(&mut self, actor: Actor, log: &mut Log) {
        let seat = seat_of(actor);
        log.say(Tone::Bad, || {
            format!("Seat {} drops out, with {}.", seat.0, text::count(self.held(seat), "card"))
        });
        self.piles[seat.0].clear();
        self.careers[seat.0].out_in.get_or_insert(self.rounds);
        if self.phase == Phase::Stacking(seat) {
            self.phase = Phase::Battle;
        }
        if self.players_left() == 1 {
            self.finish(true, log);
        }
    }

    fn standing(&self, seat: Seat) -> Standing {
        let leaders = self.leaders();
        let outcome = match (leaders.contains(&seat), leaders.len()) {
            (true, 1) => Outcome::Win,
            (true, _) => Outcome::Draw,
            (false, _) => Outcome::Loss,
        };
        let reason = match (self.is_in(seat), self.phase) {
            (true, Phase::Over { by_forfeit: true }) => Reason::FORFEIT,
            (true, _) if self.players_left() > 1 => Reason::ROUND_LIMIT,
            _ => ELIMINATED,
        };
        Standing { outcome, reason, score: self.held(seat) as i64 }
    }

    fn explain(&self, seat: Seat) -> Option<String> {
        if let Some(round) = self.careers[seat.0].out_in {
            return Some(format!("ran out of cards in round {round}"));
        }
        let rival = self.leaders().into_iter().find(|&leader| leader != seat)?;
        let (cards, rounds) = (text::count(self.held(seat), "card"), text::count(self.rounds, "round"));
        Some(format!("held {cards} after {rounds}, and {rival} held {}", self.held(rival)))
    }

    fn scene(&self, viewer: Seat) -> Scene {
        let holding = |seat: Seat| scene::Holding {
            in_pile: self.piles[seat.0].len(),
            unstacked: self.unstacked(seat),
        };
        scene::draw(&self.battle, &Seat::all(self.piles.len()).map(holding).collect::<Vec<_>>(), viewer)
    }

    fn sight(view: &View) -> String {
        if view.won.is_empty() { view.to_string() } else { format!("won {}", in_words(&view.won)) }
    }

    fn controls(view: &View, _decision: Decision, picks: &[Pick]) -> Controls {
        controls::ordering(&view.won, picks)
    }
}
