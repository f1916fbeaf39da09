//! Counts the bytes of the running script. The host's allocator reports every block here.

use std::cell::Cell;

/// What the running call may still take. Below zero, it is over a limit.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Falls with each allocation and rises with each release.
    pub live: i64,
    /// Falls with each allocation, and never rises.
    pub total: i64,
    /// The value of `live` below which an allocation ends the worker.
    pub floor: i64,
}

impl Allowance {
    const UNLIMITED: Self = Self { live: 1 << 62, total: 1 << 62, floor: i64::MIN };
}

struct Counters {
    live: Cell<i64>,
    total: Cell<i64>,
    floor: Cell<i64>,
}

thread_local! {
    // It is initialised by a constant and has no destructor, so the allocator can use it without allocating.
    static COUNTERS: Counters = const {
        let Allowance { live, total, floor } = Allowance::UNLIMITED;
        Counters { live: Cell::new(live), total: Cell::new(total), floor: Cell::new(floor) }
    };
}

/// Starts counting against `allowance`, and returns what was left of the previous one.
pub fn swap(allowance: Allowance) -> Allowance {
    COUNTERS.with(|counters| Allowance {
        live: counters.live.replace(allowance.live),
        total: counters.total.replace(allowance.total),
        floor: counters.floor.replace(allowance.floor),
    })
}

#[inline]
pub fn is_over_live() -> bool {
    COUNTERS.with(|counters| counters.live.get() < 0)
}

#[inline]
pub fn is_over_total() -> bool {
    COUNTERS.with(|counters| counters.total.get() < 0)
}

/// The bytes that the running call may still allocate.
#[inline]
pub fn total_left() -> i64 {
    COUNTERS.with(|counters| counters.total.get())
}

#[inline]
pub fn set_total_left(bytes: i64) {
    COUNTERS.with(|counters| counters.total.set(bytes));
}

/// Whether the running call can allocate and keep `bytes` more.
pub fn has_room_for(bytes: u64) -> bool {
    COUNTERS.with(|counters| u64::try_from(counters.live.get()).is_ok_and(|room| bytes <= room))
}

/// Runs the host's own bookkeeping, charged to nobody.
pub fn unmetered<T>(work: impl FnOnce() -> T) -> T {
    let paused = swap(Allowance::UNLIMITED);
    let result = work();
    swap(paused);
    result
}

/// Counts bytes that were allocated for the running call under another allowance.
pub fn count_bytes(kept: i64, allocated: u64) {
    COUNTERS.with(|counters| {
        counters.live.set(counters.live.get().saturating_sub(kept));
        counters.total.set(counters.total.get().saturating_sub_unsigned(allocated));
    });
}

/// Counts a new block, or one that changes its size. It neither allocates nor unwinds.
///
/// If it returns false, the script is so far past its limit that the allocator must end the worker.
#[inline]
#[must_use]
pub fn count_allocation(old_size: usize, new_size: usize) -> bool {
    COUNTERS.with(|counters| {
        let live = counters.live.get().wrapping_add(old_size as i64).saturating_sub(new_size as i64);
        if live < counters.floor.get() {
            // Ending the worker may allocate too.
            swap(Allowance::UNLIMITED);
            return false;
        }
        counters.live.set(live);
        counters.total.set(counters.total.get().saturating_sub(new_size as i64));
        true
    })
}

#[inline]
pub fn count_release(size: usize) {
    COUNTERS.with(|counters| counters.live.set(counters.live.get().wrapping_add(size as i64)));
}

/// Cancels the credit for a block that is about to be released, and that was charged to nobody.
pub fn discount_release(size: usize) {
    COUNTERS.with(|counters| counters.live.set(counters.live.get().wrapping_sub(size as i64)));
}
