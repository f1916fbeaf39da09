//! A playground for learning and competing at game AI, scripted in Rhai.

mod arena;
mod checksum;
mod cli;
mod error;
mod grade;
mod home;
mod pack;
mod progress;
mod report;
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
