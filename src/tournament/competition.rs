//! A tournament's blocks of matches: playing those that are missing, and adding them all up.

use std::ops::ControlFlow;
use std::path::Path;

use super::block::{Block, Seeds};
use super::play::play;
use super::rating::Samples;
use super::results::BlockResults;
use super::schedule::{self, Pair};
use super::standings::{Standings, Totals};
use super::{Contender, ResultStore, Shard, TournamentLevel};
use crate::core::checksum::Checksum;
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::host::build;
use crate::host::runner::Runner;

/// The most seeds in one block, which bounds both the memory used and the work that a crash loses.
/// Stored results are keyed by their blocks' seeds, so changing it would make them unreachable.
const BLOCK_SEEDS: u32 = 100;

pub struct Tournament<'a> {
    pub level: TournamentLevel<'a>,
    pub contenders: &'a [Contender],
    pub(super) seeds: Seeds,
    pairs: Vec<Pair>,
    level_checksum: Checksum,
}

impl<'a> Tournament<'a> {
    /// `matches` is for each pair, rounded up so that each seed is played from both seats.
    pub fn new(
        level: TournamentLevel<'a>,
        contenders: &'a [Contender],
        first: Seed,
        matches: u32,
        opponents: Option<usize>,
    ) -> Self {
        let count = if level.is_solitaire() { matches } else { matches.div_ceil(2) };
        let setting = [level.definition.rules.checksum(), Checksum::of(level.seats.to_string())];
        Self {
            level,
            contenders,
            seeds: Seeds { first, count },
            pairs: schedule::pairs(contenders.len(), opponents, first),
            level_checksum: Checksum::of_parts(
                setting.into_iter().chain(level.allies().map(|ally| ally.checksum())),
            ),
        }
    }

    pub fn matches(&self, shard: Shard) -> u64 {
        self.blocks_of(shard).map(|block| u64::from(block.seeds.count)).sum()
    }

    /// Plays what the store lacks, and tells `progress` of every match. Returns how many it played.
    pub fn play(
        &self,
        runner: &Runner,
        store: &ResultStore,
        shard: Shard,
        progress: impl Fn(u64),
    ) -> Result<u64> {
        let is_missing = |block: &Block<'_>| {
            let is_kept = self
                .results(store, block)
                .is_ok_and(|results| results.build == build::identity() && !results.provisional);
            progress(if is_kept { block.seeds.count.into() } else { 0 });
            !is_kept
        };
        let mut played = 0;
        play(
            runner,
            &self.level,
            self.blocks_of(shard).filter(is_missing).map(|block| (block, block)),
            |block, results| {
                store.put(block.key(self.level_checksum), &results)?;
                played += u64::from(block.seeds.count);
                progress(block.seeds.count.into());
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(played)
    }

    /// Takes every result from the shards in `folder`.
    pub fn merge(&self, store: &ResultStore, folder: &Path) -> Result<()> {
        let keys: Vec<Checksum> = self.blocks().map(|block| block.key(self.level_checksum)).collect();
        store.merge(folder, &keys)
    }

    /// From a store that holds every block.
    pub fn standings(&self, store: &ResultStore) -> Result<Standings<'a>> {
        let mut samples = Samples::new(self.contenders.len(), &self.pairs);
        let mut totals = vec![Totals::default(); self.contenders.len()];
        for seeds in self.seeds.chunks(BLOCK_SEEDS) {
            if self.level.is_solitaire() {
                self.add_solitaire(store, seeds, &mut samples, &mut totals)?;
            } else {
                self.add_versus(store, seeds, &mut samples, &mut totals)?;
            }
        }
        Ok(Standings::new(
            &self.level,
            self.contenders,
            self.seeds,
            self.matches(Shard::WHOLE),
            samples,
            totals,
        ))
    }

    fn add_versus(
        &self,
        store: &ResultStore,
        seeds: Seeds,
        samples: &mut Samples,
        totals: &mut [Totals],
    ) -> Result<()> {
        for (pair_index, &Pair(a, b)) in self.pairs.iter().enumerate() {
            let [a_first, b_first] =
                Block::both(&self.level, &self.contenders[a], &self.contenders[b], seeds);
            let (a_first, b_first) = (self.results(store, &a_first)?, self.results(store, &b_first)?);
            for (results, sides) in [(&a_first, [a, b]), (&b_first, [b, a])] {
                sides.iter().enumerate().for_each(|(side, &script)| totals[script].note(results, side));
            }
            for (seed, (&as_first, &as_second)) in
                (seeds.first.0..).zip(a_first.matches.0.iter().zip(&b_first.matches.0))
            {
                for result in [as_first, as_second.reversed()] {
                    totals[a].results.add(result);
                    totals[b].results.add(result.reversed());
                }
                let points = as_first.half_points() + as_second.reversed().half_points();
                samples.add(pair_index, seed, points, a_first.random || b_first.random);
            }
        }
        Ok(())
    }

    fn add_solitaire(
        &self,
        store: &ResultStore,
        seeds: Seeds,
        samples: &mut Samples,
        totals: &mut [Totals],
    ) -> Result<()> {
        let all =
            self.contenders.iter().map(|first| self.results(store, &Block { first, second: None, seeds }));
        let all = all.collect::<Result<Vec<_>>>()?;
        totals.iter_mut().zip(&all).for_each(|(own, results)| own.note(results, 0));
        for (pair_index, &Pair(a, b)) in self.pairs.iter().enumerate() {
            for (seed, (run, rival)) in (seeds.first.0..).zip(all[a].solitaire().zip(all[b].solitaire())) {
                let result = run.against(rival);
                totals[a].results.add(result);
                totals[b].results.add(result.reversed());
                samples.add(pair_index, seed, 2 * result.half_points(), all[a].random || all[b].random);
            }
        }
        Ok(())
    }

    fn results(&self, store: &ResultStore, block: &Block<'_>) -> Result<BlockResults> {
        let results = store.get(block.key(self.level_checksum)).filter(|results| results.covers(block));
        results.ok_or_else(|| {
            Error::input("some saved results are damaged; run the tournament again, without --merge")
        })
    }

    fn blocks_of(&self, shard: Shard) -> impl Iterator<Item = Block<'a>> {
        self.blocks().enumerate().filter(move |&(place, _)| shard.has(place)).map(|(_, block)| block)
    }

    /// A block's place in this order decides its shard, so changing the order would spoil stored shards.
    fn blocks(&self) -> impl Iterator<Item = Block<'a>> {
        let (level, contenders) = (&self.level, self.contenders);
        let (alone, pairs) =
            if level.is_solitaire() { (contenders, &[][..]) } else { (&[][..], &self.pairs[..]) };
        self.seeds.chunks(BLOCK_SEEDS).flat_map(move |seeds| {
            let versus = pairs
                .iter()
                .flat_map(move |pair| Block::both(level, &contenders[pair.0], &contenders[pair.1], seeds));
            alone.iter().map(move |first| Block { first, second: None, seeds }).chain(versus)
        })
    }
}
