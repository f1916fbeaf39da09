//! The page's tasks and their answers, as JSON. `web/playground/engine/tasks.ts` describes the same shapes.
//!
//! The page and the engine ship in one file, so these are no public format and carry no number.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::outcomes::PlacedFault;
pub use crate::core::editor::File;
use crate::core::editor::Question;
use crate::core::engine::{Advice, Controls, Pick, Seed};
use crate::core::judge::Marks;
use crate::core::replay::MatchData;
pub use crate::core::script::Setting;
use crate::core::script::{Budget, Variable};
use crate::core::worker::{CallId, ConsoleLine};

#[derive(Deserialize)]
pub struct Assignment {
    pub task: Task,
    /// The task's pack, the first time that this instance needs it.
    pub source: Option<PackSource>,
    pub stalled: Vec<CallId>,
}

#[derive(Deserialize)]
pub struct PackSource {
    /// What tasks call it.
    pub key: String,
    /// A built-in pack's name, or a file's.
    pub name: String,
    /// A zip or a YAML file. A built-in pack has none.
    pub bytes: Option<Bytes>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Task {
    BuiltInPacks,
    Describe {
        pack: String,
    },
    /// Why the files don't compile, if they don't.
    Compile {
        pack: String,
        files: Vec<File>,
    },
    /// `timed_out` says that the clock stopped this script in an earlier level.
    Play {
        contest: Contest,
        #[serde(default)]
        timed_out: bool,
        /// How the script before this one did.
        before: Option<Marks>,
    },
    Record {
        contest: Contest,
        seed: Seed,
    },
    SaveReplay {
        contest: Contest,
        seed: Seed,
    },
    Evaluate {
        contest: Contest,
        seed: Seed,
        line: ConsoleLine,
    },
    ByHand {
        contest: Contest,
        seed: Seed,
        typed: Vec<String>,
        picks: Vec<Pick>,
        /// How many of the match's frames the page already has.
        known_frames: usize,
    },
    Advise {
        contest: Contest,
        seed: Seed,
    },
    Assess {
        contest: Contest,
    },
    /// Runs the script's own tests, if it has any.
    Test {
        contest: Contest,
    },
    Profile {
        contest: Contest,
    },
    /// Is the contest's player stronger than `old`? Both play its rival, if it has one, and else each other.
    Compare {
        contest: Contest,
        old: Contestant,
    },
    Constants {
        files: Vec<File>,
    },
    /// Each choice's value lists several, with commas between them.
    Combinations {
        files: Vec<File>,
        choices: Vec<Setting>,
    },
    /// What `rhaid run --json` prints.
    Report {
        pack: String,
        files: Vec<File>,
        levels: Vec<String>,
        matches: Option<u32>,
        trace: bool,
        #[serde(default)]
        profile: bool,
    },
    Edit {
        pack: String,
        files: Vec<File>,
        file: usize,
        question: Question,
    },
    HandIn {
        pack: String,
        files: Vec<File>,
        student: String,
    },
    /// The name in the script's `// pack:` line.
    PackOf {
        files: Vec<File>,
    },
    Download {
        files: Vec<File>,
    },
    /// Finds out what a file is, and reads it.
    Open {
        name: String,
        bytes: Bytes,
    },
}

/// Who plays which level.
#[derive(Deserialize)]
pub struct Contest {
    pub pack: String,
    pub level: String,
    pub player: Contestant,
    /// In place of the level's opponents.
    pub rival: Option<Contestant>,
    /// In place of the level's number.
    pub matches: Option<u32>,
    /// Whether `player` is someone other than the user.
    #[serde(default)]
    pub spectating: bool,
    #[serde(default)]
    pub budget: Budget,
}

#[derive(Deserialize)]
pub struct Contestant {
    pub name: String,
    /// The script first. With none, `name` is one of the pack's bots.
    pub files: Option<Vec<File>>,
    #[serde(default)]
    pub settings: Vec<Setting>,
}

#[derive(Serialize)]
pub struct Recorded {
    pub data: MatchData,
    /// A drawing can fail in a match that was judged without one.
    pub pack_fault: Option<PlacedFault>,
}

#[derive(Serialize)]
pub struct Evaluated {
    /// What the code printed and then its value, or else its fault.
    pub lines: Vec<String>,
    pub failed: bool,
    pub keep: bool,
    pub function: Option<String>,
    pub variables: Vec<Variable>,
}

#[derive(Serialize)]
pub struct HandPosition {
    pub data: MatchData,
    /// How many frames were left out at the start of `data`.
    pub first_frame: usize,
    /// None once the match is over.
    pub controls: Option<Controls>,
    pub refusal: Option<String>,
    pub pack_fault: Option<PlacedFault>,
}

#[derive(Serialize)]
pub struct TurnAdvice {
    round: u32,
    situation: String,
    played: String,
    best: String,
    loss: f64,
}

impl From<Advice> for TurnAdvice {
    fn from(Advice { round, situation, played, best, loss }: Advice) -> Self {
        Self { round, situation, played, best, loss }
    }
}

#[derive(Serialize)]
pub struct Download {
    pub name: String,
    pub bytes: Bytes,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Opened {
    Pack,
    Scripts { files: Vec<File> },
    Replay { heading: String, data: Box<MatchData>, files: Vec<File> },
}

/// In JSON, base 64.
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64.decode(String::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}
