//! One recorded match on the screen, to watch or to step through. `watch` and `replay` both build on it.

mod code;
mod playback;
mod story;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use self::code::highlighted;
pub use self::playback::Playback;
use super::lines::{self, Line, span};
use super::paint::Room;
use super::pane::{Anchor, Pane, take_top};
use super::style::{BAD, GOOD, MUTED, PLAIN, STRONG, TREASURE};
use crate::core::engine::{Cost, Fault, Frame, Outcome, Record, Recording, Standing};
use crate::core::replay::AgainstGoal;
use crate::core::script::Script;
use crate::core::script::diagnostic::{self, Severity};

/// A recorded match, from its viewer's side.
pub struct RecordedMatch {
    pub recording: Recording,
    pub standing: Standing,
    pub explanation: Option<String>,
    pub fault: Option<Fault>,
    pub cost: Option<Cost>,
    /// None if the source was left out.
    pub script: Option<Script>,
}

impl RecordedMatch {
    pub fn of(record: Record, script: &Script) -> Self {
        Self {
            standing: record.standing().clone(),
            fault: record.fault().cloned(),
            cost: record.cost,
            explanation: record.explanation,
            recording: record.recording.unwrap_or_default(),
            script: Some(script.clone()),
        }
    }
}

/// How a match ended, in one line. A match that misses the level's goal never reads as a plain win.
pub fn ending(standing: &Standing, explanation: Option<&str>, goal: Option<&AgainstGoal>) -> Line {
    let is_by_score = goal.is_some_and(|goal| goal.is_by_score);
    if let Some(shortfall) = goal.and_then(|goal| goal.shortfall.as_ref()) {
        let word = if is_by_score { "short of the goal" } else { "won, short of the goal" };
        return vec![span(word, BAD.patch(STRONG)), span(format!(": {shortfall}"), PLAIN)].into();
    }
    let (word, style) = match standing.outcome {
        Outcome::Win | Outcome::Draw | Outcome::Loss if is_by_score => ("goal met", GOOD),
        outcome => outcome_word(outcome),
    };
    let why = explanation.map_or_else(|| standing.reason.to_string().replace('_', " "), str::to_owned);
    let score = span(format!("  score {}", standing.score), MUTED);
    vec![span(word, style.patch(STRONG)), span(format!(": {why}"), PLAIN), score].into()
}

pub fn outcome_word(outcome: Outcome) -> (&'static str, ratatui::style::Style) {
    match outcome {
        Outcome::Win => ("won", GOOD),
        Outcome::Draw => ("drawn", TREASURE),
        Outcome::Loss => ("lost", BAD),
        Outcome::Error => ("stopped", BAD),
        Outcome::Review => ("not judged", BAD),
    }
}

/// A fault with its source line.
pub fn diagnosis(fault: &Fault, severity: Severity, script: Option<&Script>, width: usize) -> Vec<Line> {
    let source = script.zip(fault.location.as_ref()).and_then(|(script, place)| script.text_of(&place.file));
    lines::from_ansi(&diagnostic::render(fault, severity, source, true), width)
}

/// The script beside what it did in the turn on show.
pub fn turn_panes(playback: &Playback, [left, right]: [Rect; 2]) -> Vec<Pane> {
    vec![code::pane(playback, left), turn_pane(playback, right)]
}

pub fn turn_pane(playback: &Playback, area: Rect) -> Pane {
    let room = Room { width: area.width.into(), height: usize::from(area.height).saturating_sub(1) };
    let pane = Pane::new(area, "This turn", story::turn(playback, room), Anchor::Top);
    pane.titled(story::title(playback, room.width))
}

/// The end of the log, going back at least `reach` lines.
pub fn log_pane(frames: &[Frame], area: Rect, reach: usize) -> Pane {
    Pane::new(area, "Log", story::log(frames, area.width.into(), reach), Anchor::Bottom)
}

/// The most of `area` that a scene may have: the rest is for text.
pub fn stage_room(area: Rect) -> Room {
    let height = usize::from(area.height);
    Room { width: area.width.into(), height: (height * 3 / 5).max(height.saturating_sub(7).min(12)) }
}

/// Draws the scene and the timeline, and takes their lines off `area`.
pub fn draw_stage(buffer: &mut Buffer, area: &mut Rect, playback: &mut Playback, note: Line, room: Room) {
    let mut stage = playback.stage(room);
    stage.push(playback.timeline(note, area.width.into()));
    lines::draw(buffer, take_top(area, stage.len()), &stage);
}
