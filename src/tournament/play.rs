//! Playing blocks of matches, without letting a script that keeps running out of time hold up the rest.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::ControlFlow;

use super::block::Block;
use super::results::{BlockResults, MatchResults};
use super::{Contender, TournamentLevel};
use crate::core::checksum::Checksum;
use crate::core::comparison::MatchResult;
use crate::core::engine::{Actor, Fault, Record, Seat, Seed};
use crate::core::error::{Error, Result};
use crate::core::text;
use crate::host::build;
use crate::host::runner::{Cancel, Runner};

/// A timeout costs seconds, so after this many a script loses its remaining matches unplayed.
const MAX_TIMEOUTS: u32 = 3;
const FAULT_BYTES: usize = 200;

/// Gives `done` each block's tag and results as it ends, in no fixed order. `done` may break to end them all.
pub fn play<'a, T>(
    runner: &Runner,
    level: &TournamentLevel<'_>,
    blocks: impl Iterator<Item = (T, Block<'a>)>,
    done: impl FnMut(T, BlockResults) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let timeouts = RefCell::new(Timeouts::default());
    let done = RefCell::new(done);
    let ended = RefCell::new(Ok(ControlFlow::Continue(())));
    let blocks = blocks.take_while(|_| matches!(*ended.borrow(), Ok(ControlFlow::Continue(()))));
    let trials = blocks.filter_map(|(tag, block)| {
        let mut results = no_results(level);
        if timeouts.borrow().forfeit(&block, &mut results).is_break() {
            *ended.borrow_mut() = done.borrow_mut()(tag, results);
            return None;
        }
        Some((block.trial(level), (tag, block, results)))
    });
    runner.play(
        trials,
        &Cancel::default(),
        |(_, block, results), record| {
            if let Some(fault) = record.rules_fault() {
                *ended.borrow_mut() = Err(unratable(fault, record.seed));
                return ControlFlow::Break(());
            }
            add_match(block, results, &record, &mut timeouts.borrow_mut());
            timeouts.borrow().forfeit(block, results)
        },
        |(tag, _, results)| match *ended.borrow() {
            Err(_) => Ok(ControlFlow::Break(())),
            Ok(_) => done.borrow_mut()(tag, results),
        },
    )?;
    ended.into_inner().map(drop)
}

/// No result that could be put in such a match's place would be fair to both sides.
fn unratable(fault: &Fault, seed: Seed) -> Error {
    let place = fault.location.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
    Error::input(format!(
        "on seed {seed}{place}, {fault}. No script is to blame, so nothing was rated; mend the pack, and run this again"
    ))
}

fn no_results(level: &TournamentLevel<'_>) -> BlockResults {
    BlockResults {
        build: build::identity().to_owned(),
        provisional: false,
        random: level.definition.outline.chance,
        matches: MatchResults::default(),
        scores: Vec::new(),
        faults: [None, None],
    }
}

fn add_match(block: &Block<'_>, results: &mut BlockResults, record: &Record, timeouts: &mut Timeouts) {
    // In solitaire, any other seats hold the level's own allies.
    let seats = if block.second.is_some() { record.standings.len() } else { 1 };
    for (seat, (side, contender)) in Seat::all(seats).zip(block.scripts().enumerate().cycle()) {
        if let Some(fault) = record.fault_of(Actor::Seat(seat)) {
            results.faults[side].get_or_insert_with(|| describe(fault, record.seed));
            *timeouts.0.entry(contender.checksum).or_default() += u32::from(fault.needs_review);
        }
    }
    results.provisional |= record.needs_review();
    results.random |= record.scripts_drew_random;
    results.push(block, MatchResult::of(record, seats), record.standing().score, record.rounds);
}

fn describe(fault: &Fault, seed: Seed) -> String {
    format!("seed {seed}: {}", text::shortened(&fault.summary(), FAULT_BYTES))
}

/// How often each script has run out of time.
#[derive(Default)]
struct Timeouts(HashMap<Checksum, u32>);

impl Timeouts {
    /// Fills in the rest of the block's results, and breaks, if either script has had too many.
    fn forfeit(&self, block: &Block<'_>, results: &mut BlockResults) -> ControlFlow<()> {
        let is_out =
            |script: &Contender| self.0.get(&script.checksum).is_some_and(|&count| count >= MAX_TIMEOUTS);
        let out = [is_out(block.first), block.second.is_some_and(is_out)];
        if out == [false; 2] {
            return ControlFlow::Continue(());
        }
        results.provisional = true;
        while !results.covers(block) {
            results.push(block, MatchResult::new(out, [false; 2]), 0, 0);
        }
        ControlFlow::Break(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::core::engine::{FaultKind, Outcome, Reason, Standing};
    use crate::core::script::Script;
    use crate::host::packs;
    use crate::tournament::block::Seeds;

    #[test]
    fn a_script_that_the_clock_keeps_stopping_loses_the_rest() {
        let pack = packs::find("duel").unwrap();
        let level = TournamentLevel::choose(&pack, &[], None).unwrap();
        let [quick, slow] =
            ["1", "2"].map(|text| Contender::new(text, Arc::new(Script::from_text("a.rhai", text))));
        let [block, _] = Block::both(&level, &quick, &slow, Seeds { first: Seed(0), count: 5 });
        let standings = [Outcome::Win, Outcome::Review].map(|outcome| Standing {
            outcome,
            reason: Reason::FAULT,
            score: 0,
        });
        let slow = Fault { needs_review: true, ..Fault::new(FaultKind::Limit, "slow") };
        let stopped = Record {
            rounds: 1,
            faults: vec![(Actor::Seat(Seat(1)), slow)],
            ..Record::bare(Seed(0), Seat(0), standings.to_vec())
        };
        let (mut timeouts, mut results) = (Timeouts::default(), no_results(&level));
        let ends = [(); 3].map(|()| {
            add_match(&block, &mut results, &stopped, &mut timeouts);
            timeouts.forfeit(&block, &mut results).is_break()
        });
        assert_eq!(ends, [false, false, true]);
        assert!(results.provisional);
        assert_eq!(String::from(results.matches), "aaaaa");
    }
}
