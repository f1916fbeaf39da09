//! Spreads trials over the workers, and hands their records back in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::process::TICK;
use super::{Cancel, Runner};
use crate::core::engine::{Detail, Record};
use crate::core::error::{Error, Result};
use crate::core::judge::Trial;
use crate::core::worker::{Job, Reply, Task};

/// How long a batch should take: long enough that messages cost little, and short enough that few matches
/// are played again after a worker's death, or played after a fault has ended the trial.
const BATCH_TIME: Duration = Duration::from_millis(80);
const MAX_BATCH: u32 = 2000;
/// Batches of one trial that may wait for an earlier, slower one.
const MAX_WAITING: usize = 8;

/// Some of the matches of one trial.
struct Batch {
    trial: usize,
    matches: Range<u32>,
    job: Job,
}

struct Played {
    trial: usize,
    matches: Range<u32>,
    /// The records of the first of `matches`. A worker stops after a fault, so there may be fewer than were asked for.
    records: Vec<Record>,
    took: Duration,
}

/// A trial in progress, with the caller's state for it.
struct Active<S> {
    trial: Trial,
    state: S,
    /// Matches that nobody is playing yet: each range's start and end.
    unassigned: BTreeMap<u32, u32>,
    /// Records that came early, by the number of their first match.
    waiting: BTreeMap<u32, Vec<Record>>,
    delivered: u32,
    running: usize,
    /// Unknown until the first match has been timed.
    batch_size: Option<u32>,
}

impl Runner {
    /// Plays trials, each with some state of the caller's. They start in order, and only as workers
    /// come free, so there may be any number of them.
    ///
    /// `add` gets a trial's records in the order of their seeds, and may break to end that trial.
    /// `finish` gets each trial as it ends, in no fixed order, and may break to end them all.
    pub fn play<S>(
        &self,
        trials: impl IntoIterator<Item = (Trial, S)>,
        cancel: &Cancel,
        mut add: impl FnMut(&mut S, Record) -> ControlFlow<()>,
        mut finish: impl FnMut(S) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (assign, batches) = channel();
        let (report, results) = channel();
        let batches = Mutex::new(batches);
        let stop = Cancel::default();
        let mut schedule =
            Schedule { trials: trials.into_iter().enumerate(), active: BTreeMap::new(), jobs: self.jobs };
        std::thread::scope(|scope| {
            // These are dropped however this closure returns, which ends the threads.
            let (assign, _stop) = (assign, CancelOnDrop(&stop));
            let (mut threads, mut busy) = (0, 0);
            loop {
                while busy < self.jobs
                    && let Some(batch) = schedule.next_batch()
                {
                    busy += 1;
                    if busy > threads {
                        threads += 1;
                        let (batches, report, stop) = (&batches, report.clone(), &stop);
                        scope.spawn(move || self.play_batches(batches, &report, stop));
                    }
                    let _ = assign.send(batch);
                }
                if schedule.active.is_empty() {
                    return Ok(());
                }
                let played = next_result(&results, cancel)?;
                busy -= 1;
                if let Some(state) = schedule.accept(played, &mut add)
                    && finish(state)?.is_break()
                {
                    return Ok(());
                }
            }
        })
    }

    fn play_batches(&self, batches: &Mutex<Receiver<Batch>>, report: &Sender<Result<Played>>, stop: &Cancel) {
        let next = || batches.lock().ok()?.recv().ok();
        while let Some(Batch { trial, matches, job }) = next() {
            let started = Instant::now();
            let mut records = Vec::new();
            let result = self.perform(job, stop, |reply| {
                if let Reply::Played(more) = reply {
                    records.extend(more);
                }
                ControlFlow::Continue(None)
            });
            let _ = report.send(result.map(|()| Played { trial, matches, records, took: started.elapsed() }));
        }
    }
}

fn next_result(results: &Receiver<Result<Played>>, cancel: &Cancel) -> Result<Played> {
    while !cancel.is_cancelled() {
        if let Ok(result) = results.recv_timeout(TICK) {
            return result;
        }
    }
    Err(Error::Cancelled)
}

struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

struct Schedule<S, I> {
    trials: I,
    active: BTreeMap<usize, Active<S>>,
    jobs: usize,
}

impl<S, I: Iterator<Item = (usize, (Trial, S))>> Schedule<S, I> {
    /// The next batch of the earliest trial that can use another worker.
    fn next_batch(&mut self) -> Option<Batch> {
        let jobs = self.jobs as u32;
        if let Some(batch) =
            self.active.iter_mut().find_map(|(&index, active)| active.take_batch(index, jobs))
        {
            return Some(batch);
        }
        let (index, (trial, state)) = self.trials.next()?;
        let unassigned = BTreeMap::from([(0, trial.matches)]);
        let active = Active {
            trial,
            state,
            unassigned,
            waiting: BTreeMap::new(),
            delivered: 0,
            running: 0,
            batch_size: None,
        };
        self.active.entry(index).or_insert(active).take_batch(index, jobs)
    }

    /// Returns the trial's state if this ends it.
    fn accept(
        &mut self,
        played: Played,
        add: &mut impl FnMut(&mut S, Record) -> ControlFlow<()>,
    ) -> Option<S> {
        let index = played.trial;
        let ended = self.active.get_mut(&index)?.accept(played, add).is_break();
        ended.then(|| self.active.remove(&index))?.map(|active| active.state)
    }
}

impl<S> Active<S> {
    fn take_batch(&mut self, index: usize, jobs: u32) -> Option<Batch> {
        let (&start, &end) = self.unassigned.first_key_value()?;
        // The first match goes alone: most faults show in it, and it tells how long a match takes.
        let held_back = self.batch_size.is_none() || self.waiting.len() >= MAX_WAITING;
        if held_back && self.running > 0 {
            return None;
        }
        let fair_share = self.trial.matches.div_ceil(jobs);
        let stop = end.min(start + self.batch_size.unwrap_or(1).min(fair_share));
        self.unassigned.remove(&start);
        self.unassigned.extend((stop < end).then_some((stop, end)));
        self.running += 1;
        let trial = Trial { seed: self.trial.seed.plus(start), matches: stop - start, ..self.trial.clone() };
        Some(Batch { trial: index, matches: start..stop, job: Job::new(trial, Task::Play) })
    }

    fn accept(
        &mut self,
        played: Played,
        add: &mut impl FnMut(&mut S, Record) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Played { matches, records, took, .. } = played;
        let count = records.len() as u32;
        let most = if self.trial.detail == Detail::Result { MAX_BATCH } else { 16 };
        self.batch_size =
            Some(((BATCH_TIME.div_duration_f64(took) * f64::from(count)) as u32).clamp(1, most));
        self.running -= 1;
        let reached = matches.start + count;
        self.unassigned.extend((reached < matches.end).then_some((reached, matches.end)));
        self.waiting.insert(matches.start, records);
        while let Some(records) = self.waiting.remove(&self.delivered) {
            for record in records {
                self.delivered += 1;
                add(&mut self.state, record)?;
            }
        }
        if self.delivered == self.trial.matches { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
