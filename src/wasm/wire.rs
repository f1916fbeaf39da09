//! The page's tasks and their answers, as JSON. `web/playground/engine/tasks.ts` describes the same shapes.
//!
//! The page and the engine ship in one file, so these are no public format and carry no number.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use crate::core::editor::File;
use crate::core::editor::{self, Question, Span};
use crate::core::engine::{Advice, Controls, Fault, Outcome, Pick, Record, Seed};
use crate::core::progress::Achievement;
use crate::core::replay::{LevelSummary, MatchData};
use crate::core::report::Played;
use crate::core::script::{Script, source_of};
use crate::core::worker::CallId;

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
        timed_out: bool,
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
        call: usize,
        code: String,
    },
    ByHand {
        contest: Contest,
        seed: Seed,
        typed: Vec<String>,
        picks: Vec<Pick>,
    },
    Advise {
        contest: Contest,
        seed: Seed,
    },
    Assess {
        contest: Contest,
    },
    /// What `rhaid run --json` prints.
    Report {
        pack: String,
        files: Vec<File>,
        levels: Vec<String>,
        matches: Option<u32>,
        trace: bool,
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
}

#[derive(Deserialize)]
pub struct Contestant {
    pub name: String,
    /// The script first. With none, `name` is a built-in bot's.
    pub files: Option<Vec<File>>,
}

#[derive(Serialize)]
pub struct LevelOutcome {
    cleared: bool,
    star: bool,
    review: bool,
    remark: String,
    summary: LevelSummary,
    /// None for a result that is not worth keeping.
    rank: Option<[i64; 5]>,
    wins: u32,
    draws: u32,
    losses: u32,
    mean_score: f64,
    fault: Option<PlacedFault>,
    /// The failures first.
    matches: Vec<MatchOutcome>,
    is_for_score: bool,
    has_coach: bool,
}

#[derive(Serialize)]
struct MatchOutcome {
    seed: Seed,
    outcome: Outcome,
    rounds: u32,
    score: i64,
}

#[derive(Serialize)]
pub struct PlacedFault {
    message: String,
    help: Option<String>,
    file: Option<String>,
    line: Option<u32>,
    span: Option<Span>,
}

impl LevelOutcome {
    pub fn new(played: &Played<'_>, has_coach: bool) -> Self {
        let Played { level, trial, result } = played;
        let verdict = played.verdict();
        let mut records: Vec<&Record> = result.listed.iter().collect();
        records.sort_by_key(|record| {
            let standing = record.standing();
            let place =
                [Outcome::Loss, Outcome::Draw, Outcome::Win].iter().position(|&it| it == standing.outcome);
            (place, level.goal.mean_score.map(|_| standing.score))
        });
        let outcome = |record: &Record| MatchOutcome {
            seed: record.seed,
            outcome: record.standing().outcome,
            rounds: record.own_rounds(),
            score: record.standing().score,
        };
        Self {
            cleared: verdict.cleared,
            star: verdict.star,
            review: result.is_review(),
            remark: played.remark(),
            summary: LevelSummary::new(level, result),
            rank: Achievement::of(level, result).map(|achievement| achievement.rank()),
            wins: result.tally.wins,
            draws: result.tally.draws,
            losses: result.tally.losses,
            mean_score: result.tally.mean_score(),
            fault: result.fault().map(|fault| PlacedFault::new(fault, &trial.script)),
            matches: records.into_iter().map(outcome).collect(),
            is_for_score: level.goal.mean_score.is_some(),
            has_coach,
        }
    }
}

impl PlacedFault {
    pub fn new(fault: &Fault, script: &Script) -> Self {
        let place = fault.location.as_ref().zip(source_of(fault, [script]));
        Self {
            message: fault.message.clone(),
            help: fault.help.clone(),
            file: place.map(|(location, _)| location.file.clone()),
            line: place.and_then(|(location, _)| location.line),
            span: place.map(|(location, text)| editor::span_of(text, location)),
        }
    }
}

#[derive(Serialize)]
pub struct Recorded {
    pub data: MatchData,
    /// The first frame after steps that were left out. The console counts calls, so it can't go past this.
    pub gap: Option<usize>,
}

#[derive(Serialize)]
pub struct Evaluated {
    /// What the code printed and then its value, or else its fault.
    pub lines: Vec<String>,
    pub failed: bool,
}

#[derive(Serialize)]
pub struct HandPosition {
    pub data: MatchData,
    /// None once the match is over.
    pub controls: Option<Controls>,
    pub refusal: Option<String>,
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
