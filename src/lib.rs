//! A playground for learning and competing at game AI, scripted in Rhai.
//!
//! The library plays scripts through level packs, as `rhaid run` does. Scripts run in worker processes
//! of the `rhaid` binary, so none can hang or crash your program. That binary must be built from the
//! same version of this crate.
//!
//! ```no_run
#![doc = include_str!("../docs/embed.rs")]
//! ```

#![warn(missing_docs)]

// A browser uses only part of `core`.
#[cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]
mod core;
#[cfg(test)]
mod testing;
#[cfg(target_family = "wasm")]
mod wasm;

pub use crate::core::report::wire::{
    ErrorReport, FaultKind, LevelReport, MatchReport, OpponentError, Outcome, PackReport, RunReport,
    ScriptReport, TurnReport,
};

#[cfg(not(target_family = "wasm"))]
mod class;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod embed;
#[cfg(not(target_family = "wasm"))]
mod grade;
#[cfg(not(target_family = "wasm"))]
mod host;
#[cfg(not(target_family = "wasm"))]
mod html;
#[cfg(not(target_family = "wasm"))]
mod lsp;
#[cfg(not(target_family = "wasm"))]
mod tournament;
#[cfg(not(target_family = "wasm"))]
mod tui;
#[cfg(not(target_family = "wasm"))]
mod watch;

#[cfg(not(target_family = "wasm"))]
pub use embed::{Error, Pack, RunOptions, Runner};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use {cli::main, host::allocator::Allocator};
