//! Rerunning a script whenever it, its imports or its pack change. How that is shown is the caller's job.

mod follow;
mod snapshot;
mod standings;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

pub use self::follow::Detection;
use self::follow::Follower;
pub use self::snapshot::Snapshot;
pub use self::standings::Standings;
use crate::core::error::{Error, Result};
pub use crate::core::judge::Change;
use crate::core::judge::{LevelResult, Tally};
use crate::core::progress::Progress;
use crate::core::report::ScriptResult;
use crate::core::report::tested::Tested;
use crate::host::progress::{Notice, ProgressFile};
use crate::host::run::Stage;
use crate::host::runner::{Cancel, Runner};

/// Hears how each save fares.
pub trait Observer {
    /// The script or the pack can't be loaded, until some file changes.
    fn stuck(&mut self, error: &Error);

    /// A run begins. Returns the level to play first, if one matters most.
    fn started(&mut self, snapshot: &Arc<Snapshot>) -> Option<usize>;

    /// How the script's own tests went, or nothing if it has none. They run before the levels.
    fn tested(&mut self, tested: Option<Tested>);

    /// Some of a level's matches have been played.
    fn advanced(&mut self, level: usize, tally: Tally);

    fn played(&mut self, level: usize, result: &LevelResult);

    /// Not called for a run that a later save cancelled. An error ends the watch.
    fn finished(&mut self, snapshot: &Snapshot, result: ScriptResult<'_>) -> Result<()>;

    fn progress_saved(&mut self, progress: &Progress, notices: Vec<Notice>);
}

enum Signal {
    Saved(Result<Arc<Snapshot>>, Cancel),
    Stop,
}

/// Puts an end to whatever is being played, from any thread.
#[derive(Clone)]
pub struct Interrupter {
    signals: Sender<Signal>,
    running: Arc<Mutex<Cancel>>,
}

impl Interrupter {
    /// Makes [`Watch::run`] return.
    pub fn stop(&self) {
        self.send(|_| Signal::Stop);
    }

    /// Whether the watch is still there.
    fn send(&self, signal: impl FnOnce(Cancel) -> Signal) -> bool {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut *running).cancel();
        self.signals.send(signal(running.clone())).is_ok()
    }
}

pub struct Watch {
    signals: Receiver<Signal>,
    interrupter: Interrupter,
    progress_file: ProgressFile,
}

impl Watch {
    /// `load` adds every file that it reads or looks for to its argument.
    pub fn start(
        script: &Path,
        detection: Detection,
        mut load: impl FnMut(&mut Vec<PathBuf>) -> Result<Snapshot> + Send + 'static,
    ) -> Self {
        let (sender, signals) = mpsc::channel();
        let interrupter = Interrupter { signals: sender, running: Arc::default() };
        let announcer = interrupter.clone();
        thread::spawn(move || {
            let mut follower = Follower::new(detection);
            loop {
                let loaded = follower.next(&mut load).map(Arc::new);
                if !announcer.send(|cancel| Signal::Saved(loaded, cancel)) {
                    return;
                }
            }
        });
        Self { signals, interrupter, progress_file: ProgressFile::beside(script) }
    }

    pub fn interrupter(&self) -> Interrupter {
        self.interrupter.clone()
    }

    pub fn run(mut self, runner: &Runner, observer: &mut impl Observer) -> Result<()> {
        while let Ok(Signal::Saved(loaded, cancel)) = self.signals.recv() {
            match loaded {
                _ if cancel.is_cancelled() => {}
                Ok(snapshot) => self.play(&snapshot, runner, &cancel, observer)?,
                Err(error) => observer.stuck(&error),
            }
        }
        Ok(())
    }

    fn play(
        &mut self,
        snapshot: &Arc<Snapshot>,
        runner: &Runner,
        cancel: &Cancel,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let first = observer.started(snapshot);
        match snapshot.tests().map(|trial| runner.test(trial, true, cancel)).transpose() {
            Ok(tested) => observer.tested(tested),
            Err(Error::Cancelled) => return Ok(()),
            Err(error) => return Err(error),
        }
        let mut achievements = Vec::new();
        let played = snapshot.run(first).play(runner, cancel, |attempt, stage| {
            let result = match stage {
                Stage::Playing(tally) => return observer.advanced(attempt.level, tally),
                Stage::Played(result) => result,
            };
            observer.played(attempt.level, result);
            let achievement = snapshot.achievement(attempt.level, result);
            achievements.extend(achievement.map(|achievement| (attempt.level, achievement)));
        });
        let reported = match played {
            Ok(results) => results.into_iter().try_for_each(|result| observer.finished(snapshot, result)),
            Err(Error::Cancelled) => Ok(()),
            Err(error) => Err(error),
        };
        // After the verdict, since writing waits for the disk. What a cancelled run got through counts too.
        achievements.sort_by_key(|&(level, _)| level);
        let entries: Vec<_> =
            achievements.into_iter().map(|(level, result)| (snapshot.key(level), result)).collect();
        let notices = self.progress_file.record(&snapshot.script, &entries);
        observer.progress_saved(self.progress_file.progress(), notices);
        reported
    }
}
