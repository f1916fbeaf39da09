//! Rhai scripts as players: reading, compiling, budgets and messages.

mod api;
pub mod diagnostic;
mod host;
mod lexer;
mod library;
mod limits;
mod link;
mod lint;
mod memory;
mod messages;
mod meter;
mod names;
mod natives;
mod panics;
mod player;
mod preview;
mod session;
mod signature;
mod source;
mod standard;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

pub use api::{Api, Entry, NotAnAction, ScriptResult, Scripted, built, word};
pub use host::{Compiled, Host};
pub use lexer::tokens;
pub use limits::Limits;
pub use lint::{Findings, check};
pub use memory::{Allocator, OUT_OF_MEMORY_STATUS};
pub use messages::too_intricate;
pub use meter::{Account, Breach, charge};
pub use panics::note_panic;
pub use player::ScriptPlayer;
pub use session::permit;
pub use signature::Signature;
pub use source::Script;
pub use standard::prepare_library;
