//! A tournament's page: standings, the head-to-head grid and replays. It holds nobody's source.

use std::collections::BTreeMap;
use std::path::PathBuf;

use askama::Template;

use super::block::{Block, Seeds};
use super::replays::{self, ShownMatch};
use super::standings::Row;
use super::{Standings, Tournament};
use crate::core::error::Result;
use crate::core::shell;
use crate::host::runner::Runner;
use crate::html::{self, Assets};

/// Enough for every pair of 16 scripts.
const MOST_REPLAYS: usize = 120;
/// A grid any larger is too slow to draw, and too large to read.
const GRID_SIDE: usize = 200;
/// How many seeds the command for a page of one pair's matches asks for.
const PAIRING_SEEDS: u32 = 10;

const ASSETS: Assets = Assets {
    styles: &[include_str!("../html/styles/tournament.css")],
    scripts: &[include_str!("../html/scripts/pairing.js")],
};

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "tournament.html")]
struct Page<'a> {
    title: String,
    summary: String,
    caveat: Option<String>,
    is_solitaire: bool,
    has_scores: bool,
    lines: Vec<Line<'a>>,
    /// Each row against each column.
    grid: Vec<Vec<Cell>>,
    /// Whether every pair in the grid has a replay.
    shows_every_pair: bool,
    /// The two rows that are chosen when the page opens.
    chosen: Rows,
    command: Command,
    /// Each with the rows of its scripts. In solitaire both are the same.
    replays: Vec<(Rows, ShownMatch)>,
}

/// Two rows of the standings, the higher first.
type Rows = [usize; 2];

struct Line<'a> {
    row: &'a Row<'a>,
    label: String,
    /// Its copy's path, as a shell reads it.
    script: String,
    /// Where the low end, the rating and the high end lie on the common axis, in percent.
    marks: [f64; 3],
}

#[derive(Clone, Copy)]
enum Cell {
    Itself,
    NeverMet,
    Met {
        /// The row's share of the points.
        percent: u8,
        has_replay: bool,
    },
}

/// The command that shows any two scripts' matches. The page's script puts the two in.
struct Command {
    /// `run` shows the first script's source, and `tournament` shows neither's.
    name: &'static str,
    /// How many scripts it takes, and what stands between them.
    scripts: usize,
    separator: &'static str,
    flags: String,
}

/// `pack` is what `--pack` takes to find the pack, and `copies` has the path of each contender's copy.
pub fn render(
    tournament: &Tournament<'_>,
    standings: &Standings<'_>,
    pack: &str,
    copies: &[PathBuf],
    runner: &Runner,
) -> Result<String> {
    let (level, rows) = (&tournament.level, &standings.rows);
    let lowest = rows.iter().map(|row| row.low).fold(f64::INFINITY, f64::min);
    let span = rows.iter().map(|row| row.high - lowest).fold(1.0, f64::max);
    let line = |row| Line {
        row,
        label: row.contender.label(),
        script: shell::path(&copies[row.place]),
        marks: [row.low, row.rating, row.high].map(|rating| (rating - lowest) / span * 100.0),
    };
    let percents = percents(standings);
    let replays = best_matches(tournament, rows, &percents, runner)?;
    let has_replay = |[a, b]: Rows| {
        let is_shown = |wanted| replays.iter().any(|(rows, _)| *rows == wanted);
        is_shown([a, b]) || is_shown([a, a]) && is_shown([b, b])
    };
    let side = rows.len().min(GRID_SIDE);
    let mut grid = vec![vec![Cell::NeverMet; side]; side];
    (0..side).for_each(|row| grid[row][row] = Cell::Itself);
    for (&[b, a], &percent) in &percents {
        let cell = |percent| Cell::Met { percent, has_replay: has_replay([a, b]) };
        (grid[a][b], grid[b][a]) = (cell(percent), cell(100 - percent));
    }
    let page = Page {
        title: format!("Tournament: {}", level.name()),
        summary: format!("{}, from seed {}", standings.summary(), tournament.seeds.first),
        caveat: standings.caveat(),
        is_solitaire: level.is_solitaire(),
        has_scores: standings.has_scores(),
        lines: rows.iter().map(line).collect(),
        grid,
        shows_every_pair: percents.keys().all(|&[b, a]| has_replay([a, b])),
        chosen: percents.keys().next().map_or([0, 1], |&[b, a]| [a, b]),
        command: Command::new(tournament, pack),
        replays,
    };
    Ok(html::page(&page.title, &page, &[html::SORTABLE, ASSETS, html::PLAYER]))
}

/// For each two rows of the grid that met, the higher one's share of the points. A key has the lower row
/// first, so that the pairs among the best scripts sort first.
fn percents(standings: &Standings<'_>) -> BTreeMap<[usize; 2], u8> {
    let mut row_of = vec![None; standings.rows.len()];
    (0..GRID_SIDE).zip(&standings.rows).for_each(|(number, row)| row_of[row.place] = Some(number));
    let in_grid = standings.pairs.iter().filter_map(|results| {
        let (a, b) = row_of[results.pair.0].zip(row_of[results.pair.1])?;
        let percent = (results.share() * 100.0).round() as u8;
        Some(if a < b { ([b, a], percent) } else { ([a, b], 100 - percent) })
    });
    in_grid.collect()
}

/// The first match of the best pairs that met, or in solitaire of the best scripts.
fn best_matches(
    tournament: &Tournament<'_>,
    rows: &[Row<'_>],
    percents: &BTreeMap<[usize; 2], u8>,
    runner: &Runner,
) -> Result<Vec<(Rows, ShownMatch)>> {
    let level = &tournament.level;
    let mut wanted: Vec<Rows> = if level.is_solitaire() {
        (0..rows.len()).map(|row| [row, row]).collect()
    } else {
        percents.keys().map(|&[b, a]| [a, b]).collect()
    };
    // Recording a script that runs out of time would take minutes.
    wanted.retain(|pair| pair.iter().all(|&row| !rows[row].review));
    wanted.truncate(MOST_REPLAYS);
    let seeds = Seeds { count: 1, ..tournament.seeds };
    let blocks =
        wanted.iter().map(|&[a, b]| Block::both(level, rows[a].contender, rows[b].contender, seeds)[0]);
    let shown = replays::record(level, blocks, runner)?;
    Ok(wanted.into_iter().zip(shown).collect())
}

impl Command {
    fn new(tournament: &Tournament<'_>, pack: &str) -> Self {
        let (level, Seeds { first, count }) = (&tournament.level, tournament.seeds);
        let (pack, id) = (shell::word(pack), shell::word(&level.definition.id));
        let place = format!("--pack={pack} --level={id} --seed {first}");
        if tournament.contenders.iter().any(|contender| contender.pseudonym.is_some()) {
            let matches = count.min(PAIRING_SEEDS) * if level.is_solitaire() { 1 } else { 2 };
            let flags = format!("{place} --matches {matches} --seats {} --pairing pairing.html", level.seats);
            return Self { name: "tournament", scripts: 2, separator: " ", flags };
        }
        Self {
            name: "run",
            scripts: level.seats.max(2),
            separator: if level.is_solitaire() { " " } else { " --vs " },
            flags: format!("{place} --matches {count} --seat 0 --replays replays"),
        }
    }
}
