//! A script's `me`: a position as one seat knows it, which asks the rules when it is asked something new.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use super::moves::Move;
use super::position::{Chance, Position, ToMove};
use super::referee::Referee;
use crate::core::engine::{Outcome, Seat};
use crate::core::script::ScriptResult;

#[derive(Clone)]
pub struct View {
    pub referee: Rc<Referee>,
    /// In a game of secrets its state is only the seat's view, and it lists no other seat's moves.
    pub position: Rc<Position>,
    pub seat: Seat,
}

impl View {
    /// The seats' scores, once the game is over. At the round limit they are all 0.
    pub fn scores(&self) -> ScriptResult<Option<Vec<i64>>> {
        let position = &*self.position;
        if position.result.get().is_none() {
            self.referee.look_ahead(|rules| position.result(rules).map(drop))?;
        }
        if let Some(scores) = position.result.get().and_then(Option::as_ref) {
            return Ok(Some(scores.clone()));
        }
        let is_at_limit = position.rounds >= self.referee.max_rounds && *self.next()? != ToMove::Chance;
        Ok(is_at_limit.then(|| vec![0; position.seats]))
    }

    pub fn outcome(&self) -> ScriptResult<Option<Outcome>> {
        let is_decided = || matches!(self.position.result.get(), Some(Some(_)));
        Ok(self.scores()?.map(|scores| match is_decided() {
            true => outcome_of(&scores, self.seat, |_| true),
            false => Outcome::Draw,
        }))
    }

    /// Nobody, once the game is over.
    pub fn to_move(&self) -> ScriptResult<Option<&ToMove>> {
        if self.scores()?.is_some() { Ok(None) } else { self.next().map(Some) }
    }

    /// Empty for a seat that is not to move.
    pub fn moves_of(&self, seat: Seat) -> ScriptResult<&[Move]> {
        let Some(place) = self.to_move()?.and_then(|to_move| to_move.place_of(seat)) else { return Ok(&[]) };
        let position = &*self.position;
        let moves = match position.moves.get() {
            Some(known) => known,
            None => self.referee.look_ahead(|rules| position.moves(rules))?,
        };
        Ok(&moves[place])
    }

    /// Empty unless chance is to move.
    pub fn chances(&self) -> ScriptResult<&[Chance]> {
        let position = &*self.position;
        match position.chances.get() {
            Some(known) => Ok(known),
            None if self.to_move()? != Some(&ToMove::Chance) => Ok(&[]),
            None => self.referee.look_ahead(|rules| position.chances(rules)),
        }
    }

    fn next(&self) -> ScriptResult<&ToMove> {
        let position = &*self.position;
        position.to_move.get().map_or_else(|| self.referee.look_ahead(|rules| position.to_move(rules)), Ok)
    }
}

/// The highest score among those who `count` wins, and equal highest draw. A lone seat has to score above 0.
pub fn outcome_of(scores: &[i64], seat: Seat, counts: impl Fn(Seat) -> bool) -> Outcome {
    let rivals = Seat::all(scores.len()).filter(|&other| other != seat && counts(other));
    match rivals.map(|rival| scores[rival.0]).max().map(|best| scores[seat.0].cmp(&best)) {
        Some(Ordering::Greater) => Outcome::Win,
        Some(Ordering::Equal) => Outcome::Draw,
        None if scores[seat.0] > 0 => Outcome::Win,
        Some(Ordering::Less) | None => Outcome::Loss,
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = self.position.state.value();
        let view = self.referee.interpreter().map(|interpreter| interpreter.show(state)).unwrap_or_default();
        write!(f, "{} in round {}, seeing {view}", self.seat, self.position.rounds + 1)
    }
}
