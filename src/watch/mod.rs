//! Rerunning a script whenever it, its imports or its pack change. How that is shown is the caller's job.

mod edition;
mod follow;
mod standings;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

pub use self::edition::Edition;
use self::follow::Follower;
pub use self::follow::Vigil;
pub use self::standings::{Change, Standings};
use crate::error::{Error, Result};
use crate::progress::{Book, Notice, Progress};
use crate::report::ScriptResult;
use crate::runner::{Cancel, LevelResult, Runner};

/// Hears how each save fares.
pub trait Observer {
    /// The script or the pack can't be loaded, until some file changes.
    fn stuck(&mut self, error: &Error);

    /// A run begins. Returns the level to play first, if one matters most.
    fn started(&mut self, edition: &Arc<Edition>) -> Option<usize>;

    fn played(&mut self, level: usize, result: &LevelResult);

    /// Not called for a run that a later save cancelled. An error ends the watch.
    fn finished(&mut self, edition: &Edition, result: ScriptResult<'_>) -> Result<()>;

    fn recorded(&mut self, book: &Book, notices: Vec<Notice>);
}

enum Signal {
    Saved(Result<Arc<Edition>>, Cancel),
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
    progress: Progress,
}

impl Watch {
    /// `load` adds every file that it reads or looks for to its argument.
    pub fn start(
        script: &Path,
        vigil: Vigil,
        mut load: impl FnMut(&mut Vec<PathBuf>) -> Result<Edition> + Send + 'static,
    ) -> Self {
        let (sender, signals) = mpsc::channel();
        let interrupter = Interrupter { signals: sender, running: Arc::default() };
        let announcer = interrupter.clone();
        thread::spawn(move || {
            let mut follower = Follower::new(vigil);
            loop {
                let loaded = follower.next(&mut load).map(Arc::new);
                if !announcer.send(|cancel| Signal::Saved(loaded, cancel)) {
                    return;
                }
            }
        });
        Self { signals, interrupter, progress: Progress::beside(script) }
    }

    pub fn interrupter(&self) -> Interrupter {
        self.interrupter.clone()
    }

    pub fn run(mut self, runner: &Runner, observer: &mut impl Observer) -> Result<()> {
        while let Ok(Signal::Saved(loaded, cancel)) = self.signals.recv() {
            match loaded {
                _ if cancel.is_cancelled() => {}
                Ok(edition) => self.play(&edition, runner, &cancel, observer)?,
                Err(error) => observer.stuck(&error),
            }
        }
        Ok(())
    }

    fn play(
        &mut self,
        edition: &Arc<Edition>,
        runner: &Runner,
        cancel: &Cancel,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let first = observer.started(edition);
        let mut achievements = Vec::new();
        let played = edition.run(first).play(runner, cancel, |attempt, result| {
            observer.played(attempt.level, result);
            let achievement = edition.achievement(attempt.level, result);
            achievements.extend(achievement.map(|achievement| (attempt.level, achievement)));
        });
        let reported = match played {
            Ok(results) => results.into_iter().try_for_each(|result| observer.finished(edition, result)),
            Err(Error::Cancelled) => Ok(()),
            Err(error) => Err(error),
        };
        // After the verdict, since writing waits for the disk. What a cancelled run got through counts too.
        achievements.sort_by_key(|&(level, _)| level);
        let entries: Vec<_> =
            achievements.into_iter().map(|(level, result)| (edition.key(level), result)).collect();
        let notices = self.progress.record(&edition.script, &entries);
        observer.recorded(self.progress.book(), notices);
        reported
    }
}
