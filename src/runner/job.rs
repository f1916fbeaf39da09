//! Sees one job through, however many workers it kills.
//!
//! When a worker dies, a fresh one plays the unfinished matches again and announces each call. If that
//! one dies in a call, a third plays with a fault in that call's place. Matches repeat exactly, so the
//! earlier turns are kept and the right script is blamed, at no cost to the usual path.

use std::ops::ControlFlow;
use std::process::ExitStatus;

use super::process::Process;
use super::protocol::{CallId, Input, Job, Reply, Request, Task};
use super::{Cancel, Runner};
use crate::engine::{Fault, FaultKind};
use crate::error::{Error, Result};
use crate::script::{Breach, Findings, Limits, OUT_OF_MEMORY_STATUS};

/// How many deaths in a row, with no progress and no script to blame, make it rhaid's own fault.
const MAX_DEATHS: u32 = 12;
/// How many kills from outside in one call show that the call itself draws them.
const KILLS_TO_BLAME: u32 = 3;

/// How a worker's part in a job ended.
enum Shift {
    Done { fit: bool },
    Stalled(CallId, Box<Fault>),
    Died { during: Option<CallId> },
}

impl Runner {
    /// Hands each result to `handle`, which answers a prompt with an input, or breaks to give up.
    pub(super) fn perform(
        &self,
        mut job: Job,
        cancel: &Cancel,
        mut handle: impl FnMut(Reply) -> ControlFlow<(), Option<Input>>,
    ) -> Result<()> {
        let mut deaths = 0;
        let mut kills: Vec<CallId> = Vec::new();
        loop {
            let mut process = self.hire()?;
            let unplayed = job.trial.matches;
            let stand_in = match work_shift(&mut process, &mut job, cancel, &mut handle)? {
                Shift::Done { fit } => {
                    self.idle().extend(fit.then_some(process));
                    return Ok(());
                }
                Shift::Stalled(call, fault) => Some((call, *fault)),
                Shift::Died { .. } if job.trial.matches == 0 => return Ok(()),
                Shift::Died { during } => {
                    let status = process.end();
                    job.careful = true;
                    deaths = if job.trial.matches < unplayed { 1 } else { deaths + 1 };
                    if deaths > MAX_DEATHS {
                        return Err(keeps_dying(status));
                    }
                    kills.extend(during);
                    during.and_then(|call| {
                        let times = kills.iter().filter(|&&killed| killed == call).count() as u32;
                        Some((call, cause_of_death(status, times, &job.trial.rules.limits)?))
                    })
                }
            };
            if let Some(stand_in) = stand_in {
                job.stand_ins.push(stand_in);
                deaths = 0;
            }
        }
    }

    /// Nothing if the clock stopped the check. Checking runs no script, so a death is nobody's fault.
    pub(super) fn ask_checker(&self, request: &Request, cancel: &Cancel) -> Result<Option<Findings>> {
        let mut status = None;
        for _ in 0..MAX_DEATHS {
            let mut process = self.hire()?;
            process.send(request);
            match process.receive(cancel)? {
                Some(Reply::Checked(findings)) => {
                    self.idle().push(process);
                    return Ok(Some(findings));
                }
                Some(Reply::Stalled(..)) => return Ok(None),
                _ => status = process.end(),
            }
        }
        Err(keeps_dying(status))
    }
}

/// Updates `job` as it goes, so that it always describes what is left to do.
fn work_shift(
    process: &mut Process,
    job: &mut Job,
    cancel: &Cancel,
    handle: &mut impl FnMut(Reply) -> ControlFlow<(), Option<Input>>,
) -> Result<Shift> {
    process.send(&Request::Job(Box::new(job.clone())));
    let mut during = None;
    while let Some(reply) = process.receive(cancel)? {
        match &reply {
            Reply::Done { fit } => return Ok(Shift::Done { fit: *fit }),
            Reply::Stalled(call, fault) => return Ok(Shift::Stalled(*call, fault.clone())),
            Reply::Calling(call) => {
                during = *call;
                continue;
            }
            Reply::Played(records) => {
                job.trial.seed = job.trial.seed.plus(records.len() as u32);
                job.trial.matches -= records.len() as u32;
            }
            _ => {}
        }
        let ControlFlow::Continue(input) = handle(reply) else { return Err(Error::Cancelled) };
        if let (Some(Input::Code(code)), Task::ByHand { typed }) = (&input, &mut job.task) {
            typed.push(code.clone());
        }
        input.into_iter().for_each(|input| process.send(&Request::Input(input)));
    }
    Ok(Shift::Died { during })
}

/// The fault of a call that a worker has now died in `times` times, if it is to blame.
fn cause_of_death(status: Option<ExitStatus>, times: u32, limits: &Limits) -> Option<Fault> {
    if status.and_then(|status| status.code()) == Some(OUT_OF_MEMORY_STATUS) {
        return Some(Breach::Memory.fault(limits));
    }
    if status.is_some_and(crashed) {
        let fault = Fault::new(
            FaultKind::Limit,
            "the script's values are nested too deeply, or too large, to work with",
        );
        return Some(fault.help("look for an array or map that is put inside itself again and again"));
    }
    (times >= KILLS_TO_BLAME).then(|| {
        let fault =
            Fault::new(FaultKind::Limit, "the system kept stopping the script, perhaps for lack of memory");
        Fault { needs_review: true, ..fault.help("try again with fewer --jobs") }
    })
}

/// Whether the process brought its end on itself, as by overflowing its stack.
#[cfg(unix)]
fn crashed(status: ExitStatus) -> bool {
    use signal_hook::consts::{SIGABRT, SIGBUS, SIGILL, SIGSEGV};
    std::os::unix::process::ExitStatusExt::signal(&status)
        .is_some_and(|signal| [SIGABRT, SIGBUS, SIGILL, SIGSEGV].contains(&signal))
}

/// Windows' exception codes have the top bit set.
#[cfg(not(unix))]
fn crashed(status: ExitStatus) -> bool {
    status.code().is_some_and(|code| code < -1)
}

fn keeps_dying(status: Option<ExitStatus>) -> Error {
    let how = status.map_or_else(String::new, |status| format!(" ({status})"));
    Error::Internal(format!("workers keep stopping{how}, and no script is the cause"))
}
