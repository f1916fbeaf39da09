//! A playground for learning and competing at game AI, scripted in Rhai.

mod checksum;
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
