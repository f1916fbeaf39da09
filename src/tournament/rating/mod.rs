//! Bradley–Terry ratings on the Elo scale, with 95% intervals.
//!
//! A sample is one seed of one pair, both seats together. Only whole-number totals are kept, so the
//! order of the matches can't show in the result.

mod fit;
mod interval;
#[cfg(test)]
mod tests;

use self::fit::Model;
pub use self::interval::FEW_CLUSTERS;
use super::schedule::Pair;

const MEAN_RATING: f64 = 1500.0;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// A sample's points for winning from both seats.
pub const FULL_POINTS: u32 = 4;
/// Seeds are sorted into this many groups, to see whether a script's luck follows the seed.
const SEED_GROUPS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub low: f64,
    pub high: f64,
}

/// All the samples of one pair, as the first of the two sees them.
#[derive(Clone, Copy, Debug)]
pub struct PairResults {
    pub pair: Pair,
    /// If not, every seed gave the same, and they are one sample in all.
    pub random: bool,
    seeds: u32,
    points: u32,
    squares: u32,
}

impl PairResults {
    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        f64::from(self.points) / f64::from(self.seeds * FULL_POINTS)
    }

    fn samples(&self) -> f64 {
        if self.random { self.seeds.into() } else { 1.0 }
    }

    /// The sum of the squares by which the samples miss an expected share.
    fn squared_error(&self, expected: f64) -> f64 {
        let mean_square = f64::from(self.squares) / f64::from(self.seeds * FULL_POINTS * FULL_POINTS);
        self.samples() * (mean_square - 2.0 * expected * self.share() + expected * expected)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct SeedGroup {
    samples: u64,
    points: u64,
}

pub struct Samples {
    pub pairs: Vec<PairResults>,
    /// For each script.
    seed_groups: Vec<[SeedGroup; SEED_GROUPS]>,
}

impl Samples {
    pub fn new(scripts: usize, pairs: &[Pair]) -> Self {
        let results = |&pair| PairResults { pair, random: false, seeds: 0, points: 0, squares: 0 };
        Self {
            pairs: pairs.iter().map(results).collect(),
            seed_groups: vec![[SeedGroup::default(); SEED_GROUPS]; scripts],
        }
    }

    /// `points` are the pair's first script's, up to [`FULL_POINTS`].
    pub fn add(&mut self, pair: usize, seed: u64, points: u32, random: bool) {
        let results = &mut self.pairs[pair];
        results.random |= random;
        results.seeds += 1;
        results.points += points;
        results.squares += points * points;
        for (script, points) in [(results.pair.0, points), (results.pair.1, FULL_POINTS - points)] {
            let group = &mut self.seed_groups[script][(seed % SEED_GROUPS as u64) as usize];
            group.samples += 1;
            group.points += u64::from(points);
        }
    }

    /// For each script. Their mean is 1500.
    pub fn ratings(&self) -> Vec<Rating> {
        let model = Model::fit(self.seed_groups.len(), &self.pairs);
        let mean = model.strengths.iter().sum::<f64>() / model.strengths.len() as f64;
        let elo = |strength: f64| MEAN_RATING + (strength - mean) * ELO_PER_LOGIT;
        let rating = |(&strength, [low, high]): (&f64, [f64; 2])| Rating {
            rating: elo(strength),
            low: elo(low),
            high: elo(high),
        };
        model.strengths.iter().zip(interval::bounds(&model, &self.seed_groups)).map(rating).collect()
    }
}
