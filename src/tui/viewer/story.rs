//! A match in words: the running log, and one turn in full.

use ratatui::style::Style;

use super::playback::{Playback, Turn};
use crate::core::engine::{Decision, Frame};
use crate::core::text::{grouped, printable};
use crate::tui::lines::{Line, clipped, gap, line, span, toned, wrapped};
use crate::tui::paint::Room;
use crate::tui::style::{ACCENT, BAD, MUTED, PLAIN, STRONG, TREASURE};

/// At least the last `wanted` lines of the log of `frames`, if it has that many.
pub fn log(frames: &[Frame], width: usize, wanted: usize) -> Vec<Line> {
    let digits = frames.last().map_or(1, |frame| frame.round.to_string().len());
    let mut newest_first = Vec::new();
    for round in frames.chunk_by(|a, b| a.round == b.round).rev() {
        let prints = |frame: &Frame| printed(frame.calls.iter().flat_map(|call| &call.prints));
        let entries = round.iter().flat_map(|frame| {
            prints(frame).into_iter().chain(frame.events.iter().map(|event| toned(event).into()))
        });
        let mut lines: Vec<Line> =
            entries.flat_map(|entry| wrapped(entry, width.saturating_sub(digits + 1), 1)).collect();
        for (index, line) in lines.iter_mut().enumerate() {
            let number = span(format!("{:>digits$} ", round[0].round), MUTED);
            line.spans.insert(0, if index == 0 { number } else { gap(digits + 1) });
        }
        newest_first.extend(lines.into_iter().rev());
        if newest_first.len() >= wanted {
            break;
        }
    }
    newest_first.reverse();
    newest_first
}

fn printed<'a>(prints: impl IntoIterator<Item = &'a String>) -> Vec<Line> {
    let lines = |print: &String| -> Vec<Line> {
        printable(print).split('\n').map(|text| line(format!("» {text}"), ACCENT)).collect()
    };
    prints.into_iter().flat_map(lines).collect()
}

/// The title of the turn on show, with its operations against the limit.
pub fn title(playback: &Playback, width: usize) -> Line {
    let name = span("This turn", STRONG);
    let Some((ops, cost)) = playback.turn().and_then(|turn| turn.call.ops).zip(playback.cost) else {
        return name.into();
    };
    let style = if ops >= cost.turn_limit / 10 * 9 { TREASURE } else { MUTED };
    let (used, limit) = (grouped(ops), grouped(cost.turn_limit));
    let share = ops.saturating_mul(100) / cost.turn_limit.max(1);
    let forms = [cost.of_call(ops), format!("{used} of {limit} ops"), format!("{used} ops, {share}%")];
    let mut titles =
        forms.into_iter().map(|form| Line::from(vec![name.clone(), span(format!(" {form}"), style)]));
    // The rule that the title is set in needs a few columns too.
    titles.find(|title| title.width() + 4 <= width).unwrap_or_else(|| name.clone().into())
}

/// The turn on show: what it returned and printed, what it remembered, and what it could see.
pub fn turn(playback: &Playback, Room { width, height }: Room) -> Vec<Line> {
    let Some(Turn { number, frame, call }) = playback.turn() else {
        return vec![line("The script was never called.", MUTED)];
    };
    let outcome = match (&call.action, call.faulted) {
        (Some(action), false) => span(action, STRONG),
        (Some(action), true) => span(format!("{action} ✗"), BAD),
        (None, true) => span("✗ fault", BAD),
        (None, false) => span("", PLAIN),
    };
    let name = match call.round {
        // Every script is started in the call named `init`, whether or not it has such a function.
        0 if call.decision == Decision::INIT.name => "start ".to_owned(),
        0 => format!("{} ", call.decision),
        round => format!("round {round} "),
    };
    let mut lines = wrapped(vec![span(name, MUTED), outcome].into(), width, 2);
    if playback.difference == Some(frame) {
        lines.push(line("◆ differs since the save", TREASURE));
    }
    if let Some(fault) = playback.fault.as_ref().filter(|_| call.faulted) {
        lines.extend(wrapped(line(&fault.message, BAD), width, 0));
    }
    lines.extend(printed(&call.prints).into_iter().flat_map(|print| wrapped(print, width, 2)));

    let memory = playback.turns().take(number + 1).rev().find_map(|turn| turn.call.memory.as_deref());
    let fresh = if call.memory.is_some() { STRONG } else { PLAIN };
    let sight = section("saw  ", call.sight.as_deref(), PLAIN, |line| wrapped(line, width, 6));
    // A long value gets its share of the lines that are left, so that it doesn't push out the rest.
    let entries = memory.map_or(0, |memory| memory.lines().count());
    let share = (height.saturating_sub(lines.len() + sight.len()) / entries.max(1)).max(1);
    lines.extend(section("this ", memory, fresh, |line| wrapped_within(line, Room { width, height: share })));
    lines.extend(sight);
    lines
}

fn wrapped_within(entry: Line, room: Room) -> Vec<Line> {
    if room.height == 1 {
        return vec![clipped(entry, room.width)];
    }
    let mut lines = wrapped(clipped(entry, room.width * room.height), room.width, 6);
    if lines.len() > room.height {
        lines.truncate(room.height);
        let mut last = lines.pop().unwrap_or_default();
        last.push_span(span(" …", MUTED));
        lines.push(clipped(last, room.width));
    }
    lines
}

fn section(name: &str, text: Option<&str>, style: Style, fit: impl Fn(Line) -> Vec<Line>) -> Vec<Line> {
    let rows = text.unwrap_or_default().lines().enumerate().map(|(index, text)| {
        vec![if index == 0 { span(name, MUTED) } else { gap(name.len()) }, span(text, style)].into()
    });
    rows.flat_map(fit).collect()
}
