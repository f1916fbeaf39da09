//! A replay's contents, as stored. Files are kept for ever, and postcard stores fields and variants by
//! position, so no field is ever changed and a variant is only ever added at the end.
//!
//! Format 1 is a [`Replay`]. Format 2 is a [`Replay`] and then its [`Additions`], and has two more kinds
//! of panel. Format 3 has boards, and its [`Costs`] after those. Anything else that is new needs a format 4.

mod additions;
mod costs;
mod frozen;
mod scene;

pub use additions::Additions;
pub use costs::Costs;
pub use frozen::Frozen;
use frozen::twin;
use scene::{Change, Text};
use serde::{Deserialize, Serialize};

use crate::core::{engine, replay, script};

twin!(struct Replay of replay::Replay {
    release: String,
    pack: String,
    level: String,
    title: String,
    players: Vec<String>,
    script: Option<Script>,
    setting: Setting,
    record: Record,
} without goal);
twin!(struct Setting of replay::Setting { game: String, setup: String, terms: Terms });
twin!(struct Terms of engine::Terms { max_rounds: Option<u32>, extras: Vec<String> });

twin!(struct Standing of engine::Standing { outcome: Outcome, reason: String, score: i64 });
twin!(enum Outcome of engine::Outcome { Win, Draw, Loss, Error, Review });
twin!(enum Actor of engine::Actor { Seat(seat: usize), Unit(unit: usize) });
twin!(struct Fault of engine::Fault {
    kind: FaultKind,
    message: String,
    help: Option<String>,
    location: Option<Location>,
    round: Option<u32>,
    calls: Vec<CallSite>,
    needs_review: bool,
} without fix);
twin!(enum FaultKind of engine::FaultKind { Syntax, Runtime, Illegal, Limit, Rules });
twin!(struct Location of engine::Location { file: String, line: Option<u32>, column: Option<u32> });
twin!(struct CallSite of engine::CallSite { function: String, location: Option<Location> });

twin!(struct Frame of engine::Frame { round: u32, calls: Vec<Call>, events: Vec<Text>, changes: Vec<Change> } without cues);
twin!(struct Call of engine::Call {
    actor: Actor,
    decision: String,
    round: u32,
    action: Option<String>,
    origin: Option<Origin>,
    faulted: bool,
    prints: Vec<String>,
    memory: Option<String>,
    sight: Option<String>,
} without number, ops);
twin!(struct Origin of engine::Origin { file: u16, line: u32, column: u32 });

#[derive(Serialize, Deserialize)]
pub struct Record {
    seed: u64,
    viewer: usize,
    rounds: u32,
    standings: Vec<Standing>,
    faults: Vec<(Actor, Fault)>,
    scripts_drew_random: bool,
    explanation: Option<String>,
    frames: Vec<Frame>,
}

impl Frozen<engine::Record> for Record {
    fn freeze(live: &engine::Record) -> Self {
        Self {
            seed: live.seed.0,
            viewer: live.viewer.0,
            rounds: live.rounds,
            standings: Frozen::freeze(&live.standings),
            faults: Frozen::freeze(&live.faults),
            scripts_drew_random: live.scripts_drew_random,
            explanation: live.explanation.clone(),
            frames: live
                .recording
                .iter()
                .flat_map(|recording| &recording.frames)
                .map(Frame::freeze)
                .collect(),
        }
    }

    fn thaw(self) -> engine::Record {
        let viewer = engine::Seat(self.viewer);
        engine::Record {
            seed: engine::Seed(self.seed),
            viewer,
            rounds: self.rounds,
            standings: self.standings.thaw(),
            faults: self.faults.thaw(),
            scripts_drew_random: self.scripts_drew_random,
            explanation: self.explanation,
            trace: Vec::new(),
            tokens: 0,
            tests: Vec::new(),
            recording: Some(engine::Recording { viewer, frames: self.frames.thaw() }),
            cost: None,
            profile: None,
        }
    }
}

/// A script to read, not to run.
#[derive(Serialize, Deserialize)]
pub struct Script {
    folder: String,
    files: Vec<SourceFile>,
}

#[derive(Serialize, Deserialize)]
struct SourceFile {
    name: String,
    text: String,
}

impl Frozen<script::Script> for Script {
    fn freeze(live: &script::Script) -> Self {
        let files =
            live.files.iter().map(|file| SourceFile { name: file.name.clone(), text: file.text.clone() });
        Self { folder: live.folder.clone(), files: files.collect() }
    }

    fn thaw(self) -> script::Script {
        let alone = |file: SourceFile| script::Script::from_text(&file.name, &file.text).files;
        let files = self.files.into_iter().flat_map(alone).collect();
        script::Script { files, problem: None, folder: self.folder, inputs: Vec::new(), settings: Vec::new() }
    }
}
