//! Gets one job finished, however many workers it kills.
//!
//! When a worker dies, a fresh one plays the unfinished matches again and announces each call. If that
//! one dies in a call, a third plays with a fault in that call's place. Matches repeat exactly, so the
//! earlier turns are kept and the right script is blamed, at no cost to the usual path.
//!
//! This is only the bookkeeping. The host starts the workers, carries the messages and does the waiting.

use super::protocol::{CallId, Input, Job, Reply, Request, Task};
use crate::core::engine::{Fault, FaultKind};
use crate::core::script::{Breach, Limits, panic_fault};

/// How many deaths in a row, with no progress and no script to blame, make it rhaid's own fault.
pub const MAX_DEATHS: u32 = 12;
/// After this many kills from outside in one call, the call is taken to be their cause.
const KILLS_TO_BLAME: usize = 3;
/// The limits on call depth to try in turn when a small stack overflows.
const SMALLER_DEPTHS: [usize; 5] = [160, 130, 100, 70, 40];

/// How a worker ended, as far as its host can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// The allocator refused to go far past the script's limit.
    OutOfMemory,
    /// It crashed, as by overflowing its stack.
    Crashed,
    /// Something else stopped it, or it froze.
    Killed,
    /// Its stack, which is too small for the deepest calls that scripts may make, overflowed.
    #[cfg_attr(not(test), allow(dead_code, reason = "only a browser's stack is so small"))]
    SmallStack,
    /// It panicked, where a panic can't be caught.
    #[cfg_attr(not(test), allow(dead_code, reason = "only a browser can't catch a panic"))]
    Panicked { in_rhaid: bool },
}

/// What the host should do next.
#[derive(Debug)]
pub enum Next {
    /// Wait for the worker's next reply.
    Listen,
    /// Pass this on to whoever asked for the job, and then listen.
    Deliver(Reply),
    /// End the worker, and send [`Recovery::request`] to a fresh one.
    Restart,
    /// The job is done. A worker that is not `fit` must not be used again.
    Finish { fit: bool },
    /// Workers keep dying and no script is the cause, so the fault is rhaid's own.
    GiveUp,
}

pub struct Recovery {
    /// What is left to do.
    job: Job,
    /// The call that the worker has announced and not yet returned from.
    running: Option<CallId>,
    /// How many workers have died since the last record, or the last call that was blamed.
    deaths: u32,
    /// The call that each death so far happened in.
    deadly_calls: Vec<CallId>,
}

impl Recovery {
    pub fn new(job: Job) -> Self {
        Self { job, running: None, deaths: 0, deadly_calls: Vec::new() }
    }

    /// What to send a worker, at first and after each restart.
    pub fn request(&self) -> Request {
        Request::Job(Box::new(self.job.clone()))
    }

    pub fn on_reply(&mut self, reply: Reply) -> Next {
        match reply {
            Reply::Done { fit } => Next::Finish { fit },
            Reply::Heartbeat => Next::Listen,
            Reply::Calling(call) => {
                self.running = call;
                Next::Listen
            }
            Reply::Stalled(call, fault) => self.blame(call, *fault),
            Reply::Played(ref records) if !records.is_empty() => {
                let trial = &mut self.job.trial;
                trial.seed = trial.seed.plus(records.len() as u32);
                trial.matches -= records.len() as u32;
                self.deaths = 0;
                Next::Deliver(reply)
            }
            reply => Next::Deliver(reply),
        }
    }

    /// Remembers a person's answer to a prompt, so that any later worker reaches the same point.
    pub fn on_input(&mut self, input: &Input) {
        let Task::ByHand { typed, picks } = &mut self.job.task else { return };
        match input {
            Input::Picks(chosen) => picks.clone_from(chosen),
            Input::Code(code) => {
                typed.push(code.clone());
                picks.clear();
            }
        }
    }

    pub fn on_death(&mut self, death: Death) -> Next {
        if self.job.trial.matches == 0 {
            return Next::Finish { fit: false };
        }
        // Under a lower limit, endless recursion gets its usual fault, with the line and the chain of calls.
        let smaller_depth = SMALLER_DEPTHS.into_iter().find(|&depth| depth < self.job.call_depth);
        if let (Death::SmallStack, Some(depth), true) = (death, smaller_depth, self.running.is_some()) {
            (self.job.call_depth, self.running) = (depth, None);
            return Next::Restart;
        }
        self.job.careful = true;
        self.deaths += 1;
        if self.deaths > MAX_DEATHS {
            return Next::GiveUp;
        }
        let Some(call) = self.running.take() else { return Next::Restart };
        self.deadly_calls.push(call);
        match self.fault_for(call, death) {
            Some(fault) => self.blame(call, fault),
            None => Next::Restart,
        }
    }

    fn blame(&mut self, call: CallId, fault: Fault) -> Next {
        self.job.fatal_calls.push((call, fault));
        (self.running, self.deaths, self.job.call_depth) = (None, 0, Limits::CALL_DEPTH);
        Next::Restart
    }

    /// The fault of a call that a worker died in, if the call is to blame.
    fn fault_for(&self, call: CallId, death: Death) -> Option<Fault> {
        let limit = |message| Fault::new(FaultKind::Limit, message);
        match death {
            Death::OutOfMemory => Some(Breach::Memory.fault(&self.job.trial.rules.limits)),
            Death::Panicked { in_rhaid } => Some(panic_fault(in_rhaid)),
            Death::Crashed | Death::SmallStack => Some(
                limit("the script's values are nested too deeply, or too large, to work with")
                    .help("look for an array or map that is put inside itself again and again"),
            ),
            Death::Killed => {
                let times = self.deadly_calls.iter().filter(|&&deadly| deadly == call).count();
                let fault = limit("the system kept stopping the script, perhaps for lack of memory");
                (times >= KILLS_TO_BLAME)
                    .then(|| Fault { needs_review: true, ..fault.help("try again with fewer --jobs") })
            }
        }
    }
}
