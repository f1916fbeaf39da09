//! The final table: for the terminal, as JSON and as CSV.

use serde::Serialize;

use super::block::Seeds;
use super::rating::{FEW_CLUSTERS, PairResults, Rating, Samples};
use super::results::BlockResults;
use super::{Contender, TournamentLevel};
use crate::class::sheet::{cell, to_csv};
use crate::core::columns::{Cell, columns};
use crate::core::comparison::{Counts, MatchResult};
use crate::core::style::{BAD, BOLD, DIM};
use crate::core::text::{self, printable_line};
use crate::host::build;

const FORMAT: u32 = 1;

/// How one script has done so far.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub results: Counts,
    faults: u64,
    first_fault: Option<String>,
    total_score: f64,
    /// Whether it ran out of time in any match.
    provisional: bool,
    played_by_another_build: bool,
}

impl Totals {
    /// Adds all but the wins and losses of a block in which the script was first (`side` 0) or second (1).
    pub fn note(&mut self, results: &BlockResults, side: usize) {
        let is_own = |result: &&MatchResult| {
            if side == 0 { result.is_own_fault() } else { result.reversed().is_own_fault() }
        };
        let faults = results.matches.0.iter().filter(is_own).count() as u64;
        self.faults += faults;
        self.first_fault = self.first_fault.take().or_else(|| results.faults[side].clone());
        self.total_score += results.solitaire().map(|run| run.score as f64).sum::<f64>();
        self.provisional |= results.provisional && faults > 0;
        self.played_by_another_build |= !build::has_same_sources(&results.build);
    }
}

#[derive(Serialize)]
pub struct Standings<'a> {
    format: u32,
    pack: &'a str,
    level: &'a str,
    seed: u64,
    pub matches: u64,
    /// Best first.
    #[serde(rename = "standings")]
    pub rows: Vec<Row<'a>>,
    #[serde(skip)]
    pub(super) pairs: Vec<PairResults>,
    /// Whether some results came from shards that another version of rhaid played.
    #[serde(skip)]
    pub has_other_builds: bool,
    /// How many seeds each pair played.
    #[serde(skip)]
    seeds: u32,
}

#[derive(Serialize)]
pub struct Row<'a> {
    id: &'a str,
    name: &'a str,
    /// Equal ratings share one.
    pub rank: usize,
    pub rating: f64,
    pub low: f64,
    pub high: f64,
    #[serde(flatten)]
    pub results: Counts,
    pub faults: u64,
    /// In solitaire.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pseudonym: Option<&'a str>,
    /// Whether a clock stopped it, so that another machine might rate it otherwise.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub review: bool,
    #[serde(skip)]
    pub first_fault: Option<String>,
    #[serde(skip)]
    pub contender: &'a Contender,
    /// Its index among the tournament's contenders.
    #[serde(skip)]
    pub(super) place: usize,
}

impl<'a> Standings<'a> {
    pub(super) fn new(
        level: &TournamentLevel<'a>,
        contenders: &'a [Contender],
        seeds: Seeds,
        matches: u64,
        samples: Samples,
        totals: Vec<Totals>,
    ) -> Self {
        let has_other_builds = totals.iter().any(|own| own.played_by_another_build);
        let rounded = |value: f64, parts: f64| (value * parts).round() / parts;
        let row = |(place, (Rating { rating, low, high }, own)): (usize, (Rating, Totals))| {
            let contender = &contenders[place];
            Row {
                id: &contender.id,
                name: &contender.name,
                rank: 0,
                rating: rounded(rating, 10.0),
                low: rounded(low, 10.0),
                high: rounded(high, 10.0),
                results: own.results,
                faults: own.faults,
                mean_score: level
                    .is_solitaire()
                    .then(|| rounded(own.total_score / f64::from(seeds.count), 100.0)),
                pseudonym: contender.pseudonym.as_deref(),
                review: own.provisional,
                first_fault: own.first_fault,
                contender,
                place,
            }
        };
        let mut rows: Vec<Row<'a>> = samples.ratings().into_iter().zip(totals).enumerate().map(row).collect();
        rows.sort_by(|a, b| b.rating.total_cmp(&a.rating).then_with(|| a.pseudonym.cmp(&b.pseudonym)));
        for at in 0..rows.len() {
            let tied = at > 0 && rows[at - 1].rating == rows[at].rating;
            rows[at].rank = if tied { rows[at - 1].rank } else { at + 1 };
        }
        Self {
            format: FORMAT,
            pack: &level.pack.name,
            level: &level.definition.id,
            seed: seeds.first.0,
            matches,
            rows,
            pairs: samples.pairs,
            has_other_builds,
            seeds: seeds.count,
        }
    }

    /// Only solitaire has them, and not every level of it.
    pub fn has_scores(&self) -> bool {
        self.rows.iter().any(|row| row.mean_score.is_some_and(|score| score != 0.0))
    }

    /// A warning, if luck plays a part and there were too few seeds to tell how large a one.
    pub fn caveat(&self) -> Option<String> {
        ((self.seeds as usize) < FEW_CLUSTERS && self.pairs.iter().any(|pair| pair.random)).then(|| {
            format!(
                "With only {}, the order and the intervals are rough. Raise --matches to 20 or more.",
                text::count(self.seeds, "seed")
            )
        })
    }

    /// Such as `6 scripts, 300 matches`.
    pub fn summary(&self) -> String {
        format!("{}, {}", text::count(self.rows.len(), "script"), text::count(self.matches, "match"))
    }

    pub fn to_table(&self) -> String {
        let titles = ["rating", "95% interval", "won", "drawn", "lost", "faults"];
        let titles = titles.into_iter().chain(self.has_scores().then_some("mean score"));
        let heading = [Cell::new(DIM, "rank").right(), Cell::new(DIM, "script")];
        let heading = heading.into_iter().chain(titles.map(|title| Cell::new(DIM, title).right())).collect();
        let line = |row: &Row<'_>| {
            let Counts { wins, draws, losses } = row.results;
            let figures = [Cell::new(BOLD, format!("{:.0}", row.rating)), Cell::plain(row.interval())];
            let figures =
                figures.into_iter().chain([wins, draws, losses].map(text::grouped).map(Cell::plain));
            let faults = Cell::new(if row.faults > 0 { BAD } else { DIM }, text::grouped(row.faults));
            let score =
                row.mean_score.filter(|_| self.has_scores()).map(|score| Cell::plain(format!("{score:.2}")));
            let start = [Cell::plain(row.rank).right(), Cell::plain(row.contender.label())];
            start.into_iter().chain(figures.chain([faults]).chain(score).map(Cell::right)).collect()
        };
        let lines: Vec<Vec<Cell>> = [heading].into_iter().chain(self.rows.iter().map(line)).collect();
        let title = printable_line(&format!("{} / {}", self.pack, self.level));
        format!("{}\n{BOLD}{title}: {}{BOLD:#}\n", columns(&lines), self.summary())
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let titles = "id,name,rank,rating,low,high,wins,draws,losses,faults,mean_score,pseudonym";
        let line = |row: &Row<'_>| {
            let Counts { wins, draws, losses } = row.results;
            let mut cells =
                vec![cell(row.id).into_owned(), cell(row.name).into_owned(), row.rank.to_string()];
            cells.extend([row.rating, row.low, row.high].map(|rating| format!("{rating:.1}")));
            cells.extend([wins, draws, losses, row.faults].map(|count| count.to_string()));
            cells.push(row.mean_score.map_or_else(String::new, |score| format!("{score:.2}")));
            cells.push(row.pseudonym.unwrap_or_default().to_owned());
            cells
        };
        to_csv([titles.split(',').map(str::to_owned).collect()].into_iter().chain(self.rows.iter().map(line)))
    }
}

impl Row<'_> {
    pub fn interval(&self) -> String {
        format!("{:.0} to {:.0}", self.low, self.high)
    }
}
