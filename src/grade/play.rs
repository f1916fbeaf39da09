//! Plays and records only what the store does not hold yet. Results wait on disk, however large the class.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Assignment;
use crate::core::checksum::Checksum;
use crate::core::engine::{Detail, Seed};
use crate::core::error::{Error, Result};
use crate::core::judge::{Accounting, Attempt, LevelResult, Listing, Trial, spread_review};
use crate::core::pack::Level;
use crate::core::replay::Replay;
use crate::core::report::Played;
use crate::core::script::Script;
use crate::host::runner::{Cancel, Runner};
use crate::host::store::Store;
use crate::html::{Player, Source};

/// A larger replay is left out of a page that may have to go by mail.
const PLAYER_BYTES: usize = 2 << 20;

pub trait Progress {
    /// A new stage of `steps` steps.
    fn begin(&self, steps: usize, unit: &str);
    fn step(&self);
}

/// One match to record.
#[derive(Clone, Copy)]
pub struct ShownMatch {
    /// Its place among the assignment's levels.
    pub level: usize,
    pub seed: Seed,
}

/// The results of a class's scripts, and the recordings for their feedback.
pub struct Results<'a, 'run> {
    assignment: &'a Assignment<'a>,
    runner: &'run Runner,
    store: &'run Store,
    progress: &'run dyn Progress,
    /// Results for review, which the next run must play again.
    unstored: HashMap<Checksum, LevelResult>,
}

impl<'a, 'run> Results<'a, 'run> {
    pub fn new(
        assignment: &'a Assignment<'a>,
        runner: &'run Runner,
        store: &'run Store,
        progress: &'run dyn Progress,
    ) -> Self {
        Self { assignment, runner, store, progress, unstored: HashMap::new() }
    }

    /// Returns how many different scripts had to be played.
    pub fn play<'s>(&mut self, scripts: impl Iterator<Item = &'s Arc<Script>>) -> Result<usize> {
        let levels = &self.assignment.levels;
        let mut seen = HashSet::new();
        let mut attempts = Vec::new();
        for (number, script) in scripts.filter(|script| seen.insert(identity(script))).enumerate() {
            for (place, level) in levels.iter().enumerate() {
                let trial = self.assignment.trial(level, script)?;
                if self.store.get::<LevelResult>(result_key(level, &trial)).is_none() {
                    let (partial, listing) = (level.partial, Listing::Failures);
                    attempts.push(Attempt { script: number, level: place, trial, partial, listing });
                }
            }
        }
        let played = attempts.chunk_by(|a, b| a.script == b.script).count();
        self.progress.begin(attempts.len(), "levels");
        self.runner.attempt(attempts, &Cancel::default(), |attempt, result| {
            self.progress.step();
            let key = result_key(levels[attempt.level], &attempt.trial);
            if result.is_repeatable() && result.tally.other_faults == 0 {
                return self.store.put(key, &result);
            }
            self.unstored.insert(key, result);
            Ok(())
        })?;
        Ok(played)
    }

    /// Of a script that has been through [`play`](Self::play).
    pub fn levels(&self, script: &Arc<Script>) -> Result<Vec<Played<'a>>> {
        let levels = self.assignment.levels.iter();
        let mut results = levels.map(|level| self.recall(level, script)).collect::<Result<Vec<_>>>()?;
        spread_review(results.iter_mut().map(|played| (&played.trial, &mut played.result)));
        Ok(results)
    }

    fn recall(&self, level: &'a Level, script: &Arc<Script>) -> Result<Played<'a>> {
        let trial = self.assignment.trial(level, script)?;
        let key = result_key(level, &trial);
        let result = self.unstored.get(&key).cloned().or_else(|| self.store.get(key));
        let lost =
            || Error::input("a result that was just stored can't be read back; check the disk of --out");
        Ok(Played { level, trial, result: result.ok_or_else(lost)? })
    }

    pub fn record_matches<'s>(
        &self,
        shown_matches: impl Iterator<Item = (ShownMatch, &'s Arc<Script>)>,
    ) -> Result<()> {
        let mut seen = HashSet::new();
        let mut trials = Vec::new();
        for (shown_match, script) in shown_matches {
            let (key, trial) = self.recording_trial(shown_match, script)?;
            if seen.insert(key) && self.store.get::<Option<String>>(key).is_none() {
                trials.push((trial.clone(), (key, shown_match, trial, None)));
            }
        }
        self.progress.begin(trials.len(), "replays");
        self.runner.play(
            trials,
            &Cancel::default(),
            |(.., recorded), record| {
                *recorded = Some(record);
                ControlFlow::Continue(())
            },
            |(key, shown_match, trial, recorded)| {
                self.progress.step();
                if let Some(record) = recorded.filter(|record| !record.needs_review()) {
                    let whole = self.recall(self.assignment.levels[shown_match.level], &trial.script)?;
                    let replay = Replay::new(self.assignment.pack, whole.level, &trial, record)
                        .with_level_result(whole.level, &whole.trial, &whole.result);
                    let player = Player::new(&replay, Source::Shown).to_string();
                    self.store.put(key, &Some(player).filter(|player| player.len() <= PLAYER_BYTES))?;
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    /// The HTML of a match that has been through [`record_matches`](Self::record_matches), if it is fit to show.
    pub fn player(&self, shown_match: ShownMatch, script: &Arc<Script>) -> Result<Option<String>> {
        Ok(self.store.get::<Option<String>>(self.recording_trial(shown_match, script)?.0).flatten())
    }

    fn recording_trial(&self, shown_match: ShownMatch, script: &Arc<Script>) -> Result<(Checksum, Trial)> {
        let level = self.assignment.levels[shown_match.level];
        let whole = self.assignment.trial(level, script)?;
        // The player also states the level's goal and result.
        let (result, mut trial) =
            (result_key(level, &whole), whole.only(shown_match.seed, Detail::ShortRecording));
        // Explaining a limit takes a few times as long as reaching it, so only this one match gets that.
        if !level.hidden {
            trial.accounting = Accounting::Explanations;
        }
        let opponents = level.opponents.iter().map(|opponent| &opponent.script.files[0].name);
        let captions = [&self.assignment.pack.name, &level.id, &level.title].into_iter().chain(opponents);
        let parts = [
            Checksum::of("player"),
            trial.checksum(),
            result,
            level.checksum(),
            Checksum::of_parts(captions),
        ];
        Ok((Checksum::of_parts(parts), trial))
    }
}

/// A fault names its file, so the same code under another name has other results.
fn identity(script: &Script) -> Checksum {
    Checksum::of_parts([script.checksum(), Checksum::of_parts(script.files.iter().map(|file| &file.name))])
}

fn result_key(level: &Level, trial: &Trial) -> Checksum {
    let stopping = Checksum::of(if level.partial { "partial level" } else { "level" });
    let marker = trial
        .rules
        .own
        .script()
        .map(|marker| Checksum::of_parts([identity(marker), Checksum::of(&marker.folder)]));
    Checksum::of_parts([stopping, trial.checksum(), identity(&trial.script)].into_iter().chain(marker))
}
