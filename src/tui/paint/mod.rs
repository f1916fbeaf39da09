//! Turns a [`Scene`] into lines of text. Each painter picks the largest form that fits its room.

mod board;
mod grid;
mod hexes;
mod meter;
mod simplify;
mod table;
#[cfg(test)]
mod tests;
mod tokens;

use ratatui::style::{Color, Style};

use super::lines::{self, Line, clipped, indented, padded};
use super::style::STRONG;
use crate::core::engine::scene::{Area, Body, Panel, Scene};
use crate::core::engine::{Seat, Spot};

/// Space on the screen, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Room {
    pub width: usize,
    pub height: usize,
}

/// Who is looking, and what they have picked out while playing by hand.
#[derive(Clone, Debug, Default)]
pub struct Viewpoint {
    pub viewer: Seat,
    pub cursor: Option<Spot>,
    pub chosen: Vec<Spot>,
    /// What can be chosen now.
    pub offered: Vec<Spot>,
    /// Set by [`spot_at`] alone.
    pub is_tagged: bool,
}

/// A viewpoint's share of one panel, by item.
struct Picks {
    cursor: Option<usize>,
    chosen: Vec<usize>,
    offered: Vec<usize>,
    /// The panel's number, if its items are to be tagged.
    tagged_panel: Option<u8>,
}

impl Picks {
    /// To lay over all that draws an item. It changes nothing, except for [`spot_at`].
    fn tag(&self, item: usize) -> Style {
        let tag = self.tagged_panel.zip(u16::try_from(item).ok().map(u16::to_be_bytes));
        tag.map_or_else(Style::new, |(panel, [high, low])| Style::new().bg(Color::Rgb(panel, high, low)))
    }
}

impl Viewpoint {
    fn picks(&self, panel: usize) -> Picks {
        let item = |spot: &Spot| (spot.panel == panel).then_some(spot.item);
        Picks {
            cursor: self.cursor.as_ref().and_then(item),
            chosen: self.chosen.iter().filter_map(item).collect(),
            offered: self.offered.iter().filter_map(item).collect(),
            tagged_panel: u8::try_from(panel).ok().filter(|_| self.is_tagged),
        }
    }
}

/// Below this, side panels would squeeze out the main ones, so they go underneath.
const TWO_COLUMNS: usize = 56;
/// What is left to the main panels when a long table beside them is folded.
const NARROWEST_MAIN: usize = 32;
const GUTTER: usize = 2;

pub fn scene(scene: &Scene, viewpoint: &Viewpoint, room: Room) -> Vec<Line> {
    let simplified: Vec<_> =
        scene.panels.iter().map(|panel| simplify::panel(panel, viewpoint.viewer)).collect();
    let numbered = simplified
        .iter()
        .enumerate()
        .flat_map(|(index, parts)| parts.iter().map(move |part| (index, &**part)));
    let (main, side): (Vec<_>, Vec<_>) = numbered.partition(|(_, panel)| panel.area == Area::Main);
    if side.is_empty() || main.is_empty() || room.width < TWO_COLUMNS {
        return column(&[main, side].concat(), viewpoint, room);
    }
    let folded = |(_, panel): &(usize, &Panel)| match &panel.body {
        Body::Table(table) => table::folded_width(table, room.height.saturating_sub(title_height(panel))),
        _ => None,
    };
    let widened = side.iter().filter_map(folded).filter(|width| width + NARROWEST_MAIN <= room.width);
    let side_width = widened.fold((room.width * 9 / 25).min(40), usize::max);
    let main_width = room.width - side_width - GUTTER;
    let mut main = column(&main, viewpoint, Room { width: main_width, ..room });
    let side = column(&side, viewpoint, Room { width: side_width, ..room });
    // A low board sits level with the middle of its side panels.
    main.splice(0..0, vec![Line::default(); side.len().saturating_sub(main.len()) / 2]);
    for (row, beside) in side.into_iter().enumerate() {
        if row == main.len() {
            main.push(Line::default());
        }
        main[row] = padded(std::mem::take(&mut main[row]), main_width + GUTTER);
        main[row].extend(beside.spans);
    }
    main
}

/// What [`scene`] paints at that column of that line. The scene is painted again with each spot's number as its
/// background colour, so no painter has to keep count of where things end up.
pub fn spot_at(scene: &Scene, viewpoint: &Viewpoint, room: Room, (x, y): (usize, usize)) -> Option<Spot> {
    let lines = self::scene(scene, &Viewpoint { is_tagged: true, ..viewpoint.clone() }, room);
    match lines::span_at(lines.get(y)?, x)?.style.bg? {
        Color::Rgb(panel, high, low) => {
            Some(Spot { panel: panel.into(), item: u16::from_be_bytes([high, low]).into() })
        }
        _ => None,
    }
}

/// Earlier panels get the room first, but leave the later ones their least if they can.
fn column(panels: &[(usize, &Panel)], viewpoint: &Viewpoint, room: Room) -> Vec<Line> {
    let paint = |&(index, panel): &(usize, &Panel), height| {
        self::panel(panel, viewpoint.viewer, &viewpoint.picks(index), Room { height, ..room })
    };
    let mut spare = room.height;
    let mut least = Vec::new();
    for entry in panels {
        let height = paint(entry, modest_height(entry.1).min(room.height)).len();
        // A few rows of a table are worth more than none.
        let cut_short = matches!(entry.1.body, Body::Table(_)) && spare >= 3;
        if height > spare && !cut_short {
            break;
        }
        least.push(height.min(spare));
        spare = spare.saturating_sub(height);
    }
    let mut blocks = Vec::new();
    for (entry, least) in panels.iter().zip(least) {
        let block = paint(entry, least + spare);
        spare = least + spare - block.len();
        blocks.extend((!block.is_empty()).then_some(block));
    }
    let airy = spare + 1 >= blocks.len();
    blocks.join(&vec![Line::default(); airy.into()][..])
}

/// Enough for a panel's plainest useful form.
fn modest_height(panel: &Panel) -> usize {
    let title = title_height(panel);
    match &panel.body {
        Body::Grid(_) => title + 9,
        Body::Hexes(_) => title + 11,
        Body::Board(board) => title + board::modest_height(board),
        Body::Tokens(_) => title + 2,
        Body::Meter(_) => 3,
        Body::Table(table) => title + 1 + table.rows.len(),
        Body::Fighters(_) | Body::Piles(_) => unreachable!("`simplify` replaces these"),
    }
}

/// A meter places its own title.
fn title_height(panel: &Panel) -> usize {
    usize::from(!panel.title.is_empty() && !matches!(panel.body, Body::Meter(_)))
}

fn panel(panel: &Panel, viewer: Seat, picks: &Picks, room: Room) -> Vec<Line> {
    let titled = title_height(panel) > 0;
    let inner = Room { height: room.height.saturating_sub(titled.into()), ..room };
    let body = match &panel.body {
        Body::Grid(grid) => grid::paint(grid, inner),
        Body::Hexes(board) => hexes::paint(board, viewer, picks, inner),
        Body::Board(board) => board::paint(board, viewer, picks, inner),
        Body::Tokens(row) => tokens::paint(row, picks, inner),
        Body::Meter(meter) => meter::paint(&panel.title, meter, inner),
        Body::Table(table) => table::paint(table, picks, inner),
        Body::Fighters(_) | Body::Piles(_) => unreachable!("`simplify` replaces these"),
    };
    let margin =
        |width: usize| if panel.area == Area::Main { room.width.saturating_sub(width) / 2 } else { 0 };
    let title = titled.then(|| lines::line(&panel.title, STRONG));
    let title = title.map(|title| indented(margin(title.width()), title));
    let indent = margin(body.iter().map(Line::width).max().unwrap_or(0));
    let lines = title.into_iter().chain(body.into_iter().map(|line| indented(indent, line)));
    lines.take(room.height).map(|line| clipped(line, room.width)).collect()
}

/// The first of `shown` places out of `total` that keeps `focus` near the middle.
pub fn window_start(focus: usize, shown: usize, total: usize) -> usize {
    focus.saturating_sub(shown / 2).min(total.saturating_sub(shown))
}

/// A glyph that takes exactly one column.
fn narrow(glyph: char) -> char {
    if unicode_width::UnicodeWidthChar::width(glyph) == Some(1) { glyph } else { '?' }
}
