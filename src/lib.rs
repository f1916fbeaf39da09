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
mod error;
mod grade;
mod home;
mod pack;
mod progress;
mod reference;
mod report;
mod proof;
mod embed;
mod runner;
#[cfg(test)]
mod testing;
mod coach;
mod engine;
mod files;
mod games;
mod replay;
mod script;
mod text;
mod tui;
mod watch;
mod web;

#[doc(hidden)]
pub use script::Allocator;
#[doc(hidden)]
pub use cli::main;
pub use embed::{Error, Pack, RunOptions, Runner};
pub use report::wire::{
    ErrorReport, FaultKind, LevelReport, MatchReport, OpponentError, Outcome, PackReport, RunReport, ScriptReport, TurnReport,
};
