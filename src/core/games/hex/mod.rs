//! Hex: two players buy units, march them over a board of hexagons and fight without dice.

mod api;
mod army;
mod battle;
mod board;
mod controls;
mod orders;
mod playout;
mod rules;
mod scene;
mod setup;
mod sides;
mod stock;
mod story;
#[cfg(test)]
mod tests;
mod view;

use std::rc::Rc;

use self::board::HexSet;
use self::orders::{Order, Turn};
use self::rules::{AtLimit, Position, Refusal};
use self::setup::{Plan, Setup};
use self::sides::enemy_of;
use self::view::View;
use crate::core::engine::{
    Actor, Answer, Ask, Controls, Decision, Game, Log, Origin, Outcome, Outline, Pick, Reason, Scene, Seat,
    Seed, SetupError, Standing, Terms,
};
use crate::core::text;

const ELIMINATED: Reason = Reason::new("eliminated");

pub struct Hex {
    position: Position,
    /// The hexes that the last turn's orders named.
    touched: HexSet,
    /// Those orders, without any `hold`.
    last_orders: Rc<[Order]>,
}

impl Hex {
    fn refusal(&self, turn: &Turn) -> Option<Refusal> {
        self.position.clone().play(turn.orders(), &mut Log::silent()).err()
    }
}

impl Game for Hex {
    const NAME: &'static str = "hex";

    type Setup = Setup;
    type Plan = Plan;
    type View = View;
    type Action = Turn;

    fn plan(setup: Setup, terms: &Terms) -> Result<Plan, Vec<SetupError>> {
        Plan::new(&setup, terms)
    }

    fn outline(plan: &Plan) -> Outline {
        Outline::new(2..=2, plan.field.max_rounds, plan.generates_resources)
    }

    fn start(plan: &Plan, _seats: usize, seed: Seed) -> Self {
        Self { position: plan.opening(seed), touched: HexSet::default(), last_orders: Rc::default() }
    }

    fn is_over(&self) -> bool {
        self.position.ending.is_some()
    }

    fn round(&self) -> u32 {
        self.position.round
    }

    fn asks(&self, asks: &mut Vec<Ask>) {
        asks.push(Ask::turn(self.position.mover));
    }

    fn view(&self, actor: Actor) -> View {
        View {
            position: Rc::new(self.position.clone()),
            seat: actor.seat().unwrap_or_default(),
            enemy_orders: Rc::clone(&self.last_orders),
        }
    }

    fn check(&self, _ask: Ask, turn: &Turn) -> Result<(), String> {
        self.refusal(turn).map_or(Ok(()), |refusal| Err(refusal.message))
    }

    fn culprit(&self, _ask: Ask, turn: &Turn) -> Option<Origin> {
        turn.0[self.refusal(turn)?.order].origin
    }

    fn step(&mut self, answers: &[Answer<Turn>], log: &mut Log) {
        self.touched = HexSet::default();
        for Answer { action: turn, .. } in answers {
            self.position.play(turn.orders(), log).expect("the match loop checks a turn before playing it");
            self.last_orders = turn.orders().filter(|&order| order != Order::Hold).collect();
            let named = turn.orders().flat_map(|order| match order {
                Order::Deploy { hex, .. } => [Some(hex), None],
                Order::March { from, to, .. } => [Some(from), Some(to)],
                Order::Buy { .. } | Order::Hold => [None, None],
            });
            named
                .flatten()
                .flat_map(|number| self.position.board().hex(number))
                .for_each(|hex| self.touched.insert(hex));
        }
    }

    fn drop_out(&mut self, actor: Actor, log: &mut Log) {
        self.position.resign(actor.seat().unwrap_or_default(), log);
    }

    fn standing(&self, seat: Seat) -> Standing {
        let ending = self.position.ending;
        let outcome = match ending.and_then(|ending| ending.winner) {
            Some(winner) if winner == seat => Outcome::Win,
            Some(_) => Outcome::Loss,
            None => Outcome::Draw,
        };
        let reason =
            if ending.is_some_and(|ending| ending.by_elimination) { ELIMINATED } else { Reason::ROUND_LIMIT };
        Standing { outcome, reason, score: self.position.army_of(seat).total() }
    }

    fn explain(&self, seat: Seat) -> Option<String> {
        let position = &self.position;
        let ending = position.ending.filter(|ending| ending.winner != Some(seat))?;
        let (round, enemy) = (position.round, position.army_of(enemy_of(seat)));
        let rounds = text::count(round, "round");
        let why = match (ending.by_elimination, position.field.at_limit) {
            (true, _) if enemy.is_empty() => format!("both armies fell in round {round}"),
            // The turn has passed on, so the mover is the side that was attacked.
            (true, _) if position.mover == seat => {
                format!("its last stack was beaten in round {round}, and the enemy had {enemy} left")
            }
            (true, _) => {
                format!("its last stack attacked and fell in round {round}, and the enemy had {enemy} left")
            }
            (false, AtLimit::Draw) => format!("the enemy still had {enemy} after {rounds}"),
            (false, AtLimit::LargerArmy) => {
                let own = text::count(position.army_of(seat).total(), "unit");
                format!("it had {own} on the board to the enemy's {} after {rounds}", enemy.total())
            }
        };
        let bank = position.bank_of(seat);
        Some(if bank.is_empty() { why } else { format!("{why}; it never deployed {bank}") })
    }

    fn scene(&self, viewer: Seat) -> Scene {
        scene::draw(&self.position, &self.touched, viewer)
    }

    fn sight(view: &View) -> String {
        view.summary().join("\n")
    }

    fn controls(view: &View, _decision: Decision, picks: &[Pick]) -> Controls {
        controls::after_picks(view, picks)
    }
}
