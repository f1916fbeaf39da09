//! Resources, and what they buy.

use std::fmt;
use std::ops::Index;

use super::army::Unit;
use crate::core::engine::{Word, words};
use crate::core::text;

words! {
    /// What a hex can yield.
    pub enum Resource: "resource" {
        Gold = "gold",
        Wood = "wood",
        Metal = "metal",
    }
}

impl Resource {
    /// What a resource hex pays at a time.
    pub const YIELD: u32 = 10;
}

/// Amounts in the order of [`Resource::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stock(pub [u32; 3]);

impl Stock {
    pub const NONE: Self = Self([0; 3]);

    /// The price of one lot.
    pub fn cost(unit: Unit) -> Self {
        Self(match unit {
            Unit::Swordsmen => [10, 0, 10],
            Unit::Archers => [10, 20, 0],
            Unit::Knights => [20, 20, 20],
        })
    }

    /// What one hex of `resource` pays.
    pub fn yielded_by(resource: Resource) -> Self {
        let mut stock = Self::NONE;
        stock.0[resource as usize] = Resource::YIELD;
        stock
    }

    /// How many lots of `unit` it can pay for.
    pub fn lots_of(self, unit: Unit) -> u32 {
        let limits = self.0.into_iter().zip(Self::cost(unit).0);
        limits.filter_map(|(amount, price)| amount.checked_div(price)).min().unwrap_or(0)
    }

    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind].saturating_add(other.0[kind])))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind].saturating_sub(other.0[kind])))
    }

    pub fn times(self, factor: u32) -> Self {
        Self(self.0.map(|amount| amount.saturating_mul(factor)))
    }
}

impl Index<Resource> for Stock {
    type Output = u32;

    fn index(&self, resource: Resource) -> &u32 {
        &self.0[resource as usize]
    }
}

impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("nothing");
        }
        let held = Resource::ALL.iter().filter(|&&resource| self[resource] > 0);
        f.write_str(&text::list(held.map(|&resource| format!("{} {resource}", self[resource])), "and"))
    }
}
