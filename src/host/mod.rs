//! What `core` needs from an operating system: worker processes, a clock, files and the network.

pub mod allocator;
pub mod batch;
pub mod build;
pub mod coach;
pub mod disk;
pub mod home;
pub mod new_files;
pub mod output;
pub mod packs;
pub mod progress;
mod real_path;
pub mod replays;
pub mod run;
pub mod runner;
pub mod scripts;
mod stand_in;
pub mod store;
pub mod worker;

pub use real_path::real_path;
