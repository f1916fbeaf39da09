//! One state of the game, and what the rules have said about it so far.
//!
//! Each question is put to the rules once at most, and only when someone needs the answer.

use std::cell::OnceCell;

use rhai::{Array, Dynamic};

use super::data::Data;
use super::functions::{AFTER, CHANCES, MOVES, RESULT, START, TO_MOVE, VIEW};
use super::moves::{Move, WORD_BYTES};
use crate::core::engine::{Decision, Seat};
use crate::core::script::{Calls, Stop, charge};
use crate::core::text;

/// What a call of the rules costs beside the copy of the state and their own operations.
const CALL_OPS: usize = 2;
const MOST_CHOICES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct Position {
    pub state: Data,
    pub seats: usize,
    /// The rounds that have been played to reach it.
    pub rounds: u32,
    /// The seats' scores, or none while the game goes on.
    pub result: OnceCell<Option<Vec<i64>>>,
    pub to_move: OnceCell<ToMove>,
    /// For each of the seats to move, in their order.
    pub moves: OnceCell<Vec<Vec<Move>>>,
    pub chances: OnceCell<Vec<Chance>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToMove {
    One(Seat),
    AtOnce(Vec<Seat>),
    Chance,
}

#[derive(Clone, Debug)]
pub struct Chance {
    pub outcome: Data,
    pub weight: i64,
}

impl ToMove {
    pub fn seats(&self) -> &[Seat] {
        match self {
            Self::One(seat) => std::slice::from_ref(seat),
            Self::AtOnce(seats) => seats,
            Self::Chance => &[],
        }
    }

    /// Where the seat's moves are in [`Position::moves`].
    pub fn place_of(&self, seat: Seat) -> Option<usize> {
        self.seats().iter().position(|&mover| mover == seat)
    }

    /// As the rules wrote it.
    pub fn to_value(&self) -> Dynamic {
        match self {
            Self::One(seat) => seat_value(*seat),
            Self::AtOnce(seats) => seats.iter().copied().map(seat_value).collect::<Array>().into(),
            Self::Chance => "chance".into(),
        }
    }
}

pub fn seat_value(seat: Seat) -> Dynamic {
    Dynamic::from_int(seat.0 as i64)
}

impl Position {
    pub fn first(rules: &mut Calls<'_>, mut setup: Dynamic, seats: usize) -> Result<Self, Stop> {
        let state = rules.call(START, &mut [&mut setup, &mut Dynamic::from_int(seats as i64)])?;
        Ok(Self { state: state_of(state)?, seats, ..Self::default() })
    }

    /// `choice` is a legal move, an array of them or an outcome, as suits those who are to move.
    pub fn after(&self, rules: &mut Calls<'_>, choice: Dynamic) -> Result<Self, Stop> {
        let rounds = self.rounds + u32::from(*self.to_move(rules)? != ToMove::Chance);
        let state = state_of(self.ask(rules, AFTER, Some(choice))?)?;
        Ok(Self { state, seats: self.seats, rounds, ..Self::default() })
    }

    pub fn result(&self, rules: &mut Calls<'_>) -> Result<Option<&[i64]>, Stop> {
        let result = cached(&self.result, || {
            let value = self.ask(rules, RESULT, None)?;
            if value.is_unit() {
                return Ok(None);
            }
            let items = value.as_array_ref().ok().filter(|items| items.len() == self.seats);
            let scores = items.and_then(|items| items.iter().map(|item| item.as_int().ok()).collect());
            scores.map(Some).ok_or_else(|| {
                let example: Vec<i64> = (0..self.seats).map(|seat| i64::from(seat == 0)).collect();
                let help = format!(
                    "return `()` while the game goes on, and then scores such as `{example:?}`; this match has {}, \
                     as the pack's `seats` allows",
                    text::count(self.seats, "seat")
                );
                returned(rules, "must give a whole number for each seat", &value, help)
            })
        });
        result.map(Option::as_deref)
    }

    /// Only for a game that goes on.
    pub fn to_move(&self, rules: &mut Calls<'_>) -> Result<&ToMove, Stop> {
        cached(&self.to_move, || {
            let value = self.ask(rules, TO_MOVE, None)?;
            match self.read_to_move(&value) {
                Some(ToMove::Chance) if !rules.defines(CHANCES) => Err(Stop::nonsense(
                    format!("returned \"chance\", but the rules have no `{CHANCES}`"),
                    None,
                    "write one that lists the outcomes, as in `[[1, 1], [2, 1], [3, 1]]`",
                )),
                Some(to_move) => Ok(to_move),
                None => {
                    let help = format!(
                        "return a seat from 0 to {}, an array of different seats, or \"chance\"; if the game is \
                         over, have `result` say so",
                        self.seats - 1
                    );
                    Err(returned(rules, "must say who moves", &value, help))
                }
            }
        })
    }

    /// For each of the seats to move, in their order.
    pub fn moves(&self, rules: &mut Calls<'_>) -> Result<&[Vec<Move>], Stop> {
        let moves = cached(&self.moves, || {
            let seats = self.to_move(rules)?.seats();
            seats.iter().map(|&seat| self.read_moves(rules, seat)).collect()
        });
        moves.map(Vec::as_slice)
    }

    /// Only where chance is to move.
    pub fn chances(&self, rules: &mut Calls<'_>) -> Result<&[Chance], Stop> {
        let chances = cached(&self.chances, || {
            let value = self.ask(rules, CHANCES, None)?;
            let list = Data::new(value)?;
            let help = "return `[[outcome, weight], …]`, as in `[[\"heads\", 1], [\"tails\", 1]]`; each weight is a \
                        whole number, and not all are 0";
            let refuse = |value| returned(rules, "must list outcomes with their weights", value, help);
            let pairs = list.value().as_array_ref().map_err(|_| refuse(list.value()))?;
            let (mut chances, mut total) = (Vec::with_capacity(pairs.len()), 0_i64);
            for pair in pairs.iter() {
                let (outcome, weight) = read_chance(pair).ok_or_else(|| refuse(pair))?;
                total = total.checked_add(weight).ok_or_else(|| refuse(pair))?;
                if weight > 0 {
                    chances.push(Chance { outcome: Data::new(outcome)?, weight });
                }
            }
            if chances.is_empty() { Err(refuse(list.value())) } else { Ok(chances) }
        });
        chances.map(Vec::as_slice)
    }

    /// What a seat may know of it, in a game of secrets.
    pub fn view(&self, rules: &mut Calls<'_>, seat: Seat) -> Result<Data, Stop> {
        let view = self.ask(rules, VIEW, Some(seat_value(seat)))?;
        if view.is_unit() {
            return Err(Stop::nonsense("returned nothing", None, "end it with the view, such as a map"));
        }
        Data::new(view)
    }

    /// Calls a function that takes the state first.
    fn ask(
        &self,
        rules: &mut Calls<'_>,
        function: Decision,
        second: Option<Dynamic>,
    ) -> Result<Dynamic, Stop> {
        let mut state = charge(CALL_OPS)
            .and_then(|()| if rules.only_reads(function) { self.state.lend() } else { self.state.copy() })
            .map_err(Stop::Error)?;
        match second {
            Some(mut second) => rules.call(function, &mut [&mut state, &mut second]),
            None => rules.call(function, &mut [&mut state]),
        }
    }

    fn read_to_move(&self, value: &Dynamic) -> Option<ToMove> {
        let seat = |value: &Dynamic| {
            usize::try_from(value.as_int().ok()?).ok().filter(|&seat| seat < self.seats).map(Seat)
        };
        if let Some(seat) = seat(value) {
            return Some(ToMove::One(seat));
        }
        if let Ok(word) = value.as_immutable_string_ref() {
            return (*word == "chance").then_some(ToMove::Chance);
        }
        let items = value.as_array_ref().ok().filter(|items| (1..=self.seats).contains(&items.len()))?;
        let seats: Vec<Seat> = items.iter().map(seat).collect::<Option<_>>()?;
        let repeats = seats.iter().enumerate().any(|(place, seat)| seats[..place].contains(seat));
        (!repeats).then_some(ToMove::AtOnce(seats))
    }

    fn read_moves(&self, rules: &mut Calls<'_>, seat: Seat) -> Result<Vec<Move>, Stop> {
        let value = self.ask(rules, MOVES, Some(seat_value(seat)))?;
        let Ok(items) = value.as_array_ref() else {
            let help = "return an array, such as `[1, 2, 3]`";
            return Err(returned(rules, "must list the legal moves", &value, help));
        };
        if items.is_empty() {
            let help = "have `result` end the game here, or give the seat a move such as \"pass\"";
            return Err(Stop::nonsense(format!("gave {seat} no move"), None, help));
        }
        if items.len() > MOST_CHOICES {
            let help = "split the decision over several turns";
            return Err(Stop::nonsense("listed more than 10,000 moves", None, help));
        }
        let mut moves = Vec::with_capacity(items.len());
        for item in items.iter() {
            moves.push(Move::of(item).ok_or_else(|| {
                let help = format!(
                    "make each a whole number or a string of up to {WORD_BYTES} bytes, such as `y * 8 + x` or \"e2e4\""
                );
                Stop::nonsense("listed something that is not a move", Some(rules.show(item)), help)
            })?);
        }
        Ok(moves)
    }
}

fn cached<T>(cell: &OnceCell<T>, find: impl FnOnce() -> Result<T, Stop>) -> Result<&T, Stop> {
    match cell.get() {
        Some(known) => Ok(known),
        None => find().map(|found| cell.get_or_init(|| found)),
    }
}

fn state_of(value: Dynamic) -> Result<Data, Stop> {
    if value.is_unit() {
        let help = "end it with the state, as in `state` on a line of its own, with no `;`";
        return Err(Stop::nonsense("returned nothing", None, help));
    }
    Data::new(value)
}

fn read_chance(pair: &Dynamic) -> Option<(Dynamic, i64)> {
    let [outcome, weight] = &pair.as_array_ref().ok()?[..] else { return None };
    Some((outcome.clone(), weight.as_int().ok().filter(|&weight| weight >= 0)?))
}

fn returned(rules: &Calls<'_>, complaint: &str, value: &Dynamic, help: impl Into<String>) -> Stop {
    Stop::nonsense(complaint, Some(format!("it returned {}", rules.show(value))), help)
}
