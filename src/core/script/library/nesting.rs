//! Keeps deeply nested collections from overflowing the stack.
//!
//! Putting a table into a table takes constant time, so one turn can nest them a hundred thousand deep.

use std::any::Any;
use std::cell::{Cell, RefCell};

const DEPTH: usize = 32;

thread_local! {
    static LEVEL: Cell<usize> = const { Cell::new(0) };
    static WAITING: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// One level of collections that the thread is inside, until this is dropped.
pub struct Level(usize);

impl Level {
    /// Gives nothing if the thread is too deep already.
    pub fn enter() -> Option<Self> {
        let outer = LEVEL.get();
        (outer < DEPTH).then(|| Self(LEVEL.replace(outer + 1)))
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        // Taking the whole list frees its memory too, which the script was charged for.
        while self.0 == 0 && WAITING.try_with(|waiting| !waiting.take().is_empty()).unwrap_or(false) {}
        LEVEL.set(self.0);
    }
}

/// Drops a collection's contents, or leaves them for the outermost level to drop.
pub fn release(contents: impl Any) {
    match Level::enter() {
        Some(_level) => drop(contents),
        None => drop(WAITING.try_with(|waiting| waiting.borrow_mut().push(Box::new(contents)))),
    }
}
