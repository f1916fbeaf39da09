//! A worker process's end of its pipe.

use crate::core::worker::{Reply, protocol};

/// If nobody is listening any more, the worker has nothing left to do and exits.
pub fn send(reply: &Reply) {
    if protocol::write(&mut std::io::stdout().lock(), reply).is_err() {
        std::process::exit(0);
    }
}
