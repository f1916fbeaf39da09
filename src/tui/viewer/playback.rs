//! Where we are in a recording, and the keys and the clock that move us.
//!
//! As in a debugger, the turn on show is the one about to be played, so the scene is what it decides on.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::RecordedMatch;
use crate::core::engine::{Actor, Call, Cost, Fault, Frame, Scene, Standing, Timeline};
use crate::core::script::Script;
use crate::core::text;
use crate::tui::lines::{KeyHint, Line, span};
use crate::tui::paint::{self, Room, Viewpoint};
use crate::tui::style::{ACCENT, BAD, MUTED, PLAIN, STRONG, TREASURE};

/// At normal speed a match takes about this long, within the two bounds on a frame's time.
const MATCH_TIME: Duration = Duration::from_secs(20);
const FRAME_TIME: (Duration, Duration) = (Duration::from_millis(100), Duration::from_millis(400));
/// Above this rate, frames are skipped.
const FASTEST_DRAWING: Duration = Duration::from_millis(40);
/// Speeds are powers of two.
const DOUBLINGS: std::ops::RangeInclusive<i32> = -3..=6;

/// One of the viewer's calls.
pub struct Turn<'a> {
    /// Its place among them.
    pub number: usize,
    /// The frame that shows what it decided on.
    pub frame: usize,
    pub call: &'a Call,
}

pub struct Playback {
    timeline: Timeline,
    pub standing: Standing,
    pub explanation: Option<String>,
    pub fault: Option<Fault>,
    pub cost: Option<Cost>,
    pub script: Option<Script>,
    /// Each of the viewer's calls, as its frame and its place among that frame's calls.
    calls: Vec<(usize, usize)>,
    frame: usize,
    /// When the frame on show came up; None while paused.
    playing_since: Option<Instant>,
    doublings: i32,
    /// The first frame in which the script acts differently from its previous version.
    pub difference: Option<usize>,
    /// The most lines that the scene has needed in this room, so that what is below it holds still.
    stage: Option<(Room, usize)>,
}

impl Playback {
    pub const KEYS: [KeyHint<'static>; 7] = [
        ("space", "pause or play"),
        ("← →", "one turn back or on"),
        (", .", "one step, whoever takes it"),
        ("< >", "a tenth of the match"),
        ("home end", "the start, the end"),
        ("f", "the fault"),
        ("- +", "slower, faster"),
    ];

    /// Starts playing.
    pub fn new(
        RecordedMatch { recording, standing, explanation, fault, cost, script }: RecordedMatch,
    ) -> Self {
        let viewer = Actor::Seat(recording.viewer);
        let calls = recording.frames.iter().enumerate().flat_map(|(at, frame)| {
            let own = frame.calls.iter().enumerate().filter(move |(_, call)| call.actor == viewer);
            own.map(move |(place, _)| (at, place))
        });
        Self {
            calls: calls.collect(),
            timeline: Timeline::new(recording),
            standing,
            explanation,
            fault,
            cost,
            script,
            frame: 0,
            playing_since: Some(Instant::now()),
            doublings: 0,
            difference: None,
            stage: None,
        }
    }

    pub fn keep_speed_of(&mut self, earlier: &Self) {
        self.doublings = earlier.doublings;
    }

    /// Takes the place of the same match by the script's previous version, at the turn where they part ways.
    pub fn succeed(&mut self, earlier: &Self) {
        self.playing_since = earlier.playing_since.and(self.playing_since);
        let mut old = earlier.turns();
        let acts = |turn: &Turn<'_>| (turn.call.action.clone(), turn.call.faulted);
        let parting = self.turns().find(|turn| old.next().is_none_or(|was| acts(turn) != acts(&was)));
        self.difference = parting.map(|turn| turn.frame);
        self.go_to(self.difference.unwrap_or(earlier.frame));
    }

    fn frames(&self) -> &[Frame] {
        &self.timeline.recording.frames
    }

    /// The frames up to and including the one on show.
    pub fn shown(&self) -> &[Frame] {
        self.frames().get(..=self.frame).unwrap_or_default()
    }

    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Turn<'_>> + ExactSizeIterator {
        self.calls.iter().enumerate().map(|(number, &(at, place))| Turn {
            number,
            frame: at.saturating_sub(1),
            call: &self.frames()[at].calls[place],
        })
    }

    /// The viewer's next call, or else its last.
    pub fn turn(&self) -> Option<Turn<'_>> {
        let made = self.calls.partition_point(|&(at, _)| at <= self.frame);
        self.turns().nth(made).or_else(|| self.turns().next_back())
    }

    fn last(&self) -> usize {
        self.frames().len().saturating_sub(1)
    }

    fn fault_frame(&self) -> Option<usize> {
        self.turns().next_back().filter(|turn| turn.call.faulted).map(|turn| turn.frame)
    }

    pub fn is_paused(&self) -> bool {
        self.playing_since.is_none()
    }

    pub fn is_over(&self) -> bool {
        self.frame == self.last()
    }

    pub fn pause(&mut self) {
        self.playing_since = None;
    }

    fn go_to(&mut self, frame: usize) {
        self.frame = frame.min(self.last());
        self.playing_since = self.playing_since.map(|_| Instant::now());
    }

    /// Obeys a key, and says whether it was one that steps.
    pub fn key(&mut self, key: KeyCode) -> bool {
        let tenth = self.frames().len().div_ceil(10);
        let stops = || self.turns().map(|turn| turn.frame);
        // On one of the viewer's turns if one is close, so that the board and the script agree.
        let near_stop = |target: usize| {
            let close = stops().filter(|stop| stop.abs_diff(target) <= tenth / 2);
            close.min_by_key(|stop| stop.abs_diff(target)).unwrap_or(target)
        };
        let target = match key {
            KeyCode::Left => stops().rfind(|&frame| frame < self.frame).or(Some(0)),
            KeyCode::Right => stops().find(|&frame| frame > self.frame).or(Some(self.last())),
            KeyCode::Char(',') => Some(self.frame.saturating_sub(1)),
            KeyCode::Char('.') => Some(self.frame + 1),
            KeyCode::Char('<') => Some(near_stop(self.frame.saturating_sub(tenth))),
            KeyCode::Char('>') => Some(near_stop(self.frame + tenth)),
            KeyCode::Home | KeyCode::Char('g') => Some(0),
            KeyCode::End | KeyCode::Char('G') => Some(self.last()),
            KeyCode::Char('f') => self.fault_frame(),
            KeyCode::Char('d') => self.difference,
            _ => None,
        };
        match (key, target) {
            (_, Some(frame)) => {
                self.pause();
                self.go_to(frame);
            }
            (KeyCode::Char(' '), _) if self.is_over() => {
                self.frame = 0;
                self.playing_since = Some(Instant::now());
            }
            (KeyCode::Char(' '), _) => self.playing_since = self.is_paused().then(Instant::now),
            (KeyCode::Char('+' | '='), _) => self.doublings = (self.doublings + 1).min(*DOUBLINGS.end()),
            (KeyCode::Char('-' | '_'), _) => self.doublings = (self.doublings - 1).max(*DOUBLINGS.start()),
            _ => {}
        }
        target.is_some()
    }

    /// What Space will do.
    pub fn space_hint(&self) -> KeyHint<'static> {
        match (self.is_over(), self.is_paused()) {
            (true, _) => ("space", "again"),
            (false, true) => ("space", "play"),
            (false, false) => ("space", "pause"),
        }
    }

    fn frame_time(&self) -> Duration {
        let normal = MATCH_TIME.div_f64(self.last().max(1) as f64).clamp(FRAME_TIME.0, FRAME_TIME.1);
        normal.div_f64(2_f64.powi(self.doublings))
    }

    pub fn alarm(&self) -> Option<Instant> {
        let since = self.playing_since.filter(|_| !self.is_over())?;
        Some(since + self.frame_time().max(FASTEST_DRAWING))
    }

    pub fn tick(&mut self) {
        if self.alarm().is_some_and(|due| due <= Instant::now()) {
            let frames = FASTEST_DRAWING.div_duration_f64(self.frame_time()).round().max(1.0);
            self.go_to(self.frame + frames as usize);
        }
    }

    /// The scene, in as many lines as any part of the match is likely to need.
    pub fn stage(&mut self, room: Room) -> Vec<Line> {
        let viewpoint = Viewpoint { viewer: self.timeline.recording.viewer, ..Viewpoint::default() };
        let paint = |scene: Scene| paint::scene(&scene, &viewpoint, room);
        let known = self.stage.filter(|(measured, _)| *measured == room).map(|(_, height)| height);
        let sampled = || (0..=4).map(|part| paint(self.timeline.scene(self.last() * part / 4)).len()).max();
        let mut lines = paint(self.timeline.scene(self.frame));
        let height = known.or_else(sampled).unwrap_or(0).max(lines.len());
        self.stage = Some((room, height));
        lines.resize(height, Line::default());
        lines
    }

    /// `▶ ━━━●──◆──✗ round 3/12`, then `note`.
    pub fn timeline(&self, note: Line, width: usize) -> Line {
        let round = |frame: usize| self.frames().get(frame.min(self.last())).map_or(0, |frame| frame.round);
        let [now, rounds] = [self.frame + 1, self.last()].map(|frame| text::grouped(round(frame).into()));
        let speed = match self.doublings {
            0 => String::new(),
            up @ 1.. => format!("  {}×", 1 << up),
            down => format!("  1/{}×", 1 << -down),
        };
        let state = match (self.is_over(), self.is_paused()) {
            (true, _) => "■ ",
            (false, true) => "‖ ",
            (false, false) => "▸ ",
        };
        let gap = if self.timeline.recording.is_shortened() { " (some skipped)" } else { "" };
        let figures = span(format!(" round {now:>0$}/{rounds}{gap}{speed}", rounds.len()), PLAIN);
        let length = width.saturating_sub(2 + figures.width() + note.width()).max(2);
        let place = |frame: usize| frame * (length - 1) / self.last().max(1);
        let (here, fault, difference) =
            (place(self.frame), self.fault_frame().map(place), self.difference.map(place));
        let track = (0..length).map(|at| match at {
            _ if at == here => span("●", ACCENT.patch(STRONG)),
            _ if Some(at) == fault => span("✗", BAD),
            _ if Some(at) == difference => span("◆", TREASURE),
            _ if at < here => span("━", ACCENT),
            _ => span("─", MUTED),
        });
        [span(state, STRONG)].into_iter().chain(track).chain([figures]).chain(note.spans).collect()
    }
}
