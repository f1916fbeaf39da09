//! One worker process, as its runner sees it.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::Cancel;
use crate::core::error::{Error, Result};
use crate::core::worker::{Reply, Request, protocol};
use crate::host::worker::{WORKER_ARGUMENT, greeting};

/// How often a wait checks whether it has been cancelled. Waking more often slows the workers.
pub const TICK: Duration = Duration::from_millis(10);
/// A busy worker sends a heartbeat every second. This many ticks without one, and it is frozen.
const SILENT_TICKS: u32 = 3_000;

/// How long an idle worker has to exit before it is killed.
const EXIT_WAIT: Duration = Duration::from_secs(1);

pub struct Process {
    child: Child,
    /// The worker exits when this closes, so it can't outlive rhaid.
    stdin: Option<ChildStdin>,
    replies: Receiver<Reply>,
}

impl Process {
    pub fn spawn(program: Option<&Path>) -> Result<Self> {
        let program = program.map_or_else(own_binary, Path::to_owned);
        let failed = |error: io::Error| {
            Error::Internal(format!("can't start {} as a worker: {error}", program.display()))
        };
        let mut child = Command::new(&program)
            .arg(WORKER_ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(failed)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (stdin, stdout) = pipes.ok_or_else(|| failed(io::ErrorKind::BrokenPipe.into()))?;
        // Bounded, so that a worker can't run far ahead of a slow reader.
        let (sender, replies) = sync_channel(16);
        let process = Self { child, stdin: Some(stdin), replies };
        std::thread::Builder::new().spawn(move || relay(stdout, &sender)).map_err(failed)?;
        Ok(process)
    }

    /// If the worker is dead, the next [`receive`](Self::receive) shows it.
    pub fn send(&mut self, request: &Request) {
        if let Some(stdin) = &mut self.stdin {
            let _ = protocol::write(stdin, request);
        }
    }

    /// The next reply, or none if the worker has died or frozen.
    pub fn receive(&mut self, cancel: &Cancel) -> Result<Option<Reply>> {
        let mut silence = 0;
        while silence < SILENT_TICKS {
            if cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            match self.replies.recv_timeout(TICK) {
                Ok(Reply::Heartbeat) => silence = 0,
                Ok(Reply::Broken(message)) => return Err(Error::Internal(message)),
                Ok(reply) => return Ok(Some(reply)),
                Err(RecvTimeoutError::Timeout) => silence += 1,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(None)
    }

    /// Lets idle workers exit of their own accord, all at once. One that is built for profile-guided optimisation
    /// writes its counts as it exits, which killing it would lose.
    pub fn dismiss(mut workers: Vec<Self>) {
        workers.iter_mut().for_each(|worker| worker.stdin = None);
        let deadline = Instant::now() + EXIT_WAIT;
        for worker in workers {
            while worker.replies.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
        }
    }

    /// Ends the worker if it is still running, and returns its exit status.
    pub fn end(&mut self) -> Option<ExitStatus> {
        let _ = self.child.kill();
        self.child.wait().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn relay(stdout: ChildStdout, replies: &SyncSender<Reply>) {
    let mut stdout = BufReader::with_capacity(1 << 16, stdout);
    let expected = greeting();
    let mut received = vec![0; expected.len()];
    if stdout.read_exact(&mut received).is_err() {
        return;
    }
    if received != expected.as_bytes() {
        let message = "the worker is not this build of rhaid; if rhaid was just updated, start it again";
        let _ = replies.send(Reply::Broken(message.to_owned()));
        return;
    }
    while let Ok(reply) = protocol::read(&mut stdout) {
        if replies.send(reply).is_err() {
            return;
        }
    }
}

/// On Linux a binary that was replaced while running can still be reached through `/proc`.
fn own_binary() -> PathBuf {
    std::env::current_exe().ok().filter(|path| path.exists()).unwrap_or_else(|| "/proc/self/exe".into())
}
