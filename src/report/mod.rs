//! Which levels scripts clear: playing a run, and showing it as JSON or as text.

pub mod table;
pub mod trace;
pub mod wire;

use std::sync::Arc;

use crate::engine::Fault;
use crate::error::Result;
use crate::pack::{Level, Pack, Points};
use crate::runner::{Attempt, Cancel, LevelResult, Listing, Options, Runner, Trial, Verdict, spread_review};
use crate::script::{Findings, Script};

/// Scripts about to play some of a pack's levels.
pub struct Run<'a> {
    pub pack: &'a Pack,
    pub levels: Vec<&'a Level>,
    pub scripts: Vec<Arc<Script>>,
    pub options: Options,
    pub listing: Listing,
    /// The level to play before the others, by its place in `levels`.
    pub first: Option<usize>,
}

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

impl<'a> Run<'a> {
    /// `progress` hears of each result as it comes, with the numbers of its script and level.
    pub fn play(
        &self,
        runner: &Runner,
        cancel: &Cancel,
        mut progress: impl FnMut(&Attempt, &LevelResult),
    ) -> Result<Vec<ScriptResult<'a>>> {
        let mut results = Vec::new();
        for script in &self.scripts {
            let unplayed = |&level| {
                Ok(Played {
                    level,
                    trial: Trial::new(level, script, &self.options)?,
                    result: LevelResult::default(),
                })
            };
            let levels = self.levels.iter().map(unplayed).collect::<Result<_>>()?;
            results.push(ScriptResult { script: Arc::clone(script), findings: Findings::default(), levels });
        }
        let order = || {
            self.first.into_iter().chain((0..self.levels.len()).filter(|&level| Some(level) != self.first))
        };
        let mut attempts = Vec::new();
        for (script, result) in results.iter().enumerate() {
            attempts.extend(order().map(|level| {
                let Played { level: Level { partial, .. }, trial, .. } = &result.levels[level];
                Attempt { script, level, trial: trial.clone(), partial: *partial, listing: self.listing }
            }));
        }
        runner.attempt(attempts, cancel, |attempt, result| {
            progress(attempt, &result);
            results[attempt.script].levels[attempt.level].result = result;
            Ok(())
        })?;
        for result in &mut results {
            if self.first.is_none() {
                spread_review(result.levels.iter_mut().map(|played| (&played.trial, &mut played.result)));
            }
            result.findings = runner.check(self.pack, &self.levels, &result.script, cancel)?;
        }
        Ok(results)
    }
}

impl Played<'_> {
    pub fn verdict(&self) -> Verdict {
        self.result.verdict(self.level)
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

    /// What the checker found, less the errors that a match ran into and so already shows.
    pub fn warnings(&self) -> impl Iterator<Item = &Fault> {
        let line =
            |fault: &Fault| fault.location.as_ref().map(|location| (location.file.clone(), location.line));
        let met: Vec<_> = self.levels.iter().filter_map(|played| played.result.fault()).map(line).collect();
        let unmet = self.findings.errors.iter().filter(move |error| !met.contains(&line(error)));
        unmet.chain(&self.findings.warnings)
    }
}
