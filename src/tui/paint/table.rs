//! A table, folded into blocks side by side when it is too long for its room.

use super::{Picks, Room, window_start};
use crate::engine::scene::{Table, Text};
use crate::tui::lines::{Line, gap, indented, line, padded, toned};
use crate::tui::style::{MUTED, SELECTED, STRONG};

const BETWEEN_BLOCKS: usize = 3;

pub fn paint(table: &Table, picks: &Picks, room: Room) -> Vec<Line> {
    let headed = !table.header.is_empty();
    let height = room.height.saturating_sub(headed.into()).max(1);
    let mut columns = Columns::of(table);
    columns.squeeze(room.width);
    let most_blocks = ((room.width + BETWEEN_BLOCKS) / (columns.width() + BETWEEN_BLOCKS)).max(1);
    let total = table.rows.len();
    let blocks = total.div_ceil(height).clamp(1, most_blocks);
    let overflows = total > blocks * height;
    let shown = if overflows { blocks * (height - 1) } else { total };
    let first = window_start(picks.cursor.unwrap_or(0), shown, total);

    let mut lines: Vec<Line> = Vec::new();
    let rows: Vec<usize> = (first..first + shown).collect();
    for (block, rows) in rows.chunks(shown.div_ceil(blocks).max(1)).enumerate() {
        let header = headed.then(|| restyled(columns.row(&table.header), MUTED));
        let body = rows.iter().map(|&row| {
            let line = columns.row(&table.rows[row]);
            match row {
                _ if picks.cursor == Some(row) => restyled(line, SELECTED),
                _ if picks.chosen.contains(&row) => restyled(line, STRONG.underlined()),
                _ => line,
            }
        });
        for (at, line) in header.into_iter().chain(body).enumerate() {
            match block {
                0 => lines.push(line),
                _ => lines[at].extend(indented(BETWEEN_BLOCKS, line).spans),
            }
        }
    }
    if overflows {
        lines.push(line(format!("… {} more", total - shown), MUTED));
    }
    lines
}

fn restyled(line: Line, style: ratatui::style::Style) -> Line {
    line.spans.into_iter().map(|span| span.patch_style(style)).collect()
}

struct Column {
    width: usize,
    /// Figures line up on the right.
    numeric: bool,
}

struct Columns {
    columns: Vec<Column>,
    spacing: usize,
}

impl Columns {
    fn of(table: &Table) -> Self {
        let all = || table.rows.iter().chain([&table.header]);
        let column = |index: usize| Column {
            width: all().filter_map(|row| row.get(index)).map(|cell| toned(cell).width()).max().unwrap_or(0),
            numeric: index > 0
                && table
                    .rows
                    .iter()
                    .filter_map(|row| row.get(index))
                    .all(|cell| !cell.text.chars().any(char::is_alphabetic)),
        };
        Self { columns: (0..all().map(Vec::len).max().unwrap_or(0)).map(column).collect(), spacing: 2 }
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

    fn row(&self, cells: &[Text]) -> Line {
        let mut line = Line::default();
        for (index, column) in self.columns.iter().enumerate() {
            let cell = cells.get(index).map_or_else(Line::default, |cell| toned(cell).into());
            let lead = if column.numeric { column.width.saturating_sub(cell.width()) } else { 0 };
            line.push_span(gap(if index == 0 { 0 } else { self.spacing }));
            line.extend(padded(indented(lead, cell), column.width).spans);
        }
        line
    }
}
