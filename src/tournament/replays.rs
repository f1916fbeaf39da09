//! Matches for a whole class to watch. They hold nothing that a script's author wrote.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::TournamentLevel;
use super::block::Block;
use crate::core::comparison::MatchResult;
use crate::core::engine::{Detail, Fault, Record};
use crate::core::error::Result;
use crate::core::judge::Trial;
use crate::core::replay::Replay;
use crate::host::runner::{Cancel, Runner};
use crate::html::Player;

/// Of all the replays on one page.
const MOST_BYTES: usize = 8 << 20;
/// So many are recorded at a time, and so at most this many are wasted when the page is full.
const AT_A_TIME: usize = 8;

pub struct ShownMatch {
    /// Who won, in a sentence.
    pub caption: String,
    /// HTML.
    pub player: String,
}

/// Records the first match of each block, in order, until one does not fit on the page.
pub fn record<'a>(
    level: &TournamentLevel<'_>,
    mut blocks: impl Iterator<Item = Block<'a>>,
    runner: &Runner,
) -> Result<Vec<ShownMatch>> {
    let (mut shown, mut room) = (Vec::new(), MOST_BYTES);
    loop {
        let trials = blocks.by_ref().take(AT_A_TIME).enumerate().map(|(place, block)| {
            let trial = block.trial(level).only(block.seeds.first, Detail::ShortRecording);
            (trial.clone(), (place, block, trial, None))
        });
        let mut finished = BTreeMap::new();
        runner.play(
            trials,
            &Cancel::default(),
            |(.., recorded), record| {
                *recorded = Some(record);
                ControlFlow::Continue(())
            },
            |(place, block, trial, recorded)| {
                finished.insert(place, recorded.map(|record| show(level, &block, &trial, record)));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        if finished.is_empty() {
            return Ok(shown);
        }
        for next in finished.into_values() {
            let Some(next) = next.filter(|next| next.player.len() <= room) else { return Ok(shown) };
            room -= next.player.len();
            shown.push(next);
        }
    }
}

fn show(level: &TournamentLevel<'_>, block: &Block<'_>, trial: &Trial, record: Record) -> ShownMatch {
    let labels: Vec<String> = block.scripts().map(|script| script.label()).collect();
    let caption = caption(&labels, &record, level.seats);
    let mut replay = Replay::new(level.pack, level.definition, trial, record);
    let seats = replay.players.iter_mut().take(level.seats);
    seats.zip(labels.iter().cycle()).for_each(|(player, label)| player.clone_from(label));
    // A level's goal plays no part in a tournament.
    replay.goal = None;
    remove_authors_text(&mut replay);
    ShownMatch { caption, player: Player::for_spectators(&replay).to_string() }
}

fn caption(labels: &[String], record: &Record, seats: usize) -> String {
    // Unicode's isolates keep a right-to-left name from changing places with the words around it.
    let names: Vec<String> = labels.iter().map(|label| format!("\u{2068}{label}\u{2069}")).collect();
    let result = match (&names[..], MatchResult::of(record, seats)) {
        ([a, b], MatchResult::Won) | ([b, a], MatchResult::Lost) => format!("{a} beat {b}"),
        ([a, b], MatchResult::RivalFaulted) | ([b, a], MatchResult::Faulted) => {
            format!("{a} beat {b}, which faulted")
        }
        ([a, b], MatchResult::Drawn) => format!("{a} drew with {b}"),
        ([a, b], MatchResult::BothFaulted) => format!("{a} and {b} both faulted"),
        (_, MatchResult::Faulted) => format!("{} faulted", names[0]),
        _ => format!("{} scored {}", names[0], record.standing().score),
    };
    format!("Seed {}: {result}", record.seed)
}

/// Takes out all that a script wrote or that quotes it: its source, its prints, `this` and its faults.
fn remove_authors_text(replay: &mut Replay) {
    replay.script = None;
    let record = &mut replay.record;
    let own_fault = record.fault().map(|fault| fault.message.clone());
    for frame in record.recording.iter_mut().flat_map(|recording| &mut recording.frames) {
        frame.events.retain(|event| own_fault.as_ref().is_none_or(|message| !event.text.ends_with(message)));
        for call in &mut frame.calls {
            (call.prints, call.memory, call.origin) = (Vec::new(), None, None);
            // An action that was refused may hold any text.
            call.action.take_if(|_| call.faulted);
        }
    }
    for (_, fault) in &mut record.faults {
        let blank = Fault::new(fault.kind, format!("a fault ({})", fault.kind));
        *fault = Fault { round: fault.round, needs_review: fault.needs_review, ..blank };
    }
}
