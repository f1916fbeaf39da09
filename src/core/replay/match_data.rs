//! A match as a web page reads it. `web/match/types.js` describes the same shapes.
//!
//! It leaves out the level's setup and all that belongs to other players' scripts.

use serde::Serialize;

use super::Replay;
use super::goal::LevelSummary;
use super::names::Names;
use crate::core::engine::scene::{Text, Tone};
use crate::core::engine::{
    self, Actor, Change, Cost, Cue, FaultKind, Frame, Location, Origin, Outcome, Seat,
};
use crate::core::script::Script;
use crate::core::text::{self, capitalised};

/// Whether a page holds the script's text, and the names of its files and functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Shown,
    LeftOut,
}

#[derive(Debug, Serialize)]
pub struct MatchData {
    title: String,
    /// By seat, as the texts call them.
    players: Vec<String>,
    /// The seat whose script is followed.
    viewer: Seat,
    frames: Frames,
    files: Vec<File>,
    fault: Option<Fault>,
    cost: Option<Cost>,
    /// None while the match goes on.
    ending: Option<Ending>,
}

/// Each list has an item for every frame. Similar values side by side compress better than whole frames.
#[derive(Debug, Default, Serialize)]
struct Frames {
    rounds: Vec<u32>,
    /// The viewer's. Nobody is asked twice in one step.
    calls: Vec<Option<Call>>,
    events: Vec<Vec<Text>>,
    changes: Vec<Vec<Change>>,
    cues: Vec<Vec<Cue>>,
}

#[derive(Debug, Serialize)]
struct Call {
    decision: String,
    action: Option<String>,
    origin: Option<Origin>,
    faulted: bool,
    prints: Vec<String>,
    memory: Option<String>,
    sight: Option<String>,
    ops: Option<u64>,
    /// It is left out if it is one more than that of the call before.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
}

#[derive(Debug, Serialize)]
struct File {
    name: String,
    text: String,
}

#[derive(Debug, Serialize)]
struct Fault {
    heading: String,
    message: String,
    help: Option<String>,
    origin: Option<Origin>,
    /// Innermost first.
    callers: Vec<Caller>,
}

#[derive(Debug, Serialize)]
struct Caller {
    function: String,
    origin: Origin,
    /// More than 1 in a recursion.
    times: usize,
}

#[derive(Debug, Serialize)]
struct Ending {
    /// The viewer's.
    outcome: Outcome,
    /// To a player, `Good` only if the match is one that the level's goal asks for.
    tone: Tone,
    headline: String,
    detail: String,
    goal: Option<String>,
    level: Option<LevelSummary>,
}

impl MatchData {
    /// For the author of the script that the replay follows, who reads "You".
    pub fn new(replay: &Replay, source: Source) -> Self {
        let names = Names::new(&replay.players, Some(replay.record.viewer));
        let ending = Ending::for_player(replay, &names);
        Self::finished(replay, source, &names, ending)
    }

    /// For anyone else: players go by their names, and neither the script nor the level's goal is shown.
    pub fn for_spectators(replay: &Replay) -> Self {
        let names = Names::new(&replay.players, None);
        let ending = Ending::for_spectators(replay, &names);
        Self::finished(replay, Source::LeftOut, &names, ending)
    }

    /// A match that is being played by hand. `players` is by seat.
    #[allow(dead_code, reason = "only the host in a browser calls it")]
    pub fn in_progress(title: &str, players: &[String], viewer: Seat, frames: &[Frame]) -> Self {
        Self::unfinished(title, &Names::new(players, Some(viewer)), viewer, frames)
    }

    fn unfinished(title: &str, names: &Names, viewer: Seat, frames: &[Frame]) -> Self {
        Self {
            title: title.to_owned(),
            players: names.by_seat().to_vec(),
            viewer,
            frames: Frames::new(frames, viewer, names),
            files: Vec::new(),
            fault: None,
            cost: None,
            ending: None,
        }
    }

    fn finished(replay: &Replay, source: Source, names: &Names, ending: Ending) -> Self {
        let files = replay.script.iter().filter(|_| source == Source::Shown).flat_map(|script| &script.files);
        Self {
            files: files.map(|file| File { name: file.name.clone(), text: file.text.clone() }).collect(),
            fault: replay.record.fault().map(|fault| Fault::new(fault, replay.script.as_ref(), source)),
            cost: replay.record.cost,
            ending: Some(ending),
            ..Self::unfinished(&replay.title, names, replay.record.viewer, replay.frames())
        }
    }
}

impl Frames {
    fn new(recorded: &[Frame], viewer: Seat, names: &Names) -> Self {
        let (mut frames, mut next_number) = (Self::default(), 0);
        for frame in recorded {
            let call = frame.calls.iter().find(|call| call.actor == Actor::Seat(viewer));
            frames.calls.push(call.map(|call| Call {
                decision: call.decision.clone(),
                action: call.action.clone(),
                origin: call.origin,
                faulted: call.faulted,
                prints: call.prints.clone(),
                memory: call.memory.clone(),
                sight: call.sight.as_ref().map(|sight| {
                    sight.lines().map(|line| names.sentence(line)).collect::<Vec<_>>().join("\n")
                }),
                ops: call.ops,
                number: (call.number != next_number).then_some(call.number),
            }));
            next_number = call.map_or(next_number, |call| call.number + 1);
            let (mut events, mut changes) = (frame.events.clone(), frame.changes.clone());
            names.texts(&mut events);
            changes.iter_mut().for_each(|change| names.change(change));
            frames.rounds.push(frame.round);
            frames.events.push(events);
            frames.changes.push(changes);
            // Cues start from the step before, which a shortened recording may have left out.
            frames.cues.push(if frame.follows_gap() { Vec::new() } else { frame.cues.clone() });
        }
        frames
    }
}

impl Fault {
    fn new(fault: &engine::Fault, script: Option<&Script>, source: Source) -> Self {
        // The pack's fault is in a file of the pack, whatever the script's files are called.
        let script = script.filter(|_| fault.kind != FaultKind::Rules);
        let origin = |location: &Option<Location>| origin_in(script?, location.as_ref()?);
        let caller = |calls: &[engine::CallSite]| {
            Some(Caller {
                function: calls[0].function.clone(),
                origin: origin(&calls[0].location)?,
                times: calls.len(),
            })
        };
        let calls = if source == Source::Shown { &fault.calls[..] } else { &[] };
        Self {
            heading: fault_heading(fault),
            message: fault.message.clone(),
            help: fault.help.clone(),
            origin: origin(&fault.location),
            callers: calls.chunk_by(|a, b| a == b).filter_map(caller).collect(),
        }
    }
}

fn origin_in(script: &Script, location: &Location) -> Option<Origin> {
    let file = (0..script.files.len()).find(|&file| script.file_path(file) == location.file)?;
    Some(Origin { file: file.try_into().ok()?, line: location.line?, column: location.column.unwrap_or(1) })
}

/// What kind of fault it is, and when it came.
fn fault_heading(fault: &engine::Fault) -> String {
    let has_line = fault.location.as_ref().is_some_and(|location| location.line.is_some());
    let kind = match fault.kind {
        FaultKind::Syntax if has_line => return "Syntax error".to_owned(),
        FaultKind::Syntax => return "The script can't start".to_owned(),
        FaultKind::Rules => "The pack failed",
        _ if fault.needs_review => "Out of time",
        FaultKind::Runtime => "Error",
        FaultKind::Illegal => "Illegal move",
        FaultKind::Limit => "Over a limit",
    };
    match fault.round {
        Some(round) => format!("{kind} in round {}", text::grouped(round.into())),
        None => format!("{kind} before the first round"),
    }
}

impl Ending {
    fn for_player(replay: &Replay, names: &Names) -> Self {
        let (record, against) = (&replay.record, replay.goal.as_ref());
        let standing = record.standing();
        let shortfall = against.and_then(|against| against.shortfall.as_deref());
        // With no goal to measure it by, a game that is played alone to its end is neither won nor lost.
        let is_by_score = against.map_or(only_finished(replay), |against| against.is_by_score);
        let (tone, headline) = match (record.fault(), standing.outcome, shortfall) {
            (Some(fault), ..) => (Tone::Bad, fault_heading(fault)),
            (_, _, Some(_)) if is_by_score => (Tone::Bad, "Short of the goal".to_owned()),
            _ if is_by_score => (
                if against.is_some() { Tone::Good } else { Tone::Plain },
                format!("You scored {}", standing.score),
            ),
            (_, Outcome::Win, Some(_)) => (Tone::Plain, "You won, short of the goal".to_owned()),
            (_, Outcome::Win, None) => (Tone::Good, "You won!".to_owned()),
            (_, Outcome::Draw, _) => (Tone::Plain, "A draw".to_owned()),
            _ => (Tone::Bad, "You lost".to_owned()),
        };
        let last_words = replay.frames().iter().rev().find_map(|frame| frame.events.last());
        let detail = match (record.fault(), shortfall, &record.explanation) {
            (Some(fault), ..) => fault.message.clone(),
            (_, Some(shortfall), _) => format!("{}.", capitalised(shortfall)),
            (.., Some(why)) => names.explanation(why),
            _ => last_words.map(|event| names.sentence(&event.text)).unwrap_or_default(),
        };
        Self {
            outcome: standing.outcome,
            tone,
            headline,
            detail,
            goal: against.map(|against| against.goal.clone()),
            level: against.and_then(|against| against.level.clone()),
        }
    }

    fn for_spectators(replay: &Replay, names: &Names) -> Self {
        let players = || names.by_seat().iter().zip(&replay.record.standings);
        let winners: Vec<&String> =
            players().filter(|(_, end)| end.outcome == Outcome::Win).map(|(name, _)| name).collect();
        let is_drawn = players().any(|(_, end)| end.outcome == Outcome::Draw);
        let has_winner = replay.players.len() > 1 && !winners.is_empty();
        let headline = match (&winners[..], names.by_seat()) {
            (_, [alone]) if replay.record.fault().is_some() => format!("{alone} stopped with an error"),
            (_, [alone]) => format!("{alone} scored {}", replay.record.standing().score),
            ([], _) if is_drawn => "A draw".to_owned(),
            ([], _) => "Nobody won".to_owned(),
            _ => format!("{} won", text::list(winners, "and")),
        };
        let detail = format!("After {}.", text::count(replay.record.rounds, "round"));
        let outcome = replay.record.standing().outcome;
        let tone = if has_winner { Tone::Good } else { Tone::Plain };
        Self { outcome, tone, headline, detail, goal: None, level: None }
    }
}

fn only_finished(replay: &Replay) -> bool {
    replay.players.len() == 1 && replay.record.standing().reason.to_string() == "finished"
}
