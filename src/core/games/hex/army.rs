//! Units, and the groups they stand in.

use std::fmt;
use std::ops::{Add, Index, IndexMut, Sub};

use crate::core::engine::{Word, words};
use crate::core::text;

words! {
    /// A kind of soldier.
    pub enum Unit: "unit" {
        Swordsmen = "swordsmen",
        Archers = "archers",
        Knights = "knights",
    }
}

impl Unit {
    /// How many units one purchase brings.
    pub const LOT: u32 = 10;

    /// `1 knight`, `10 swordsmen`.
    pub fn counted(self, count: u32) -> String {
        let name = match (self, count) {
            (Self::Swordsmen, 1) => "swordsman",
            (Self::Archers, 1) => "archer",
            (Self::Knights, 1) => "knight",
            _ => self.name(),
        };
        format!("{count} {name}")
    }
}

/// Counts in the order of [`Unit::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Army(pub [u32; 3]);

impl Army {
    pub const NONE: Self = Self([0; 3]);

    pub fn of(unit: Unit, count: u32) -> Self {
        let mut army = Self::NONE;
        army[unit] = count;
        army
    }

    pub fn total(self) -> i64 {
        self.0.into_iter().map(i64::from).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, part: Self) -> bool {
        (part - self).is_empty()
    }

    pub fn halved(self) -> Self {
        Self(self.0.map(|count| count / 2))
    }

    /// What is left when `losses` units fall: swordsmen first, then archers, then knights.
    pub fn thinned(self, mut losses: i64) -> Self {
        Self(self.0.map(|count| {
            let fallen = losses.min(count.into());
            losses -= fallen;
            count - fallen as u32
        }))
    }

    /// The kinds that it has any of.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        Unit::ALL.iter().copied().filter(move |&unit| self[unit] > 0)
    }

    /// As a script writes it.
    pub fn code(self) -> String {
        let [swordsmen, archers, knights] = self.0;
        format!("army({swordsmen}, {archers}, {knights})")
    }
}

impl Index<Unit> for Army {
    type Output = u32;

    fn index(&self, unit: Unit) -> &u32 {
        &self.0[unit as usize]
    }
}

impl IndexMut<Unit> for Army {
    fn index_mut(&mut self, unit: Unit) -> &mut u32 {
        &mut self.0[unit as usize]
    }
}

impl Add for Army {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind].saturating_add(other.0[kind])))
    }
}

/// Each count stops at 0.
impl Sub for Army {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind].saturating_sub(other.0[kind])))
    }
}

impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("no units");
        }
        f.write_str(&text::list(self.units().map(|unit| unit.counted(self[unit])), "and"))
    }
}
