//! The allocator that counts a script's bytes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// The status with which a worker exits rather than make an allocation far past the limit.
pub const OUT_OF_MEMORY_STATUS: i32 = 86;

/// What the running call may still take. Below zero, it is over a limit.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Falls with each allocation and rises with each release.
    pub live: i64,
    /// Only falls.
    pub total: i64,
    /// The value of `live` below which an allocation ends the process.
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
    // Constant and without a destructor, so using it never allocates.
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

#[inline]
fn count(released: usize, taken: usize) {
    COUNTERS.with(|counters| {
        let live = counters.live.get().wrapping_add(released as i64).saturating_sub(taken as i64);
        if live < counters.floor.get() {
            give_up();
        }
        counters.live.set(live);
        counters.total.set(counters.total.get().saturating_sub(taken as i64));
    });
}

/// An allocator can neither fail softly nor unwind. The runner works out whose fault it was.
#[cold]
fn give_up() -> ! {
    swap(Allowance::UNLIMITED);
    std::process::exit(OUT_OF_MEMORY_STATUS)
}

/// The system's allocator, with each thread's bytes counted.
#[doc(hidden)]
pub struct Allocator;

// SAFETY: every request goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // Rhai's strings ask for the size that they already have each time that they grow by a character.
        if size != layout.size() {
            count(layout.size(), size);
        }
        unsafe { System.realloc(pointer, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        COUNTERS.with(|counters| counters.live.set(counters.live.get().wrapping_add(layout.size() as i64)));
        unsafe { System.dealloc(pointer, layout) }
    }
}
