//! Whose code panicked while a script ran. Rhai's fails on a script's values, but rhaid's never should.

use std::cell::Cell;
use std::panic::Location;
use std::path::Path;

thread_local! {
    static IN_RHAID: Cell<bool> = const { Cell::new(false) };
}

/// For the worker's panic hook.
pub fn note_panic(location: Option<&Location<'_>>) {
    IN_RHAID.set(location.is_some_and(|location| is_ours(location.file())));
}

/// Whether this thread's latest panic was a fault in rhaid.
pub fn was_in_rhaid() -> bool {
    IN_RHAID.get()
}

fn is_ours(file: &str) -> bool {
    Path::new(file!()).ancestors().nth(2).is_some_and(|sources| Path::new(file).starts_with(sources))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_crates_files_are_ours() {
        note_panic(Some(Location::caller()));
        assert!(was_in_rhaid());
        assert!(!is_ours("/registry/src/rhai-1.27.0/src/func/call.rs"));
    }
}
