//! The browser's global allocator, which reports every block to the script meter.

use std::alloc::{GlobalAlloc, Layout};

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

use super::bridge;
use crate::core::script::memory;

struct Counting(WasmDynamicTalc);

#[global_allocator]
static ALLOCATOR: Counting = Counting(new_wasm_dynamic_allocator());

#[inline]
fn counted(old_size: usize, new_size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let block = if memory::count_allocation(old_size, new_size) { allocate() } else { std::ptr::null_mut() };
    if block.is_null() {
        bridge::out_of_memory();
        std::arch::wasm32::unreachable();
    }
    block
}

// SAFETY: every call is passed on as it came, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(0, layout.size(), || unsafe { self.0.alloc(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // Rhai's strings ask for the size that they already have each time that they grow by a character.
        if size == layout.size() {
            return pointer;
        }
        counted(layout.size(), size, || unsafe { self.0.realloc(pointer, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        memory::count_release(layout.size());
        unsafe { self.0.dealloc(pointer, layout) }
    }
}
