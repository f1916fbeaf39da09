//! Is the new version of a script really stronger than the old?

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::{Map, Value};

use super::block::{Block, Seeds};
use super::play::play;
use super::results::{BlockResults, Counts, MatchResult};
use super::sequential::{SequentialTest, Verdict};
use super::{Contender, TournamentLevel};
use crate::core::engine::Seed;
use crate::core::error::Result;
use crate::core::report::wire;
use crate::host::runner::Runner;

const FORMAT: u32 = 1;
/// Blocks are small, since any match that is played after the verdict is wasted.
const BLOCK_SEEDS: u32 = 5;

#[derive(Serialize)]
pub struct Comparison {
    format: u32,
    pub verdict: Verdict,
    pub matches: u32,
    /// The new script's. In solitaire and against a third script, each seed is one win, draw or loss.
    #[serde(flatten)]
    pub results: Counts,
    /// In solitaire, by how much the new script's mean score is higher.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_gain: Option<f64>,
    #[serde(rename = "vs", skip_serializing_if = "Option::is_none")]
    pub against_third: Option<AgainstThird>,
    /// What `--set` changed in the new script.
    #[serde(skip_serializing_if = "Map::is_empty")]
    set: Map<String, Value>,
    /// Whether nothing was random, so that one seed settled the question.
    #[serde(skip)]
    pub is_certain: bool,
    /// The earliest fault of the new script, of the old and of the third.
    #[serde(skip)]
    pub faults: [Option<String>; 3],
    #[serde(skip)]
    test: SequentialTest,
}

/// Each script's matches against the one that both play.
#[derive(Serialize)]
pub struct AgainstThird {
    pub name: String,
    pub old: Counts,
    pub new: Counts,
}

/// Places in [`Comparison::faults`].
const NEW: usize = 0;
const OLD: usize = 1;
const THIRD: usize = 2;

impl Comparison {
    /// Plays seeds from `first` on, until it knows or `limit` matches are played. The two meet each other from
    /// both seats, or each meets `third` from both.
    pub fn play(
        runner: &Runner,
        level: &TournamentLevel<'_>,
        [old, new]: [&Contender; 2],
        third: Option<&Contender>,
        first: Seed,
        limit: u32,
        progress: impl Fn(u32),
    ) -> Result<Self> {
        let pairs = third.map_or_else(|| vec![(new, old)], |third| vec![(new, third), (old, third)]);
        let matches_a_seed = 2 * pairs.len();
        let chunks = Seeds { first, count: (limit / matches_a_seed as u32).max(1) }.chunks(BLOCK_SEEDS);
        let blocks =
            chunks.flat_map(|seeds| pairs.iter().flat_map(move |&(a, b)| Block::both(level, a, b, seeds)));
        let mut comparison = Self {
            format: FORMAT,
            verdict: Verdict::Unclear,
            matches: 0,
            results: Counts::default(),
            score_gain: None,
            against_third: third.map(|third| AgainstThird {
                name: third.id.clone(),
                old: Counts::default(),
                new: Counts::default(),
            }),
            set: wire::settings(&new.script),
            is_certain: false,
            faults: [None, None, None],
            test: SequentialTest::default(),
        };
        // Seeds are judged in order, so that the verdict is the same however the blocks finish.
        let (mut early, mut next) = (BTreeMap::new(), 0);
        play(runner, level, blocks.enumerate(), |place, results| {
            early.insert(place, results);
            while !comparison.is_settled()
                && let Some(blocks) =
                    (next..next + matches_a_seed).map(|place| early.get(&place)).collect::<Option<Vec<_>>>()
            {
                comparison.judge(level, &blocks);
                progress(comparison.matches);
                next += matches_a_seed;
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

    /// The blocks are of the same seeds, in the order in which [`play`](Self::play) lists them.
    fn judge(&mut self, level: &TournamentLevel<'_>, blocks: &[&BlockResults]) {
        let seated: &[[usize; 2]] = match self.against_third {
            Some(_) => &[[NEW, THIRD], [THIRD, NEW], [OLD, THIRD], [THIRD, OLD]],
            None => &[[NEW, OLD], [OLD, NEW]],
        };
        for (&script, fault) in seated.iter().flatten().zip(blocks.iter().flat_map(|block| &block.faults)) {
            self.faults[script] = self.faults[script].take().or_else(|| fault.clone());
        }
        let mut solitaire = blocks[0].solitaire().zip(blocks[1].solitaire());
        for seed in 0..blocks.iter().map(|block| block.matches.0.len()).min().unwrap_or(0) {
            // A script's two matches: from the first seat in one block, and from the second in the next.
            let both_seats =
                |block: usize| [blocks[block].matches.0[seed], blocks[block + 1].matches.0[seed].reversed()];
            let difference = if let Some((new, old)) = solitaire.next().filter(|_| level.is_solitaire()) {
                let gain = new.score as f64 - old.score as f64;
                *self.score_gain.get_or_insert(0.0) += gain;
                let edge = count(&mut self.results, [new.against(old)]);
                if gain == 0.0 { edge } else { gain }
            } else if let Some(AgainstThird { old, new, .. }) = &mut self.against_third {
                let lead = count(new, both_seats(0)) - count(old, both_seats(2));
                self.results.add(MatchResult::new([false; 2], [lead > 0.0, lead < 0.0]));
                lead
            } else {
                count(&mut self.results, both_seats(0))
            };
            self.matches += blocks.len() as u32;
            self.is_certain = blocks.iter().all(|block| !block.random);
            self.verdict =
                if self.is_certain { Verdict::by_sign(difference) } else { self.test.add(difference) };
            if self.is_settled() {
                return;
            }
        }
    }
}

/// Adds the results, and gives 1 for each win and −1 for each loss.
fn count(counts: &mut Counts, results: impl IntoIterator<Item = MatchResult>) -> f64 {
    let counted = results.into_iter().inspect(|&result| counts.add(result));
    counted.map(|result| f64::from(result.half_points()) - 1.0).sum()
}
