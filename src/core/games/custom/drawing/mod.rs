//! What a game's `draw` returns, turned into a scene and the places where a person can make a move.
//!
//! `docs/drawing.md` is the format's reference. Rules are untrusted, so every list is checked for its length
//! before it is read.

mod board;
mod controls;
mod parts;
mod squares;
#[cfg(test)]
mod tests;
mod value;
mod view;

pub use controls::controls;
pub use parts::read;
pub use view::as_table;

use super::moves::Move;
use crate::core::engine::scene::{Area, Body, Panel};
use crate::core::engine::{Scene, Spot};

const MOST_PARTS: usize = 24;
const MOST_BOARDS: usize = 4;
const MOST_ROWS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    pub scene: Scene,
    pub targets: Vec<Target>,
}

/// A place in the scene, and the move that choosing it makes if that move is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub spot: Spot,
    pub play: Move,
}

impl Drawing {
    /// `moves` pairs items of the panel with the moves that they make.
    fn add(&mut self, panel: Panel, moves: Vec<(usize, Move)>) {
        let spot = |item| Spot { panel: self.scene.panels.len(), item };
        self.targets.extend(moves.into_iter().map(|(item, play)| Target { spot: spot(item), play }));
        self.scene.panels.push(panel);
    }

    fn boards(&self) -> usize {
        self.scene.panels.iter().filter(|panel| matches!(panel.body, Body::Board(_))).count()
    }

    /// With no picture to stand beside, meters and tables take the middle.
    fn centred(mut self) -> Self {
        let is_picture = |panel: &Panel| matches!(panel.body, Body::Board(_) | Body::Tokens(_));
        if !self.scene.panels.iter().any(is_picture) {
            self.scene.panels.iter_mut().for_each(|panel| panel.area = Area::Main);
        }
        self
    }
}
