//! The watch screen: every level's verdict, and the selected level's brief and match.

mod coaching;
mod console;
mod course;
mod keys;
mod layout;
mod overview;
mod pages;
mod profiling;
mod screen;
mod showing;
mod test_list;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use self::screen::Watching;
use super::terminal::{self, Post};
use super::viewer::Playback;
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::core::judge::{LevelResult, Tally};
use crate::core::progress::Progress;
use crate::core::report::ScriptResult;
use crate::core::report::tested::Tested;
use crate::core::script::Findings;
use crate::core::worker::ConsoleAnswer;
use crate::host::progress::Notice;
use crate::host::runner::Runner;
use crate::watch::{Observer, Snapshot, Watch};

/// Shows each save's results until the user quits. `describe` gives an error as coloured text.
pub fn watch(watch: Watch, runner: Runner, script: &Path, describe: fn(&Error) -> String) -> Result<()> {
    let (runner, interrupter) = (Arc::new(runner), watch.interrupter());
    let mut playing = None;
    let screen = terminal::show(|post| {
        let selection = Selection::default();
        let mut reporter = Reporter { post: post.clone(), selection: selection.clone(), describe };
        let screen = Watching::new(script, Arc::clone(&runner), post, selection);
        playing = Some(thread::spawn(move || {
            if let Err(error) = watch.run(&runner, &mut reporter) {
                reporter.post.send(News::Failed(error));
            }
        }));
        screen
    });
    interrupter.stop();
    // It may be saving progress.
    playing.map(thread::JoinHandle::join);
    screen.map_err(terminal::unusable)?.failure.map_or(Ok(()), Err)
}

pub enum News {
    Stuck(String),
    Started(Arc<Snapshot>),
    Tested(Option<Box<Tested>>),
    Advanced(usize, Tally),
    Played(usize, LevelResult),
    Finished(Findings),
    ProgressSaved(Progress, Vec<Notice>),
    Recorded(Seed, Box<Playback>),
    Answered(ConsoleAnswer),
    /// The console's variables at the turn on show.
    Listed(ConsoleAnswer),
    Profiled(LevelResult),
    Advised(coaching::Review),
    Failed(Error),
}

/// The id of the selected level, shared so that a run can begin with it.
#[derive(Clone, Default)]
pub struct Selection(Arc<Mutex<String>>);

impl Selection {
    fn set(&self, id: &str) {
        id.clone_into(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }

    fn place_in(&self, snapshot: &Snapshot) -> Option<usize> {
        snapshot.find(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

struct Reporter {
    post: Post<News>,
    selection: Selection,
    describe: fn(&Error) -> String,
}

impl Observer for Reporter {
    fn stuck(&mut self, error: &Error) {
        self.post.send(News::Stuck((self.describe)(error)));
    }

    fn started(&mut self, snapshot: &Arc<Snapshot>) -> Option<usize> {
        self.post.send(News::Started(Arc::clone(snapshot)));
        self.selection.place_in(snapshot)
    }

    fn tested(&mut self, tested: Option<Tested>) {
        self.post.send(News::Tested(tested.map(Box::new)));
    }

    fn advanced(&mut self, level: usize, tally: Tally) {
        self.post.send(News::Advanced(level, tally));
    }

    fn played(&mut self, level: usize, result: &LevelResult) {
        self.post.send(News::Played(level, result.clone()));
    }

    fn finished(&mut self, _: &Snapshot, result: ScriptResult<'_>) -> Result<()> {
        self.post.send(News::Finished(result.findings));
        Ok(())
    }

    fn progress_saved(&mut self, progress: &Progress, notices: Vec<Notice>) {
        self.post.send(News::ProgressSaved(progress.clone(), notices));
    }
}
