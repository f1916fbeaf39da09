//! Where a text's lines begin and end, whichever line ends it has.

use crate::core::editor::protocol::Span;

pub struct Lines(Vec<Span>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let (mut lines, mut start) = (Vec::new(), 0);
        for (at, mark) in text.match_indices(['\r', '\n']) {
            if at >= start {
                lines.push(Span::new(start, at));
                start = at + if mark == "\r" && text[at..].starts_with("\r\n") { 2 } else { 1 };
            }
        }
        lines.push(Span::new(start, text.len()));
        Self(lines)
    }

    /// Counted from 0, without its line end.
    pub fn get(&self, line: usize) -> Option<Span> {
        self.0.get(line).copied()
    }

    /// The number of the line that holds an offset, and its span.
    pub fn around(&self, at: usize) -> (usize, Span) {
        let line = self.0.partition_point(|line| line.start <= at) - 1;
        (line, self.0[line])
    }
}
