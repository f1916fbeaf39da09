//! A fighter's three stats, and what they cost.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::core::engine::{Word, words};

words! {
    pub enum Stat: "stat" {
        Str = "str",
        Dex = "dex",
        Con = "con",
    }
}

impl Stat {
    /// The price of each point above the minimum.
    pub fn price(self) -> i64 {
        match self {
            Self::Str => 3,
            Self::Dex | Self::Con => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    pub str: i64,
    pub dex: i64,
    pub con: i64,
}

impl Stats {
    pub const MINIMUM: Self = Self { str: 14, dex: 6, con: 10 };
    const STANDARD: Self = Self { str: 19, dex: 13, con: 12 };

    /// What a fighter gets who does not build.
    pub fn standard(budget: i64) -> Self {
        if Self::STANDARD.cost() <= budget.into() { Self::STANDARD } else { Self::MINIMUM }
    }

    /// Wide enough for any numbers that a script can pass.
    pub fn cost(self) -> i128 {
        let above_minimum = |stat| i128::from(self[stat]) - i128::from(Self::MINIMUM[stat]);
        Stat::ALL.iter().map(|&stat| above_minimum(stat) * i128::from(stat.price())).sum()
    }

    /// Refuses a build that is below the minimum or beyond the budget.
    pub fn check(self, budget: i64) -> Result<(), String> {
        let least = Self::MINIMUM;
        if let Some(stat) = Stat::ALL.iter().find(|&&stat| self[stat] < least[stat]) {
            return Err(format!(
                "`{}` has too little {stat}; a build needs at least {least}",
                self.as_code()
            ));
        }
        if self.cost() > budget.into() {
            return Err(format!(
                "`{}` costs {}, but `me.budget` is {budget}; `{}` is free, and each point above it costs 3 \
                 for str and 1 for dex or con",
                self.as_code(),
                self.cost(),
                least.as_code(),
            ));
        }
        Ok(())
    }

    /// The Rhai that makes this build.
    pub fn as_code(self) -> String {
        format!("stats({}, {}, {})", self.str, self.dex, self.con)
    }
}

impl Index<Stat> for Stats {
    type Output = i64;

    fn index(&self, stat: Stat) -> &i64 {
        match stat {
            Stat::Str => &self.str,
            Stat::Dex => &self.dex,
            Stat::Con => &self.con,
        }
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i64 {
        match stat {
            Stat::Str => &mut self.str,
            Stat::Dex => &mut self.dex,
            Stat::Con => &mut self.con,
        }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "str {}, dex {}, con {}", self.str, self.dex, self.con)
    }
}
