//! All that crosses between this module and JavaScript: numbers, and runs of bytes.

use std::cell::RefCell;
use std::sync::Once;
use std::time::Duration;

use crate::core::worker::{CallId, Death};

mod imports {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub fn send(bytes: *const u8, length: usize);
        /// Has the player serve a request, puts its replies in the inbox, and returns an `Ending`.
        pub fn perform(bytes: *const u8, length: usize) -> u32;
        pub fn panicked(in_rhaid: bool, message: *const u8, length: usize);
        /// Says that a request was served to its end, with no trap.
        pub safe fn served();
        pub safe fn replace_player();
        pub safe fn out_of_memory();
        pub safe fn calling(seed: f64, number: u32, most_seconds: f64);
        pub safe fn progress(played: u32, matches: u32);
    }
}

pub use imports::{out_of_memory, progress, replace_player, served};

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for a message, and returns where to write it.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

pub fn take_inbox() -> Vec<u8> {
    INBOX.take()
}

pub fn send(bytes: &[u8]) {
    // SAFETY: the page only copies the bytes, before it returns.
    unsafe { imports::send(bytes.as_ptr(), bytes.len()) }
}

/// The player's replies to a request, and how it died if it did.
pub fn perform(request: &[u8]) -> (Vec<u8>, Option<Death>) {
    // SAFETY: as in `send`.
    let ending = unsafe { imports::perform(request.as_ptr(), request.len()) };
    // These are the numbers of `Ending` in `instances.ts`.
    let death = match ending {
        0 => None,
        1 => Some(Death::OutOfMemory),
        2 => Some(Death::Panicked { in_rhaid: false }),
        3 => Some(Death::Panicked { in_rhaid: true }),
        _ => Some(Death::SmallStack),
    };
    (take_inbox(), death)
}

/// Tells the page's clock which call is starting, and how long the command line would wait for it.
pub fn calling(call: CallId, limit: Duration) {
    imports::calling(call.seed.0 as f64, call.number, limit.as_secs_f64());
}

/// A panic can't unwind here. It ends in a trap, which by itself would not say whose code failed.
pub fn report_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        std::panic::set_hook(Box::new(|panic| {
            // The compiler names this crate's files from its root, and every other crate's from elsewhere.
            let in_rhaid = panic.location().is_some_and(|location| location.file().starts_with("src"));
            let message = panic.to_string();
            // SAFETY: as in `send`.
            unsafe { imports::panicked(in_rhaid, message.as_ptr(), message.len()) }
        }));
    });
}
