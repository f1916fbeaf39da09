//! What an edit gained or broke in one level.

use serde::{Deserialize, Serialize};

use super::Verdict;

/// A verdict without its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    pub cleared: bool,
    pub star: bool,
}

impl From<Verdict> for Marks {
    fn from(Verdict { cleared, star, .. }: Verdict) -> Self {
        Self { cleared, star }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Gained,
    Broke,
    Starred,
    Unstarred,
}

impl Change {
    pub const ALL: [Self; 4] = [Self::Broke, Self::Gained, Self::Starred, Self::Unstarred];

    pub fn between(before: Marks, now: Marks) -> Option<Self> {
        match ((before.cleared, now.cleared), (before.star, now.star)) {
            ((false, true), _) => Some(Self::Gained),
            ((true, false), _) => Some(Self::Broke),
            (_, (false, true)) => Some(Self::Starred),
            (_, (true, false)) => Some(Self::Unstarred),
            _ => None,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Gained => "gained",
            Self::Broke => "broke",
            Self::Starred => "new star on",
            Self::Unstarred => "lost the star on",
        }
    }
}
