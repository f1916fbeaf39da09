//! Styled lines of text: making them safely, wrapping them and fitting them to a width.

use anstream::adapter::WinconBytes;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::style::{self, ACCENT, KEY, MUTED, PLAIN, STRONG};
use crate::core::engine::scene::Text;
use crate::core::text::{printable, printable_line};

pub type Line = text::Line<'static>;
pub type Span = text::Span<'static>;

/// All text reaches a screen through here, so none of it can steer the terminal.
pub fn span(text: impl AsRef<str>, style: Style) -> Span {
    Span::styled(printable_line(text.as_ref()), style)
}

pub fn toned(text: &Text) -> Span {
    span(&text.text, style::of(text.tone))
}

pub fn line(text: impl AsRef<str>, style: Style) -> Line {
    span(text, style).into()
}

pub fn gap(width: usize) -> Span {
    Span::raw(" ".repeat(width))
}

pub fn indented(width: usize, mut line: Line) -> Line {
    line.spans.insert(0, gap(width));
    line
}

/// The part of `line` that fits in `width`, and the rest.
fn split(line: Line, width: usize) -> (Line, Line) {
    let (mut head, mut tail) = (Line::default(), Line::default());
    let mut room = width;
    for span in line.spans {
        if !tail.spans.is_empty() {
            tail.push_span(span);
            continue;
        }
        let overflow = span.content.char_indices().find(|(_, character)| {
            room.checked_sub(character.width().unwrap_or(0)).map(|left| room = left).is_none()
        });
        match overflow {
            Some((at, _)) => {
                head.push_span(Span::styled(span.content[..at].to_owned(), span.style));
                tail.push_span(Span::styled(span.content[at..].to_owned(), span.style));
            }
            None => head.push_span(span),
        }
    }
    (head, tail)
}

/// The span that covers column `x`.
pub fn span_at(line: &Line, x: usize) -> Option<&Span> {
    let mut end = 0;
    line.spans.iter().find(|span| {
        end += span.width();
        x < end
    })
}

/// Ends in an ellipsis if anything is missing.
pub fn clipped(line: Line, width: usize) -> Line {
    if line.width() <= width {
        return line;
    }
    let (mut head, _) = split(line, width.saturating_sub(1));
    head.push_span(span("…", MUTED));
    head
}

/// Exactly `width` wide.
pub fn padded(line: Line, width: usize) -> Line {
    let mut line = clipped(line, width);
    line.push_span(gap(width.saturating_sub(line.width())));
    line
}

pub fn centred(line: Line, width: usize) -> Line {
    padded(indented(width.saturating_sub(line.width()) / 2, line), width)
}

/// `left` and `right` at the two ends of one line. `left` gives way.
pub fn spread(left: Line, right: Line, width: usize) -> Line {
    let mut line = padded(left, width.saturating_sub(right.width() + 1));
    line.push_span(gap(1));
    line.extend(right.spans);
    line
}

/// Breaks at spaces where it can. Lines after the first are indented by `hang`.
pub fn wrapped(line: Line, width: usize, hang: usize) -> Vec<Line> {
    // Room for the indent and the widest character, so that every line takes something.
    let width = width.max(2);
    let hang = hang.min((width - 2) / 2);
    let mut lines = Vec::new();
    let mut rest = line;
    while rest.width() > width {
        let (head, _) = split(rest.clone(), width + 1);
        let text = head.to_string();
        let last_space = text.rfind(' ').map(|at| &text[..at]).filter(|start| !start.trim().is_empty());
        let (head, tail) = split(rest, last_space.map_or(width, UnicodeWidthStr::width));
        if tail.spans.is_empty() {
            rest = head;
            break;
        }
        lines.push(head);
        let spaces = tail.to_string().bytes().take_while(|&byte| byte == b' ').count();
        rest = indented(hang, split(tail, spaces).1);
    }
    lines.push(rest);
    lines
}

/// Text whose own line breaks are kept.
pub fn paragraphs(text: &str, style: Style, width: usize) -> Vec<Line> {
    printable(text).lines().flat_map(|text| wrapped(line(text, style), width, 0)).collect()
}

/// An author's text, with `code` picked out.
pub fn prose(text: &str, width: usize) -> Vec<Line> {
    let styled = |text: &str| -> Line {
        let paired = text.matches('`').count().is_multiple_of(2);
        if !paired {
            return line(text, PLAIN);
        }
        text.split('`')
            .zip([PLAIN, ACCENT].into_iter().cycle())
            .map(|(part, style)| span(part, style))
            .collect()
    };
    printable(text.trim_end()).lines().flat_map(|text| wrapped(styled(text), width, 0)).collect()
}

/// Text that rhaid itself has coloured for a plain terminal.
pub fn from_ansi(text: &str, width: usize) -> Vec<Line> {
    let mut parser = WinconBytes::new();
    let mut convert = |text: &str| -> Line {
        let pieces = parser.extract_next(text.as_bytes());
        pieces.map(|(style, text)| span(text, converted(style))).collect()
    };
    text.lines().flat_map(|text| wrapped(convert(text), width, 4)).collect()
}

fn converted(style: anstyle::Style) -> Style {
    let weight = if style.get_effects().contains(anstyle::Effects::BOLD) { STRONG } else { PLAIN };
    match style.get_fg_color() {
        Some(anstyle::Color::Ansi(colour)) => {
            weight.fg(Color::Indexed(anstyle::Ansi256Color::from_ansi(colour).index()))
        }
        _ => weight,
    }
}

/// `─ title ─────── note ─`.
pub fn rule(title: Line, note: Line, width: usize) -> Line {
    let framed = |line: Line| match line.width() {
        0 => Vec::new(),
        _ => [vec![gap(1)], line.spans, vec![gap(1)]].concat(),
    };
    let mut line = Line::from([vec![span("─", MUTED)], framed(title)].concat());
    let note = Line::from([framed(note), vec![span("─", MUTED)]].concat());
    let note = if line.width() + note.width() <= width { note } else { Line::default() };
    line.push_span(span("─".repeat(width.saturating_sub(line.width() + note.width())), MUTED));
    line.extend(note.spans);
    clipped(line, width)
}

/// A rule with a title and a verdict, which goes underneath if there is no room beside it.
pub fn headline(title: Line, verdict: Line, width: usize) -> Vec<Line> {
    let joined = Line::from([title.spans.clone(), vec![span(" ─ ", MUTED)], verdict.spans.clone()].concat());
    if joined.width() + 3 <= width {
        return vec![rule(joined, Line::default(), width)];
    }
    let verdict = wrapped(clipped(verdict, 2 * width.saturating_sub(12)), width, 2);
    [rule(title, Line::default(), width)].into_iter().chain(verdict).collect()
}

/// A key, and what it does.
pub type KeyHint<'a> = (&'a str, &'a str);

pub fn key_hint((key, meaning): KeyHint<'_>) -> Line {
    Line::from(vec![span(key, KEY), span(format!(" {meaning}"), PLAIN)])
}

/// As many of `hints` as fit beside `always`.
pub fn key_bar(hints: &[KeyHint<'_>], always: &[KeyHint<'_>], width: usize) -> Line {
    let spaced = |hint: &KeyHint<'_>| indented(2, key_hint(*hint));
    let end: Line = always.iter().flat_map(|hint| spaced(hint).spans).collect();
    let mut bar = Line::default();
    for hint in hints {
        let next = if bar.spans.is_empty() { key_hint(*hint) } else { spaced(hint) };
        if bar.width() + next.width() + end.width() <= width {
            bar.extend(next.spans);
        }
    }
    bar.push_span(gap(width.saturating_sub(bar.width() + end.width())));
    bar.extend(end.spans);
    bar
}

/// Draws as many lines as `area` holds.
pub fn draw<'a>(buffer: &mut Buffer, area: Rect, lines: impl IntoIterator<Item = &'a Line>) {
    let area = area.intersection(buffer.area);
    for (row, line) in area.rows().zip(lines) {
        buffer.set_line(row.x, row.y, line, row.width);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(lines: &[Line]) -> Vec<String> {
        lines.iter().map(Line::to_string).collect()
    }

    #[test]
    fn wrapping_prefers_spaces_and_keeps_every_letter() {
        assert_eq!(
            texts(&wrapped(line("look before you leap", PLAIN), 11, 2)),
            ["look before", "  you leap"]
        );
        assert_eq!(texts(&wrapped(line("abcdefgh", PLAIN), 3, 0)), ["abc", "def", "gh"]);
        for width in 0..8 {
            let lines = texts(&wrapped(line("  迷路 e\u{301}x ❤\u{fe0f}❤\u{fe0f} it", PLAIN), width, 4));
            assert_eq!(lines.concat().replace(' ', ""), "迷路e\u{301}x❤\u{fe0f}❤\u{fe0f}it");
        }
    }

    #[test]
    fn prose_drops_only_paired_backticks_and_defuses_control_codes() {
        assert_eq!(texts(&prose("try `heal()`\na ` b\x1b[2J", 40)), ["try heal()", "a ` b\\u{1b}[2J"]);
    }
}
