//! The script, with the line that chose the action picked out.

use ratatui::layout::Rect;

use super::Playback;
use crate::core::script::Script;
use crate::core::text::printable_line;
use crate::tui::lines::{Line, clipped, line, padded, span};
use crate::tui::pane::{Anchor, Pane};
use crate::tui::style::{BAD, GOOD, KEY, KEYWORD, MUTED, PLAIN, SELECTED, STRONG, TREASURE};

/// Lines further than this from the marked one are out of any window's reach, and aren't coloured.
const REACH: usize = 300;

/// A line of one of a script's files, counted from 0.
#[derive(Clone, Copy)]
struct Mark {
    file: usize,
    row: usize,
    faulted: bool,
}

pub fn pane(playback: &Playback, area: Rect) -> Pane {
    let mark = playback.script.as_ref().and_then(|script| mark(playback, script));
    let file = playback.script.as_ref().and_then(|script| script.files.get(mark.map_or(0, |mark| mark.file)));
    let Some(file) = file else {
        return Pane::new(area, "Script", vec![line("The source was left out.", MUTED)], Anchor::Top);
    };
    let rows: Vec<&str> = file.text.lines().collect();
    let turn = || rows.iter().position(|row| row.trim_start().starts_with("fn turn"));
    let centre = mark.map(|mark| mark.row).or_else(turn).unwrap_or(0).min(rows.len());
    let first = centre.saturating_sub(REACH);
    let digits = rows.len().to_string().len();
    let width = area.width.into();
    let numbered = |(row, text): (usize, &&str)| -> Line {
        let number = row + 1;
        match mark.filter(|mark| mark.row == row) {
            Some(Mark { faulted, .. }) => {
                let (pointer, style) = if faulted { ("✗", BAD.patch(STRONG)) } else { ("▸", KEY) };
                let marked = padded(line(format!("{pointer}{number:>digits$} {text}"), PLAIN), width);
                marked.spans.into_iter().map(|span| span.style(style.patch(SELECTED))).collect()
            }
            None => {
                let mut line = highlighted(text);
                line.spans.insert(0, span(format!(" {number:>digits$} "), MUTED));
                clipped(line, width)
            }
        }
    };
    let lines = rows.iter().enumerate().skip(first).take(2 * REACH).map(numbered).collect();
    Pane::new(area, &file.name, lines, Anchor::Around(centre - first))
}

fn mark(playback: &Playback, script: &Script) -> Option<Mark> {
    let call = playback.turn()?.call;
    let row = |line: u32| (line as usize).saturating_sub(1);
    if let Some(place) =
        playback.fault.as_ref().filter(|_| call.faulted).and_then(|fault| fault.location.as_ref())
    {
        let file = (0..script.files.len()).find(|&file| script.file_path(file) == place.file)?;
        return Some(Mark { file, row: row(place.line?), faulted: true });
    }
    call.origin.map(|origin| Mark { file: origin.file.into(), row: row(origin.line), faulted: call.faulted })
}

const KEYWORDS: [&str; 22] = [
    "as", "break", "catch", "const", "continue", "do", "else", "false", "fn", "for", "if", "import", "in",
    "let", "loop", "return", "switch", "this", "throw", "true", "try", "while",
];

/// One line of Rhai, coloured by itself: a comment or string that spans lines stays plain.
pub fn highlighted(code: &str) -> Line {
    let code = printable_line(crate::core::text::prefix(code, 1000));
    let in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut line = Line::default();
    let mut rest = code.as_str();
    while let Some(first) = rest.chars().next() {
        let (length, style) = match first {
            '/' if rest.starts_with("//") => (rest.len(), MUTED),
            '"' | '`' | '\'' => (quoted_length(rest, first), GOOD),
            _ if in_word(first) => {
                let word = &rest[..rest.find(|character| !in_word(character)).unwrap_or(rest.len())];
                let plain = if first.is_ascii_digit() { TREASURE } else { PLAIN };
                (word.len(), if KEYWORDS.contains(&word) { KEYWORD } else { plain })
            }
            _ => (first.len_utf8(), PLAIN),
        };
        line.push_span(span(&rest[..length], style));
        rest = &rest[length..];
    }
    line
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    let closes = |&(_, character): &(usize, char)| {
        let closes = character == quote && !escaped;
        escaped = character == '\\' && !escaped;
        closes
    };
    text.char_indices().skip(1).find(closes).map_or(text.len(), |(at, _)| at + 1)
}
