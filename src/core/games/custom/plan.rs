//! A level of a pack's own game. Making one runs no rules: they are compiled by its first match, in a worker.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use rhai::Dynamic;
use serde_json::Value;

use super::functions::{self, DRAW};
use super::position::Position;
use super::referee::Instance;
use super::{data, picture, steps};
use crate::core::engine::{Fault, Outline, Random, Seat, Seed, Terms};
use crate::core::script::{Api, Calls, Failure, Prepared, Rulebook, Script, Stop};

const DEFAULT_MAX_ROUNDS: u32 = 1000;

pub struct Plan {
    pub rulebook: Arc<Rulebook>,
    pub max_rounds: u32,
    /// The bytes that the rules leaked in the latest match.
    pub leaked: Cell<u64>,
    setup: Value,
    prepared: OnceCell<Result<Rc<Prepared>, Box<Fault>>>,
    /// By the number of seats, whether the opening can be drawn.
    drawable: RefCell<HashMap<usize, Result<(), Box<Failure>>>>,
}

impl Plan {
    pub fn new(setup: Value, terms: &Terms, rulebook: &Arc<Rulebook>) -> Self {
        Self {
            rulebook: Arc::clone(rulebook),
            max_rounds: terms.max_rounds.unwrap_or(DEFAULT_MAX_ROUNDS),
            leaked: Cell::new(0),
            // An empty map lets the rules write `setup.size ?? 7`.
            setup: if setup.is_null() { Value::Object(Default::default()) } else { setup },
            prepared: OnceCell::new(),
            drawable: RefCell::default(),
        }
    }

    pub fn outline(&self) -> Outline {
        let seats = &self.rulebook.seats;
        Outline {
            usual_seats: 2.clamp(*seats.start(), *seats.end()),
            ..Outline::new(seats.clone(), self.max_rounds, self.rulebook.has_chance)
        }
    }

    /// The rules, compiled, unless they can't be played with this many seats.
    pub fn prepare(&self, seats: usize, players: fn() -> Api) -> Result<Rc<Prepared>, Box<Failure>> {
        let compile = || Prepared::new(functions::interpreter(players), Script::clone(&self.rulebook.script));
        let prepared = self.prepared.get_or_init(|| compile().map(Rc::new)).clone()?;
        let mut drawable = self.drawable.borrow_mut();
        drawable.entry(seats).or_insert_with(|| self.draw_opening(&prepared, seats)).clone()?;
        Ok(prepared)
    }

    /// The first position in which a seat is to move.
    pub fn opening(
        &self,
        rules: &mut Calls<'_>,
        seats: usize,
        steps: &mut steps::Steps<'_>,
    ) -> Result<Position, Stop> {
        let setup: Dynamic = data::from_json(&self.setup);
        let first = Position::first(rules, setup, seats)?;
        steps.settle(rules, first)
    }

    /// Most matches are never drawn. Drawing this one position for all of them means that a `draw` which
    /// can't work is reported by every command alike.
    fn draw_opening(&self, prepared: &Rc<Prepared>, seats: usize) -> Result<(), Box<Failure>> {
        let instance = Instance::new(prepared);
        let mut random = Random::for_game(Seed(0));
        let mut steps = steps::Steps {
            random: &mut random,
            max_rounds: self.max_rounds,
            is_thorough: false,
            outcomes: None,
        };
        // If there is no opening, each match finds that out for itself.
        let opening = instance
            .run(|rules| rules.defines(DRAW).then(|| self.opening(rules, seats, &mut steps)).transpose());
        let drawn = opening.iter().flatten().try_for_each(|opening| {
            Seat::all(seats)
                .try_for_each(|seat| instance.run(|rules| picture::draw(rules, opening, seat).map(drop)))
        });
        instance.release(opening);
        drawn
    }
}
