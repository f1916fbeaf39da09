//! The browser's host. `web/playground/engine/` is the other side of it.
//!
//! Each Web Worker holds two instances of this module. The *judge* does what the `rhaid` command does: it
//! loads packs, and turns matches into verdicts. The *player* does what a worker process does: it runs
//! scripts, so it may trap, and then it is replaced.

mod allocator;
mod bridge;
mod compare;
mod files;
mod matches;
mod outcomes;
mod pack_info;
mod player;
mod runner;
mod tasks;
mod tuning;
mod wire;

use std::cell::RefCell;

use self::tasks::Judge;

thread_local! {
    static JUDGE: RefCell<Judge> = RefCell::default();
}

/// Carries out the task in the inbox, and sends its answer. Both are JSON.
#[unsafe(no_mangle)]
extern "C" fn judge() {
    bridge::report_panics();
    let task = bridge::take_inbox();
    bridge::send(&JUDGE.with_borrow_mut(|judge| judge.answer(&task)));
}

/// Serves the worker's request in the inbox, and sends each reply.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    bridge::report_panics();
    player::serve(&bridge::take_inbox());
    bridge::served();
}

/// Sets a player up, so that its first request need not wait for that.
#[unsafe(no_mangle)]
extern "C" fn prepare() {
    bridge::report_panics();
    player::prepare();
}
