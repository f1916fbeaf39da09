//! Is the new version of a script really stronger than the old?

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;

use super::leg::{self, Bout, Leg, Scoresheet, Seeds};
use super::sequential::{SequentialTest, Verdict};
use super::standings::Results;
use super::{Contender, Venue};
use crate::core::engine::Seed;
use crate::core::error::Result;
use crate::host::runner::Runner;

const FORMAT: u32 = 1;
/// Few, since all that is played past the verdict is wasted.
const BLOCK_SEEDS: u32 = 5;

#[derive(Serialize)]
pub struct Comparison {
    format: u32,
    pub verdict: Verdict,
    pub matches: u32,
    /// The new script's. In solitaire, each seed is one win, draw or loss.
    #[serde(flatten)]
    pub results: Results,
    /// In solitaire, by how much the new script's mean score is higher.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_gain: Option<f64>,
    /// Whether nothing was random, so that one seed told all.
    #[serde(skip)]
    pub is_certain: bool,
    /// The first of the new script, and of the old.
    #[serde(skip)]
    pub faults: [Option<String>; 2],
    #[serde(skip)]
    test: SequentialTest,
}

impl Comparison {
    /// Plays seeds from `first` on, two matches each, until it knows or `limit` matches are played.
    pub fn play(
        runner: &Runner,
        venue: &Venue<'_>,
        [old, new]: [&Contender; 2],
        first: Seed,
        limit: u32,
        progress: impl Fn(u32),
    ) -> Result<Self> {
        let blocks = Seeds { first, count: (limit / 2).max(1) }.blocks(BLOCK_SEEDS);
        let legs = blocks.flat_map(|seeds| Leg::both(venue, new, old, seeds)).enumerate();
        let mut comparison = Self {
            format: FORMAT,
            verdict: Verdict::Unclear,
            matches: 0,
            results: Results::default(),
            score_gain: None,
            is_certain: false,
            faults: [None, None],
            test: SequentialTest::default(),
        };
        // Seeds are judged in order, so that the verdict is the same however the legs finish.
        let (mut early, mut next) = (BTreeMap::new(), 0);
        leg::play(runner, venue, legs, |place, sheet| {
            early.insert(place, sheet);
            while !comparison.is_settled()
                && let Some((new, old)) = early.get(&next).zip(early.get(&(next + 1)))
            {
                comparison.judge(venue, new, old);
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

    fn judge(&mut self, venue: &Venue<'_>, new: &Scoresheet, old: &Scoresheet) {
        for (side, first) in self.faults.iter_mut().enumerate() {
            *first =
                first.take().or_else(|| new.faults[side].clone()).or_else(|| old.faults[1 - side].clone());
        }
        let mut runs = new.runs().zip(old.runs());
        for (&at_home, &away) in new.bouts.0.iter().zip(&old.bouts.0) {
            let difference = match runs.next().filter(|_| venue.is_solitaire()) {
                Some((new, old)) => {
                    let gain = new.score as f64 - old.score as f64;
                    *self.score_gain.get_or_insert(0.0) += gain;
                    let edge = self.count(new.against(old));
                    if gain == 0.0 { edge } else { gain }
                }
                None => self.count(at_home) + self.count(away.reversed()),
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
    fn count(&mut self, bout: Bout) -> f64 {
        self.results.add(bout);
        f64::from(bout.half_points()) - 1.0
    }
}
