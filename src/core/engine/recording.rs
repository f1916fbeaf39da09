//! A match frame by frame: each scene is stored as its changes from the one before.

use serde::{Deserialize, Serialize};

use super::board::{Counter, Marks};
use super::scene::{Body, Hex, Panel, Piece, Scene, Square, Text};
use super::{Call, Cue, Seat};

/// The first frame is the opening position, with the calls of `init`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    pub viewer: Seat,
    pub frames: Vec<Frame>,
}

impl Recording {
    /// Whether steps were left out of it.
    pub fn is_shortened(&self) -> bool {
        // At most three frames come after the first gap.
        self.frames.iter().rev().take(3).any(Frame::follows_gap)
    }
}

/// One step: the calls that led to it, what happened, and how the scene looks afterwards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub round: u32,
    pub calls: Vec<Call>,
    pub events: Vec<Text>,
    pub changes: Vec<Change>,
    pub cues: Vec<Cue>,
}

impl Frame {
    /// How the first event of a frame begins if steps were left out before it. No game's event does.
    pub(super) const GAP_NOTE: &str = "This match is too large to record in full, so the replay skips";

    /// Whether the steps just before this one were left out, because the recording had grown too large.
    pub fn follows_gap(&self) -> bool {
        self.events.first().is_some_and(|event| event.text.starts_with(Self::GAP_NOTE))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Scene(Scene),
    Panel { panel: usize, to: Panel },
    Grid { panel: usize, pieces: Patch<Piece>, lit: Vec<Square>, focus: Square },
    Hexes { panel: usize, hexes: Patch<Hex> },
    Rows { panel: usize, rows: Patch<Vec<Text>> },
    Board { panel: usize, squares: Patch<Option<Counter>>, marks: Marks },
}

/// Turns one list into another: cut it to `len`, then set or append these items.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch<T> {
    pub len: usize,
    pub items: Vec<(usize, T)>,
}

impl<T: Clone + PartialEq> Patch<T> {
    fn between(old: &[T], new: &[T]) -> Self {
        let changed = new.iter().enumerate().filter(|&(index, item)| old.get(index) != Some(item));
        Self { len: new.len(), items: changed.map(|(index, item)| (index, item.clone())).collect() }
    }

    fn apply(&self, list: &mut Vec<T>) {
        list.truncate(self.len);
        for (index, item) in &self.items {
            match list.get_mut(*index) {
                Some(slot) => slot.clone_from(item),
                None => list.push(item.clone()),
            }
        }
    }
}

impl Change {
    pub fn between(old: &Scene, new: &Scene) -> Vec<Self> {
        if old.panels.len() != new.panels.len() {
            return vec![Self::Scene(new.clone())];
        }
        let pairs = old.panels.iter().zip(&new.panels).enumerate();
        pairs
            .filter(|(_, (old, new))| old != new)
            .map(|(panel, (old, new))| Self::of_panel(panel, old, new))
            .collect()
    }

    fn of_panel(panel: usize, old: &Panel, new: &Panel) -> Self {
        let same_place = old.area == new.area && old.title == new.title;
        match (&old.body, &new.body) {
            (Body::Grid(old), Body::Grid(new)) if same_place && old.terrain == new.terrain => {
                let pieces = Patch::between(&old.pieces, &new.pieces);
                Self::Grid { panel, pieces, lit: new.lit.clone(), focus: new.focus }
            }
            (Body::Hexes(old), Body::Hexes(new)) if same_place => {
                Self::Hexes { panel, hexes: Patch::between(old, new) }
            }
            (Body::Table(old), Body::Table(new)) if same_place && old.header == new.header => {
                Self::Rows { panel, rows: Patch::between(&old.rows, &new.rows) }
            }
            (Body::Board(old), Body::Board(new))
                if same_place && old.layout == new.layout && old.squares.len() == new.squares.len() =>
            {
                let squares = Patch::between(&old.squares, &new.squares);
                Self::Board { panel, squares, marks: new.marks.clone() }
            }
            _ => Self::Panel { panel, to: new.clone() },
        }
    }

    /// A change that doesn't fit the scene, as from a damaged file, is ignored.
    pub fn apply(&self, scene: &mut Scene) {
        fn body(scene: &mut Scene, panel: usize) -> Option<&mut Body> {
            scene.panels.get_mut(panel).map(|panel| &mut panel.body)
        }
        match self {
            Self::Scene(new) => scene.clone_from(new),
            Self::Panel { panel, to } => {
                if let Some(slot) = scene.panels.get_mut(*panel) {
                    slot.clone_from(to);
                }
            }
            Self::Grid { panel, pieces, lit, focus } => {
                if let Some(Body::Grid(grid)) = body(scene, *panel) {
                    pieces.apply(&mut grid.pieces);
                    grid.lit.clone_from(lit);
                    grid.focus = *focus;
                }
            }
            Self::Hexes { panel, hexes } => {
                if let Some(Body::Hexes(board)) = body(scene, *panel) {
                    hexes.apply(board);
                }
            }
            Self::Rows { panel, rows } => {
                if let Some(Body::Table(table)) = body(scene, *panel) {
                    rows.apply(&mut table.rows);
                }
            }
            Self::Board { panel, squares, marks } => {
                if let Some(Body::Board(board)) = body(scene, *panel)
                    && board.squares.len() == squares.len
                {
                    squares.apply(&mut board.squares);
                    board.marks.clone_from(marks);
                }
            }
        }
    }
}

/// A recording with keyframes, so that any frame's scene is quick to reach.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub recording: Recording,
    /// The scene before every `KEYFRAME_GAP`th frame.
    keyframes: Vec<Scene>,
}

const KEYFRAME_GAP: usize = 128;

impl Timeline {
    pub fn new(recording: Recording) -> Self {
        let mut scene = Scene::default();
        let mut keyframes = Vec::new();
        for frames in recording.frames.chunks(KEYFRAME_GAP) {
            keyframes.push(scene.clone());
            advance(&mut scene, frames);
        }
        Self { recording, keyframes }
    }

    /// The scene after `frame`, or after the last frame if there are fewer.
    pub fn scene(&self, frame: usize) -> Scene {
        let Some(last) = self.recording.frames.len().checked_sub(1) else { return Scene::default() };
        let frame = frame.min(last);
        let key = frame / KEYFRAME_GAP;
        let mut scene = self.keyframes[key].clone();
        advance(&mut scene, &self.recording.frames[key * KEYFRAME_GAP..=frame]);
        scene
    }
}

fn advance(scene: &mut Scene, frames: &[Frame]) {
    frames.iter().flat_map(|frame| &frame.changes).for_each(|change| change.apply(scene));
}
