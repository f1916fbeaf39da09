//! The drawing of a game whose rules have no `draw`: the view as a table, and its grids as boards.

use rhai::{Array, Dynamic, Map};

use super::value::{Value, kind, plain_text};
use super::{Drawing, MOST_BOARDS, MOST_ROWS, board};
use crate::core::engine::board::Board;
use crate::core::engine::scene::{Body, Panel, Table, Text, Tone};
use crate::core::text;

/// Maps within maps get rows of their own, this deep.
const DEEPEST_ROWS: usize = 2;
/// Of a key, and of a value.
const CELL_BYTES: usize = 72;

pub fn as_table(view: &Dynamic) -> Drawing {
    let mut sheet = Sheet::default();
    sheet.add("", view, 0);
    let Sheet { mut drawing, mut rows, is_cut_short, .. } = sheet;
    if is_cut_short {
        rows.push(vec![Text::new(Tone::Muted, "…")]);
    }
    if !rows.is_empty() {
        drawing.add(Panel::side("", Body::Table(Table { header: Vec::new(), rows })), Vec::new());
    }
    drawing.centred()
}

#[derive(Default)]
struct Sheet {
    drawing: Drawing,
    rows: Vec<Vec<Text>>,
    is_cut_short: bool,
}

impl Sheet {
    fn add(&mut self, path: &str, value: &Dynamic, depth: usize) {
        if let Some(map) = value.read_lock::<Map>().filter(|map| depth < DEEPEST_ROWS && !map.is_empty()) {
            for (key, inner) in map.iter() {
                if self.rows.len() == MOST_ROWS {
                    self.is_cut_short = true;
                    return;
                }
                let key = text::shortened(key, CELL_BYTES);
                self.add(
                    &if depth == 0 { key.into_owned() } else { format!("{path}.{key}") },
                    inner,
                    depth + 1,
                );
            }
        } else if let Some(board) = as_board(value).filter(|_| self.drawing.boards() < MOST_BOARDS) {
            self.drawing.add(Panel::main(path, Body::Board(board)), Vec::new());
        } else {
            let mut written = String::new();
            write(value, &mut written);
            let name = (depth > 0).then(|| Text::new(Tone::Muted, path));
            self.rows
                .push(name.into_iter().chain([Text::plain(text::shortened(&written, CELL_BYTES))]).collect());
        }
    }
}

/// A grid, or rows of at least three by three. Smaller arrays of arrays are more often hands of cards or a
/// history of moves.
fn as_board(value: &Dynamic) -> Option<Board> {
    let board = board::of_values(Value::whole(value)).ok()?;
    let (width, height) = (board.layout.width, board.height());
    (!value.is_array() || width.min(height) >= 3).then_some(board)
}

/// As Rhai writes it, stopping soon after [`CELL_BYTES`]. Each level of nesting writes a bracket, so that also
/// bounds the depth.
fn write(value: &Dynamic, written: &mut String) {
    if let Some(array) = value.read_lock::<Array>() {
        write_all(["[", "]"], array.iter().map(|item| (None, item)), written);
    } else if let Some(map) = value.read_lock::<Map>() {
        write_all(["#{", "}"], map.iter().map(|(key, item)| (Some(key.as_str()), item)), written);
    } else {
        *written += &match plain_text(value) {
            Some(_) if value.is_unit() => "()".to_owned(),
            Some(string) if value.is_string() => format!("{string:?}"),
            Some(other) => other,
            None => format!("a {}", kind(value)),
        };
    }
}

fn write_all<'a>(
    [open, close]: [&str; 2],
    entries: impl Iterator<Item = (Option<&'a str>, &'a Dynamic)>,
    written: &mut String,
) {
    *written += open;
    for (index, (key, item)) in entries.enumerate() {
        if written.len() > CELL_BYTES {
            return;
        }
        *written += if index == 0 { "" } else { ", " };
        written.extend(key.into_iter().flat_map(|key| [text::prefix(key, CELL_BYTES), ": "]));
        write(item, written);
    }
    *written += close;
}
