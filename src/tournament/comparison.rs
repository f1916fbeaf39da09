//! Playing the matches of `rhaid compare`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::{Map, Value};

use super::block::{Block, Seeds};
use super::play::play;
use super::results::BlockResults;
use super::{Contender, TournamentLevel};
use crate::core::comparison::{Comparison, SeedResults};
use crate::core::engine::Seed;
use crate::core::error::Result;
use crate::core::report::wire;
use crate::host::runner::Runner;

const FORMAT: u32 = 1;
/// Blocks are small, since any match that is played after the verdict is wasted.
const BLOCK_SEEDS: u32 = 5;

/// Places in [`Compared::faults`].
const NEW: usize = 0;
const OLD: usize = 1;
const THIRD: usize = 2;

#[derive(Serialize)]
pub struct Compared {
    format: u32,
    #[serde(flatten)]
    pub comparison: Comparison,
    /// What `--set` changed in the new script.
    #[serde(skip_serializing_if = "Map::is_empty")]
    set: Map<String, Value>,
    /// The earliest fault of the new script, of the old and of the third.
    #[serde(skip)]
    pub faults: [Option<String>; 3],
}

impl Compared {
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
        let mut compared = Self {
            format: FORMAT,
            comparison: Comparison::default(),
            set: wire::settings(&new.script),
            faults: [None, None, None],
        };
        // Seeds are judged in order, so that the verdict is the same however the blocks finish.
        let (mut early, mut next) = (BTreeMap::new(), 0);
        play(runner, level, blocks.enumerate(), |place, results| {
            early.insert(place, results);
            while !compared.comparison.is_settled()
                && let Some(blocks) =
                    (next..next + matches_a_seed).map(|place| early.get(&place)).collect::<Option<Vec<_>>>()
            {
                compared.note_faults(&blocks);
                compared.judge(level, &blocks);
                progress(compared.comparison.matches);
                next += matches_a_seed;
                early = early.split_off(&next);
            }
            Ok(if compared.comparison.is_settled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(compared)
    }

    /// The blocks are of the same seeds, in the order in which [`play`](Self::play) lists them.
    fn note_faults(&mut self, blocks: &[&BlockResults]) {
        let seated: &[[usize; 2]] = match blocks.len() {
            2 => &[[NEW, OLD], [OLD, NEW]],
            _ => &[[NEW, THIRD], [THIRD, NEW], [OLD, THIRD], [THIRD, OLD]],
        };
        for (&script, fault) in seated.iter().flatten().zip(blocks.iter().flat_map(|block| &block.faults)) {
            self.faults[script] = self.faults[script].take().or_else(|| fault.clone());
        }
    }

    fn judge(&mut self, level: &TournamentLevel<'_>, blocks: &[&BlockResults]) {
        let mut solitaire = blocks[0].solitaire().zip(blocks[1].solitaire());
        for seed in 0..blocks.iter().map(|block| block.matches.0.len()).min().unwrap_or(0) {
            // A script has the first seat in one block, and the second in the next.
            let both_seats =
                |block: usize| [blocks[block].matches.0[seed], blocks[block + 1].matches.0[seed].reversed()];
            let results = match solitaire.next().filter(|_| level.is_solitaire()) {
                Some((new, old)) => SeedResults::Alone { old, new },
                None if blocks.len() == 2 => SeedResults::Met { new: both_seats(0) },
                None => SeedResults::AgainstThird { old: both_seats(2), new: both_seats(0) },
            };
            self.comparison.add(results, blocks.iter().any(|block| block.random));
            if self.comparison.is_settled() {
                return;
            }
        }
    }
}
