//! The ways to write a rectangle of values: a `grid`, or an array of rows that are arrays or strings.

use rhai::Dynamic;

use super::value::{Read, Step, Value};
use crate::core::engine::board::LONGEST_SIDE;
use crate::core::script::Grid;
use crate::core::text;

/// Row by row.
pub struct Squares<T> {
    pub width: usize,
    pub values: Vec<T>,
}

impl<T> Squares<T> {
    pub fn read(whole: Value<'_>, mut square: impl FnMut(Value<'_>) -> Read<T>) -> Read<Self> {
        if let Some(grid) = whole.data.read_lock::<Grid>() {
            return Self::of_grid(whole, &grid, square);
        }
        if !whole.data.is_array() {
            return Err(whole.expected("a grid, or an array of rows"));
        }
        let mut first_width = None;
        let rows = whole.items("row", LONGEST_SIDE, |row| {
            let values = read_row(row, &mut square)?;
            let width = *first_width.get_or_insert(values.len());
            if values.len() == width {
                return Ok(values);
            }
            Err(row.error(format_args!(
                "has {}, but the first row has {width}",
                text::count(values.len(), "square")
            )))
        })?;
        match first_width {
            Some(width @ 1..) => Ok(Self { width, values: rows.into_iter().flatten().collect() }),
            _ => Err(whole.error("has no squares")),
        }
    }

    fn of_grid(whole: Value<'_>, grid: &Grid, mut square: impl FnMut(Value<'_>) -> Read<T>) -> Read<Self> {
        let (width, height) = (grid.width(), grid.height());
        if [width, height].iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
            return Err(
                whole.error(format_args!("is {width} by {height}, but a side is from 1 to {LONGEST_SIDE}"))
            );
        }
        let cells =
            (0..height).flat_map(|y| grid.row(y).enumerate().map(move |(x, cell)| (Step::Cell(x, y), cell)));
        let values = cells.map(|(step, cell)| square(whole.child(step, cell))).collect::<Read<_>>()?;
        Ok(Self { width, values })
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }
}

fn read_row<T>(row: Value<'_>, square: &mut impl FnMut(Value<'_>) -> Read<T>) -> Read<Vec<T>> {
    if row.data.is_array() {
        return row.items("square", LONGEST_SIDE, square);
    }
    let string = row.data.as_immutable_string_ref();
    let string =
        string.map_err(|_| row.expected("a row: an array, or a string with a character for each square"))?;
    if string.chars().nth(LONGEST_SIDE).is_some() {
        return Err(row.error(format_args!("has more than {LONGEST_SIDE} squares, which is the most")));
    }
    let characters = string.chars().map(Dynamic::from_char).enumerate();
    characters.map(|(x, character)| square(row.child(Step::Index(x), &character))).collect()
}
