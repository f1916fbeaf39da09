//! Maps as text: what each symbol means, and reading a block of them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::geometry::Grid;
use super::unit::{Item, Profile};
use crate::core::engine::{SetupError, TextSpot, Word};
use crate::core::text;

pub const MAX_SIDE: usize = 256;
/// More unknown symbols than this say nothing new.
const MAX_COMPLAINTS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Wall,
    Floor,
    Exit,
    Spawn,
    Item(Item),
    /// By its symbol in the [`Legend`].
    Unit(char),
}

impl Mark {
    /// The meaning of a symbol that no legend can change.
    pub fn fixed(symbol: char) -> Option<Self> {
        match symbol {
            '#' | ' ' => Some(Self::Wall),
            '.' => Some(Self::Floor),
            '>' => Some(Self::Exit),
            '@' => Some(Self::Spawn),
            _ => Item::ALL.iter().copied().find(|item| item.glyph() == symbol).map(Self::Item),
        }
    }

    pub fn is_unit(self) -> bool {
        matches!(self, Self::Spawn | Self::Unit(_))
    }
}

/// The units that a level's maps may hold, by symbol.
#[derive(Debug)]
pub struct Legend(BTreeMap<char, Rc<Profile>>);

impl Legend {
    /// The built-in units, and `own` in addition or in their place.
    pub fn with(own: impl IntoIterator<Item = Profile>) -> Self {
        let mut profiles = BTreeMap::new();
        for profile in Profile::built_in().chain(own) {
            profiles.insert(profile.glyph, Rc::new(profile));
        }
        Self(profiles)
    }

    pub fn mark(&self, symbol: char) -> Option<Mark> {
        Mark::fixed(symbol).or_else(|| self.0.contains_key(&symbol).then_some(Mark::Unit(symbol)))
    }

    pub fn profile(&self, symbol: char) -> &Rc<Profile> {
        &self.0[&symbol]
    }

    /// What to do about a symbol that means nothing.
    pub fn advice(&self, usable: &str) -> String {
        let units: String = self.0.keys().take(40).flat_map(|&symbol| [' ', symbol]).collect();
        format!("use one of {usable}{units}, or define it under `legend`")
    }
}

/// Reads a map. Blank space at the end of a row or of the text changes nothing.
pub fn read(text: &str, legend: &Legend) -> Result<Grid<Mark>, Vec<SetupError>> {
    let complain =
        |message: String, row, column| SetupError::new("map", message).in_text(TextSpot { row, column });
    let mut rows: Vec<Vec<Mark>> = Vec::new();
    let mut errors = Vec::new();
    let mut unknown = BTreeSet::new();
    for (row, line) in text.trim_end().lines().map(str::trim_end).enumerate() {
        if row == MAX_SIDE {
            errors.push(complain(format!("the map has more than {MAX_SIDE} rows; make it smaller"), row, 0));
            break;
        }
        let width = line.chars().count();
        if width > MAX_SIDE {
            let message = format!(
                "row {} of the map is {} wide, and the limit is {MAX_SIDE}; make it smaller",
                row + 1,
                text::count(width, "tile")
            );
            errors.push(complain(message, row, MAX_SIDE));
            break;
        }
        let marks = line.chars().enumerate().map(|(column, symbol)| {
            legend.mark(symbol).unwrap_or_else(|| {
                if unknown.len() < MAX_COMPLAINTS && unknown.insert(symbol) {
                    errors.push(complain(unknown_symbol(symbol, row, column, legend), row, column));
                }
                Mark::Wall
            })
        });
        rows.push(marks.collect());
    }
    let read_whole = errors.len() == unknown.len();
    if read_whole && !rows.iter().flatten().any(|&mark| mark == Mark::Spawn) {
        errors.push(SetupError::new("map", "the map has no spawn; put an `@` where the warrior starts"));
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    Ok(Grid::from_fn(width as i32, rows.len() as i32, |position| {
        rows[position.y as usize].get(position.x as usize).copied().unwrap_or(Mark::Wall)
    }))
}

fn unknown_symbol(symbol: char, row: usize, column: usize, legend: &Legend) -> String {
    let place = format!("row {}, column {} of the map", row + 1, column + 1);
    match symbol {
        '\t' => format!("{place} is a tab; use spaces or `#` for wall"),
        '…' => format!("{place} is an ellipsis (`…`), as word processors write it; type three dots"),
        _ if symbol.is_whitespace() || symbol.is_control() => {
            format!("{place} is the invisible character U+{:04X}; use a plain space or `#`", symbol as u32)
        }
        _ => format!("unknown symbol `{symbol}` at {place}; {}", legend.advice("# . > @ / !")),
    }
}
