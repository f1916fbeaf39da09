//! Builds a recording as its match is played, at a cost in proportion to the match's own.
//!
//! A step may take well under a microsecond to play, and its frame hundreds of times that to draw and keep.
//! So the recorder counts its work. Once that passes an allowance, it keeps only the step in which the viewer
//! faults and the final position, each after a note. The count is the same on every machine.

use super::scene::{Body, Scene, Text, Tone};
use super::{Call, Change, Frame, Log};
use crate::core::text;

/// Work is counted in bytes of a replay file. Drawing a scene is charged as the bytes that take as long to keep.
const FIRST_ALLOWANCE: u64 = 8_000_000;
/// More than the frame of an ordinary step costs, so that length alone seldom shortens a recording.
const STEP_ALLOWANCE: u64 = 500;
/// What a frame takes in memory beyond its contents.
const FRAME_WORK: u64 = 100;
/// The text that a match's previews of `this` may take, counting those that turn out to be unchanged.
const PREVIEW_BYTES: usize = 16 << 20;

/// How long a recording may grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Small enough to share a page with other things.
    Short,
    Usual,
    /// Every step, for a person who is playing and for checking a recording that exists already.
    Unlimited,
}

impl Length {
    fn allowance(self, steps: u64) -> u64 {
        let in_proportion = FIRST_ALLOWANCE + steps * STEP_ALLOWANCE;
        match self {
            Self::Short => FIRST_ALLOWANCE / 2,
            Self::Usual => in_proportion.min(5 * FIRST_ALLOWANCE),
            Self::Unlimited => u64::MAX,
        }
    }
}

pub struct Recorder {
    length: Length,
    pub frames: Vec<Frame>,
    /// Of the coming frame.
    pub calls: Vec<Call>,
    /// As the frames so far leave it.
    scene: Scene,
    work: u64,
    is_full: bool,
    /// Whether the coming frame is kept although the recording is full.
    keeps_next: bool,
    /// The round of the first step that has been left out since the last frame.
    gap_from: Option<u32>,
    preview: String,
    preview_bytes: usize,
}

impl Recorder {
    pub fn new(length: Length) -> Self {
        Self {
            length,
            frames: Vec::new(),
            calls: Vec::new(),
            scene: Scene::default(),
            work: 0,
            is_full: false,
            keeps_next: false,
            gap_from: None,
            preview: String::new(),
            preview_bytes: 0,
        }
    }

    /// Whether the step that is being played will get a frame.
    pub fn is_recording(&self) -> bool {
        self.keeps_next || !self.is_full
    }

    /// Gives the step that is being played a frame, whatever it costs, after one of the position before it.
    pub fn keep_this_step(&mut self, round: u32, log: &mut Log, draw: impl FnOnce() -> Scene) {
        if !self.is_recording() {
            // This is a gap even if no whole step is missing: the calls of others in this step are gone.
            self.gap_from.get_or_insert(round);
            self.close_gap(round, draw);
            log.restart(true);
            self.keeps_next = true;
        }
    }

    /// The viewer's `this`, if it differs from the last one that was kept.
    pub fn changed_memory(
        &mut self,
        faulted: bool,
        preview: impl FnOnce() -> Option<String>,
    ) -> Option<String> {
        let text = if faulted || self.preview_bytes <= PREVIEW_BYTES {
            preview()?
        } else {
            "(`this` is not shown after this point: the match is too long)".to_owned()
        };
        self.preview_bytes += text.len();
        (text != self.preview).then(|| {
            self.preview.clone_from(&text);
            text
        })
    }

    pub fn end_step(&mut self, round: u32, log: &mut Log, draw: impl FnOnce() -> Scene) {
        if !self.is_recording() {
            self.gap_from.get_or_insert(round);
            return;
        }
        let mut scene = draw();
        if self.gap_from.is_none() {
            scene.follow(&self.scene);
        }
        let mut frame = Frame {
            round,
            calls: std::mem::take(&mut self.calls),
            events: log.take(),
            changes: Change::between(&self.scene, &scene),
            cues: log.take_cues(),
        };
        self.work += work_to_draw(&scene) + work_to_keep(&frame);
        if let Some(from) = self.gap_from.take() {
            frame.events.insert(0, gap_note(from, round));
        }
        self.frames.push(frame);
        (self.scene, self.keeps_next) = (scene, false);
        self.is_full |= self.work > self.length.allowance(self.frames.len() as u64);
        if self.is_full {
            log.restart(false);
        }
    }

    /// Adds the final position if the last steps were left out.
    pub fn finish(mut self, round: u32, draw: impl FnOnce() -> Scene) -> Vec<Frame> {
        if self.gap_from.is_some() {
            self.close_gap(round, draw);
        }
        self.frames
    }

    /// Adds a frame that has only the note about the gap, and the position after it.
    fn close_gap(&mut self, round: u32, draw: impl FnOnce() -> Scene) {
        self.keeps_next = true;
        self.end_step(round, &mut Log::silent(), draw);
    }
}

fn work_to_draw(scene: &Scene) -> u64 {
    let of_body = |body: &Body| match body {
        Body::Grid(grid) => 2 * grid.pieces.len() + (grid.lit.len() + grid.terrain.len()) / 4,
        Body::Hexes(hexes) => 2 * hexes.len(),
        Body::Board(board) => 2 * board.squares.len(),
        Body::Tokens(tokens) => 2 * tokens.len(),
        Body::Table(table) => table.rows.iter().map(Vec::len).sum(),
        Body::Meter(_) | Body::Fighters(_) | Body::Piles(_) => 8,
    };
    scene.panels.iter().map(|panel| of_body(&panel.body) as u64).sum()
}

/// Previews of `this` are left out, because they have a limit of their own.
fn work_to_keep(frame: &Frame) -> u64 {
    let bytes: usize = postcard::serialize_with_flavor(frame, postcard::ser_flavors::Size::default())
        .expect("plain data serialises");
    let previews: usize = frame.calls.iter().flat_map(|call| &call.memory).map(String::len).sum();
    FRAME_WORK + (bytes - previews) as u64
}

fn gap_note(from: u32, to: u32) -> Text {
    let [from, to] = [from, to].map(|round| text::grouped(round.into()));
    Text::new(Tone::Strong, format!("{} from round {from} to round {to}.", Frame::GAP_NOTE))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::engine::scene::{Panel, Table};

    /// Records 100,000 steps whose scene is a table of that many cells, and counts how often it is drawn.
    fn record(length: Length, cells: usize) -> (Vec<Frame>, usize) {
        let (mut recorder, mut log, mut drawn) = (Recorder::new(length), Log::new(true), 0);
        let mut draw = || {
            drawn += 1;
            let table = Table { header: Vec::new(), rows: vec![vec![Text::default(); cells]] };
            Scene { panels: vec![Panel::main("", Body::Table(table))] }
        };
        (1..=100_000).for_each(|round| recorder.end_step(round, &mut log, &mut draw));
        (recorder.finish(100_000, &mut draw), drawn)
    }

    #[test]
    fn a_scene_that_is_costly_to_draw_is_soon_left_undrawn_until_the_end() {
        for (length, most) in [(Length::Usual, 900), (Length::Short, 400)] {
            let (frames, drawn) = record(length, 10_000);
            assert!((most / 2..most).contains(&drawn) && frames.len() == drawn, "{drawn}");
            let gaps = frames.iter().filter(|frame| frame.follows_gap());
            assert_eq!(gaps.map(|frame| frame.round).collect::<Vec<_>>(), [100_000]);
        }
        assert_eq!(record(Length::Usual, 10).0.len(), 100_000);
    }

    #[test]
    fn previews_stop_even_if_they_never_change_but_a_fault_still_gets_one() {
        let (mut recorder, mut made) = (Recorder::new(Length::Usual), 0);
        let mut preview = || {
            made += 1;
            Some("x".repeat(4096))
        };
        let kept = (0..100_000).filter_map(|_| recorder.changed_memory(false, &mut preview)).count();
        assert!(recorder.changed_memory(true, &mut preview).is_some_and(|text| text.len() == 4096));
        assert_eq!((kept, made), (2, PREVIEW_BYTES / 4096 + 2));
    }
}
