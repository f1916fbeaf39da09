//! A game's coach on a computer: it solves on every core, and keeps its solutions in the cache folder.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::thread;

use super::runner::{Cancel, Runner};
use super::{disk, home};
use crate::core::coach::{Adviser, Assessment};
use crate::core::engine::Resources;
use crate::core::error::Result;
use crate::core::judge::Trial;

/// Nothing if the game has no coach for this level and this many players.
pub fn adviser(trial: &Trial) -> Option<Adviser> {
    static COMPUTER: LazyLock<Computer> = LazyLock::new(|| Computer {
        cache: home::cache(),
        threads: thread::available_parallelism().map_or(1, NonZero::get),
    });
    Adviser::new(trial, &*COMPUTER)
}

/// Plays the adviser's matches again, up to the script's first fault, and keeps none of them.
pub fn assess(adviser: &Adviser, runner: &Runner, cancel: &Cancel) -> Result<Assessment> {
    let mut totals = adviser.empty_totals();
    let add = |(): &mut (), record| adviser.add(&mut totals, &record);
    runner.play([(adviser.trial().clone(), ())], cancel, add, |()| Ok(ControlFlow::Continue(())))?;
    Ok(totals.assessment(&adviser.trial().script))
}

pub struct Computer {
    pub cache: Option<PathBuf>,
    pub threads: usize,
}

impl Resources for Computer {
    fn load(&self, name: &str, most_bytes: usize) -> Option<Vec<u8>> {
        disk::read_file(&self.cache.as_ref()?.join(name), most_bytes).ok()
    }

    /// A failure costs only the time of solving again, so it is not reported.
    fn store(&self, name: &str, bytes: &[u8]) {
        if let Some(folder) = &self.cache {
            let _ = disk::write_atomically(&folder.join(name), bytes);
        }
    }

    fn share(&self, most_threads: usize, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            for _ in 1..self.threads.min(most_threads) {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}
