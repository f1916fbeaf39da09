//! A run's verdicts as a printed table.

use super::{Played, ScriptResult, budget_of};
use crate::core::columns::{Cell, columns};
use crate::core::style::{BAD, BOLD, DIM, GOOD, NOTABLE};
use crate::core::text::{self, printable_line};

/// More scripts than this go down the page, with the levels across.
const SIDE_BY_SIDE: usize = 4;

/// The scripts × levels table, with the reason for each failure.
pub fn render(results: &[ScriptResult<'_>]) -> String {
    let notice = budget_of(results).notice().map(|notice| format!("{NOTABLE}{notice}{NOTABLE:#}\n"));
    [verdicts(results), notice.unwrap_or_default()].concat()
}

fn verdicts(results: &[ScriptResult<'_>]) -> String {
    match results {
        [] => String::new(),
        [only] => {
            let row = |played: &Played<'_>| vec![Cell::plain(&played.level.id), mark(played), remark(played)];
            let rows: Vec<_> = only.levels.iter().map(row).collect();
            format!(
                "{}\n{BOLD}{}: {}{BOLD:#}\n",
                columns(&rows),
                printable_line(&only.script.label()),
                summary(only)
            )
        }
        [first, ..] if !first.script.settings.is_empty() => {
            let faulted = |result: &&ScriptResult<'_>| {
                result.levels.iter().any(|played| played.result.fault().is_some())
            };
            let tables: Vec<String> = (0..first.levels.len()).map(|level| figures(results, level)).collect();
            [tables.join("\n")].into_iter().chain(results.iter().filter(faulted).map(failures)).collect()
        }
        _ => [grid(results)].into_iter().chain(results.iter().map(failures)).collect(),
    }
}

fn grid(results: &[ScriptResult<'_>]) -> String {
    let heading = [Cell::default()]
        .into_iter()
        .chain(results[0].levels.iter().map(|played| Cell::plain(&played.level.id)));
    let rows = results.iter().map(|result| {
        [Cell::new(BOLD, result.script.label())].into_iter().chain(result.levels.iter().map(mark)).collect()
    });
    let rows: Vec<Vec<Cell>> = [heading.collect()].into_iter().chain(rows).collect();
    if results.len() > SIDE_BY_SIDE.max(results[0].levels.len()) {
        return columns(&rows);
    }
    let turned: Vec<Vec<Cell>> =
        (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect();
    columns(&turned)
}

/// Settings that all clear a level, or all fail it, differ only in their figures.
fn figures(results: &[ScriptResult<'_>], level: usize) -> String {
    let headings = ["", "won", "drawn", "lost", "win rate", "mean score", "mean rounds"]
        .map(|it| Cell::new(DIM, it).right());
    let heading = [Cell::new(BOLD, &results[0].levels[level].level.id)].into_iter().chain(headings).collect();
    let row = |result: &ScriptResult<'_>| {
        let (played, tally) = (&result.levels[level], &result.levels[level].result.tally);
        let counts = [tally.wins, tally.draws, tally.losses].map(|count| text::grouped(count.into()));
        let means = [
            format!("{:.1}%", 100.0 * tally.win_rate()),
            format!("{:.1}", tally.mean_score()),
            format!("{:.1}", tally.mean_rounds()),
        ];
        let figures = counts.into_iter().chain(means).map(|figure| Cell::plain(figure).right());
        [Cell::plain(result.script.label()), mark(played)].into_iter().chain(figures).collect()
    };
    columns(&[heading].into_iter().chain(results.iter().map(row)).collect::<Vec<Vec<Cell>>>())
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
        printable_line(&result.script.label()),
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
        _ if verdict.points > crate::core::pack::Points::ZERO => {
            Cell::new(NOTABLE, format!("✗ {} of {}", verdict.points, played.level.points))
        }
        _ if played.result.fault().is_some() => Cell::new(BAD, "✗ error"),
        _ => Cell::new(BAD, "✗ failed"),
    }
}

fn remark(played: &Played<'_>) -> Cell {
    if played.verdict().cleared { Cell::new(DIM, played.remark()) } else { Cell::plain(played.remark()) }
}

fn summary(result: &ScriptResult<'_>) -> String {
    let stars = result.levels.iter().filter(|played| played.verdict().star).count();
    let (levels, stars) = (text::count(result.levels.len(), "level"), text::count(stars, "star"));
    format!(
        "{} of {levels} cleared, {stars}, {} of {}",
        result.cleared(),
        result.points(),
        text::amount(result.max_points(), "point")
    )
}
