//! The state of a running script that Rhai does not hold: its budgets, its constants, its random stream and its prints.

pub mod assertions;
pub mod constants;
pub mod guard;
pub mod keys;
pub mod memory;
pub mod meter;
pub mod moves;
pub mod panics;
pub mod preview;
pub mod session;
pub mod tracker;

/// What a function of the API returns. A plain message becomes the error with `.into()`.
pub type ScriptResult<T> = Result<T, Box<rhai::EvalAltResult>>;

/// The most that a fault's message keeps of a script's own words.
pub const MESSAGE_BYTES: usize = 2000;
