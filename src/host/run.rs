//! Playing scripts through a pack's levels, as `rhaid run` does.

use std::cell::RefCell;
use std::sync::Arc;

use super::runner::{Cancel, Runner};
use crate::core::error::Result;
use crate::core::judge::{Attempt, LevelResult, Listing, Options, Tally, Trial, spread_review};
use crate::core::pack::{Level, Pack};
use crate::core::report::{Played, ScriptResult};
use crate::core::script::{Findings, Script};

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

/// How a script stands on a level.
pub enum Stage<'r> {
    Playing(Tally),
    Played(&'r LevelResult),
}

impl<'a> Run<'a> {
    /// `progress` hears of results as they come, with the numbers of their script and level.
    pub fn play(
        &self,
        runner: &Runner,
        cancel: &Cancel,
        progress: impl FnMut(&Attempt, Stage<'_>),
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
        let progress = RefCell::new(progress);
        let so_far = |attempt: &Attempt, tally| progress.borrow_mut()(attempt, Stage::Playing(tally));
        runner.attempt_with_tallies(attempts, cancel, so_far, |attempt, result| {
            progress.borrow_mut()(attempt, Stage::Played(&result));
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
