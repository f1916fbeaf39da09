//! A request to play one script on one level, and how much to keep of it.

use super::Trial;

pub struct Attempt {
    /// The caller's number for the script. Once it has run out of time, its later attempts are not played.
    pub script: usize,
    /// The caller's number for the level.
    pub level: usize,
    pub trial: Trial,
    pub partial: bool,
    pub listing: Listing,
}

/// Which matches to keep. The first loss and the first fault always are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    FirstThousand,
    All,
    /// Only the first match, and the first draw, beside those.
    Failures,
}
