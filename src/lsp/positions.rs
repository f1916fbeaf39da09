//! The protocol counts lines and UTF-16 units from 0, and the analysis counts bytes.

use std::cell::Cell;

use gen_lsp_types::{Position, Range};

use crate::core::editor::{Lines, Span};

pub struct Positions<'a> {
    text: &'a str,
    lines: Lines,
    /// The last offset converted, and its column. Counting on from there keeps a very long line quick.
    last: Cell<(usize, usize)>,
}

impl<'a> Positions<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, lines: Lines::of(text), last: Cell::default() }
    }

    /// One past the end of its line or of the text is clamped, and one inside a character is at its start.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.get(position.line as usize) else { return self.text.len() };
        let mut units = 0;
        let mut characters = self.text[line.range()].char_indices();
        let found = characters.find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        found.map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn position(&self, offset: usize) -> Position {
        let (number, line) = self.lines.around(offset);
        let offset = offset.min(line.end);
        let (from, known) = Some(self.last.get())
            .filter(|it| (line.start..=offset).contains(&it.0))
            .unwrap_or((line.start, 0));
        let units = known + self.text[from..offset].encode_utf16().count();
        self.last.set((offset, units));
        Position { line: number as u32, character: units as u32 }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }
}
