//! Plays matches and returns their records. Scripts run only in worker processes, which they may crash or hang.

mod attempts;
mod cancel;
mod job;
mod pool;
mod process;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::cancel::Cancel;
use self::process::Process;
use crate::core::editor::{Answer, Query};
use crate::core::engine::{Detail, Record, Seed};
use crate::core::error::{Error, Result};
use crate::core::judge::Trial;
use crate::core::pack::{Level, Pack};
use crate::core::replay::{Mismatch, Replay};
use crate::core::report::tested::Tested;
use crate::core::script::{Findings, Script, too_intricate};
use crate::core::worker::{ConsoleAnswer, ConsoleLine, Input, Job, Prompt, Reply, Request, Task};

/// What one worker may need at the default limits, with two players at their hard limit.
const WORKER_BYTES: u64 = 256 << 20;

/// A pool of workers. Calls from several threads don't wait for each other: each gets its own.
pub struct Runner {
    /// The program to start as a worker, or none for the running binary.
    program: Option<PathBuf>,
    jobs: usize,
    idle: Mutex<Vec<Process>>,
}

impl Runner {
    /// With no `jobs`, as many as the cores and the free memory allow.
    pub fn new(program: Option<PathBuf>, jobs: Option<NonZeroUsize>) -> Self {
        Self { program, jobs: jobs.map_or_else(default_jobs, NonZeroUsize::get), idle: Mutex::default() }
    }

    /// Starts a few workers now, so that they are ready by the time there is work.
    pub fn warmed(self) -> Self {
        let started = (0..self.jobs.min(2)).filter_map(|_| Process::spawn(self.program.as_deref()).ok());
        self.idle().extend(started);
        self
    }

    /// One match of a trial, frame by frame.
    pub fn record_match(&self, trial: &Trial, seed: Seed, cancel: &Cancel) -> Result<Record> {
        self.play_one(Job::new(trial.only(seed, Detail::Recording), Task::Play), cancel, |_| None)
    }

    /// Plays one match with a person in the script's seat. `ask` returns their input, or None to give up.
    pub fn play_by_hand(
        &self,
        trial: &Trial,
        seed: Seed,
        cancel: &Cancel,
        ask: impl FnMut(Prompt) -> Option<Input>,
    ) -> Result<Record> {
        self.play_one(
            Job::new(
                trial.only(seed, Detail::Recording),
                Task::ByHand { typed: Vec::new(), picks: Vec::new() },
            ),
            cancel,
            ask,
        )
    }

    /// Answers a line that was typed at one of the script's calls in the match of `seed`.
    pub fn evaluate(
        &self,
        trial: &Trial,
        seed: Seed,
        line: ConsoleLine,
        cancel: &Cancel,
    ) -> Result<ConsoleAnswer> {
        let job = Job::new(trial.only(seed, Detail::Result), Task::Evaluate(line));
        let mut answer = None;
        self.perform(job, cancel, |reply| {
            if let Reply::Evaluated(result) = reply {
                answer = Some(result);
            }
            ControlFlow::Continue(None)
        })?;
        answer.ok_or_else(|| Error::Internal("a worker gave no answer".into()))
    }

    /// Checks that a replay's actions lead to what it shows.
    pub fn verify(&self, replay: &Replay) -> Result<Result<(), Mismatch>> {
        let trial = match replay.rerun_trial() {
            Ok(Some(trial)) => trial,
            Ok(None) => return Ok(replay.verify()),
            Err(mismatch) => return Ok(Err(mismatch)),
        };
        let (job, mut played) = (Job::new(trial, Task::Rerun(replay.record.clone().into())), None);
        self.perform(job, &Cancel::default(), |reply| {
            if let Reply::Played(mut records) = reply {
                played = records.pop();
            }
            ControlFlow::Continue(None)
        })?;
        Ok(played.map_or(Err(Mismatch::Unexplained), |played| replay.compare(played)))
    }

    /// Runs the script's own tests, and with `imports` those of the files that it imports.
    pub fn test(&self, trial: Trial, imports: bool, cancel: &Cancel) -> Result<Tested> {
        let script = Arc::clone(&trial.script);
        Ok(Tested::new(&script, self.play_one(Job::new(trial, Task::Test { imports }), cancel, |_| None)?))
    }

    /// What is wrong with a script for these levels, found without playing.
    pub fn check(
        &self,
        pack: &Pack,
        levels: &[&Level],
        script: &Arc<Script>,
        cancel: &Cancel,
    ) -> Result<Findings> {
        let levels = levels.iter().map(|level| Arc::clone(&level.rules)).collect();
        let request = Request::Check { game: pack.game, script: Arc::clone(script), levels };
        let unchecked = || Findings { errors: Vec::new(), warnings: vec![too_intricate(script, "check")] };
        Ok(match self.ask_checker(&request, cancel)? {
            Some(Reply::Checked(findings)) => findings,
            _ => unchecked(),
        })
    }

    /// Nothing if the script is too intricate to analyse in time.
    pub fn answer(&self, query: Query) -> Result<Option<Answer>> {
        Ok(match self.ask_checker(&Request::Edit(query.into()), &Cancel::default())? {
            Some(Reply::Answered(answer)) => Some(*answer),
            _ => None,
        })
    }

    fn play_one(
        &self,
        job: Job,
        cancel: &Cancel,
        mut ask: impl FnMut(Prompt) -> Option<Input>,
    ) -> Result<Record> {
        let mut record = None;
        self.perform(job, cancel, |reply| match reply {
            Reply::Prompt(prompt) => {
                ask(*prompt).map_or(ControlFlow::Break(()), |input| ControlFlow::Continue(Some(input)))
            }
            Reply::Played(mut records) => {
                record = records.pop().or(record.take());
                ControlFlow::Continue(None)
            }
            _ => ControlFlow::Continue(None),
        })?;
        record.ok_or_else(|| Error::Internal("a worker gave no record".into()))
    }

    fn take_worker(&self) -> Result<Process> {
        let idle = self.idle().pop();
        idle.map_or_else(|| Process::spawn(self.program.as_deref()), Ok)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        Process::dismiss(std::mem::take(&mut self.idle()));
    }
}

fn default_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let Ok(mut system) = sysinfo::System::new() else { return cores };
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // Zero means that the platform doesn't say.
    let free =
        [Some(system.available_memory()), container].into_iter().flatten().filter(|&bytes| bytes > 0).min();
    free.map_or(cores, |free| cores.min((free / WORKER_BYTES) as usize).max(1))
}
