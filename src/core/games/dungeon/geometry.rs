//! Directions, positions and rectangles of cells. `(0,0)` is top left, and y grows downwards.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::core::engine::{Place, words};

words! {
    pub enum Direction: "direction" {
        Right = "right",
        Down = "down",
        Left = "left",
        Up = "up",
    }
}

impl Direction {
    pub fn opposite(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Up => Self::Down,
        }
    }
}

/// May lie off the map: scripts make their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    // Before `x`, so that positions sort in reading order.
    pub y: i32,
    pub x: i32,
}

impl Position {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// For a cue.
    pub fn place(self) -> Place {
        Place::Square { x: self.x, y: self.y }
    }

    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::Right => Self { x: self.x.saturating_add(1), ..self },
            Direction::Down => Self { y: self.y.saturating_add(1), ..self },
            Direction::Left => Self { x: self.x.saturating_sub(1), ..self },
            Direction::Up => Self { y: self.y.saturating_sub(1), ..self },
        }
    }

    /// Every position that way, from the adjacent one, without end.
    #[inline]
    pub fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.step(direction)), move |position| Some(position.step(direction)))
    }

    pub fn neighbours(self) -> [Self; 4] {
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up].map(|way| self.step(way))
    }

    /// Manhattan distance.
    #[inline]
    pub fn distance(self, other: Self) -> i64 {
        i64::from(self.x.abs_diff(other.x)) + i64::from(self.y.abs_diff(other.y))
    }

    /// Along the axis on which `other` is further away; ties go up or down.
    pub fn direction_of(self, other: Self) -> Direction {
        match self.x.abs_diff(other.x) > self.y.abs_diff(other.y) {
            true if other.x > self.x => Direction::Right,
            true => Direction::Left,
            false if other.y > self.y => Direction::Down,
            false => Direction::Up,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// One value for each position of a map. Indexing off the map panics; `get` does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(width: i32, height: i32, cell: impl FnMut(Position) -> T) -> Self {
        let mut cells = Vec::with_capacity((width * height) as usize);
        cells.extend(positions(width, height).map(cell));
        Self { width, height, cells }
    }

    /// A grid of the same size.
    pub fn filled_with<U: Clone>(&self, value: U) -> Grid<U> {
        Grid { width: self.width, height: self.height, cells: vec![value; self.cells.len()] }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn get(&self, position: Position) -> Option<&T> {
        let inside = (0..self.width).contains(&position.x) && (0..self.height).contains(&position.y);
        inside.then(|| &self[position])
    }

    /// In reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<T> {
        positions(self.width, self.height)
    }

    /// One string a row.
    pub fn draw(&self, glyph: impl Fn(&T) -> char) -> impl Iterator<Item = String> {
        self.cells.chunks(self.width as usize).map(move |row| row.iter().map(&glyph).collect())
    }
}

impl<T: Copy> Grid<T> {
    /// One of the eight turns and mirrorings, by `number` mod 8. Number 0 changes nothing.
    pub fn oriented(&self, number: usize) -> Self {
        let [mirrored, flipped, transposed] = [1, 2, 4].map(|bit| number & bit != 0);
        let (width, height) = if transposed { (self.height, self.width) } else { (self.width, self.height) };
        Self::from_fn(width, height, |Position { x, y }| {
            let x = if mirrored { width - 1 - x } else { x };
            let y = if flipped { height - 1 - y } else { y };
            self[if transposed { Position::new(y, x) } else { Position::new(x, y) }]
        })
    }
}

fn positions(width: i32, height: i32) -> impl Iterator<Item = Position> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Position::new(x, y)))
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: Position) -> &T {
        &self.cells[(position.y * self.width + position.x) as usize]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, position: Position) -> &mut T {
        &mut self.cells[(position.y * self.width + position.x) as usize]
    }
}
