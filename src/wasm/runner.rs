//! The judge's way to the player: matches in, records out.

use std::ops::ControlFlow;

use super::bridge;
use crate::core::engine::{Fault, FaultKind, Record};
use crate::core::error::{Error, Result};
use crate::core::judge::Trial;
use crate::core::worker::{CallId, Death, Job, Next, Recovery, Reply, Request, Task, protocol};

/// Small enough that few matches are played in vain after a fault, and that progress is seen to move.
const MAX_BATCH: u32 = 32;

pub struct Runner {
    /// The calls in which the page's clock stopped earlier tries of this task.
    pub stalled: Vec<CallId>,
}

impl Runner {
    /// Gives the trial's records to `add` in the order of their seeds, until it breaks.
    pub fn play(&self, trial: &Trial, mut add: impl FnMut(Record) -> ControlFlow<()>) -> Result<()> {
        let mut played = 0;
        while played < trial.matches {
            let matches = played.clamp(1, MAX_BATCH).min(trial.matches - played);
            let batch = Trial { seed: trial.seed.plus(played), matches, ..trial.clone() };
            for reply in self.perform(batch, Task::Play)? {
                let Reply::Played(records) = reply else { continue };
                played += records.len() as u32;
                if records.into_iter().try_for_each(&mut add).is_break() {
                    return Ok(());
                }
            }
            bridge::progress(played, trial.matches);
        }
        Ok(())
    }

    /// The record of the trial's first match.
    pub fn play_one(&self, trial: &Trial) -> Result<Record> {
        let mut recorded = None;
        self.play(trial, |record| {
            recorded = Some(record);
            ControlFlow::Break(())
        })?;
        recorded.ok_or_else(no_result)
    }

    /// A job's results, however many players it takes.
    pub fn perform(&self, trial: Trial, task: Task) -> Result<Vec<Reply>> {
        let fatal_calls = self.stalled.iter().map(|&call| (call, too_slow())).collect();
        let mut recovery = Recovery::new(Job { fatal_calls, ..Job::new(trial, task) });
        let mut results = Vec::new();
        loop {
            let (replies, death) = exchange(&recovery.request());
            let mut steps: Vec<Next> = replies.into_iter().map(|reply| recovery.on_reply(reply)).collect();
            steps.extend(death.map(|death| recovery.on_death(death)));
            for step in steps {
                match step {
                    Next::Listen | Next::Restart => {}
                    Next::Deliver(Reply::Broken(message)) => return Err(Error::Internal(message)),
                    Next::Deliver(reply) => results.push(reply),
                    Next::Finish { fit } => {
                        if !fit {
                            bridge::replace_player();
                        }
                        return Ok(results);
                    }
                    Next::GiveUp => {
                        return Err(Error::Internal(
                            "the engine keeps stopping, and no script is the cause".into(),
                        ));
                    }
                }
            }
        }
    }
}

/// The reply to a request that runs no script. There is none if the text was too much for the player.
pub fn ask(request: &Request) -> Option<Reply> {
    exchange(request).0.pop()
}

/// The page replaces a player that has died.
fn exchange(request: &Request) -> (Vec<Reply>, Option<Death>) {
    let (bytes, death) = bridge::perform(&protocol::to_bytes(request));
    let mut unread = &bytes[..];
    (std::iter::from_fn(|| protocol::read(&mut unread).ok()).collect(), death)
}

pub fn no_result() -> Error {
    Error::Internal("the engine gave no result".into())
}

fn too_slow() -> Fault {
    let fault = Fault::new(FaultKind::Limit, "one turn ran for so long that the page gave up waiting")
        .help("look for a search or comparison of very large values inside a loop");
    Fault { needs_review: true, ..fault }
}
