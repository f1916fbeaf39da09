//! A board of squares with pieces on them, as in noughts and crosses, Connect Four or draughts.

use serde::{Deserialize, Serialize};

use super::{Seat, words};

/// A board has a letter for each column.
pub const LONGEST_SIDE: usize = 26;
/// When more squares than this change at once, marking them all would say nothing.
const MOST_LAST: usize = 4;

/// Squares are numbered row by row. As a [`Spot`](super::Spot)'s items, the columns follow the last square.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub layout: Layout,
    pub squares: Vec<Option<Counter>>,
    pub marks: Marks,
}

/// What stays the same from move to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub style: BoardStyle,
    pub width: usize,
    /// Whether row 0 is at the bottom.
    pub upwards: bool,
    pub labels: Labels,
    /// How many seats the legend lists.
    pub seats: usize,
}

words! {
    pub enum BoardStyle: "style" {
        Plain = "plain",
        Lines = "lines",
        Frame = "frame",
        Felt = "felt",
        Chequered = "chequered",
        Crossings = "crossings",
        Hexagons = "hexagons",
    }
}

/// How the squares are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Labels {
    None,
    /// Each column by its number from 0.
    Columns,
    /// Each square by its number.
    Squares,
    /// Columns by letter, and rows by number from 1.
    Names,
}

/// A piece on a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counter {
    pub owner: Option<Seat>,
    pub shape: Shape,
    /// Written on it; may be empty.
    pub text: String,
    /// For a screen reader; may be empty.
    pub name: String,
}

words! {
    pub enum Shape: "shape" {
        Disc = "disc",
        King = "king",
        Cross = "cross",
        Ring = "ring",
        Block = "block",
        Text = "text",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// The squares of the last move.
    pub last: Vec<usize>,
    /// Winning lines, each with its squares in order.
    pub runs: Vec<Vec<usize>>,
    /// Picked out by the game.
    pub marked: Vec<usize>,
}

impl BoardStyle {
    /// The shape of a seat's pieces, unless the game names another.
    pub fn shape_of(self, seat: Seat) -> Shape {
        match (self, seat.0) {
            (Self::Lines, 0) => Shape::Cross,
            (Self::Lines, 1) => Shape::Ring,
            _ => Shape::Disc,
        }
    }
}

impl Board {
    pub fn height(&self) -> usize {
        self.squares.len().checked_div(self.layout.width).unwrap_or(0)
    }

    /// The item that stands for the whole of column `x`.
    pub fn column_item(&self, x: usize) -> usize {
        self.squares.len() + x
    }

    /// An item's column, and its row counted from the top. Columns lie in the top row.
    pub fn place(&self, item: usize) -> (usize, usize) {
        let width = self.layout.width.max(1);
        let row = if item < self.squares.len() { self.row_from_top(item / width) } else { 0 };
        (item % width, row)
    }

    /// Also turns a row counted from the top back into its `y`.
    pub fn row_from_top(&self, y: usize) -> usize {
        if self.layout.upwards { self.height() - 1 - y } else { y }
    }

    /// Marks the last move by comparing with the board of the step before. Rules that kept the last move in
    /// their state would make equal positions differ.
    pub fn follow(&mut self, before: &Self) {
        if self.layout != before.layout || self.squares.len() != before.squares.len() {
            return;
        }
        let changed: Vec<usize> = (0..self.squares.len())
            .filter(|&square| self.squares[square] != before.squares[square])
            .collect();
        if changed.is_empty() {
            return self.marks.last.clone_from(&before.marks.last);
        }
        // A placed disc matters more than those that it flips, and a piece that captures more than the square it left.
        let placed = |&square: &usize| before.squares[square].is_none();
        let occupied = |&square: &usize| self.squares[square].is_some();
        let candidates = [
            changed.iter().copied().filter(placed).collect(),
            changed.iter().copied().filter(occupied).collect(),
            changed,
        ];
        let last: Option<Vec<usize>> = candidates.into_iter().find(|squares| !squares.is_empty());
        self.marks.last = last.filter(|squares| squares.len() <= MOST_LAST).unwrap_or_default();
    }

    /// Every line of at least `length` pieces of one seat.
    pub fn runs(&self, length: usize) -> Vec<Vec<usize>> {
        let (width, height) = (self.layout.width as isize, self.height() as isize);
        let directions: &[(isize, isize)] = match (self.layout.style, self.layout.upwards) {
            (BoardStyle::Hexagons, false) => &[(1, 0), (0, 1), (-1, 1)],
            (BoardStyle::Hexagons, true) => &[(1, 0), (0, 1), (1, 1)],
            _ => &[(1, 0), (0, 1), (1, 1), (-1, 1)],
        };
        let square =
            |x, y| ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize);
        let owner = |square: usize| self.squares[square].as_ref()?.owner;
        let mut runs = Vec::new();
        for (start, seat) in (0..self.squares.len()).filter_map(|start| Some((start as isize, owner(start)?)))
        {
            for &(dx, dy) in directions {
                let own = |step: isize| {
                    square(start % width + step * dx, start / width + step * dy)
                        .filter(|&square| owner(square) == Some(seat))
                };
                if own(-1).is_none() {
                    runs.extend(
                        Some((0..).map_while(own).collect::<Vec<_>>()).filter(|run| run.len() >= length),
                    );
                }
            }
        }
        runs
    }
}

/// The letter of column `x`.
pub fn column_letter(x: usize) -> char {
    char::from(b'a' + (x % LONGEST_SIDE) as u8)
}
