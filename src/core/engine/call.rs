//! One question put to a player, and what came of it.

use serde::{Deserialize, Serialize};

use super::Actor;

/// A place in a script. `file` 0 is the script itself, and the rest are its imports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub file: u16,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    pub actor: Actor,
    /// `init`, `turn` or another decision's name.
    pub decision: String,
    /// 0 before the first round.
    pub round: u32,
    /// What was returned, legal or not.
    pub action: Option<String>,
    /// The line that built the action or, if the game built it, the line that returned it.
    pub origin: Option<Origin>,
    /// Whether this call raised the actor's fault.
    pub faulted: bool,
    /// Kept for the viewer and for scripted units.
    pub prints: Vec<String>,
    /// In a recording, the viewer's `this` after the call, if it differs from the last one shown.
    pub memory: Option<String>,
    /// In a recording, what the viewer could see.
    pub sight: Option<String>,
    /// How many calls the viewer had before this one, recorded or not. It is 0 for anyone else's call.
    #[serde(default)]
    pub number: u32,
    /// The operations that it used, if it was the viewer's script. Those of `init` include the top level's.
    #[serde(default)]
    pub ops: Option<u64>,
}

impl Call {
    /// Stands for the action of another seat in a game of secrets.
    pub const SECRET: &str = "(secret)";

    /// Takes out all that the viewer may not know about another seat's call.
    pub fn into_secret(self) -> Self {
        // A refused action is left out whole, so that a replay repeats the fault and not the action.
        let action = self.action.filter(|_| !self.faulted).map(|_| Self::SECRET.to_owned());
        Self { action, origin: None, ..self }
    }

    /// Whether it has an action or prints to show.
    pub fn has_news(&self) -> bool {
        self.action.is_some() || !self.prints.is_empty()
    }
}
