//! A map of squares, which scrolls to its focus when it is larger than its room.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Room, meter, narrow, window_start};
use crate::core::engine::scene::{Grid, Piece};
use crate::tui::lines::{Line, Span, centred, gap, line, span};
use crate::tui::style::{self, MUTED, STRONG, TREASURE};

type Place = (i32, i32);

/// Characters are twice as tall as they are wide, so both of these are square.
const LARGE: Room = Room { width: 4, height: 2 };
const SMALL: Room = Room { width: 2, height: 1 };

pub fn paint(grid: &Grid, room: Room) -> Vec<Line> {
    let map = Map::of(grid);
    let (columns, rows) = map.extent();
    let fits =
        |cell: Room| columns.len() * cell.width <= room.width && rows.len() * cell.height <= room.height;
    let cell = if fits(LARGE) { LARGE } else { SMALL };
    // A scrolling map gives up a column on each side to its arrows.
    let across = if fits(cell) { room.width } else { room.width.saturating_sub(2) } / cell.width;
    let shown_columns = window(&columns, grid.focus.x.into(), across);
    let shown_rows = window(&rows, grid.focus.y.into(), room.height / cell.height);

    let mut lines: Vec<Line> = Vec::new();
    for y in shown_rows.clone() {
        for part in 0..cell.height {
            lines.push(shown_columns.clone().flat_map(|x| map.square((x, y), cell, part)).collect());
        }
    }
    if !fits(cell) {
        let (middle, last) = (lines.len() / 2, lines.len().saturating_sub(1));
        for (row, line) in lines.iter_mut().enumerate() {
            let left = if row == middle && shown_columns.start > columns.start { "◂" } else { " " };
            let right = match row {
                0 if shown_rows.start > rows.start => "▴",
                _ if row == last && shown_rows.end < rows.end => "▾",
                _ if row == middle && shown_columns.end < columns.end => "▸",
                _ => " ",
            };
            line.spans.insert(0, span(left, STRONG));
            line.push_span(span(right, STRONG));
        }
    }
    lines
}

fn window(all: &Range<i32>, focus: i32, shown: usize) -> Range<i32> {
    let start = all.start + window_start((focus - all.start) as usize, shown, all.len()) as i32;
    start..start + shown.min(all.len()) as i32
}

struct Map<'a> {
    terrain: &'a [String],
    pieces: HashMap<Place, &'a Piece>,
    lit: HashSet<Place>,
}

impl<'a> Map<'a> {
    fn of(grid: &'a Grid) -> Self {
        let place = |square: crate::core::engine::scene::Square| (square.x.into(), square.y.into());
        Self {
            terrain: &grid.terrain,
            pieces: grid.pieces.iter().map(|piece| (place(piece.square), piece)).collect(),
            lit: grid.lit.iter().copied().map(place).collect(),
        }
    }

    fn is_floor(&self, (x, y): Place) -> bool {
        let row = usize::try_from(y).ok().and_then(|y| self.terrain.get(y));
        row.zip(usize::try_from(x).ok()).is_some_and(|(row, x)| row.as_bytes().get(x) == Some(&b'.'))
    }

    /// The map's own squares, and one more on each side where floor reaches the edge and needs a wall.
    fn extent(&self) -> (Range<i32>, Range<i32>) {
        let (width, height) = (self.terrain.first().map_or(0, String::len) as i32, self.terrain.len() as i32);
        let open_column = |x| i32::from((0..height).any(|y| self.is_floor((x, y))));
        let open_row = |y| i32::from((0..width).any(|x| self.is_floor((x, y))));
        (-open_column(0)..width + open_column(width - 1), -open_row(0)..height + open_row(height - 1))
    }

    /// Line `part` of one square.
    fn square(&self, place @ (x, y): Place, cell: Room, part: usize) -> Vec<Span> {
        let inset = cell.width / 2 - 1;
        match (self.pieces.get(&place), part) {
            (Some(piece), 0) => {
                let tone = style::of(piece.symbol.tone);
                let wound = piece.health.filter(|health| cell == SMALL && health.value < health.max);
                let beside = match (piece.badge, wound) {
                    (Some(badge), _) => span(narrow(badge).to_string(), tone),
                    (None, Some(health)) => meter::sliver(health),
                    (None, None) => gap(1),
                };
                let glyph = span(narrow(piece.symbol.glyph).to_string(), tone.patch(STRONG));
                vec![gap(inset), glyph, beside, gap(inset)]
            }
            (Some(Piece { health: Some(health), .. }), _) => {
                [meter::strip(*health, 3), vec![gap(1)]].concat()
            }
            (_, 0) if self.is_floor(place) => {
                let dot = if self.lit.contains(&place) { line("•", TREASURE) } else { line("·", MUTED) };
                centred(dot, cell.width).spans
            }
            _ => {
                // Solid rock stays blank, so that the rooms stand out.
                let borders_floor = (-1..=1).any(|dy| (-1..=1).any(|dx| self.is_floor((x + dx, y + dy))));
                let fill = if borders_floor && !self.is_floor(place) { "▒" } else { " " };
                vec![span(fill.repeat(cell.width), MUTED)]
            }
        }
    }
}
