//! How one scene turned into the next, for painters that animate. No result depends on a cue.

use serde::{Deserialize, Serialize};

use super::Spot;
use super::scene::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// A square of the scene's grid, and whoever stands on it at that moment. It may lie off the map.
    Square {
        x: i32,
        y: i32,
    },
    Spot(Spot),
}

impl Place {
    /// A hex, token, fighter or pile.
    pub fn item(panel: usize, item: usize) -> Self {
        Self::Spot(Spot { panel, item })
    }
}

/// A step's cues are in the order in which things happened. A painter skips those that it has no use for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    Move {
        from: Place,
        to: Place,
    },
    /// Sets out, and is turned back.
    Bump {
        from: Place,
        to: Place,
    },
    Strike {
        from: Place,
        to: Place,
    },
    /// `missile` is an icon's name, such as `arrow`.
    Shoot {
        from: Place,
        to: Place,
        missile: String,
    },
    /// `reach` is in squares.
    Blast {
        at: Place,
        reach: u16,
    },
    /// Is rolled, dealt or deployed there.
    Arrive {
        at: Place,
    },
    Hurt {
        at: Place,
        amount: i64,
    },
    Heal {
        at: Place,
        amount: i64,
    },
    Dodge {
        at: Place,
    },
    Block {
        at: Place,
    },
    /// A word or two that float up.
    Say {
        at: Place,
        text: Text,
    },
    Fall {
        at: Place,
    },
    /// Goes off the board unharmed.
    Leave {
        at: Place,
    },
}
