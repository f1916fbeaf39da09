//! What a fighter decides: a build once, and then a stance in every round.

use std::fmt;
use std::str::FromStr;

use super::stats::{Stat, Stats};
use crate::core::engine::{Decision, Word, words};

pub const BUILD: Decision = Decision { name: "build", parameters: &["me"], optional: true };

words! {
    pub enum Stance: "stance" {
        Heavy = "heavy",
        Strike = "strike",
        Guard = "guard",
    }
}

impl Stance {
    /// The stance that beats this one.
    pub fn counter(self) -> Self {
        match self {
            Self::Heavy => Self::Guard,
            Self::Strike => Self::Heavy,
            Self::Guard => Self::Strike,
        }
    }

    /// The stance that this one beats.
    pub fn victim(self) -> Self {
        self.counter().counter()
    }

    /// The stat that can double a win with this stance.
    pub fn stat(self) -> Stat {
        match self {
            Self::Heavy => Stat::Str,
            Self::Strike => Stat::Dex,
            Self::Guard => Stat::Con,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Build(Stats),
    Fight(Stance),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Build(Stats { str, dex, con }) => write!(f, "stats {str} {dex} {con}"),
            Self::Fight(stance) => stance.fmt(f),
        }
    }
}

impl FromStr for Action {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some(numbers) = text.strip_prefix("stats ") else {
            return Ok(Self::Fight(Stance::parse(text)?));
        };
        match numbers.split(' ').map(str::parse).collect::<Result<Vec<i64>, _>>().as_deref() {
            Ok(&[str, dex, con]) => Ok(Self::Build(Stats { str, dex, con })),
            _ => Err("a build is three whole numbers, as in `stats 19 13 12`".to_owned()),
        }
    }
}
