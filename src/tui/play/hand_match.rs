//! A match being played by hand, as far as it has got.

use crate::core::engine::{Fault, Frame, Record, Scene, Seat};
use crate::core::pack::Level;
use crate::core::replay::AgainstGoal;
use crate::core::text::{self, printable_line};
use crate::tui::lines::{Line, line};
use crate::tui::paint::{self, Room, Viewpoint};
use crate::tui::style::TREASURE;
use crate::tui::viewer;

const PRINTED_ROOM: Room = Room { width: 79, height: 14 };

pub struct HandMatch {
    pub viewer: Seat,
    pub frames: Vec<Frame>,
    /// After the last frame.
    pub scene: Scene,
}

impl HandMatch {
    pub fn new(viewer: Seat) -> Self {
        Self { viewer, frames: Vec::new(), scene: Scene::default() }
    }

    /// Takes the recording from frame `first` on, and returns the frames that are new.
    pub fn extend(&mut self, first: usize, frames: Vec<Frame>) -> &[Frame] {
        let known = self.frames.len();
        self.frames.extend(frames.into_iter().skip(known.saturating_sub(first)));
        let new = &self.frames[known..];
        new.iter().flat_map(|frame| &frame.changes).for_each(|change| change.apply(&mut self.scene));
        new
    }

    /// As [`extend`](Self::extend), but returns what happened, and then the scene, as plain text.
    pub fn narrate(&mut self, first: usize, frames: Vec<Frame>) -> String {
        let events = self.extend(first, frames).iter().flat_map(|frame| &frame.events);
        let mut lines: Vec<String> = events.map(|event| printable_line(&event.text)).collect();
        let viewpoint = Viewpoint { viewer: self.viewer, ..Viewpoint::default() };
        let picture = paint::scene(&self.scene, &viewpoint, PRINTED_ROOM);
        lines.extend(picture.iter().map(|line| line.to_string().trim_end().to_owned()));
        lines.join("\n") + "\n\n"
    }

    pub fn narrate_end(&mut self, level: &Level, record: Record) -> String {
        let ending: String = ending(level, &record).iter().map(|line| format!("{line}\n")).collect();
        self.narrate(0, record.recording.unwrap_or_default().frames) + ending.as_str()
    }
}

/// How the match ended, and the fault of any other script, which is what explains a win by forfeit.
pub fn ending(level: &Level, record: &Record) -> Vec<Line> {
    let theirs = |(_, fault): &(_, Fault)| {
        let place = fault.location.as_ref().map(|place| match place.line {
            Some(line) => format!(" ({}:{line})", place.file),
            None => format!(" ({})", place.file),
        });
        line(format!("Another script faulted: {}{}", fault.message, place.unwrap_or_default()), TREASURE)
    };
    let goal = AgainstGoal::new(level, record);
    let ending = viewer::ending(record.standing(), record.explanation.as_deref(), Some(&goal));
    let of_pack = record.rules_fault();
    let of_pack = of_pack.map(|fault| line(text::capitalised(&fault.summary()), TREASURE));
    [ending].into_iter().chain(record.other_faults().next().map(theirs)).chain(of_pack).collect()
}
