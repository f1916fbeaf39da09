//! Carries one request to a worker process and its replies back, starting new workers as they die.

use std::ops::ControlFlow;
use std::process::ExitStatus;

use super::{Cancel, Runner};
use crate::core::error::{Error, Result};
use crate::core::worker::{Death, Input, Job, MAX_DEATHS, Next, Recovery, Reply, Request};
use crate::host::allocator::OUT_OF_MEMORY_STATUS;

impl Runner {
    /// Hands each result to `handle`, which answers a prompt with an input, or breaks to give up.
    pub(super) fn perform(
        &self,
        job: Job,
        cancel: &Cancel,
        mut handle: impl FnMut(Reply) -> ControlFlow<(), Option<Input>>,
    ) -> Result<()> {
        let mut recovery = Recovery::new(job);
        loop {
            let mut process = self.take_worker()?;
            process.send(&recovery.request());
            loop {
                let next = match process.receive(cancel)? {
                    Some(reply) => recovery.on_reply(reply),
                    None => recovery.on_death(death(process.end())),
                };
                match next {
                    Next::Listen => {}
                    Next::Deliver(reply) => {
                        let ControlFlow::Continue(input) = handle(reply) else {
                            return Err(Error::Cancelled);
                        };
                        if let Some(input) = input {
                            recovery.on_input(&input);
                            process.send(&Request::Input(input));
                        }
                    }
                    Next::Restart => break,
                    Next::Finish { fit } => {
                        self.idle().extend(fit.then_some(process));
                        return Ok(());
                    }
                    Next::GiveUp => return Err(keeps_dying(process.end())),
                }
            }
        }
    }

    /// Gives nothing if the check ran out of time. No script runs in a check, so none is blamed for a death.
    pub(super) fn ask_checker(&self, request: &Request, cancel: &Cancel) -> Result<Option<Reply>> {
        let mut status = None;
        for _ in 0..MAX_DEATHS {
            let mut process = self.take_worker()?;
            process.send(request);
            match process.receive(cancel)? {
                Some(reply @ (Reply::Checked(_) | Reply::Answered(_))) => {
                    self.idle().push(process);
                    return Ok(Some(reply));
                }
                Some(Reply::Stalled(..)) => return Ok(None),
                _ => status = process.end(),
            }
        }
        Err(keeps_dying(status))
    }
}

fn death(status: Option<ExitStatus>) -> Death {
    match status {
        Some(status) if status.code() == Some(OUT_OF_MEMORY_STATUS) => Death::OutOfMemory,
        Some(status) if crashed(status) => Death::Crashed,
        _ => Death::Killed,
    }
}

/// Whether the process crashed, as by overflowing its stack, and was not killed from outside.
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
