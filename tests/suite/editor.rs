//! `rhaid lsp` and `rhaid fmt`. The analysis itself has its tests in `src/core/editor`.

pub mod client;
mod fmt;
mod neovim;
mod server;
