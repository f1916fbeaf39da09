//! A fault as a compiler would show it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use crate::core::engine::{CallSite, Fault, Location};
use crate::core::text::{self, printable, printable_line};

/// How many links of a long chain of calls are shown.
const CALLS_SHOWN: usize = 6;
/// Characters kept on each side of the column in a very long line.
const LINE_REACH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

/// Several lines, with no final line break. `source` is the text of the file that the fault names.
/// The only control codes in the result are those of `colour`.
pub fn render(fault: &Fault, severity: Severity, source: Option<&str>, colour: bool) -> String {
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(printable(&fault.message)));
    let mut round = fault.round.filter(|&round| round > 0).map(|round| format!("in round {round}"));
    if let Some(location) = &fault.location {
        let path = printable_line(&location.file);
        group = match source.and_then(|source| Excerpt::of(source, location)) {
            Some(Excerpt { line, text, span, whole: true }) => {
                let mark = AnnotationKind::Primary.span(span).label(round.take());
                group.element(Snippet::source(text).line_start(line).path(path).annotation(mark))
            }
            // The renderer would count the column in the altered line.
            Some(Excerpt { line, text, span, whole: false }) => {
                let mark = AnnotationKind::Primary.span(span).label(round.take());
                group
                    .element(origin(path, location))
                    .element(Snippet::source(text).line_start(line).annotation(mark))
            }
            None => group.element(origin(path, location)),
        };
    }
    let notes = round.into_iter().chain(chain(&fault.calls));
    group = group.elements(notes.map(|note| Level::NOTE.message(printable_line(&note))));
    group = group.elements(fault.help.iter().map(|help| Level::HELP.message(printable(help))));
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group])
}

fn origin(path: String, location: &Location) -> Origin<'static> {
    let origin = Origin::path(path);
    match (location.line, location.column) {
        (Some(line), Some(column)) => origin.line(line as usize).char_column(column as usize),
        (Some(line), None) => origin.line(line as usize),
        _ => origin,
    }
}

/// A line for each call, innermost first, with the repeats of a recursion folded.
pub fn chain(calls: &[CallSite]) -> Vec<String> {
    let links: Vec<&[CallSite]> = calls.chunk_by(|a, b| a == b).collect();
    let mut lines = Vec::new();
    for (index, link) in links.iter().enumerate() {
        let CallSite { function, location: Some(location) } = &link[0] else { continue };
        if index == CALLS_SHOWN {
            let left: usize = links[index..].iter().map(|link| link.len()).sum();
            lines.push(format!("and {} before that", text::count(left, "more call")));
            break;
        }
        let times = if link.len() > 1 { format!(" ({} times)", link.len()) } else { String::new() };
        let name = if function.contains(' ') { function.clone() } else { format!("`{function}`") };
        let verb = if function == CallSite::IMPORT { "imported" } else { "called" };
        lines.push(format!("inside {name}, {verb} at {location}{times}"));
    }
    lines
}

/// One line of source, safe to show, and the bytes of it to underline.
struct Excerpt {
    line: usize,
    text: String,
    span: Range<usize>,
    /// Whether as many characters precede the span as in the file.
    whole: bool,
}

impl Excerpt {
    fn of(source: &str, location: &Location) -> Option<Self> {
        let line = location.line? as usize;
        let characters: Vec<char> = source.split('\n').nth(line.checked_sub(1)?)?.chars().collect();
        let indent = characters.iter().take_while(|character| character.is_whitespace()).count();
        let start = location.column.map_or(indent, |column| (column as usize).saturating_sub(1));
        let start = start.min(characters.len());
        let first = start.saturating_sub(LINE_REACH);
        let rest = &characters[start..characters.len().min(start + LINE_REACH)];
        let (marked, after) = rest.split_at(token_length(rest));
        let [before, marked, after] = [&characters[first..start], marked, after].map(visible);
        let span = before.len()..before.len() + marked.len();
        Some(Self {
            line,
            text: [before, marked, after].concat(),
            span,
            whole: first == 0 && location.column.is_some(),
        })
    }
}

/// One character for each, so that columns stay true. The renderer widens tabs itself.
fn visible(characters: &[char]) -> String {
    let safe = |&character: &char| {
        let plain =
            character == '\t' || printable(character.encode_utf8(&mut [0; 4])).chars().eq([character]);
        if plain { character } else { char::REPLACEMENT_CHARACTER }
    };
    characters.iter().map(safe).collect()
}

/// The length of the word, string or operator that `rest` starts with.
fn token_length(rest: &[char]) -> usize {
    let run = |belongs: fn(char) -> bool| rest.iter().take_while(|&&character| belongs(character)).count();
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let is_operator = |character| "=!<>+-*/%&|".contains(character);
    match rest {
        [] => 0,
        [quote @ ('"' | '\'' | '`'), tail @ ..] => {
            tail.iter().position(|end| end == quote).map_or(1, |end| end + 2)
        }
        _ => run(is_word).max(run(is_operator)).max(1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::engine::FaultKind;

    fn fault(line: u32, column: u32) -> Fault {
        Fault::new(FaultKind::Runtime, "no such name").at(Location::at("a.rhai", line, column))
    }

    #[test]
    fn a_fault_shows_its_place_round_calls_and_help() {
        let call = CallSite { function: "walk".into(), location: Some(Location::at("a.rhai", 5, 3)) };
        let fault = Fault { round: Some(7), calls: vec![call; 3], ..fault(2, 2).help("try `move`") };
        insta::assert_snapshot!(render(&fault, Severity::Error, Some("fn walk() {\n\tmvoe(1)\n}"), false), @r"
        error: no such name
         --> a.rhai:2:2
          |
        2 |     mvoe(1)
          |     ^^^^ in round 7
          |
          = note: inside `walk`, called at a.rhai:5:3 (3 times)
          = help: try `move`
        ");
    }

    #[test]
    fn control_codes_never_get_through() {
        let nasty = "\x1b[2J\u{9b}\u{202e}\r\x07";
        let call = CallSite { function: nasty.into(), location: Some(Location::file(nasty)) };
        let fault = Fault::new(FaultKind::Syntax, nasty).help(nasty).at(Location::at(nasty, 1, 3));
        let shown = render(&Fault { calls: vec![call], ..fault }, Severity::Warning, Some(nasty), false);
        assert_eq!(printable(&shown), shown);
    }

    #[test]
    fn any_place_in_any_line_is_reported_as_given() {
        let source = format!("\n{}\n", "日本 é".repeat(5000));
        for (line, column) in [(1, 1), (2, 3), (2, 15_000), (2, 20_001), (3, 1), (9, 9)] {
            let shown = render(&fault(line, column), Severity::Error, Some(&source), false);
            assert!(shown.contains(&format!("a.rhai:{line}:{column}")) && shown.len() < 1000, "{shown}");
        }
    }
}
