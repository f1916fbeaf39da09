//! A tournament's legs: playing those that are missing, and adding them all up.

use std::ops::ControlFlow;
use std::path::Path;

use super::leg::{self, Leg, Scoresheet, Seeds};
use super::rating::Evidence;
use super::schedule::{self, Pair};
use super::standings::{Form, Standings};
use super::{Contender, Ledger, Shard, Venue};
use crate::core::checksum::{BUILD, Checksum};
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::host::runner::Runner;

/// The most seeds in one leg, which bounds both the memory used and the work that a crash loses.
/// Stored results are found by their seeds, so it can't change.
const BLOCK_SEEDS: u32 = 100;

pub struct Tournament<'a> {
    pub venue: Venue<'a>,
    pub field: &'a [Contender],
    pub(super) seeds: Seeds,
    pairs: Vec<Pair>,
    venue_checksum: Checksum,
}

impl<'a> Tournament<'a> {
    /// `matches` is for each pair, rounded up so that each seed is played from both seats.
    pub fn new(
        venue: Venue<'a>,
        field: &'a [Contender],
        first: Seed,
        matches: u32,
        opponents: Option<usize>,
    ) -> Self {
        let count = if venue.is_solitaire() { matches } else { matches.div_ceil(2) };
        let setting = [venue.level.rules.checksum(), Checksum::of(venue.seats.to_string())];
        Self {
            venue,
            field,
            seeds: Seeds { first, count },
            pairs: schedule::pairs(field.len(), opponents, first),
            venue_checksum: Checksum::of_parts(
                setting.into_iter().chain(venue.allies().map(|ally| ally.checksum())),
            ),
        }
    }

    pub fn matches(&self, shard: Shard) -> u64 {
        self.legs_of(shard).map(|leg| u64::from(leg.seeds.count)).sum()
    }

    /// Plays what the ledger lacks, and tells `progress` of every match. Returns how many it played.
    pub fn play(
        &self,
        runner: &Runner,
        ledger: &Ledger,
        shard: Shard,
        progress: impl Fn(u64),
    ) -> Result<u64> {
        let is_missing = |leg: &Leg<'_>| {
            let is_kept =
                self.sheet(ledger, leg).is_ok_and(|sheet| sheet.build == BUILD && !sheet.provisional);
            progress(if is_kept { leg.seeds.count.into() } else { 0 });
            !is_kept
        };
        let mut played = 0;
        leg::play(
            runner,
            &self.venue,
            self.legs_of(shard).filter(is_missing).map(|leg| (leg, leg)),
            |leg, sheet| {
                ledger.store.put(leg.key(self.venue_checksum), &sheet)?;
                played += u64::from(leg.seeds.count);
                progress(leg.seeds.count.into());
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(played)
    }

    /// Takes every result from the shards in `folder`.
    pub fn merge(&self, ledger: &Ledger, folder: &Path) -> Result<()> {
        let keys: Vec<Checksum> = self.legs().map(|leg| leg.key(self.venue_checksum)).collect();
        ledger.merge(folder, &keys)
    }

    /// From a ledger that holds every leg.
    pub fn standings(&self, ledger: &Ledger) -> Result<Standings<'a>> {
        let mut evidence = Evidence::new(self.field.len(), &self.pairs);
        let mut forms = vec![Form::default(); self.field.len()];
        for seeds in self.seeds.blocks(BLOCK_SEEDS) {
            if self.venue.is_solitaire() {
                self.add_solitaire(ledger, seeds, &mut evidence, &mut forms)?;
            } else {
                self.add_versus(ledger, seeds, &mut evidence, &mut forms)?;
            }
        }
        Ok(Standings::new(self, evidence, forms))
    }

    fn add_versus(
        &self,
        ledger: &Ledger,
        seeds: Seeds,
        evidence: &mut Evidence,
        forms: &mut [Form],
    ) -> Result<()> {
        for (meeting, &Pair(a, b)) in self.pairs.iter().enumerate() {
            let [out, back] = Leg::both(&self.venue, &self.field[a], &self.field[b], seeds);
            let (out, back) = (self.sheet(ledger, &out)?, self.sheet(ledger, &back)?);
            for (sheet, sides) in [(&out, [a, b]), (&back, [b, a])] {
                sides.iter().enumerate().for_each(|(side, &script)| forms[script].note(sheet, side));
            }
            for (seed, (&at_home, &away)) in (seeds.first.0..).zip(out.bouts.0.iter().zip(&back.bouts.0)) {
                for bout in [at_home, away.reversed()] {
                    forms[a].results.add(bout);
                    forms[b].results.add(bout.reversed());
                }
                let points = at_home.half_points() + away.reversed().half_points();
                evidence.add(meeting, seed, points, out.random || back.random);
            }
        }
        Ok(())
    }

    fn add_solitaire(
        &self,
        ledger: &Ledger,
        seeds: Seeds,
        evidence: &mut Evidence,
        forms: &mut [Form],
    ) -> Result<()> {
        let sheets = self.field.iter().map(|home| self.sheet(ledger, &Leg { home, away: None, seeds }));
        let sheets = sheets.collect::<Result<Vec<_>>>()?;
        forms.iter_mut().zip(&sheets).for_each(|(form, sheet)| form.note(sheet, 0));
        for (meeting, &Pair(a, b)) in self.pairs.iter().enumerate() {
            for (seed, (run, rival)) in (seeds.first.0..).zip(sheets[a].runs().zip(sheets[b].runs())) {
                let bout = run.against(rival);
                forms[a].results.add(bout);
                forms[b].results.add(bout.reversed());
                evidence.add(meeting, seed, 2 * bout.half_points(), sheets[a].random || sheets[b].random);
            }
        }
        Ok(())
    }

    fn sheet(&self, ledger: &Ledger, leg: &Leg<'_>) -> Result<Scoresheet> {
        let sheet =
            ledger.store.get::<Scoresheet>(leg.key(self.venue_checksum)).filter(|sheet| sheet.covers(leg));
        sheet.ok_or_else(|| {
            Error::input("some saved results are damaged; run the tournament again, without --merge")
        })
    }

    fn legs_of(&self, shard: Shard) -> impl Iterator<Item = Leg<'a>> {
        self.legs().enumerate().filter(move |&(place, _)| shard.has(place)).map(|(_, leg)| leg)
    }

    /// Shards are dealt from this order, so it can't change.
    fn legs(&self) -> impl Iterator<Item = Leg<'a>> {
        let (venue, field) = (&self.venue, self.field);
        let (alone, pairs) = if venue.is_solitaire() { (field, &[][..]) } else { (&[][..], &self.pairs[..]) };
        self.seeds.blocks(BLOCK_SEEDS).flat_map(move |seeds| {
            let versus =
                pairs.iter().flat_map(move |pair| Leg::both(venue, &field[pair.0], &field[pair.1], seeds));
            alone.iter().map(move |home| Leg { home, away: None, seeds }).chain(versus)
        })
    }
}
