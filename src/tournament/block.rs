//! A block of matches: the same scripts in the same seats, on consecutive seeds. It is the unit that is
//! played, stored and shared out among shards.

use super::{Contender, TournamentLevel};
use crate::core::checksum::Checksum;
use crate::core::engine::Seed;
use crate::core::judge::Trial;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeds {
    pub first: Seed,
    pub count: u32,
}

impl Seeds {
    /// Splits them into runs of at most `size`.
    pub fn chunks(self, size: u32) -> impl Iterator<Item = Self> {
        let starts = (0..self.count).step_by(size as usize);
        starts.map(move |start| Self { first: self.first.plus(start), count: size.min(self.count - start) })
    }
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// The script in seat 0.
    pub first: &'a Contender,
    /// Its rival. There is none in solitaire.
    pub second: Option<&'a Contender>,
    pub seeds: Seeds,
}

impl<'a> Block<'a> {
    /// The two blocks that compare `a` with `b`: one with each of them in seat 0, or each alone.
    pub fn both(level: &TournamentLevel<'_>, a: &'a Contender, b: &'a Contender, seeds: Seeds) -> [Self; 2] {
        [(a, b), (b, a)].map(|(first, second)| Self {
            first,
            second: (!level.is_solitaire()).then_some(second),
            seeds,
        })
    }

    /// The key under which the block's results are stored: a checksum of the level, the seeds and the
    /// scripts. Computing it in another way would make the results that users have stored unreachable.
    pub fn key(&self, level: Checksum) -> Checksum {
        let seeds = Checksum::of(format!("{} {}", self.seeds.first, self.seeds.count));
        Checksum::of_parts([level, seeds].into_iter().chain(self.scripts().map(|script| script.checksum)))
    }

    pub fn trial(&self, level: &TournamentLevel<'_>) -> Trial {
        let second = self.second.map(|second| &second.script);
        level.trial(&self.first.script, second, self.seeds.first, self.seeds.count)
    }

    pub fn scripts(&self) -> impl Iterator<Item = &'a Contender> + Clone + use<'a> {
        [self.first].into_iter().chain(self.second)
    }
}
