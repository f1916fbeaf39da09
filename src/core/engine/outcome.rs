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

/// Why a match ended. Each game adds its own to those that all share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason(Cow<'static, str>);

impl Reason {
    pub const ROUND_LIMIT: Self = Self::new("round_limit");
    pub const FAULT: Self = Self::new("fault");
    pub const FORFEIT: Self = Self::new("forfeit");
    /// The level's judge refused a win, or failed.
    pub const JUDGE: Self = Self::new("judge");
    /// There was no match, but tests that passed or did not.
    pub const TESTS: Self = Self::new("tests");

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

impl Standing {
    /// A win that the level's judge refused. The score goes too, or a goal of points alone would ignore the judge.
    pub fn refused(&self) -> Self {
        Self { outcome: Outcome::Loss, reason: Reason::JUDGE, score: self.score.min(0) }
    }

    /// For a match whose judge failed.
    pub fn unjudged() -> Self {
        Self { outcome: Outcome::Review, reason: Reason::JUDGE, score: 0 }
    }

    /// Whether this is what the game's rules give, or what a judge may have made of that.
    /// A replay does not hold the judge, so its word is taken.
    pub fn may_follow_from(&self, by_rules: &Self) -> bool {
        self == by_rules
            || *self == Self::unjudged()
            || by_rules.outcome == Outcome::Win && *self == by_rules.refused()
    }
}
