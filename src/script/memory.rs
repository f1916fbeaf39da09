//! The allocator that counts a script's bytes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use mimalloc::MiMalloc;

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

/// Rhai makes many small values, and mimalloc is quicker with those. The system grows a large one in
/// place and gives it back at once, which keeps a runaway script's worker small.
#[inline]
fn is_small(size: usize) -> bool {
    size <= 1024
}

/// An allocator that counts each thread's bytes.
#[doc(hidden)]
pub struct Allocator;

// SAFETY: a block's size alone decides which allocator has it, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { take(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe {
            if is_small(layout.size()) { MiMalloc.alloc_zeroed(layout) } else { System.alloc_zeroed(layout) }
        }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // Rhai's strings ask for the size that they already have each time that they grow by a character.
        if size == layout.size() {
            return pointer;
        }
        count(layout.size(), size);
        match (is_small(layout.size()), is_small(size)) {
            (true, true) => unsafe { MiMalloc.realloc(pointer, layout, size) },
            (false, false) => unsafe { System.realloc(pointer, layout, size) },
            _ => unsafe {
                let moved = take(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(pointer, size.min(layout.size()));
                    give_back(pointer, layout);
                }
                moved
            },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        COUNTERS.with(|counters| counters.live.set(counters.live.get().wrapping_add(layout.size() as i64)));
        unsafe { give_back(pointer, layout) }
    }
}

#[inline]
unsafe fn take(layout: Layout) -> *mut u8 {
    unsafe { if is_small(layout.size()) { MiMalloc.alloc(layout) } else { System.alloc(layout) } }
}

#[inline]
unsafe fn give_back(pointer: *mut u8, layout: Layout) {
    unsafe {
        if is_small(layout.size()) {
            MiMalloc.dealloc(pointer, layout)
        } else {
            System.dealloc(pointer, layout)
        }
    }
}
