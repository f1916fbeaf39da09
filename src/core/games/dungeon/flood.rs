//! Breadth-first distances around walls.

use super::geometry::{Direction, Grid, Position};
use crate::core::engine::Word;

/// No walk on a map of 256 × 256 is this long.
const UNREACHED: u16 = u16::MAX;

/// How far each tile is from the nearest source.
pub struct Flood {
    distances: Grid<u16>,
    /// Nearest first.
    pub reached: Vec<Position>,
}

impl Flood {
    /// Spreads from `sources` over every open tile that it can reach.
    pub fn over<T>(grid: &Grid<T>, is_open: impl Fn(&T) -> bool, sources: &[Position]) -> Self {
        Self::until(grid, is_open, sources, |_| false)
    }

    /// Stops at the first goal, which is then the last of `reached`.
    pub fn until<T>(
        grid: &Grid<T>,
        is_open: impl Fn(&T) -> bool,
        sources: &[Position],
        is_goal: impl Fn(Position) -> bool,
    ) -> Self {
        let mut flood = Self { distances: grid.filled_with(UNREACHED), reached: Vec::new() };
        let enter = |flood: &mut Self, position, distance| {
            let is_new = grid.get(position).is_some_and(&is_open) && flood.distances[position] == UNREACHED;
            if is_new {
                flood.distances[position] = distance;
                flood.reached.push(position);
            }
            is_new && is_goal(position)
        };
        let mut found = sources.iter().any(|&source| enter(&mut flood, source, 0));
        let mut next = 0;
        while !found && let Some(&position) = flood.reached.get(next) {
            let distance = flood.distances[position] + 1;
            found = position.neighbours().into_iter().any(|neighbour| enter(&mut flood, neighbour, distance));
            next += 1;
        }
        flood
    }

    pub fn distance(&self, position: Position) -> Option<u32> {
        self.distances
            .get(position)
            .filter(|&&distance| distance != UNREACHED)
            .map(|&distance| distance.into())
    }

    /// Each step from `start` to a source, and where it lands. Ties go by the order of [`Direction`].
    pub fn way_from(&self, start: Position) -> impl Iterator<Item = (Direction, Position)> {
        let closer = |position: Position| {
            let wanted = self.distance(position)?.checked_sub(1)?;
            let mut steps = Direction::ALL.iter().map(|&direction| (direction, position.step(direction)));
            steps.find(|&(_, next)| self.distance(next) == Some(wanted))
        };
        std::iter::successors(closer(start), move |&(_, position)| closer(position))
    }
}
