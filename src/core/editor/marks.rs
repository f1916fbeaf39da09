//! From a fault's line and column to the text that it is about, and to the edit that mends it.

use super::protocol::{Edit, QuickFix, Span};
use super::syntax::{Lines, Token, TokenKind, lex};
use crate::core::engine::{Fix, Location};
use crate::core::text;

/// The range of text that a fault's location means.
pub fn span_of(text: &str, location: &Location) -> Span {
    Marker::new(text).span(location)
}

pub struct Marker<'a> {
    text: &'a str,
    lines: Lines,
    /// Without comments.
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Marker<'a> {
    pub fn new(text: &'a str) -> Self {
        let tokens = lex(text).into_iter().filter(|token| token.kind != TokenKind::Comment).collect();
        Self { text, lines: Lines::of(text), tokens }
    }

    /// Its line, or the first if it has none. Rhai never sees a byte order mark.
    fn line(&self, location: &Location) -> Span {
        let end = Span::new(self.text.len(), self.text.len());
        let line =
            self.lines.get(location.line.map_or(0, |line| line.saturating_sub(1) as usize)).unwrap_or(end);
        let has_bom = line.start == 0 && self.text.starts_with('\u{feff}');
        Span::new(if has_bom { '\u{feff}'.len_utf8() } else { line.start }, line.end)
    }

    pub fn offset(&self, location: &Location) -> usize {
        let line = self.line(location);
        let column = location.column.map_or(0, |column| column.saturating_sub(1) as usize);
        self.text[line.range()].char_indices().nth(column).map_or(line.end, |(at, _)| line.start + at)
    }

    /// The token that holds an offset, or else the last one before it, by its index.
    pub fn token_at(&self, at: usize) -> Option<usize> {
        self.tokens.partition_point(|token| token.start <= at).checked_sub(1)
    }

    pub fn span(&self, location: &Location) -> Span {
        let (line, at) = (self.line(location), self.offset(location));
        let code = self.text[line.range()].trim_start();
        let whole_line = Span::new(line.end - code.len(), line.end - code.len() + code.trim_end().len());
        let Some(index) = self.token_at(at).filter(|_| location.column.is_some()) else { return whole_line };
        let token = self.tokens[index];
        // Past the last token of its line, a fault is about a comment, or about what that token lacks.
        if at >= token.end() && self.text[at..].starts_with("//") && at > token.end() {
            return Span::new(at, whole_line.end);
        }
        let mut last = index;
        while self.tokens.get(last + 1).is_some_and(|it| it.text == "::") && last + 2 < self.tokens.len() {
            last += 2;
        }
        Span::new(token.start, self.tokens[last].end().min(self.lines.around(token.start).1.end))
    }

    /// The call that starts at an offset, with its brackets.
    pub fn call_at(&self, at: usize) -> Option<Span> {
        let rest = &self.tokens[self.token_at(at)?..];
        let mut depth = 0_usize;
        for token in
            rest.iter().skip_while(|it| it.kind == TokenKind::Name || matches!(it.text, "." | "::" | "this"))
        {
            depth = (depth + usize::from(token.opens())).checked_sub(token.closes().into())?;
            if depth == 0 {
                return token.closes().then(|| Span::new(rest[0].start, token.end()));
            }
        }
        None
    }

    /// None if the text at the fault is not what the fix expects.
    pub fn quick_fix(&self, file: usize, location: &Location, fix: &Fix) -> Option<QuickFix> {
        if location.line.is_none() && fix.old.is_empty() {
            let (span, text) = (Span::new(self.text.len(), self.text.len()), format!("\n{}\n", fix.new));
            return Some(QuickFix {
                title: format!("Add `{}`", fix.new),
                edits: vec![Edit { file, span, text }],
            });
        }
        // A message abbreviates long code, which can't then be written back.
        let span = self.find(self.offset(location), &fix.old).filter(|_| !fix.new.contains('…'))?;
        let (span, fix) = self.narrowed(span, fix);
        let on_one_line = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
        let [old, new] =
            [&fix.old, &fix.new].map(|code| text::shortened(&on_one_line(code), 60).into_owned());
        let title = match (old.is_empty(), new.is_empty()) {
            (true, true) => "Replace it with a plain space".to_owned(),
            (true, false) => format!("Add `{new}`"),
            (false, true) if old.is_ascii() => format!("Remove `{old}`"),
            (false, true) => "Remove it".to_owned(),
            (false, false) => format!("Change to `{new}`"),
        };
        Some(QuickFix { title, edits: vec![Edit { file, span, text: fix.new.clone() }] })
    }

    /// A fix that reaches over several lines, without the words at its end that it leaves as they are.
    fn narrowed(&self, span: Span, fix: &Fix) -> (Span, Fix) {
        if !fix.old.contains('\n') && !fix.new.contains('\n') {
            return (span, fix.clone());
        }
        let old = &self.text[span.range()];
        let new = if self.text.contains("\r\n") { fix.new.replace('\n', "\r\n") } else { fix.new.clone() };
        let (old_words, new_words) = (old.split_inclusive(' ').rev(), new.split_inclusive(' ').rev());
        let same: usize =
            old_words.zip(new_words).take_while(|(a, b)| a == b).map(|(word, _)| word.len()).sum();
        let [old, new] = [old, &new].map(|code| code[..code.len() - same].to_owned());
        (Span::new(span.start, span.end - same), Fix { old, new })
    }

    /// The tokens of `code`, with any space between them, where they include the one at an offset.
    fn find(&self, at: usize, code: &str) -> Option<Span> {
        if code.contains('\n') {
            return self
                .find_exactly(at, code)
                .or_else(|| self.find_exactly(at, &code.replace('\n', "\r\n")));
        }
        let wanted = lex(code);
        let around = self.token_at(at).filter(|_| !wanted.is_empty()).and_then(|index| {
            (index.saturating_sub(wanted.len() - 1)..=index).rev().find_map(|first| {
                let run = self.tokens.get(first..first + wanted.len())?;
                let same = run.iter().zip(&wanted).all(|(a, b)| a.text == b.text);
                same.then(|| Span::new(run[0].start, run[run.len() - 1].end()))
            })
        });
        // Some mistakes are inside a token, or in a comment.
        around.or_else(|| self.find_exactly(at, code))
    }

    fn find_exactly(&self, at: usize, code: &str) -> Option<Span> {
        let mut starts = (at.saturating_sub(code.len().saturating_sub(1))..=at).rev();
        let start = starts.find(|&start| self.text.as_bytes()[start..].starts_with(code.as_bytes()))?;
        Some(Span::new(start, start + code.len()))
    }
}
