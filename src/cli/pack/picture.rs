//! A board in plain characters and in words, for paper and for a screen reader.

use crate::core::engine::board::{Board, Counter, Shape};
use crate::core::engine::scene::{Body, Grid, Hex};
use crate::core::text;

/// A legend gives only the number of places for a kind of piece that has more.
const PLACES_LISTED: usize = 12;

pub struct Picture {
    pub rows: Vec<String>,
    /// Sentences that tell all that the rows show. Backticks mark their characters.
    pub legend: Vec<String>,
}

impl Picture {
    /// Nothing for a panel that is no map or board.
    pub fn of(body: &Body) -> Option<Self> {
        match body {
            Body::Grid(grid) => Some(Self::of_grid(grid)),
            Body::Hexes(hexes) => Self::of_hexes(hexes),
            Body::Board(board) => Some(Self::of_board(board)),
            _ => None,
        }
    }

    fn of_grid(grid: &Grid) -> Self {
        let mut rows: Vec<Vec<char>> = grid.terrain.iter().map(|row| row.chars().collect()).collect();
        let mut kinds = Kinds::default();
        for piece in &grid.pieces {
            let (x, y) = (usize::from(piece.square.x), usize::from(piece.square.y));
            if let Some(square) = rows.get_mut(y).and_then(|row| row.get_mut(x)) {
                *square = piece.symbol.glyph;
            }
            kinds.add(format!("`{}` {}", piece.symbol.glyph, piece.symbol.icon), x, y);
        }
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        let size = format!("The map is {width} wide and {height} high, and 0,0 is its top left.");
        Self { rows: rows.into_iter().map(String::from_iter).collect(), legend: kinds.legend(size) }
    }

    fn of_hexes(hexes: &[Hex]) -> Option<Self> {
        // In half hexes, since each row lies half a hex to the side of the one above.
        let across = |hex: &Hex| 2 * hex.q + hex.r;
        let left = hexes.iter().map(across).min()?;
        let mut sorted: Vec<&Hex> = hexes.iter().collect();
        sorted.sort_by_key(|hex| (hex.r, hex.q));
        let row = |row: &[&Hex]| {
            let place = |text: String, hex: &&Hex| {
                format!("{text:<0$}{1:>3}", 2 * (across(hex) - left) as usize, hex.label)
            };
            row.iter().fold(String::new(), place)
        };
        let contents = |hex: &Hex| {
            let stacks = hex.stacks.iter().map(|stack| format!("{} {}", stack.count, stack.symbol.icon));
            let things = text::list(stacks.chain(hex.feature.iter().map(|it| it.icon.clone())), "and");
            let owner = hex.owner.map_or_else(String::new, |seat| format!(" ({seat})"));
            (!things.is_empty()).then(|| format!("Hex {}{owner}: {things}.", hex.label))
        };
        let size = "Each number is a hex, which touches those beside it and the two nearest above and below.";
        Some(Self {
            rows: sorted.chunk_by(|a, b| a.r == b.r).map(row).collect(),
            legend: [size.to_owned()].into_iter().chain(hexes.iter().filter_map(contents)).collect(),
        })
    }

    fn of_board(board: &Board) -> Self {
        let (width, height) = (board.layout.width, board.height());
        let mut kinds = Kinds::default();
        let mut signs = Vec::new();
        for (index, square) in board.squares.iter().enumerate() {
            let Some(counter) = square else {
                signs.push(".".to_owned());
                continue;
            };
            let owner = counter.owner.map_or_else(String::new, |seat| format!(" of {seat}"));
            let name = if counter.name.is_empty() { "piece" } else { &counter.name };
            kinds.add(format!("`{}` {name}{owner}", sign(counter)), index % width, index / width);
            signs.push(sign(counter));
        }
        let cell = signs.iter().map(|sign| sign.chars().count()).max().unwrap_or(1);
        let row = |from_top| {
            let signs = signs.iter().skip(board.row_from_top(from_top) * width).take(width);
            signs.map(|sign| format!("{sign:>cell$}")).collect::<Vec<_>>().join(" ")
        };
        let corner = if board.layout.upwards { "bottom" } else { "top" };
        let size = format!("The board is {width} wide and {height} high, and 0,0 is its {corner} left.");
        Self { rows: (0..height).map(row).collect(), legend: kinds.legend(size) }
    }
}

fn sign(counter: &Counter) -> String {
    match (counter.shape, counter.owner) {
        _ if !counter.text.is_empty() => counter.text.clone(),
        (Shape::Cross, _) => "X".to_owned(),
        (Shape::Ring, _) => "O".to_owned(),
        (Shape::King, Some(seat)) => format!("{}K", seat.0),
        (_, Some(seat)) => seat.0.to_string(),
        (_, None) => "#".to_owned(),
    }
}

/// Each kind of piece with its places, in the order in which they were met.
#[derive(Default)]
struct Kinds(Vec<(String, Vec<String>)>);

impl Kinds {
    fn add(&mut self, kind: String, x: usize, y: usize) {
        match self.0.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, places)) => places.push(format!("{x},{y}")),
            None => self.0.push((kind, vec![format!("{x},{y}")])),
        }
    }

    fn legend(self, opening: String) -> Vec<String> {
        let sentence = |(kind, places): (String, Vec<String>)| match places.len() {
            ..=PLACES_LISTED => format!("{kind} at {}.", places.join("; ")),
            many => format!("{kind} at {many} places."),
        };
        [opening].into_iter().chain(self.0.into_iter().map(sentence)).collect()
    }
}
