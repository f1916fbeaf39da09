//! What `rhaid compare` does, one seed after another.

use serde::Serialize;

use super::bridge;
use super::matches::entrant;
use super::runner::Runner;
use super::wire::{Contest, Contestant};
use crate::core::comparison::{
    Comparison, MATCH_LIMIT, MatchResult, SeedResults, SolitaireResult, TournamentLevel, Verdict,
};
use crate::core::engine::{Actor, Record, Seat, Seed};
use crate::core::error::{Error, Result};
use crate::core::judge::Trial;
use crate::core::pack::{Entrant, Pack};
use crate::core::script::Budget;
use crate::core::script::guard::Scrutiny;
use crate::core::text::capitalised;

#[derive(Serialize)]
pub struct Compared {
    verdict: Verdict,
    headline: String,
    /// The figures, and then any advice or faults.
    sentences: Vec<String>,
}

pub fn play(runner: &Runner, pack: &Pack, contest: &Contest, old: &Contestant) -> Result<Compared> {
    let level = TournamentLevel::choose(pack, std::slice::from_ref(&contest.level), None)?;
    let (new, old) = (entrant(pack, &contest.player)?, entrant(pack, old)?);
    let third = contest.rival.as_ref().map(|rival| entrant(pack, rival)).transpose()?;
    let is_random = level.definition.outline.chance;
    let mut table = Table { runner, level, budget: contest.budget, is_random, faults: Vec::new() };

    let (mut comparison, mut seed) = (Comparison::default(), Seed(0));
    while !comparison.is_settled() && comparison.matches < MATCH_LIMIT {
        let results = match &third {
            _ if level.is_solitaire() => {
                SeedResults::Alone { new: table.alone(&new, seed)?, old: table.alone(&old, seed)? }
            }
            Some(third) => SeedResults::AgainstThird {
                new: table.in_both_seats(&new, third, seed)?,
                old: table.in_both_seats(&old, third, seed)?,
            },
            None => SeedResults::Met { new: table.in_both_seats(&new, &old, seed)? },
        };
        comparison.add(results, table.is_random);
        bridge::progress(comparison.matches, MATCH_LIMIT);
        seed = seed.plus(1);
    }

    let third = third.as_ref().map(|third| third.name.as_str());
    let figures = comparison.figures(&level.definition.title, &old.name);
    let advice = comparison.advice(None);
    let faults = table.faults.into_iter().map(|(_, sentence)| sentence);
    Ok(Compared {
        verdict: comparison.verdict,
        headline: comparison.headline([&old.name, &new.name], third),
        sentences: figures.lines().map(str::to_owned).chain(advice).chain(faults).collect(),
    })
}

/// Plays single matches, and notes what the verdict needs beside their results.
struct Table<'a> {
    runner: &'a Runner,
    level: TournamentLevel<'a>,
    budget: Budget,
    /// Whether another seed could have gone differently.
    is_random: bool,
    /// Each script's first, with its name.
    faults: Vec<(String, String)>,
}

impl Table<'_> {
    fn alone(&mut self, script: &Entrant, seed: Seed) -> Result<SolitaireResult> {
        let record = self.record(script, None, seed)?;
        Ok(SolitaireResult::new(MatchResult::of(&record, 1), record.standing().score, record.rounds))
    }

    fn in_both_seats(&mut self, script: &Entrant, rival: &Entrant, seed: Seed) -> Result<[MatchResult; 2]> {
        let first = self.record(script, Some(rival), seed)?;
        let second = self.record(rival, Some(script), seed)?;
        let seats = self.level.seats;
        Ok([MatchResult::of(&first, seats), MatchResult::of(&second, seats).reversed()])
    }

    fn record(&mut self, first: &Entrant, second: Option<&Entrant>, seed: Seed) -> Result<Record> {
        let trial = self.level.trial(&first.script, second.map(|it| &it.script), seed, 1);
        let rules = trial.rules.within(self.budget);
        // The reader is a player, so no message may give away a secret.
        let record = self.runner.play_one(&Trial { rules, scrutiny: Scrutiny::Player, ..trial })?;
        if let Some(fault) = record.rules_fault() {
            let why = fault.summary();
            return Err(Error::input(format!(
                "on seed {seed}, {why}. No script is to blame, so tell the pack's author"
            )));
        }
        for (seat, Entrant { name, .. }) in
            Seat::all(self.level.seats).zip([first].into_iter().chain(second).cycle())
        {
            let Some(fault) = record.fault_of(Actor::Seat(seat)) else { continue };
            // The page's clock waits so long that playing on could take hours.
            if fault.is_timeout() {
                return Err(Error::input(format!(
                    "a script ran out of time on seed {seed}, so nothing was compared"
                )));
            }
            if self.faults.iter().all(|(known, _)| known != name) {
                let sentence = format!(
                    "{} stopped with an error, first on seed {seed}: {}.",
                    capitalised(name),
                    fault.summary()
                );
                self.faults.push((name.clone(), sentence));
            }
        }
        self.is_random |= record.scripts_drew_random;
        Ok(record)
    }
}
