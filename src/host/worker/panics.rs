//! Keeps a worker's panics off its pipe, and tells whose code each came from.

use std::path::Path;
use std::sync::Mutex;

use crate::core::script::note_panic;

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

pub fn install_hook() {
    std::panic::set_hook(Box::new(|panic| {
        note_panic(panic.location().is_some_and(|location| is_ours(location.file())));
        LAST_PANIC.lock().map(|mut last| *last = panic.to_string()).unwrap_or_default();
    }));
}

pub fn last_message() -> String {
    LAST_PANIC.lock().map(|panic| panic.clone()).unwrap_or_default()
}

/// The compiler names this crate's files from one `src` folder, and every other crate's from another.
fn is_ours(file: &str) -> bool {
    let sources = Path::new(file!()).ancestors().find(|folder| folder.ends_with("src"));
    sources.is_some_and(|sources| Path::new(file).starts_with(sources))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_crates_files_are_ours() {
        assert!(is_ours(&file!().replace("host", "core")));
        assert!(!is_ours("/registry/src/rhai-1.27.0/src/func/call.rs"));
    }
}
