//! `report.html`, for the teacher alone: it tells why hidden levels were failed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use askama::Template;

use super::Assignment;
use super::marks::{LevelMark, Mark, Status};
use super::similar::Likenesses;
use crate::class::Class;
use crate::core::engine::FaultKind;
use crate::core::pack::{Level, Points};
use crate::core::text::{self, printable_line};
use crate::html;

const BANDS: usize = 10;
const COMMONEST: usize = 10;
const MESSAGE_BYTES: usize = 200;

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "class-report.html")]
struct Page<'a> {
    assignment: &'a Assignment<'a>,
    class: &'a Class,
    marks: &'a [Mark<'a>],
    likenesses: &'a Likenesses<'a>,
    /// The marks that are final, lowest first.
    graded: Vec<Points>,
}

/// One bar of a chart.
struct Bar {
    label: String,
    count: usize,
    /// Its length, from 0 to 100.
    percent: usize,
}

struct Concern<'a> {
    mark: &'a Mark<'a>,
    label: String,
    why: String,
}

struct CommonError {
    kind: FaultKind,
    message: String,
    students: usize,
}

struct Cell {
    tone: &'static str,
    text: String,
    why: Option<String>,
}

pub fn page(
    assignment: &Assignment<'_>,
    class: &Class,
    marks: &[Mark<'_>],
    likenesses: &Likenesses<'_>,
) -> String {
    let graded = marks.iter().filter(|mark| mark.status == Status::Graded);
    let mut graded: Vec<Points> = graded.map(|mark| mark.points).collect();
    graded.sort();
    html::page(
        &format!("{}: class report", assignment.title()),
        &Page { assignment, class, marks, likenesses, graded },
        &[html::SORTABLE],
    )
}

impl Page<'_> {
    fn mean(&self) -> Points {
        mean(&self.graded)
    }

    fn median(&self) -> Points {
        let edge = self.graded.len().saturating_sub(1) / 2;
        mean(&self.graded[edge..self.graded.len() - edge])
    }

    fn concerns(&self) -> Vec<Concern<'_>> {
        let mut concerns = Vec::new();
        for mark in self.marks {
            let mut add = |label: String, why: &str| concerns.push(Concern { mark, label, why: brief(why) });
            if let Some(why) = &mark.why {
                add(mark.status.to_string(), why);
            }
            if mark.student.off_roster {
                add("not on the roster".to_owned(), "the roster has no row with this id");
            }
        }
        concerns
    }

    /// A band holds its lower bound, and the last one the maximum too.
    fn distribution(&self) -> Vec<Bar> {
        let hundredths = |points: Points| (points.as_f64() * 100.0).round() as usize;
        let maximum = hundredths(self.assignment.max_mark()).max(1);
        let mut counts = [0; BANDS];
        self.graded
            .iter()
            .for_each(|&points| counts[(hundredths(points) * BANDS / maximum).min(BANDS - 1)] += 1);
        let tallest = counts.into_iter().max().unwrap_or(0);
        let label = |band: usize| format!("{}%", band * 100 / BANDS);
        counts.into_iter().enumerate().map(|(band, count)| Bar::new(label(band), count, tallest)).collect()
    }

    fn scripts(&self) -> usize {
        self.marks.iter().filter(|mark| !mark.levels.is_empty()).count()
    }

    /// How many cleared each level, fewest first.
    fn hardest(&self) -> Vec<Bar> {
        let bar = |(place, level): (usize, &&Level)| {
            let played = self.marks.iter().filter_map(|mark| mark.levels.get(place));
            let label = if level.hidden { format!("{} (hidden)", level.id) } else { level.id.clone() };
            Bar::new(label, played.filter(|level| level.report.cleared).count(), self.scripts())
        };
        let mut bars: Vec<Bar> = self.assignment.levels.iter().enumerate().map(bar).collect();
        bars.sort_by_key(|bar| bar.count);
        bars
    }

    fn commonest_errors(&self) -> Vec<CommonError> {
        let mut students: BTreeMap<(FaultKind, String), usize> = BTreeMap::new();
        for mark in self.marks {
            let played = mark.levels.iter().filter(|level| level.diagnostic.is_some());
            let errors =
                played.flat_map(|level| &level.report.matches).filter_map(|failed| failed.error.as_ref());
            let own: BTreeSet<_> = errors.map(|error| (error.kind, brief(&error.message))).collect();
            own.into_iter().for_each(|error| *students.entry(error).or_default() += 1);
        }
        let errors =
            students.into_iter().map(|((kind, message), students)| CommonError { kind, message, students });
        let mut errors: Vec<CommonError> = errors.collect();
        errors.sort_by_key(|error| Reverse(error.students));
        errors.truncate(COMMONEST);
        errors
    }

    fn cells(&self, mark: &Mark<'_>) -> Vec<Cell> {
        (0..self.assignment.levels.len()).map(|place| Cell::new(mark.levels.get(place))).collect()
    }
}

impl Bar {
    fn new(label: String, count: usize, full: usize) -> Self {
        Self { label, count, percent: count * 100 / full.max(1) }
    }
}

impl Cell {
    fn new(level: Option<&LevelMark>) -> Self {
        let Some(level) = level else { return Self { tone: "muted", text: "–".to_owned(), why: None } };
        let tone = match () {
            () if level.report.cleared => "good",
            () if level.review.is_some() || level.points() > Points::ZERO => "treasure",
            () => "bad",
        };
        let text = if level.review.is_some() { "?".to_owned() } else { level.points().to_string() };
        Self { tone, text, why: level.report.why.as_deref().map(brief) }
    }
}

fn mean(marks: &[Points]) -> Points {
    (marks.iter().copied().sum::<Points>().as_f64() / marks.len().max(1) as f64).into()
}

fn brief(message: &str) -> String {
    printable_line(&text::shortened(message, MESSAGE_BYTES))
}
