//! Who is asked, and for what.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A player's place in a match, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub usize);

impl Seat {
    pub fn all(seats: usize) -> impl Iterator<Item = Self> + Clone {
        (0..seats).map(Self)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}

/// Anything that a script can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Actor {
    Seat(Seat),
    /// One of the level's scripted units, by its place in [`Game::scripted_units`](super::Game).
    Unit(usize),
}

impl Actor {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Unit(_) => None,
        }
    }
}

/// A kind of question, named after the script function that answers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// Whether a player may decline, leaving the choice to the game.
    pub optional: bool,
}

impl Decision {
    pub const TURN: Self = Self { name: "turn", parameters: &["me"], optional: false };
    /// Not asked by games: every player is set up once, before the first question.
    pub const INIT: Self = Self { name: "init", parameters: &["me"], optional: true };
    /// Not asked of players: a level's judge defines it.
    pub const JUDGE: Self = Self { name: "judge", parameters: &["played"], optional: false };
    /// Nor is this. It stands for any `fn test_*` while that runs.
    pub const TEST: Self = Self { name: "test_*", parameters: &[], optional: true };
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fn {}({})", self.name, self.parameters.join(", "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ask {
    pub actor: Actor,
    pub decision: Decision,
}

impl Ask {
    pub fn turn(seat: Seat) -> Self {
        Self { actor: Actor::Seat(seat), decision: Decision::TURN }
    }
}
