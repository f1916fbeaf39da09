//! Printed tables: text lined up in columns.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::text::printable_line;

/// A table's cell. Its text may be a user's.
#[derive(Clone, Default)]
pub struct Cell {
    text: String,
    style: Style,
    right: bool,
}

impl Cell {
    pub fn new(style: Style, text: impl ToString) -> Self {
        Self { text: printable_line(&text.to_string()), style, right: false }
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(Style::new(), text)
    }

    pub fn right(self) -> Self {
        Self { right: true, ..self }
    }
}

/// Lines up rows in columns. A row's last cell, unless it is set right, may stick out.
pub fn columns(rows: &[Vec<Cell>]) -> String {
    let padded = |row: &[Cell], column: usize| column + 1 < row.len() || row[column].right;
    let width = |column: usize| {
        let cells = rows.iter().filter(|row| column < row.len() && padded(row, column));
        cells.map(|row| row[column].text.width()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let mut out = String::new();
    for row in rows {
        let mut line = String::new();
        for (Cell { text, style, right }, width) in row.iter().zip(&widths) {
            let gap = " ".repeat(width.saturating_sub(text.width()));
            let (before, after) = if *right { (&*gap, "") } else { ("", &*gap) };
            let style = if text.is_empty() { Style::new() } else { *style };
            let _ = write!(line, "{before}{style}{text}{style:#}{after}  ");
        }
        let _ = writeln!(out, "{}", line.trim_end());
    }
    out
}
