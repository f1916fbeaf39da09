//! Whose code panicked while a script ran.
//!
//! Some values make Rhai's own functions panic, which counts against the script. A panic in rhaid is a bug.

use std::cell::Cell;

use crate::core::engine::{Fault, FaultKind};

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

/// The fault of a call that ended in a panic.
pub fn panic_fault(in_rhaid: bool) -> Fault {
    if !in_rhaid {
        return Fault::new(FaultKind::Runtime, "one of Rhai's own functions failed on these values")
            .help("look for a value that contains itself, or an extreme number");
    }
    // As a fault for review, it costs the script no mark and does not stop a whole class's grading.
    let message = "one of rhaid's own functions failed, through no fault of the script";
    let fault = Fault::new(FaultKind::Runtime, message).help("please report it, with this script");
    Fault { needs_review: true, ..fault }
}
