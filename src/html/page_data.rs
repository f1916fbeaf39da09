//! A replay as the page's script reads it; `scripts/types.js` describes the same shapes.
//!
//! It leaves out the level's setup and all that belongs to other players' scripts.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::Serialize;

use crate::core::engine::{self, Actor, Outcome};
use crate::core::replay::wire::{Change, Frozen, Origin, Text};
use crate::core::replay::{self, Replay};

/// Whether a player shows the script's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Shown,
    LeftOut,
}

#[derive(Serialize)]
struct PageData<'a> {
    frames: Frames<'a>,
    files: Vec<File<'a>>,
    fault: Option<Fault<'a>>,
    outcome: Outcome,
    verdict: String,
    explanation: Option<&'a str>,
}

/// Each list has an item for every frame. Like beside like deflates better than frame after frame.
#[derive(Default, Serialize)]
struct Frames<'a> {
    rounds: Vec<u32>,
    /// The viewer's. Nobody is asked twice in one step.
    calls: Vec<Option<Call<'a>>>,
    events: Vec<Vec<Text>>,
    changes: Vec<Vec<Change>>,
}

#[derive(Serialize)]
struct Call<'a> {
    decision: &'a str,
    action: Option<&'a str>,
    origin: Option<Origin>,
    faulted: bool,
    prints: &'a [String],
    memory: Option<&'a str>,
    sight: Option<&'a str>,
}

#[derive(Serialize)]
struct File<'a> {
    name: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct Fault<'a> {
    message: &'a str,
    help: Option<&'a str>,
    origin: Option<Origin>,
}

/// JSON, deflated, in base 64: small, and with no character that means anything in HTML.
pub fn pack(replay: &Replay, source: Source) -> String {
    let record = &replay.record;
    let script = replay.script.iter().filter(|_| source == Source::Shown);
    let data = PageData {
        frames: Frames::of(replay),
        files: script
            .flat_map(|script| &script.files)
            .map(|file| File { name: &file.name, text: &file.text })
            .collect(),
        fault: record.fault().map(|fault| Fault {
            message: &fault.message,
            help: fault.help.as_deref(),
            origin: Frozen::freeze(&origin_of(fault, replay)),
        }),
        outcome: record.standing().outcome,
        verdict: replay.verdict(),
        explanation: record.explanation.as_deref(),
    };
    BASE64.encode(replay::deflate(&serde_json::to_vec(&data).expect("plain data serialises")))
}

fn origin_of(fault: &engine::Fault, replay: &Replay) -> Option<engine::Origin> {
    let (script, location) = replay.script.as_ref().zip(fault.location.as_ref())?;
    let file = (0..script.files.len()).find(|&file| script.file_path(file) == location.file)?;
    Some(engine::Origin {
        file: file.try_into().ok()?,
        line: location.line?,
        column: location.column.unwrap_or(1),
    })
}

impl<'a> Frames<'a> {
    fn of(replay: &'a Replay) -> Self {
        let viewer = Actor::Seat(replay.record.viewer);
        let mut frames = Self::default();
        for frame in replay.frames() {
            frames.rounds.push(frame.round);
            frames.calls.push(frame.calls.iter().find(|call| call.actor == viewer).map(|call| Call {
                decision: &call.decision,
                action: call.action.as_deref(),
                origin: Frozen::freeze(&call.origin),
                faulted: call.faulted,
                prints: &call.prints,
                memory: call.memory.as_deref(),
                sight: call.sight.as_deref(),
            }));
            frames.events.push(Frozen::freeze(&frame.events));
            frames.changes.push(Frozen::freeze(&frame.changes));
        }
        frames
    }
}
