//! Seeded random streams. Marks depend on them, so their output must never change.

use std::fmt;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

use super::Actor;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The largest base seed: JSON readers hold whole numbers exactly up to here.
    pub const MAX: Self = Self(1 << 53);

    pub fn plus(self, matches: u32) -> Self {
        Self(self.0 + u64::from(matches))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug)]
pub struct Random(Pcg64);

impl Random {
    /// The stream for the game's own chance events.
    pub fn for_game(seed: Seed) -> Self {
        Self::stream(seed, 0, 0)
    }

    /// One of several independent streams of a game, such as each seat's dice.
    pub fn for_game_part(seed: Seed, part: u64) -> Self {
        Self::stream(seed, 1, part)
    }

    /// What a script draws from.
    pub fn for_actor(seed: Seed, actor: Actor) -> Self {
        match actor {
            Actor::Seat(seat) => Self::stream(seed, 2, seat.0 as u64),
            Actor::Unit(unit) => Self::stream(seed, 3, unit as u64),
        }
    }

    fn stream(seed: Seed, family: u64, member: u64) -> Self {
        // Neighbouring seeds and streams are scrambled first, or their outputs would be related.
        let mut key = scramble(scramble(scramble(seed.0) ^ family) ^ member);
        let mut half = || {
            key = scramble(key);
            u128::from(key)
        };
        Self(Pcg64::new(half() << 64 | half(), half() << 64 | half()))
    }

    /// Uniform in `0..bound`, which must not be empty.
    pub fn below(&mut self, bound: usize) -> usize {
        self.up_to(bound as u64 - 1) as usize
    }

    /// Uniform from `low` to `high`, both included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(self.up_to(high.abs_diff(low)))
    }

    /// Uniform from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    fn up_to(&mut self, most: u64) -> u64 {
        let Some(bound) = most.checked_add(1) else { return self.0.next_u64() };
        // Multiply and reject the few draws that would favour low values.
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let rest = product as u64;
            if rest >= bound || rest >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}

/// One step of SplitMix64.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::engine::Seat;

    #[test]
    fn the_streams_never_change() {
        let draws = |mut random: Random| [(); 4].map(|()| random.between(0, 999));
        let streams = [
            Random::for_game(Seed(0)),
            Random::for_game(Seed(1)),
            Random::for_game_part(Seed(0), 0),
            Random::for_actor(Seed(0), Actor::Seat(Seat(0))),
            Random::for_actor(Seed(0), Actor::Unit(0)),
        ];
        insta::assert_snapshot!(format!("{:?}", streams.map(draws)), @"[[633, 29, 791, 115], [122, 34, 948, 927], [731, 239, 820, 540], [617, 445, 501, 408], [570, 786, 989, 563]]");
    }

    #[test]
    fn ranges_include_both_ends_evenly() {
        let mut random = Random::for_game(Seed(7));
        let mut counts = [0; 3];
        for _ in 0..30_000 {
            counts[(random.between(-1, 1) + 1) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (9_700..10_300).contains(count)), "{counts:?}");
        assert_ne!(random.between(i64::MIN, i64::MAX), random.between(i64::MIN, i64::MAX));
    }
}
