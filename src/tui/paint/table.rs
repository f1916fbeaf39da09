//! A table, folded into two blocks side by side when it is too long for its room.

use ratatui::style::Style;

use super::{Picks, Room, window_start};
use crate::core::engine::scene::{Table, Text};
use crate::tui::lines::{Line, gap, indented, line, padded, toned};
use crate::tui::style::{MUTED, SELECTED, STRONG};

const BETWEEN_BLOCKS: usize = 2;
/// In a folded table, figures get at least this much, so that it holds still as they change.
const FIGURE_WIDTH: usize = 4;

pub fn paint(table: &Table, picks: &Picks, room: Room) -> Vec<Line> {
    if let Some([left, right]) = folded(table, room.height).filter(|blocks| width_of(blocks) <= room.width) {
        let mut lines = left.lines(picks);
        for (line, beside) in lines.iter_mut().zip(right.lines(picks)) {
            line.extend(indented(BETWEEN_BLOCKS, beside).spans);
        }
        return lines;
    }
    let mut block = Block::of(table, 0..table.rows.len(), 0);
    block.squeeze(room.width);
    let (total, height) = (table.rows.len(), rows_in(table, room.height));
    if total <= height {
        return block.lines(picks);
    }
    let shown = height.saturating_sub(1);
    let first = window_start(picks.cursor.unwrap_or(0), shown, total);
    block.rows = first..first + shown;
    [block.lines(picks), vec![line(format!("… {} more", total - shown), MUTED)]].concat()
}

/// The width that would let a table that is too long for `height` show in full.
pub fn folded_width(table: &Table, height: usize) -> Option<usize> {
    folded(table, height).as_ref().map(width_of)
}

fn rows_in(table: &Table, height: usize) -> usize {
    height.saturating_sub(usize::from(!table.header.is_empty()))
}

fn folded(table: &Table, height: usize) -> Option<[Block<'_>; 2]> {
    let (total, height) = (table.rows.len(), rows_in(table, height));
    let half = total.div_ceil(2);
    let block = |rows| Block { spacing: 1, ..Block::of(table, rows, FIGURE_WIDTH) };
    (half..total).contains(&height).then(|| [0..half, half..total].map(block))
}

fn width_of([left, right]: &[Block<'_>; 2]) -> usize {
    left.width() + BETWEEN_BLOCKS + right.width()
}

struct Column {
    width: usize,
    /// Figures line up on the right.
    numeric: bool,
}

/// Some of a table's rows, under its header.
struct Block<'a> {
    table: &'a Table,
    rows: std::ops::Range<usize>,
    columns: Vec<Column>,
    spacing: usize,
}

impl<'a> Block<'a> {
    fn of(table: &'a Table, rows: std::ops::Range<usize>, figure_width: usize) -> Self {
        let body = &table.rows[rows.clone()];
        let all = || body.iter().chain([&table.header]);
        let column = |index: usize| {
            let is_figure = |cell: &Text| !cell.text.chars().any(char::is_alphabetic);
            let numeric = body.iter().filter_map(|row| row.get(index)).all(is_figure);
            let widths = all().filter_map(|row| row.get(index)).map(|cell| toned(cell).width());
            Column { width: widths.fold(if numeric { figure_width } else { 0 }, usize::max), numeric }
        };
        Self {
            table,
            columns: (0..all().map(Vec::len).max().unwrap_or(0)).map(column).collect(),
            rows,
            spacing: 2,
        }
    }

    fn width(&self) -> usize {
        let spaces = self.spacing * self.columns.len().saturating_sub(1);
        self.columns.iter().map(|column| column.width).sum::<usize>() + spaces
    }

    /// The spacing gives way first, and then the widest column.
    fn squeeze(&mut self, width: usize) {
        self.columns.truncate(width);
        self.columns.iter_mut().for_each(|column| column.width = column.width.min(width));
        if self.width() > width {
            self.spacing = 1;
        }
        for _ in width..self.width() {
            if let Some(widest) = self.columns.iter_mut().max_by_key(|column| column.width) {
                widest.width = widest.width.saturating_sub(1).max(1);
            }
        }
    }

    fn lines(&self, picks: &Picks) -> Vec<Line> {
        let header = (!self.table.header.is_empty()).then(|| self.row(&self.table.header, MUTED));
        let body = self.rows.clone().map(|row| {
            let emphasis = match row {
                _ if picks.cursor == Some(row) => SELECTED,
                _ if picks.chosen.contains(&row) => STRONG.underlined(),
                _ => Style::new(),
            };
            self.row(&self.table.rows[row], emphasis.patch(picks.tag(row)))
        });
        header.into_iter().chain(body).collect()
    }

    fn row(&self, cells: &[Text], emphasis: Style) -> Line {
        let mut spans = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            let cell = cells.get(index).map_or_else(Line::default, |cell| toned(cell).into());
            let lead = if column.numeric { column.width.saturating_sub(cell.width()) } else { 0 };
            spans.push(gap(if index == 0 { 0 } else { self.spacing }));
            spans.extend(padded(indented(lead, cell), column.width).spans);
        }
        spans.into_iter().map(|span| span.patch_style(emphasis)).collect()
    }
}
