//! The match on show.

use crate::core::engine::Seed;
use crate::tui::viewer::Playback;

/// It stays until the next one has been recorded, so that the screen doesn't blink.
pub struct Showing {
    pub level: String,
    pub seed: Seed,
    /// Whether the user picked this match, so that it stays through saves.
    pub picked: bool,
    /// Whether it is from before the latest save or change of level.
    pub stale: bool,
    pub playback: Playback,
}
