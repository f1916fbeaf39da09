//! The global allocator, which reports every block to the script meter.

use std::alloc::{GlobalAlloc, Layout, System};

use mimalloc::MiMalloc;

use crate::core::script::memory;

/// The status with which a worker exits rather than make an allocation far past the limit.
pub const OUT_OF_MEMORY_STATUS: i32 = 86;

#[inline]
fn count(old_size: usize, new_size: usize) {
    if !memory::count_allocation(old_size, new_size) {
        give_up();
    }
}

/// An allocator can neither fail softly nor unwind. The runner works out whose fault it was.
#[cold]
fn give_up() -> ! {
    std::process::exit(OUT_OF_MEMORY_STATUS)
}

/// Rhai makes many small values, and mimalloc is quicker with those. A page of HTML or a compressor's tables count as
/// small too, since musl would ask the kernel for each anew. The system grows a large block in place and gives it back
/// at once, which keeps a runaway script's worker small.
#[inline]
fn is_small(size: usize) -> bool {
    size <= 512 << 10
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
        memory::count_release(layout.size());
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
