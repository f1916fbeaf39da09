//! How a match ended for one seat.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

super::words! {
    /// How a match ended for one player.
    #[non_exhaustive]
    pub enum Outcome: "outcome" {
        /// The player won.
        Win = "win",
        /// Nobody won.
        Draw = "draw",
        /// The player lost.
        Loss = "loss",
        /// The player's script faulted.
        Error = "error",
        /// A person should look: time ran out, which may not happen on another machine, or the pack failed.
        Review = "review",
    }
}

/// Why a match ended. Each game adds its own to the three that all share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason(Cow<'static, str>);

impl Reason {
    pub const ROUND_LIMIT: Self = Self::new("round_limit");
    pub const FAULT: Self = Self::new("fault");
    pub const FORFEIT: Self = Self::new("forfeit");

    pub const fn new(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }
}

impl From<String> for Reason {
    fn from(name: String) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub outcome: Outcome,
    pub reason: Reason,
    pub score: i64,
}
