//! Where a script's operations went, as JSON and as text.

use std::fmt::Write;

use serde::Serialize;

use super::ScriptResult;
use crate::core::columns::{Cell, columns};
use crate::core::engine::{Profile, Routine, RoutineCost, SourceLine};
use crate::core::script::Script;
use crate::core::style::{BOLD, DIM};
use crate::core::text::{self, grouped, printable_line};

/// The text shows this many functions, and as many lines. The JSON has them all.
const ROWS: usize = 12;
const SOURCE_BYTES: usize = 60;

/// Where a script's operations went, over all the matches that it played. Each list adds up to `ops`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ProfileReport {
    /// In all.
    pub ops: u64,
    /// Costliest first.
    pub functions: Vec<FunctionReport>,
    /// Costliest first. A statement counts for the line on which it begins.
    pub lines: Vec<LineReport>,
}

/// The cost of one function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FunctionReport {
    /// Its name, or `a closure`, or `the top level`.
    pub name: String,
    /// The script or one of its imports.
    pub file: String,
    /// Where it begins.
    pub line: u32,
    /// How often it was called.
    pub calls: u64,
    /// Its own operations, without those of the script's functions that it called.
    pub ops: u64,
}

/// The cost of one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineReport {
    /// The script or one of its imports.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// Its own operations, without those of the script's functions that it called.
    pub ops: u64,
}

impl ProfileReport {
    pub(crate) fn new(profile: &Profile, script: &Script) -> Self {
        let file = |line: SourceLine| script.file_path(line.file.into());
        let function = |(routine, RoutineCost { calls, ops }): (&Routine, _)| FunctionReport {
            name: routine.name().to_owned(),
            file: file(routine.start),
            line: routine.start.line,
            calls,
            ops,
        };
        let line = |(line, ops): (SourceLine, _)| LineReport { file: file(line), line: line.line, ops };
        Self {
            ops: profile.ops(),
            functions: profile.routines().into_iter().map(function).collect(),
            lines: profile.lines().into_iter().map(line).collect(),
        }
    }
}

/// `62.0%`.
pub fn share(ops: u64, all: u64) -> String {
    format!("{:.1}%", 100.0 * ops as f64 / all.max(1) as f64)
}

/// `line 7` in the script itself, and `util.rhai:7` in an import.
pub fn place(line: SourceLine, script: &Script) -> String {
    match line.file {
        0 => format!("line {}", line.line),
        file => format!("{}:{}", script.files[usize::from(file)].name, line.line),
    }
}

/// The line's code, without its indentation.
pub fn code_of(line: SourceLine, script: &Script) -> &str {
    let text = &script.files[usize::from(line.file)].text;
    text.lines().nth((line.line as usize).saturating_sub(1)).unwrap_or_default().trim()
}

/// Each script's profile, if it has one.
pub fn render(results: &[ScriptResult<'_>]) -> String {
    let mut out = String::new();
    for (result, profile) in results.iter().filter_map(|result| Some((result, result.profile()?))) {
        let (script, all) = (&result.script, profile.ops());
        let matches: u32 = result.levels.iter().map(|played| played.result.tally.played).sum();
        let (name, matches) = (printable_line(&script.label()), text::count(matches, "match"));
        let _ = writeln!(out, "\n{BOLD}Profile of {name}: {} operations in {matches}{BOLD:#}", grouped(all));
        if let Some(played) = result.levels.iter().rev().max_by_key(|played| played.result.tally.peak_ops) {
            let (peak, limit) = (played.result.tally.peak_ops, played.trial.rules.limits.turn_ops);
            let (peak, limit, level) = (grouped(peak), grouped(limit), printable_line(&played.level.id));
            let _ = writeln!(out, "The costliest call took {peak} of its {limit}, in level {level}.");
        }
        let counts = |ops| [Cell::plain(grouped(ops)).right(), Cell::plain(share(ops, all)).right()];
        let function = |&(routine, cost): &(&Routine, RoutineCost)| {
            let rest = [
                Cell::plain(grouped(cost.calls)).right(),
                Cell::plain(text::shortened(routine.name(), SOURCE_BYTES)),
                Cell::new(DIM, place(routine.start, script)),
            ];
            counts(cost.ops).into_iter().chain(rest).collect()
        };
        let line = |&(line, ops): &(SourceLine, u64)| {
            let code = Cell::plain(text::shortened(code_of(line, script), SOURCE_BYTES));
            counts(ops).into_iter().chain([Cell::new(DIM, place(line, script)), code]).collect()
        };
        let (routines, lines) = (profile.routines(), profile.lines());
        let heading = [Cell::new(DIM, "calls").right(), Cell::new(DIM, "function")];
        out += &table(heading, routines.iter().map(function), "function");
        out += &table([Cell::new(DIM, "where"), Cell::new(DIM, "code")], lines.iter().map(line), "line");
    }
    out
}

fn table(heading: [Cell; 2], rows: impl ExactSizeIterator<Item = Vec<Cell>>, noun: &str) -> String {
    let rest = match rows.len() {
        0 => return String::new(),
        1..=ROWS => String::new(),
        all => format!(
            "{DIM}and {}, which --json lists{DIM:#}\n",
            text::count(all - ROWS, &format!("cheaper {noun}"))
        ),
    };
    let heading = ["operations", "share"].map(|word| Cell::new(DIM, word).right()).into_iter().chain(heading);
    let rows: Vec<Vec<Cell>> = [heading.collect()].into_iter().chain(rows.take(ROWS)).collect();
    format!("\n{}{rest}", columns(&rows))
}
