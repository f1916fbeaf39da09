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

mod arena;
mod checksum;
mod cli;
mod coach;
mod embed;
mod engine;
mod error;
mod files;
mod games;
mod grade;
mod home;
mod pack;
mod progress;
mod proof;
mod reference;
mod replay;
mod report;
mod runner;
mod script;
#[cfg(test)]
mod testing;
mod text;
mod tui;
mod watch;
mod web;

#[doc(hidden)]
pub use cli::main;
pub use embed::{Error, Pack, RunOptions, Runner};
pub use report::wire::{
    ErrorReport, FaultKind, LevelReport, MatchReport, OpponentError, Outcome, PackReport, RunReport,
    ScriptReport, TurnReport,
};
#[doc(hidden)]
pub use script::Allocator;
