//! One match, kept so that it opens without its pack or its scripts.

mod file;
mod goal;
mod match_data;
mod names;
mod soundness;
mod stored_rules;
#[cfg(test)]
mod tests;
mod transcript;
mod verify;
mod wire;

pub use file::{FileError, MOST_BYTES, deflate};
pub use goal::{AgainstGoal, LevelSummary};
pub use match_data::{MatchData, Source};
pub use names::addressed_to;
pub use verify::Mismatch;

use crate::core::engine::{Actor, Frame, Outcome, Record, Terms};
use crate::core::judge::{LevelResult, Trial};
use crate::core::pack::{Level, Pack};
use crate::core::script::Script;
use crate::core::text;

pub const EXTENSION: &str = "replay";
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// How much of `this` a replay keeps, over a whole match.
const MEMORY_BYTES: usize = 256 << 10;
const MEMORY_CUT: &str = "(not kept from here on: a replay holds 256 KiB of `this`)";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The version of rhaid that played the match.
    pub release: String,
    pub pack: String,
    /// The level's id.
    pub level: String,
    /// The level's title, or else its id.
    pub title: String,
    /// By seat.
    pub players: Vec<String>,
    /// The viewer's.
    pub script: Option<Script>,
    pub setting: Setting,
    /// With its recording.
    pub record: Record,
    /// None in a file of format 1, and where the level's goal is beside the point.
    pub goal: Option<AgainstGoal>,
}

/// What it takes to set the match up again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// A name, since a later release may record games that this one can only show.
    pub game: String,
    /// As JSON. For a pack's own game it holds the rules as well.
    pub setup: String,
    pub terms: Terms,
}

impl Replay {
    /// `record` is a match of this trial, with its recording.
    /// Players are named after their scripts' files, and what `--set` changed in them.
    pub fn new(pack: &Pack, level: &Level, trial: &Trial, mut record: Record) -> Self {
        cut_memory(&mut record);
        Self {
            release: RELEASE.to_owned(),
            pack: pack.name.clone(),
            level: level.id.clone(),
            title: level.title.clone(),
            players: trial.names(record.seed),
            script: Some(Script::clone(&trial.script)),
            setting: Setting::of(&trial.rules),
            goal: Some(AgainstGoal::new(level, &record)),
            record,
        }
    }

    /// Adds how the script did on the level, unless `trial` was too short to tell.
    pub fn with_level_result(self, level: &Level, trial: &Trial, result: &LevelResult) -> Self {
        let level = (trial.matches >= level.matches).then(|| LevelSummary::new(level, result));
        Self { goal: self.goal.map(|goal| AgainstGoal { level, ..goal }), ..self }
    }

    /// `The arena: bot v hexbot`.
    pub fn heading(&self) -> String {
        format!("{}: {}", self.title, self.players.join(" v "))
    }

    pub fn frames(&self) -> &[Frame] {
        self.record.recording.as_ref().map_or(&[], |recording| &recording.frames)
    }

    pub fn name_of(&self, actor: Actor) -> String {
        match actor {
            Actor::Seat(seat) => match &self.players[..] {
                [only] => only.clone(),
                players => format!("{} ({seat})", players[seat.0]),
            },
            Actor::Unit(unit) => format!("scripted unit {unit}"),
        }
    }

    /// How it ended for the viewer, against the level's goal: `Won in 4 rounds (exit), score 12`.
    pub fn verdict(&self) -> String {
        let standing = self.record.standing();
        let rounds = text::count(self.record.rounds, "round");
        let verb = match standing.outcome {
            Outcome::Win => "Won in",
            Outcome::Draw => "Drawn after",
            Outcome::Loss => "Lost after",
            Outcome::Error | Outcome::Review => {
                return match self.record.own_rounds() {
                    0 => "Stopped by a fault before the first round".to_owned(),
                    round => format!("Stopped by a fault in round {}", text::grouped(round.into())),
                };
            }
        };
        let reason = standing.reason.to_string().replace('_', " ");
        let result = format!("{verb} {rounds} ({reason}), score {}", standing.score);
        match self.goal.as_ref().map(|goal| (goal.is_by_score, &goal.shortfall)) {
            Some((true, Some(shortfall))) => format!("Short of the goal after {rounds}: {shortfall}"),
            Some((true, None)) => format!("Met the goal in {rounds}, score {}", standing.score),
            Some((false, Some(shortfall))) => format!("{result}, but short of the goal: {shortfall}"),
            Some((false, None)) | None => result,
        }
    }
}

/// Drops the previews of `this` that come after the first [`MEMORY_BYTES`], and says so in their place.
fn cut_memory(record: &mut Record) {
    let frames = record.recording.iter_mut().flat_map(|recording| &mut recording.frames);
    let mut room = Some(MEMORY_BYTES - MEMORY_CUT.len());
    let calls = frames.flat_map(|frame| &mut frame.calls);
    // The call that faulted keeps its preview, since that is the one that people look for.
    for memory in calls.filter(|call| !call.faulted).map(|call| &mut call.memory) {
        let Some(preview) = memory.take() else { continue };
        let Some(before) = room else { continue };
        room = before.checked_sub(preview.len());
        *memory = Some(if room.is_some() { preview } else { MEMORY_CUT.to_owned() });
    }
}
