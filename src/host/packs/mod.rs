//! Packs on this computer and beyond it: finding, fetching, installing and checking them.

pub mod check;
mod download;
mod fetch;
mod find;
mod git;
pub mod install;
mod own_game;

pub use fetch::fetch;
pub use find::{find, find_for_levels, for_script, is_pack_path, reference};
