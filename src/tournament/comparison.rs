//! Is the new version of a script really stronger than the old?

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;

use super::block::{Block, Seeds};
use super::play::play;
use super::results::{BlockResults, Counts, MatchResult};
use super::sequential::{SequentialTest, Verdict};
use super::{Contender, TournamentLevel};
use crate::core::engine::Seed;
use crate::core::error::Result;
use crate::host::runner::Runner;

const FORMAT: u32 = 1;
/// Blocks are small, since any match that is played after the verdict is wasted.
const BLOCK_SEEDS: u32 = 5;

#[derive(Serialize)]
pub struct Comparison {
    format: u32,
    pub verdict: Verdict,
    pub matches: u32,
    /// The new script's. In solitaire, each seed is one win, draw or loss.
    #[serde(flatten)]
    pub results: Counts,
    /// In solitaire, by how much the new script's mean score is higher.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_gain: Option<f64>,
    /// Whether nothing was random, so that one seed settled the question.
    #[serde(skip)]
    pub is_certain: bool,
    /// The earliest fault of the new script, and that of the old.
    #[serde(skip)]
    pub faults: [Option<String>; 2],
    #[serde(skip)]
    test: SequentialTest,
}

impl Comparison {
    /// Plays seeds from `first` on, two matches each, until it knows or `limit` matches are played.
    pub fn play(
        runner: &Runner,
        level: &TournamentLevel<'_>,
        [old, new]: [&Contender; 2],
        first: Seed,
        limit: u32,
        progress: impl Fn(u32),
    ) -> Result<Self> {
        let chunks = Seeds { first, count: (limit / 2).max(1) }.chunks(BLOCK_SEEDS);
        let blocks = chunks.flat_map(|seeds| Block::both(level, new, old, seeds)).enumerate();
        let mut comparison = Self {
            format: FORMAT,
            verdict: Verdict::Unclear,
            matches: 0,
            results: Counts::default(),
            score_gain: None,
            is_certain: false,
            faults: [None, None],
            test: SequentialTest::default(),
        };
        // Seeds are judged in order, so that the verdict is the same however the blocks finish.
        let (mut early, mut next) = (BTreeMap::new(), 0);
        play(runner, level, blocks, |place, results| {
            early.insert(place, results);
            while !comparison.is_settled()
                && let Some((new, old)) = early.get(&next).zip(early.get(&(next + 1)))
            {
                comparison.judge(level, new, old);
                progress(comparison.matches);
                next += 2;
                early = early.split_off(&next);
            }
            Ok(if comparison.is_settled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        let seeds = f64::from(comparison.matches / 2);
        comparison.score_gain = comparison.score_gain.map(|total| (total / seeds * 100.0).round() / 100.0);
        Ok(comparison)
    }

    fn is_settled(&self) -> bool {
        self.is_certain || self.verdict != Verdict::Unclear
    }

    fn judge(&mut self, level: &TournamentLevel<'_>, new: &BlockResults, old: &BlockResults) {
        for (side, first) in self.faults.iter_mut().enumerate() {
            *first =
                first.take().or_else(|| new.faults[side].clone()).or_else(|| old.faults[1 - side].clone());
        }
        let mut solitaire = new.solitaire().zip(old.solitaire());
        for (&as_first, &as_second) in new.matches.0.iter().zip(&old.matches.0) {
            let difference = match solitaire.next().filter(|_| level.is_solitaire()) {
                Some((new, old)) => {
                    let gain = new.score as f64 - old.score as f64;
                    *self.score_gain.get_or_insert(0.0) += gain;
                    let edge = self.count(new.against(old));
                    if gain == 0.0 { edge } else { gain }
                }
                None => self.count(as_first) + self.count(as_second.reversed()),
            };
            self.matches += 2;
            self.is_certain = !new.random && !old.random;
            self.verdict =
                if self.is_certain { Verdict::by_sign(difference) } else { self.test.add(difference) };
            if self.is_settled() {
                return;
            }
        }
    }

    /// Gives 1 for a win and −1 for a loss.
    fn count(&mut self, result: MatchResult) -> f64 {
        self.results.add(result);
        f64::from(result.half_points()) - 1.0
    }
}
