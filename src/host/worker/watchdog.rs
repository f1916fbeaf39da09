//! Stops a call that takes too much CPU time. It is the last resort, for work that no budget counts.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cpu_time::ProcessTime;

use super::pipe;
use crate::core::engine::{Fault, FaultKind, Seed};
use crate::core::script::Limits;
use crate::core::worker::{CallId, Payer, Place, Reply};

const TICK: Duration = Duration::from_millis(50);
const TICKS_PER_HEARTBEAT: u32 = 20;
/// If the game's own code takes this long between two calls of scripts, rhaid has a bug.
const HOST_TIME: Duration = Duration::from_secs(120);

/// A place as one number, so that the playing thread can publish it with a single atomic store.
fn pack(place: Place) -> u64 {
    let payer = place.payer.map_or(0, |Payer { account, match_timed_out, compiling }| {
        u64::from(account + 1) << 2 | u64::from(compiling) << 1 | u64::from(match_timed_out)
    });
    u64::from(place.game) << 48 | payer << 32 | u64::from(place.call)
}

fn unpack(word: u64) -> Place {
    let bits = (word >> 32) as u16;
    let (compiling, match_timed_out) = (bits & 2 != 0, bits & 1 != 0);
    let payer = (bits >> 2).checked_sub(1).map(|account| Payer { account, match_timed_out, compiling });
    Place { game: (word >> 48) as u16, call: word as u32, payer }
}

#[derive(Clone, Copy)]
struct WatchedJob {
    serial: u64,
    first_seed: Seed,
    limits: Limits,
}

#[derive(Default)]
pub struct Watchdog {
    place: AtomicU64,
    jobs: AtomicU64,
    watched: Mutex<Option<WatchedJob>>,
    job_started: Condvar,
}

impl Watchdog {
    pub fn start() -> &'static Self {
        let watchdog: &'static Self = Box::leak(Box::default());
        std::thread::spawn(|| watchdog.keep_time());
        watchdog
    }

    /// Watches while `job` runs. In between, the watchdog sleeps.
    pub fn guard<T>(&self, first_seed: Seed, limits: Limits, job: impl FnOnce() -> T) -> T {
        self.mark(Place::default());
        *self.watched() =
            Some(WatchedJob { serial: self.jobs.fetch_add(1, Ordering::Relaxed), first_seed, limits });
        self.job_started.notify_one();
        let result = job();
        *self.watched() = None;
        result
    }

    #[inline]
    pub fn mark(&self, place: Place) {
        self.place.store(pack(place), Ordering::Relaxed);
    }

    fn watched(&self) -> MutexGuard<'_, Option<WatchedJob>> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep_time(&self) {
        let mut spent = Spent::default();
        for tick in (0..TICKS_PER_HEARTBEAT).cycle() {
            drop(self.job_started.wait_while(self.watched(), |watched| watched.is_none()));
            let before = ProcessTime::now();
            std::thread::sleep(TICK);
            // The lock is held to the end of the tick, so that no message is sent about a job that has finished.
            let watched = self.watched();
            let Some(WatchedJob { serial, first_seed, limits }) = *watched else { continue };
            let place = unpack(self.place.load(Ordering::Relaxed));
            spent.add(serial, place, before.elapsed());
            if let Some(reason) = spent.reason_to_stop(first_seed, &limits) {
                pipe::send(&reason);
                std::process::exit(0);
            }
            if tick == 0 {
                pipe::send(&Reply::Heartbeat);
            }
        }
    }
}

/// CPU time, charged by sampling to wherever the playing thread is at each tick.
#[derive(Default)]
struct Spent {
    serial: u64,
    place: Place,
    in_place: Duration,
    in_match: HashMap<u16, Duration>,
}

impl Spent {
    fn add(&mut self, serial: u64, place: Place, time: Duration) {
        if (serial, place.game) != (self.serial, self.place.game) {
            self.in_match.clear();
        }
        self.in_place =
            if (serial, place) == (self.serial, self.place) { self.in_place + time } else { Duration::ZERO };
        (self.serial, self.place) = (serial, place);
        if let Some(payer) = place.payer.filter(|payer| !payer.compiling) {
            *self.in_match.entry(payer.account).or_default() += time;
        }
    }

    fn reason_to_stop(&self, first_seed: Seed, limits: &Limits) -> Option<Reply> {
        let Some(payer) = self.place.payer else {
            return (self.in_place > HOST_TIME)
                .then(|| Reply::Broken("the game's own code did not finish".to_owned()));
        };
        let call_time = if payer.compiling { Limits::COMPILE_TIME } else { limits.turn_time() };
        let (limit, span) = if self.in_place > call_time {
            (call_time, "turn")
        } else if !payer.compiling
            && !payer.match_timed_out
            && self.in_match[&payer.account] > limits.match_time()
        {
            (limits.match_time(), "match")
        } else {
            return None;
        };
        let fault = Fault::new(
            FaultKind::Limit,
            format!("the script took more than {} CPU-seconds in one {span}", limit.as_secs()),
        )
        .help("look for a search or comparison of very large values inside a loop");
        let call = CallId { seed: first_seed.plus(self.place.game.into()), number: self.place.call };
        Some(Reply::Stalled(call, Box::new(Fault { needs_review: true, ..fault })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// The call that the clock stops, if every sample takes a second.
    fn stopped(places: impl IntoIterator<Item = Place>) -> Option<CallId> {
        let mut spent = Spent::default();
        places.into_iter().find_map(|place| {
            spent.add(1, unpack(pack(place)), SECOND);
            match spent.reason_to_stop(Seed(100), &Limits::DEFAULT)? {
                Reply::Stalled(call, fault) if fault.needs_review => Some(call),
                other => panic!("{other:?}"),
            }
        })
    }

    fn at(game: u16, call: u32, account: u16) -> Place {
        Place { game, call, payer: Some(Payer { account, ..Payer::default() }) }
    }

    #[test]
    fn one_long_call_is_stopped() {
        assert_eq!(stopped([at(2, 7, 0); 6]), None);
        assert_eq!(stopped([at(2, 7, 0); 7]), Some(CallId { seed: Seed(102), number: 7 }));
    }

    #[test]
    fn compiling_has_longer_and_takes_nothing_from_the_match() {
        let compiling = Place { payer: Some(Payer { compiling: true, ..Payer::default() }), ..at(0, 0, 0) };
        assert_eq!(stopped([compiling; 31].into_iter().chain((1..30).map(|call| at(0, call, 0)))), None);
        assert_eq!(stopped([compiling; 32]), Some(CallId { seed: Seed(100), number: 0 }));
    }

    #[test]
    fn each_player_has_its_own_clock_for_each_match() {
        assert_eq!(stopped((0..60).map(|call| at(0, call, call as u16 % 2))), None);
        assert_eq!(stopped((0..90).map(|call| at(call as u16 / 30, call, 0))), None);
        assert_eq!(stopped((0..60).map(|call| at(0, call, 1))), Some(CallId { seed: Seed(100), number: 30 }));
    }
}
