//! How the real match moves on: one round, and then whatever chance does.

use rhai::Dynamic;

use super::position::{Position, ToMove};
use crate::core::engine::Random;
use crate::core::script::{Calls, Stop, memory};

const MOST_CHANCES_IN_A_ROW: usize = 1000;

pub struct Steps<'a> {
    pub random: &'a mut Random,
    pub max_rounds: u32,
    /// Whether to play each move twice, to show that the rules repeat.
    pub is_thorough: bool,
    /// Collects what chance did, as text, if anyone may read that.
    pub outcomes: Option<&'a mut Vec<String>>,
}

impl Steps<'_> {
    pub fn play(
        &mut self,
        rules: &mut Calls<'_>,
        from: &Position,
        choice: Dynamic,
    ) -> Result<Position, Stop> {
        let next = self.after(rules, from, choice)?;
        self.settle(rules, next)
    }

    /// Lets chance play until the game is over or a seat is to move, whose moves are then known.
    pub fn settle(&mut self, rules: &mut Calls<'_>, mut position: Position) -> Result<Position, Stop> {
        for _ in 0..=MOST_CHANCES_IN_A_ROW {
            if position.result(rules)?.is_some() {
                return Ok(position);
            }
            if *position.to_move(rules)? != ToMove::Chance {
                if position.rounds < self.max_rounds {
                    position.moves(rules)?;
                }
                return Ok(position);
            }
            let outcome = self.draw_outcome(rules, &position)?;
            position = self.after(rules, &position, outcome)?;
        }
        let help = "have `after` record each outcome in the state, so that `to_move` then names a seat";
        Err(Stop::nonsense("left chance to move more than 1,000 times in a row", None, help))
    }

    fn draw_outcome(&mut self, rules: &mut Calls<'_>, position: &Position) -> Result<Dynamic, Stop> {
        let chances = position.chances(rules)?;
        let mut ticket = self.random.between(1, chances.iter().map(|chance| chance.weight).sum());
        let drawn = chances.iter().find(|chance| {
            ticket -= chance.weight;
            ticket <= 0
        });
        let outcome = &drawn.expect("the weights add up to the highest ticket").outcome;
        if let Some(told) = &mut self.outcomes {
            memory::unmetered(|| told.push(rules.show(outcome.value())));
        }
        outcome.copy().map_err(Stop::Error)
    }

    fn after(&self, rules: &mut Calls<'_>, from: &Position, choice: Dynamic) -> Result<Position, Stop> {
        if !self.is_thorough {
            return from.after(rules, choice);
        }
        let (first, second) = (from.after(rules, choice.clone())?, from.after(rules, choice)?);
        // A state with a part that can't be compared is given the benefit of the doubt.
        if first.state.is_same_as(&second.state).unwrap_or(true) {
            return Ok(second);
        }
        let detail = [first, second].map(|position| rules.show(position.state.value())).join(", and then ");
        let help = "keep everything in the state; rules may not change a constant, or a variable that a closure holds";
        Err(Stop::nonsense("gave two different states for the same move", Some(detail), help))
    }
}
