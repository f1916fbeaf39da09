//! The list of a screen's keys, drawn over it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin};
use ratatui::widgets::{Block, BorderType, Clear};

use super::lines::{self, KeyHint, Line, line, padded, span};
use super::style::{KEY, PLAIN, STRONG};

const ALWAYS: [KeyHint<'static>; 1] = [("q ctrl-c", "quit")];

/// The two hints that end every screen's bottom line.
pub const ESSENTIALS: [KeyHint<'static>; 2] = [("?", "keys"), ("q", "quit")];

pub fn draw(frame: &mut Frame<'_>, keys: &[KeyHint<'_>]) {
    let row = |(key, meaning): &KeyHint<'_>| {
        let mut row = padded(line(key, KEY), 11);
        row.push_span(span(meaning, PLAIN));
        row
    };
    let rows: Vec<Line> = keys.iter().chain(&ALWAYS).map(row).collect();
    let width = rows.iter().map(Line::width).max().unwrap_or(0) as u16 + 6;
    let area = frame.area().centered(Constraint::Length(width), Constraint::Length(rows.len() as u16 + 2));
    frame.render_widget(Clear, area);
    let border = Block::bordered().border_type(BorderType::Rounded);
    frame.render_widget(border.title(line(" Keys ", STRONG)).title_bottom(" any key closes this "), area);
    lines::draw(frame.buffer_mut(), area.inner(Margin::new(3, 1)), &rows);
}
