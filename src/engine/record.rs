//! What is left of a match once it has been played.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Actor, Fault, Film, Origin, Seat, Seed};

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
        /// A clock stopped the script, so a person should look.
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

/// How much of a match to keep. Each costs more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    #[default]
    Result,
    /// The viewer's calls.
    Trace,
    /// Everyone's calls, the events and the scenes.
    Film,
}

/// One question put to a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    pub actor: Actor,
    /// `init`, `turn` or another decision's name.
    pub decision: String,
    /// 0 before the first round.
    pub round: u32,
    /// What was returned, legal or not.
    pub action: Option<String>,
    /// The line that built the action.
    pub origin: Option<Origin>,
    /// Whether this call raised the actor's fault.
    pub faulted: bool,
    /// Kept for the viewer and for scripted units.
    pub prints: Vec<String>,
    /// In a film, the viewer's `this` after the call, if it differs from the last one shown.
    pub memory: Option<String>,
    /// In a film, what the viewer could see.
    pub sight: Option<String>,
}

impl Call {
    /// Whether it left anything to show.
    pub fn has_news(&self) -> bool {
        self.action.is_some() || !self.prints.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub seed: Seed,
    /// The seat of the player that the match was played for.
    pub viewer: Seat,
    /// Rounds begun.
    pub rounds: u32,
    /// By seat.
    pub standings: Vec<Standing>,
    pub faults: Vec<(Actor, Fault)>,
    /// Whether any script drew a random number.
    pub scripts_gambled: bool,
    /// Why the viewer did not win, if that was asked for.
    pub explanation: Option<String>,
    /// Filled for [`Detail::Trace`].
    pub trace: Vec<Call>,
    pub film: Option<Film>,
}

impl Record {
    /// The viewer's.
    pub fn standing(&self) -> &Standing {
        &self.standings[self.viewer.0]
    }

    /// The viewer's.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault_of(Actor::Seat(self.viewer))
    }

    /// The rounds begun, up to the viewer's fault if others played on after it.
    pub fn own_rounds(&self) -> u32 {
        self.fault().map_or(self.rounds, |fault| fault.round.unwrap_or(0))
    }

    pub fn fault_of(&self, actor: Actor) -> Option<&Fault> {
        self.faults.iter().find(|(culprit, _)| *culprit == actor).map(|(_, fault)| fault)
    }

    /// The faults of everyone but the viewer.
    pub fn other_faults(&self) -> impl Iterator<Item = &(Actor, Fault)> {
        self.faults.iter().filter(|(actor, _)| *actor != Actor::Seat(self.viewer))
    }

    /// Whether another machine might have got another result.
    pub fn needs_review(&self) -> bool {
        self.faults.iter().any(|(_, fault)| fault.needs_review)
    }

    /// The viewer's calls, from the trace or the film.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        let filmed = self.film.iter().flat_map(|film| &film.frames).flat_map(|frame| &frame.calls);
        self.trace.iter().chain(filmed).filter(|call| call.actor == Actor::Seat(self.viewer))
    }
}
