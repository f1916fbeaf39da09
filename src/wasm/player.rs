//! The instance that runs scripts.

use std::cell::RefCell;
use std::time::Duration;

use super::bridge;
use crate::core::engine::Seed;
use crate::core::script::Limits;
use crate::core::worker::{CallId, Place, Reply, Request, Sink, Worker, protocol};

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::new(Worker::new());
}

pub fn prepare() {
    WORKER.with(|_| ());
}

pub fn serve(mut bytes: &[u8]) {
    let request = protocol::read(&mut bytes).expect("the judge is the same build");
    let (first_seed, limits) = match &request {
        Request::Job(job) => (job.trial.seed, job.trial.rules.limits),
        _ => (Seed(0), Limits::DEFAULT),
    };
    let sink = PageSink { first_seed, turn_time: limits.turn_time() };
    sink.send(&WORKER.with_borrow_mut(|worker| worker.serve(&request, &sink)));
}

struct PageSink {
    first_seed: Seed,
    turn_time: Duration,
}

impl Sink for PageSink {
    fn send(&self, reply: &Reply) {
        bridge::send(&protocol::to_bytes(reply));
    }

    fn mark(&self, place: Place) {
        if let Some(payer) = place.payer {
            let call = CallId { seed: self.first_seed.plus(place.game.into()), number: place.call };
            bridge::calling(call, if payer.compiling { Limits::COMPILE_TIME } else { self.turn_time });
        }
    }
}
