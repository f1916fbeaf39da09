//! `grid(width, height, fill)`: a board that is quick to copy, to search and to use as a key.

use rhai::{Array, Dynamic, FuncRegistration};

use super::cells::Cells;
use super::printing;
use crate::core::script::runtime::keys::{self, KeyType, Walk};
use crate::core::script::runtime::meter;
use crate::core::script::runtime::preview::{Collection, Listing, write_items};
use crate::core::script::{Api, ScriptResult};
use crate::core::text;

const MOST_CELLS: i64 = 16_000_000;
/// How many cells one operation pays for listing.
const LISTED_PER_OP: usize = 4;

#[derive(Clone)]
pub struct Grid {
    width: usize,
    height: usize,
    /// Row by row, from `y` = 0.
    cells: Cells,
}

impl Grid {
    fn new(width: i64, height: i64, fill: Dynamic) -> ScriptResult<Self> {
        if width < 1 || height < 1 || width.saturating_mul(height) > MOST_CELLS {
            let most = text::grouped(MOST_CELLS as u64);
            let help = format!("each side must be at least 1, and there can be at most {most} cells");
            return Err(format!("a grid can't be {width} wide and {height} high; {help}").into());
        }
        let (width, height) = (width as usize, height as usize);
        Ok(Self { width, height, cells: Cells::filled(width * height, &fill.flatten())? })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Gives nothing off the edge.
    pub fn get(&self, x: i64, y: i64) -> Option<&Dynamic> {
        self.index(x, y).map(|index| self.cells.get(index))
    }

    /// The values of one row, from `x` = 0.
    pub fn row(&self, y: usize) -> impl Iterator<Item = &Dynamic> {
        (y * self.width..(y + 1) * self.width).map(|index| self.cells.get(index))
    }

    /// An array for each row.
    pub fn to_rows(&self) -> ScriptResult<Array> {
        meter::charge(self.height + self.cells.len() / LISTED_PER_OP)?;
        (0..self.height).map(|y| copied(self.row(y)).map(Dynamic::from_array)).collect()
    }

    #[inline]
    fn index(&self, x: i64, y: i64) -> Option<usize> {
        let is_inside = (x as u64) < self.width as u64 && (y as u64) < self.height as u64;
        is_inside.then(|| y as usize * self.width + x as usize)
    }

    /// The cells from `x`, `y` to the edge. The step must not be zero.
    fn ray(&self, x: i64, y: i64, dx: i64, dy: i64) -> impl Iterator<Item = usize> + Clone {
        let next = move |&(x, y): &(i64, i64)| Some((x.checked_add(dx)?, y.checked_add(dy)?));
        std::iter::successors(Some((x, y)), next).map_while(|(x, y)| self.index(x, y))
    }

    fn set(&mut self, x: i64, y: i64, value: Dynamic) -> ScriptResult<()> {
        let Some(index) = self.index(x, y) else {
            let (right, last) = (self.width - 1, self.height - 1);
            return Err(format!(
                "`set({x}, {y}, …)` is off the grid; x goes from 0 to {right}, and y from 0 to {last}"
            )
            .into());
        };
        self.cells.set(index, value.flatten())
    }

    fn line(&mut self, x: i64, y: i64, dx: i64, dy: i64) -> ScriptResult<Array> {
        if (dx, dy) == (0, 0) {
            return Err("`line` with a step of 0, 0 would never reach the edge; `1, 0` goes along a row, and `0, 1` along a column".into());
        }
        let ray = self.ray(x, y, dx, dy);
        meter::charge(1 + ray.clone().count() / LISTED_PER_OP)?;
        copied(ray.map(|index| self.cells.get(index)))
    }

    fn longest_run(&self, x: i64, y: i64) -> ScriptResult<i64> {
        let Some(middle) = self.index(x, y) else { return Ok(0) };
        let (mut walk, mut longest) = (Walk::default(), 1);
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let mut run = 1;
            for (dx, dy) in [(dx, dy), (-dx, -dy)] {
                for index in self.ray(x + dx, y + dy, dx, dy) {
                    if !self.cells.are_equal(middle, index, &mut walk)? {
                        break;
                    }
                    run += 1;
                }
            }
            longest = longest.max(run);
        }
        Ok(longest)
    }
}

/// Coded cells take far less room than their copies do, so this watches the memory as it goes.
fn copied<'a>(values: impl Iterator<Item = &'a Dynamic>) -> ScriptResult<Array> {
    values.map(|value| meter::check().map(|()| value.clone())).collect()
}

impl KeyType for Grid {
    fn hash(&self, walk: &mut Walk) -> ScriptResult<u64> {
        Ok(keys::combine(self.cells.hash(walk)?, self.width as u64))
    }

    fn same(&self, other: &Self, walk: &mut Walk) -> ScriptResult<bool> {
        Ok((self.width, self.height) == (other.width, other.height) && self.cells.same(&other.cells, walk)?)
    }
}

impl Grid {
    /// A line for each row, with the columns lined up, if it is a small grid of short values.
    pub fn as_rows(&self) -> Option<String> {
        const MOST_CELLS: usize = 128;
        const WIDEST_CELL: usize = 6;
        if self.width * self.height > MOST_CELLS {
            return None;
        }
        let short = |cell: &Dynamic| {
            let is_word = cell.as_immutable_string_ref().is_ok_and(|word| word.len() <= WIDEST_CELL);
            let is_plain = is_word || cell.is_int() || cell.is_bool() || cell.is_char() || cell.is_unit();
            is_plain.then(|| format!("{cell:?}")).filter(|text| text.len() <= WIDEST_CELL)
        };
        let cells: Vec<String> =
            (0..self.height).flat_map(|y| self.row(y)).map(short).collect::<Option<_>>()?;
        let width = cells.iter().map(|cell| cell.chars().count()).max()?;
        let cells: Vec<String> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        Some(cells.chunks(self.width).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
    }
}

impl Collection for Grid {
    fn list(&self, out: &mut dyn Listing) {
        write_items(out, ["grid[", "]"], self.height, 0..self.height, |out, y| {
            write_items(out, ["[", "]"], self.width, self.row(y), |out, value| out.write_value(value));
        });
    }
}

pub fn declare(api: &mut Api) {
    api.collection_type::<Grid>(
        "grid",
        "A rectangle of values, with `x` and `y` counted from 0. It is cheap to copy, and it can be a key.",
    );
    printing::declare::<Grid>(api);
    api.declare(
        "grid(width: int, height: int, fill: any) -> grid",
        "A grid with that value in every cell.",
        "let board = grid(7, 6, 0);",
    )
    .function(Grid::new);
    api.declare(
        "grid.get(x: int, y: int) -> any",
        "The value in that cell, or `()` off the edge.",
        "let corner = grid(7, 6, 0).get(0, 0);",
    )
    .query_method(|grid: &Grid, x: i64, y: i64| Ok(grid.get(x, y).cloned().unwrap_or_default()));
    api.declare(
        "grid.set(x: int, y: int, value: any)",
        "Puts a value into that cell, which must be on the grid.",
        "let board = grid(7, 6, 0); board.set(3, 5, 1);",
    )
    .mutator(Grid::set);
    // Rhai finds a function sooner if it names the types of all its parameters.
    FuncRegistration::new("set")
        .with_purity(false)
        .set_into_module(&mut api.module, |grid: &mut Grid, x: i64, y: i64, value: i64| {
            grid.set(x, y, value.into())
        });
    api.declare("grid.width -> int", "How many columns it has.", "let columns = grid(7, 6, 0).width;")
        .property(|grid: &Grid| grid.width() as i64);
    api.declare("grid.height -> int", "How many rows it has.", "let rows = grid(7, 6, 0).height;")
        .property(|grid: &Grid| grid.height() as i64);
    api.declare(
        "grid.count(value: any) -> int",
        "How many cells hold that value.",
        "let is_full = grid(7, 6, 0).count(0) == 0;",
    )
    .function(|grid: &mut Grid, value: Dynamic| grid.cells.count(&value).map(|count| count as i64));
    api.declare(
        "grid.line(x: int, y: int, dx: int, dy: int) -> array",
        "The values from that cell to the edge, in steps of `dx`, `dy`. It is empty if the cell is off the grid.",
        "let diagonal = grid(3, 3, \"\").line(0, 0, 1, 1);",
    )
    .function(Grid::line);
    api.declare(
        "grid.longest_run(x: int, y: int) -> int",
        "The most equal values that lie side by side through that cell, along its row, its column or a diagonal. It is 0 \
         off the edge.",
        "let board = grid(7, 6, 0); board.set(3, 5, 1); let has_won = board.longest_run(3, 5) >= 4;",
    )
    .query_method(Grid::longest_run);
}
