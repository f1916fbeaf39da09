//! Cuts one connected floor out of solid rock, leaving an outer wall.

use super::super::flood::Flood;
use super::super::geometry::{Direction, Grid, Position};
use super::super::map::Mark;
use super::super::setup::Style;
use super::{floor_of, is_open};
use crate::core::engine::{Random, Word};

/// A map of wall and at least `floor` tiles of floor, which must fit inside the outer wall.
pub fn carve(style: Style, width: i32, height: i32, floor: usize, random: &mut Random) -> Grid<Mark> {
    let mut rock = Rock { map: Grid::from_fn(width, height, |_| Mark::Wall), random };
    match style {
        Style::Maze => rock.maze(),
        Style::Rooms => rock.rooms(),
        Style::Caves => rock.caves(),
    }
    let least = if style == Style::Caves { ((width - 2) * (height - 2)) as usize * 2 / 5 } else { 0 };
    rock.widen(floor.max(least));
    rock.map
}

struct Rock<'a> {
    map: Grid<Mark>,
    random: &'a mut Random,
}

/// Both corners are inside it.
#[derive(Clone, Copy)]
struct Room {
    first: Position,
    last: Position,
}

impl Room {
    fn centre(self) -> Position {
        Position::new(self.first.x.midpoint(self.last.x), self.first.y.midpoint(self.last.y))
    }

    fn touches(self, other: Self) -> bool {
        let reaches = |a: Self, b: Self| a.first.x <= b.last.x + 1 && a.first.y <= b.last.y + 1;
        reaches(self, other) && reaches(other, self)
    }
}

impl Rock<'_> {
    fn is_inside(&self, tile: Position) -> bool {
        (1..self.map.width() - 1).contains(&tile.x) && (1..self.map.height() - 1).contains(&tile.y)
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.random.between(low.into(), high.into()) as i32
    }

    /// Opens the rectangle between two corners.
    fn dig(&mut self, a: Position, b: Position) {
        for y in a.y.min(b.y)..=a.y.max(b.y) {
            for x in a.x.min(b.x)..=a.x.max(b.x) {
                self.map[Position::new(x, y)] = Mark::Floor;
            }
        }
    }

    /// A depth-first walk over the tiles with odd coordinates, which now and then branches off its trail.
    fn maze(&mut self) {
        let x = self.between(0, (self.map.width() - 3) / 2);
        let y = self.between(0, (self.map.height() - 3) / 2);
        let mut trail = vec![Position::new(2 * x + 1, 2 * y + 1)];
        while let Some(newest) = trail.len().checked_sub(1) {
            if self.random.below(4) == 0 {
                trail.swap(newest, self.random.below(newest + 1));
            }
            let here = trail[newest];
            let beyond = Direction::ALL.iter().map(|&direction| here.step(direction).step(direction));
            let solid: Vec<Position> =
                beyond.filter(|&tile| self.is_inside(tile) && !is_open(&self.map[tile])).collect();
            if let Some(&next) = self.random.pick(&solid) {
                self.dig(here, next);
                trail.push(next);
            } else {
                trail.pop();
            }
        }
    }

    /// Rooms wherever they fit, each joined to the nearest earlier one.
    fn rooms(&mut self) {
        let (inner_width, inner_height) = (self.map.width() - 2, self.map.height() - 2);
        let mut rooms: Vec<Room> = Vec::new();
        for _ in 0..1 + self.map.area() / 10 {
            let width = self.between(3, inner_width.min(7));
            let height = self.between(2, inner_height.min(4));
            let x = self.between(1, inner_width - width + 1);
            let y = self.between(1, inner_height - height + 1);
            let room =
                Room { first: Position::new(x, y), last: Position::new(x + width - 1, y + height - 1) };
            if rooms.iter().any(|&other| room.touches(other)) {
                continue;
            }
            self.dig(room.first, room.last);
            let from = room.centre();
            if let Some(to) = rooms.iter().map(|other| other.centre()).min_by_key(|&to| from.distance(to)) {
                let bend = [Position::new(from.x, to.y), Position::new(to.x, from.y)][self.random.below(2)];
                self.dig(from, bend);
                self.dig(bend, to);
            }
            rooms.push(room);
        }
    }

    /// Noise, smoothed by letting each tile follow the majority around it. The largest cave stays.
    fn caves(&mut self) {
        let (width, height) = (self.map.width(), self.map.height());
        let mark = |open| if open { Mark::Floor } else { Mark::Wall };
        self.map =
            Grid::from_fn(width, height, |tile| mark(self.is_inside(tile) && self.random.below(100) < 58));
        for _ in 0..2 {
            self.map = Grid::from_fn(width, height, |tile| {
                let block =
                    (-1..=1).flat_map(|y| (-1..=1).map(move |x| Position::new(tile.x + x, tile.y + y)));
                mark(self.is_inside(tile) && block.filter(|&near| is_open(&self.map[near])).count() >= 5)
            });
        }
        let mut largest = vec![Position::new(width / 2, height / 2)];
        for tile in self.map.positions() {
            if is_open(&self.map[tile]) {
                let cave = Flood::over(&self.map, is_open, &[tile]).reached;
                cave.iter().for_each(|&tile| self.map[tile] = Mark::Wall);
                if cave.len() > largest.len() {
                    largest = cave;
                }
            }
        }
        largest.iter().for_each(|&tile| self.map[tile] = Mark::Floor);
    }

    /// Tunnels at random from the floor until there is enough of it.
    fn widen(&mut self, wanted: usize) {
        let floor = floor_of(&self.map);
        let mut missing = wanted.saturating_sub(floor.len());
        let mut here = floor[self.random.below(floor.len())];
        while missing > 0 {
            let next = here.neighbours()[self.random.below(4)];
            if self.is_inside(next) {
                here = next;
                missing -= usize::from(!is_open(&self.map[here]));
                self.map[here] = Mark::Floor;
            }
        }
    }
}
