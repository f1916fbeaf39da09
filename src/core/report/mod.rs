//! Which levels scripts clear: the results of a run, as JSON or as text.

pub mod diagnostics;
pub mod profile;
pub mod table;
pub mod tested;
pub mod trace;
pub mod wire;

use std::fmt::Write;
use std::sync::Arc;

use super::engine::{Fault, Profile};
use super::judge::{LevelResult, Trial, Verdict};
use super::pack::{Level, Points};
use super::script::{Budget, Findings, Script};
use super::text::{self, printable_line};

/// How one script fared.
#[derive(Clone, Debug)]
pub struct ScriptResult<'a> {
    pub script: Arc<Script>,
    pub findings: Findings,
    pub levels: Vec<Played<'a>>,
}

/// One script's go at one level.
#[derive(Clone, Debug)]
pub struct Played<'a> {
    pub level: &'a Level,
    pub trial: Trial,
    pub result: LevelResult,
}

/// The limits that these results had in place of the pack's.
pub fn budget_of(results: &[ScriptResult<'_>]) -> Budget {
    results
        .iter()
        .flat_map(|result| &result.levels)
        .next()
        .map(|played| played.trial.budget)
        .unwrap_or_default()
}

impl Played<'_> {
    pub fn verdict(&self) -> Verdict {
        self.result.verdict(self.level)
    }

    /// One line on how the level went, safe for a terminal.
    pub fn remark(&self) -> String {
        let Played { level, result, .. } = self;
        let tally = &result.tally;
        let forfeits = match tally.other_faults {
            0 => String::new(),
            matches => format!("; another script faulted in {}", text::count(matches, "match")),
        };
        if let Some(why) = result.why(level) {
            return printable_line(&format!("{}{forfeits}", text::shortened(&why, 300)));
        }
        let mut remark = match tally.played {
            _ if tally.is_concealed => "passed".to_owned(),
            _ if level.is_exercise() => format!("passed {}", text::count(tally.tests, "test")),
            1 => text::count(tally.rounds, "round"),
            _ if level.goal.win_rate.is_none() => text::count(tally.played, "match"),
            all if tally.draws > 0 => {
                let [wins, draws] = [tally.wins, tally.draws].map(|count| text::grouped(count.into()));
                format!("won {wins} and drew {draws} of {}", text::count(all, "match"))
            }
            all => format!("won {} of {}", text::grouped(tally.wins.into()), text::count(all, "match")),
        };
        if level.goal.mean_score.is_some() {
            let _ = write!(remark, ", mean score {:.1}", tally.mean_score());
        }
        // A missed star gives these figures itself.
        let costs = tally.costs_in_words(level);
        if !costs.is_empty() && (level.par.is_none() || self.verdict().star) {
            let _ = write!(remark, ", {costs}");
        }
        if let Some(par) = level.par.filter(|_| !self.verdict().star) {
            let _ = write!(remark, "; for a star: {}", tally.shortfall(par, level));
        }
        format!("{remark}{forfeits}")
    }
}

impl ScriptResult<'_> {
    pub fn cleared(&self) -> usize {
        self.levels.iter().filter(|played| played.verdict().cleared).count()
    }

    pub fn points(&self) -> Points {
        self.levels.iter().map(|played| played.verdict().points).sum()
    }

    pub fn max_points(&self) -> Points {
        self.levels.iter().map(|played| played.level.points).sum()
    }

    /// Of all its levels, if they were profiled.
    pub fn profile(&self) -> Option<Profile> {
        self.levels.iter().filter_map(|played| played.result.profile.clone()).reduce(|mut all, more| {
            all.merge(more);
            all
        })
    }

    /// What the checker found, less the errors that a match ran into and so already shows.
    pub fn warnings(&self) -> impl Iterator<Item = &Fault> {
        let line =
            |fault: &Fault| fault.location.as_ref().map(|location| (location.file.clone(), location.line));
        let results = || self.levels.iter().map(|played| &played.result);
        let of_tests = results().flat_map(LevelResult::tests).filter_map(|test| test.fault.as_ref());
        let met: Vec<_> = results().filter_map(LevelResult::fault).chain(of_tests).map(line).collect();
        let unmet = self.findings.errors.iter().filter(move |error| !met.contains(&line(error)));
        unmet.chain(&self.findings.warnings)
    }
}
