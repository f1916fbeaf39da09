//! A run as text. It carries colour codes, which the output stream strips where they are not wanted.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Played, ScriptResult};
use crate::engine::Fault;
use crate::script::Script;
use crate::script::diagnostic::{self, Severity};
use crate::text::{self, printable_line};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();

/// More scripts than this go down the page, with the levels across.
const SIDE_BY_SIDE: usize = 4;
/// Beyond these, a script's further faults show only in the table.
const DIAGNOSTICS: usize = 3;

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

/// The scripts × levels table, with the reason for each failure.
pub fn render(results: &[ScriptResult<'_>]) -> String {
    match results {
        [] => String::new(),
        [only] => {
            let row = |played: &Played<'_>| vec![Cell::plain(&played.level.id), mark(played), remark(played)];
            let rows: Vec<_> = only.levels.iter().map(row).collect();
            format!(
                "{}\n{BOLD}{}: {}{BOLD:#}\n",
                columns(&rows),
                printable_line(&only.script.path()),
                summary(only)
            )
        }
        _ => [grid(results)].into_iter().chain(results.iter().map(failures)).collect(),
    }
}

/// Each distinct fault and warning, with its source line.
pub fn diagnostics(results: &[ScriptResult<'_>]) -> String {
    let mut out = String::new();
    for result in results {
        let mut show = |fault: &Fault, severity, source: Option<&str>| {
            let _ = writeln!(out, "{}\n", diagnostic::render(fault, severity, source, true));
        };
        let played = || result.levels.iter().filter(|played| played.result.tally.played > 0);
        let mut seen = Vec::new();
        for fault in played().filter_map(|played| played.result.fault()) {
            if seen.len() < DIAGNOSTICS && !seen.contains(&(&fault.location, fault.kind)) {
                seen.push((&fault.location, fault.kind));
                show(fault, Severity::Error, source_of(fault, [&*result.script]));
            }
        }
        result
            .warnings()
            .for_each(|warning| show(warning, Severity::Warning, source_of(warning, [&*result.script])));
        for Played { trial, result, .. } in played() {
            let first = result.listed.iter().find_map(|record| record.other_faults().next());
            if let Some((actor, fault)) =
                first.filter(|(_, fault)| !seen.contains(&(&fault.location, fault.kind)))
            {
                seen.push((&fault.location, fault.kind));
                let who = if actor.seat().is_some() { "an opponent" } else { "a scripted unit" };
                let theirs = Fault { message: format!("{who} faulted: {}", fault.message), ..fault.clone() };
                let scripts = trial.opponents.iter().chain(&trial.rules.unit_scripts).map(|script| &**script);
                show(&theirs, Severity::Warning, source_of(fault, scripts));
            }
        }
    }
    out
}

/// The text of the file, among these scripts', that a fault points into.
pub fn source_of<'a>(fault: &Fault, scripts: impl IntoIterator<Item = &'a Script>) -> Option<&'a str> {
    let file = &fault.location.as_ref()?.file;
    scripts.into_iter().find_map(|script| script.text_of(file))
}

fn grid(results: &[ScriptResult<'_>]) -> String {
    let heading = [Cell::default()]
        .into_iter()
        .chain(results[0].levels.iter().map(|played| Cell::plain(&played.level.id)));
    let rows = results.iter().map(|result| {
        [Cell::new(BOLD, result.script.path())].into_iter().chain(result.levels.iter().map(mark)).collect()
    });
    let rows: Vec<Vec<Cell>> = [heading.collect()].into_iter().chain(rows).collect();
    if results.len() > SIDE_BY_SIDE.max(results[0].levels.len()) {
        return columns(&rows);
    }
    let turned: Vec<Vec<Cell>> =
        (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect();
    columns(&turned)
}

fn failures(result: &ScriptResult<'_>) -> String {
    let failed = result
        .levels
        .iter()
        .filter(|played| !played.verdict().cleared || played.result.tally.other_faults > 0);
    let rows: Vec<_> =
        failed.map(|played| vec![Cell::default(), Cell::plain(&played.level.id), remark(played)]).collect();
    format!(
        "\n{BOLD}{}: {}{BOLD:#}\n{}",
        printable_line(&result.script.path()),
        summary(result),
        columns(&rows)
    )
}

fn mark(played: &Played<'_>) -> Cell {
    let verdict = played.verdict();
    match (verdict.star, verdict.cleared) {
        (true, _) => Cell::new(GOOD, "★ cleared"),
        (_, true) => Cell::new(GOOD, "✓ cleared"),
        _ if played.result.is_review() => Cell::new(NOTABLE, "? review"),
        _ if verdict.points > crate::pack::Points::ZERO => {
            Cell::new(NOTABLE, format!("✗ {} of {}", verdict.points, played.level.points))
        }
        _ if played.result.fault().is_some() => Cell::new(BAD, "✗ error"),
        _ => Cell::new(BAD, "✗ failed"),
    }
}

impl Played<'_> {
    /// One line on how the level went, safe for a terminal.
    pub fn remark(&self) -> String {
        remark(self).text
    }
}

fn remark(played: &Played<'_>) -> Cell {
    let Played { level, result, .. } = played;
    let tally = &result.tally;
    let forfeits = match tally.other_faults {
        0 => String::new(),
        matches => format!("; another script faulted in {}", text::count(matches, "match")),
    };
    if let Some(why) = result.why(level) {
        return Cell::plain(format!("{}{forfeits}", text::shortened(&why, 300)));
    }
    let mut remark = match tally.played {
        1 => text::count(tally.rounds, "round"),
        _ if level.goal.win_rate.is_none() => text::count(tally.played, "match"),
        all => format!("won {} of {}", text::grouped(tally.wins.into()), text::count(all, "match")),
    };
    if level.goal.mean_score.is_some() {
        let _ = write!(remark, ", mean score {:.1}", tally.mean_score());
    }
    if let Some(par) = level.par.filter(|_| !played.verdict().star) {
        let _ = write!(remark, "; for a star: {}", par.shortfall(&tally.achieved(level.outline.max_rounds)));
    }
    Cell::new(DIM, format!("{remark}{forfeits}"))
}

fn summary(result: &ScriptResult<'_>) -> String {
    let stars = result.levels.iter().filter(|played| played.verdict().star).count();
    let (levels, stars) = (text::count(result.levels.len(), "level"), text::count(stars, "star"));
    format!(
        "{} of {levels} cleared, {stars}, {} of {} points",
        result.cleared(),
        result.points(),
        result.max_points()
    )
}
