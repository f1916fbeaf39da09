//! The worker process: it plays what its runner asks for, and ends when the runner does.

mod panics;
mod pipe;
mod watchdog;

use std::io::BufReader;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, channel};

use self::watchdog::Watchdog;
use crate::core::checksum::BUILD;
use crate::core::engine::Seed;
use crate::core::script::Limits;
use crate::core::worker::{Input, Place, Reply, Request, Sink, Worker, protocol};

/// Rhai recurses once for each level of a nested value, and of a nested expression.
const STACK_BYTES: usize = 256 << 20;

/// The first argument that makes the binary a worker.
pub const WORKER_ARGUMENT: &str = "__worker";

/// A worker's first bytes. Both sides must be the same build, so the rest needs no version.
pub fn greeting() -> String {
    format!("rhaid worker {BUILD}\n")
}

pub fn main() -> ExitCode {
    panics::install_hook();
    print!("{}", greeting());

    let (sender, requests) = channel();
    if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(requests)) {
        pipe::send(&Reply::Broken(format!("a worker can't start its thread: {error}")));
    }
    // This thread only listens, so the end of the pipe is noticed whatever a script is doing.
    let mut stdin = BufReader::with_capacity(1 << 16, std::io::stdin().lock());
    while let Ok(request) = protocol::read(&mut stdin) {
        let _ = sender.send(request);
    }
    ExitCode::SUCCESS
}

fn serve(requests: Receiver<Request>) {
    let sink = ProcessSink { requests, watchdog: Watchdog::start() };
    let mut worker = Worker::new();
    for request in &sink.requests {
        let (first_seed, limits) = match &request {
            Request::Job(job) => (job.trial.seed, job.trial.rules.limits),
            _ => (Seed(0), Limits::DEFAULT),
        };
        let served = || catch_unwind(AssertUnwindSafe(|| worker.serve(&request, &sink)));
        let last = sink.watchdog.guard(first_seed, limits, served);
        pipe::send(&last.unwrap_or_else(|_| Reply::Broken(panics::last_message())));
    }
}

struct ProcessSink {
    requests: Receiver<Request>,
    watchdog: &'static Watchdog,
}

impl Sink for ProcessSink {
    fn send(&self, reply: &Reply) {
        pipe::send(reply);
    }

    fn mark(&self, place: Place) {
        self.watchdog.mark(place);
    }

    fn input(&self) -> Option<Input> {
        match self.requests.recv() {
            Ok(Request::Input(input)) => Some(input),
            _ => None,
        }
    }
}
