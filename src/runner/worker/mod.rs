//! The worker process: it plays what its runner asks for, and ends when the runner does.

mod cache;
mod person;
mod stage;
mod supervisor;
mod watchdog;

use std::collections::HashMap;
use std::io::BufReader;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};

use self::stage::Stage;
use self::watchdog::Watchdog;
pub use super::protocol::WORKER_ARGUMENT;
use super::protocol::{self, Reply, Request};
use crate::engine::Seed;
use crate::games::GameId;
use crate::script::{Limits, note_panic};

/// Rhai recurses once for each level of a nested value, and of a nested expression.
const STACK_BYTES: usize = 256 << 20;

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

pub fn main() -> ExitCode {
    // The seed decides the order of a script's functions and how much memory their tables take.
    let _ =
        rhai::config::hashing::set_hashing_seed(Some([0x7268_6169, 0x6420_7365, 0x6564_2121, 0x0001_0203]));
    std::panic::set_hook(Box::new(|panic| {
        note_panic(panic.location());
        LAST_PANIC.lock().map(|mut last| *last = panic.to_string()).unwrap_or_default();
    }));
    print!("{}", protocol::greeting());

    let (sender, requests) = channel();
    if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(&requests)) {
        reply(&Reply::Broken(format!("a worker can't start its thread: {error}")));
    }
    // This thread only listens, so the end of the pipe is noticed whatever a script is doing.
    let mut stdin = BufReader::with_capacity(1 << 16, std::io::stdin().lock());
    while let Ok(request) = protocol::read(&mut stdin) {
        let _ = sender.send(request);
    }
    ExitCode::SUCCESS
}

fn serve(requests: &Receiver<Request>) {
    let watchdog = Watchdog::start();
    // The runner is still reading the pack.
    crate::script::prepare_library();
    let mut stages: HashMap<GameId, Box<dyn Stage>> = HashMap::new();
    for request in requests {
        let last = catch_unwind(AssertUnwindSafe(|| match request {
            Request::Job(job) => {
                let game = job.trial.rules.game;
                let stage = stages.entry(game).or_insert_with(|| stage::for_game(game));
                watchdog
                    .guard(job.trial.seed, job.trial.rules.limits, || stage.perform(&job, requests, watchdog))
            }
            Request::Check { game, script, levels } => {
                let stage = stages.entry(game).or_insert_with(|| stage::for_game(game));
                watchdog
                    .guard(Seed(0), Limits::DEFAULT, || stage.check(&script, &levels, watchdog))
                    .map(Reply::Checked)
            }
            Request::Input(_) => Err("a worker got input that it did not ask for".to_owned()),
        }));
        let last =
            last.unwrap_or_else(|_| Err(LAST_PANIC.lock().map(|panic| panic.clone()).unwrap_or_default()));
        reply(&last.unwrap_or_else(Reply::Broken));
    }
}

fn reply(reply: &Reply) {
    if protocol::write(&mut std::io::stdout().lock(), reply).is_err() {
        std::process::exit(0);
    }
}
