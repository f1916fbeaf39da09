//! Whose code panicked while a script ran. Rhai's fails on a script's values, but rhaid's never should.

use std::cell::Cell;

thread_local! {
    static IN_RHAID: Cell<bool> = const { Cell::new(false) };
}

/// For the host's panic hook, which can tell whose code a panic came from.
pub fn note_panic(in_rhaid: bool) {
    IN_RHAID.set(in_rhaid);
}

/// Whether this thread's latest panic was a fault in rhaid.
pub fn was_in_rhaid() -> bool {
    IN_RHAID.get()
}
