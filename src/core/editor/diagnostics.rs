//! The findings of `rhaid check`, carried on past syntax errors.
//!
//! Rhai stops at a file's first syntax error. So the code around it is blanked out, with every other
//! character left in its place, and the rest is checked again.

use std::collections::{HashMap, HashSet};

use super::catalogue::Demands;
use super::marks::Marker;
use super::protocol::{Diagnostic, File, Span};
use super::syntax::{Token, TokenKind, parse};
use crate::core::engine::{Decision, Fault, Location};
use crate::core::files::{InnerPath, MemoryFolder};
use crate::core::script::diagnostic::Severity;
use crate::core::script::{self, Interpreter, Script};

/// Each round compiles the files again.
const MAX_ROUNDS: usize = 12;

pub fn diagnose(
    interpreter: &Interpreter,
    demands: &Demands,
    files: &[File],
    asked: usize,
) -> Vec<Diagnostic> {
    let checker = Checker {
        interpreter,
        demands,
        files,
        markers: files.iter().map(|it| Marker::new(&it.text)).collect(),
    };
    let (mut diagnostics, reached) = checker.check(0, &demands.decisions);
    if !reached.contains(&asked) {
        let own = checker.check(asked, &[]).0;
        diagnostics.extend(own.into_iter().filter(|it| !reached.contains(&it.file)));
    }
    diagnostics.sort_by_key(|it| (it.file, it.span));
    diagnostics
}

struct Checker<'a> {
    interpreter: &'a Interpreter,
    demands: &'a Demands,
    files: &'a [File],
    markers: Vec<Marker<'a>>,
}

/// What has been blanked out so far.
#[derive(Default)]
struct Blanks<'a> {
    /// By file.
    spans: HashMap<usize, Vec<Blank>>,
    /// For each function with an error, by its file and span: how often it has been cut back.
    cuts: HashMap<(usize, Span), usize>,
    /// The names that the blanked code may define or change. A finding about one would be a guess.
    names: HashSet<&'a str>,
    /// The files with an error outside every function, where a function may have ended too soon.
    broken_top_levels: HashSet<usize>,
}

#[derive(Clone, Copy)]
struct Blank {
    span: Span,
    /// Whether it is a function's body, which leaves `{}` behind.
    is_body: bool,
}

impl<'a> Checker<'a> {
    /// Also gives the files that the script at `entry` is made of.
    fn check(&self, entry: usize, levels: &[&[Decision]]) -> (Vec<Diagnostic>, HashSet<usize>) {
        let (mut diagnostics, mut reached, mut blanks) =
            (Vec::new(), HashSet::from([entry]), Blanks::default());
        for _ in 0..MAX_ROUNDS {
            let script = self.script(entry, &blanks);
            reached.extend(script.files.iter().filter_map(|file| self.file_named(&file.name)));
            match script::try_check(self.interpreter, &script, levels, &self.demands.withheld) {
                Ok(findings) => {
                    let errors = findings.errors.iter().map(|it| self.diagnostic(entry, it, Severity::Error));
                    let warnings =
                        findings.warnings.iter().map(|it| self.diagnostic(entry, it, Severity::Warning));
                    diagnostics.extend(errors.chain(warnings).filter(|it| self.is_sure(it, &blanks)));
                    break;
                }
                Err(fault) => {
                    let diagnostic = self.diagnostic(entry, &fault, Severity::Error);
                    let Some(is_new) = self.blank_out(&diagnostic, &fault, &mut blanks) else {
                        diagnostics.extend(diagnostics.is_empty().then_some(diagnostic));
                        break;
                    };
                    diagnostics.extend(is_new.then_some(diagnostic));
                }
            }
        }
        (diagnostics, reached)
    }

    fn file_named(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    fn script(&self, entry: usize, blanks: &Blanks<'_>) -> Script {
        let text =
            |file: usize| blanked(&self.files[file].text, blanks.spans.get(&file).map_or(&[], Vec::as_slice));
        let named = (0..self.files.len())
            .filter_map(|file| Some((InnerPath::new(&self.files[file].name).ok()?, file)));
        let folder = MemoryFolder(named.map(|(path, file)| (path, text(file).into_bytes())).collect());
        let name = &self.files[entry].name;
        Script::with_imports_from(&folder, "", name, Ok(text(entry).into_bytes()))
            .unwrap_or_else(|_| Script::from_text(name, ""))
    }

    fn diagnostic(&self, entry: usize, fault: &Fault, severity: Severity) -> Diagnostic {
        let location = fault.location.clone().unwrap_or_else(|| Location::file(""));
        let file = self.file_named(&location.file).unwrap_or(entry);
        let marker = &self.markers[file];
        let fixes = Vec::from_iter(fault.fix.as_ref().and_then(|fix| marker.quick_fix(file, &location, fix)));
        let mut span = marker.span(&location);
        // A mistake reaches as far as what its fix replaces, and an action that is dropped is the whole call.
        let is_short = fault.fix.as_ref().is_some_and(|fix| !fix.old.contains('\n'));
        match fixes.first().filter(|_| is_short).map(|fix| fix.edits[0].span) {
            Some(fixed) if fixed.start < fixed.end => span = fixed,
            Some(fixed) if fixed.start == span.start && location.line.is_some() => {
                span = marker.call_at(span.start).unwrap_or(span)
            }
            _ => {}
        }
        Diagnostic { file, span, severity, message: fault.message.clone(), help: fault.help.clone(), fixes }
    }

    /// Blanks the statement with the error; if that was not enough, its function's body; then the function.
    /// Gives whether this is the first error there, or nothing if no more can be blanked.
    fn blank_out(&self, error: &Diagnostic, fault: &Fault, blanks: &mut Blanks<'a>) -> Option<bool> {
        fault.location.as_ref()?.line?;
        let (file, marker, at) = (error.file, &self.markers[error.file], error.span.start);
        let tree = parse(&self.files[file].text);
        let function = tree.functions.iter().rev().find(|item| item.span.start <= at && at < item.span.end);
        let statement = statement_around(&marker.tokens, marker.token_at(at)?);
        let cuts = blanks.cuts.entry((file, function.map_or(statement, |it| it.span))).or_default();
        *cuts += 1;
        let body = function.map(|it| it.body.span).filter(|body| body.start <= at && body.start < body.end);
        let inside = |body: Span| body.start < statement.start && statement.end <= body.end;
        let (span, is_body) = match (*cuts, function, body) {
            (1, _, Some(body)) if inside(body) => (statement, false),
            (1 | 2, _, Some(body)) => (body, true),
            (1..=3, Some(function), _) => (function.span, false),
            (1, None, _) => (statement, false),
            _ => return None,
        };
        let is_new = *cuts == 1 && (body.is_some() || blanks.broken_top_levels.insert(file));
        blanks.spans.entry(file).or_default().push(Blank { span, is_body });
        let tokens = &marker.tokens;
        for index in (0..tokens.len()).filter(|&index| span.range().contains(&tokens[index].start)) {
            let text_at = |index: usize| tokens.get(index).map_or("", |token| token.text);
            let (before, after) = (text_at(index.wrapping_sub(1)), text_at(index + 1));
            let is_set = matches!(before, "let" | "const") || matches!(after, "=" | ":" | "+=" | "[");
            let is_field = before == "." && text_at(index.wrapping_sub(2)) == "this";
            if tokens[index].kind == TokenKind::Name
                && text_at(index) != "me"
                && (body.is_none() || is_set || is_field)
            {
                blanks.names.insert(tokens[index].text);
            }
        }
        Some(is_new)
    }

    /// Whether a finding would stand whatever the blanked code turns out to be.
    fn is_sure(&self, finding: &Diagnostic, blanks: &Blanks<'_>) -> bool {
        let at = finding.span.start;
        let quoted = finding.message.split('`').skip(1).step_by(2);
        let mut names =
            quoted.flat_map(|code| code.split(|it: char| !it.is_ascii_alphanumeric() && it != '_'));
        let beside_error =
            || blanks.cuts.keys().any(|&(file, span)| file == finding.file && span.touches(at));
        let outside_functions =
            || !parse(&self.files[finding.file].text).functions.iter().any(|it| it.span.touches(at));
        !(names.any(|name| blanks.names.contains(name))
            || finding.severity == Severity::Warning && beside_error()
            || blanks.broken_top_levels.contains(&finding.file) && outside_functions())
    }
}

/// The statement that holds a token. Only braces and semicolons count, as other brackets may be unpaired.
fn statement_around(tokens: &[Token<'_>], index: usize) -> Span {
    let opens = |index: usize| tokens[index].opens() && tokens[index].text.ends_with('{');
    let closes = |index: usize| tokens[index].closes() && tokens[index].text == "}";
    let starts_statement = |index: usize| {
        tokens.get(index).is_none_or(|it| {
            it.kind == TokenKind::Name
                || it.kind == TokenKind::Keyword && !matches!(it.text, "else" | "catch" | "until")
        })
    };
    let ends_statement =
        |index: usize| tokens[index].text == ";" || closes(index) && starts_statement(index + 1);
    // An error at a block's end is about the unfinished statement before it.
    let index = if closes(index)
        && index > 0
        && !ends_statement(index - 1)
        && !opens(index - 1)
        && !closes(index - 1)
    {
        index - 1
    } else {
        index
    };
    let (mut first, mut depth) = (index, 0);
    while first > 0 && (depth > 0 || !(opens(first - 1) || ends_statement(first - 1))) {
        first -= 1;
        depth += isize::from(closes(first)) - isize::from(opens(first));
    }
    let (mut last, mut depth) = (index, isize::from(opens(index)));
    while last + 1 < tokens.len()
        && tokens[last + 1].text != "fn"
        && (depth > 0 || !(ends_statement(last) || closes(last + 1)))
    {
        last += 1;
        depth += isize::from(opens(last)) - isize::from(closes(last));
    }
    Span::new(tokens[first].start, tokens[last].end())
}

/// Each blanked character becomes a space, so lines and columns stay as they are. Later blanks win.
fn blanked(text: &str, blanks: &[Blank]) -> String {
    if blanks.is_empty() {
        return text.to_owned();
    }
    let mut result = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        match blanks.iter().rev().find(|blank| blank.span.range().contains(&at)) {
            Some(Blank { span, is_body: true }) if at == span.start => result.push_str("{}"),
            // The `}` has taken this character's column.
            Some(Blank { span, is_body: true })
                if at == span.start + 1 && !matches!(character, '\r' | '\n') => {}
            Some(_) if !matches!(character, '\r' | '\n') => result.push(' '),
            _ => result.push(character),
        }
    }
    result
}
