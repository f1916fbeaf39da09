//! A tournament's page: standings, the head-to-head grid and replays. It holds nobody's source.

use std::collections::HashMap;
use std::path::PathBuf;

use askama::Template;

use super::schedule::Pair;
use super::standings::Row;
use super::{Standings, Tournament};
use crate::core::error::Result;
use crate::core::replay::Replay;
use crate::core::text;
use crate::host::runner::{Cancel, Runner};
use crate::html::{self, Assets, Player};

const FINALISTS: usize = 8;
/// A grid any larger is too slow to draw, and too large to read.
const GRID_SIDE: usize = 200;

const ASSETS: Assets = Assets {
    styles: &[include_str!("../html/styles/tournament.css")],
    scripts: &[include_str!("../html/scripts/pairing.js")],
};

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "tournament.html")]
struct Page<'a> {
    title: String,
    summary: String,
    is_solitaire: bool,
    seats: usize,
    lines: Vec<Line<'a>>,
    /// Each row's share of the points against each column, in percent.
    grid: Vec<Vec<Option<u8>>>,
    /// What follows the scripts in a command.
    flags: String,
    replays: Vec<ShownMatch>,
}

struct Line<'a> {
    row: &'a Row<'a>,
    label: String,
    /// Its copy's path, as a shell reads it.
    script: String,
    /// Where the low end, the rating and the high end lie on the common axis, in percent.
    marks: [f64; 3],
}

struct ShownMatch {
    heading: String,
    result: String,
    player: Player,
}

/// `copies` has the path of each contender's copy.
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
        script: text::shell_word(&copies[row.place].to_string_lossy()),
        marks: [row.low, row.rating, row.high].map(|rating| (rating - lowest) / span * 100.0),
    };
    let (pack, id) = (text::shell_word(pack), text::shell_word(&level.definition.id));
    let (seed, matches) = (tournament.seeds.first, tournament.seeds.count);
    let page = Page {
        title: format!("Tournament: {}", level.name()),
        summary: format!("{}, from seed {seed}", standings.summary()),
        is_solitaire: level.is_solitaire(),
        seats: level.seats,
        lines: rows.iter().map(line).collect(),
        grid: grid(standings),
        flags: format!(
            "--pack={pack} --level={id} --seed {seed} --matches {matches} --seat 0 --replays replays"
        ),
        replays: replays(tournament, standings, runner)?,
    };
    Ok(html::page(&page.title, &page, &[html::SORTABLE, ASSETS, html::PLAYER]))
}

fn grid(standings: &Standings<'_>) -> Vec<Vec<Option<u8>>> {
    let shown: HashMap<usize, usize> =
        standings.rows.iter().take(GRID_SIDE).map(|row| row.place).zip(0..).collect();
    let mut grid = vec![vec![None; shown.len()]; shown.len()];
    for results in &standings.pairs {
        if let Some((&a, &b)) = shown.get(&results.pair.0).zip(shown.get(&results.pair.1)) {
            let percent = (results.share() * 100.0).round() as u8;
            (grid[a][b], grid[b][a]) = (Some(percent), Some(100 - percent));
        }
    }
    grid
}

/// The first seed of each pair among the best, or of each of them alone.
fn replays(
    tournament: &Tournament<'_>,
    standings: &Standings<'_>,
    runner: &Runner,
) -> Result<Vec<ShownMatch>> {
    let level = &tournament.level;
    // Recording a script that only a clock can stop would take minutes.
    let best: Vec<&Row<'_>> = standings.rows.iter().take(FINALISTS).filter(|row| !row.review).collect();
    let matches: Vec<Vec<&Row<'_>>> = if level.is_solitaire() {
        best.iter().map(|&row| vec![row]).collect()
    } else {
        let pairs = super::schedule::pairs(best.len(), None, tournament.seeds.first);
        pairs.into_iter().map(|Pair(a, b)| vec![best[a], best[b]]).collect()
    };
    let show = |players: Vec<&Row<'_>>| {
        let second = players.get(1).map(|row| &row.contender.script);
        let trial = level.trial(&players[0].contender.script, second, tournament.seeds.first, 1);
        let record = runner.record_match(&trial, trial.seed, &Cancel::default())?;
        let mut replay = Replay::new(level.pack, level.definition, &trial, record);
        let labels: Vec<String> = players.iter().map(|row| row.contender.label()).collect();
        let named = replay.players.iter_mut().take(level.seats).zip(labels.iter().cycle());
        named.for_each(|(player, label)| player.clone_from(label));
        replay.goal = None;
        keep_secrets(&mut replay);
        Ok(ShownMatch {
            heading: labels.join(" v "),
            result: replay.verdict(),
            player: Player::for_spectators(&replay),
        })
    };
    matches.into_iter().map(show).collect()
}

/// Takes out all that a script wrote or that quotes it: prints, `this` and its faults' messages.
fn keep_secrets(replay: &mut Replay) {
    replay.script = None;
    let record = &mut replay.record;
    let own_fault = record.fault().map(|fault| fault.message.clone());
    for frame in record.recording.iter_mut().flat_map(|recording| &mut recording.frames) {
        frame.events.retain(|event| own_fault.as_ref().is_none_or(|message| !event.text.ends_with(message)));
        for call in &mut frame.calls {
            (call.prints, call.memory, call.origin) = (Vec::new(), None, None);
        }
    }
    for (_, fault) in &mut record.faults {
        (fault.message, fault.help) = (format!("a fault ({})", fault.kind), None);
    }
}
