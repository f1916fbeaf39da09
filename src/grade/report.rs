//! `report.html`, for the teacher alone: it tells why hidden levels were failed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use askama::Template;

use super::Assignment;
use super::marks::{Concern, LevelMark, Mark, Status};
use super::markup::with_code;
use super::similar::Likenesses;
use crate::class::Class;
use crate::core::engine::FaultKind;
use crate::core::pack::{Level, Points};
use crate::core::report::wire::LevelReport;
use crate::core::text::{self, printable_line};
use crate::html;

const BANDS: usize = 10;
const COMMONEST: usize = 10;
const MESSAGE_BYTES: usize = 500;
/// As many as fit across a sheet of paper. The rest are printed in further tables.
const PRINTED_LEVELS: usize = 20;

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "class-report.html")]
struct Page<'a> {
    assignment: &'a Assignment<'a>,
    class: &'a Class,
    marks: &'a [Mark<'a>],
    warnings: &'a [String],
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

struct CommonError {
    kind: FaultKind,
    message: String,
    students: usize,
}

struct Cell {
    tone: &'static str,
    text: String,
    /// Whether there is a reason to show.
    is_failure: bool,
}

pub fn page(
    assignment: &Assignment<'_>,
    class: &Class,
    marks: &[Mark<'_>],
    warnings: &[String],
    likenesses: &Likenesses<'_>,
) -> String {
    let graded = marks.iter().filter(|mark| mark.status == Status::Graded);
    let mut graded: Vec<Points> = graded.map(|mark| mark.points).collect();
    graded.sort();
    html::page(
        &format!("{}: class report", assignment.title()),
        &Page { assignment, class, marks, warnings, likenesses, graded },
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

    /// Those who handed in nothing come last, since there is least to decide about them.
    fn concerns(&self) -> Vec<(&Mark<'_>, &Concern)> {
        let all = self.marks.iter().flat_map(|mark| mark.concerns.iter().map(move |concern| (mark, concern)));
        let mut concerns: Vec<_> = all.collect();
        concerns.sort_by_key(|(mark, concern)| (mark.student.file.is_none(), concern.kind));
        concerns
    }

    /// The teacher's own changes, with and without a mark.
    fn adjustments(&self) -> Vec<&Mark<'_>> {
        self.marks.iter().filter(|mark| mark.adjusted.is_some() || mark.note.is_some()).collect()
    }

    /// The places of the levels in each table that follows the first on paper.
    fn further_tables(&self) -> Vec<Range<usize>> {
        let levels = self.assignment.levels.len();
        let starts = (PRINTED_LEVELS..levels).step_by(PRINTED_LEVELS);
        starts.map(|start| start..levels.min(start + PRINTED_LEVELS)).collect()
    }

    fn all_levels(&self) -> Range<usize> {
        0..self.assignment.levels.len()
    }

    /// Each level that the student did not clear, with the reason.
    fn failures<'m>(&self, mark: &'m Mark<'_>) -> Vec<(&'m LevelReport, String)> {
        let reports = mark.levels.iter().map(|level| &level.report);
        reports.filter_map(|report| Some((report, brief(report.why.as_ref()?)))).collect()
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

    fn cells(&self, mark: &Mark<'_>, levels: &Range<usize>) -> Vec<Cell> {
        levels.clone().map(|place| Cell::new(mark.levels.get(place))).collect()
    }
}

impl Bar {
    fn new(label: String, count: usize, full: usize) -> Self {
        Self { label, count, percent: count * 100 / full.max(1) }
    }
}

impl Cell {
    fn new(level: Option<&LevelMark>) -> Self {
        let Some(level) = level else {
            return Self { tone: "muted", text: "–".to_owned(), is_failure: false };
        };
        let tone = match () {
            () if level.report.cleared => "good",
            () if level.review.is_some() || level.points() > Points::ZERO => "treasure",
            () => "bad",
        };
        let text = if level.review.is_some() { "?".to_owned() } else { level.points().to_string() };
        Self { tone, text, is_failure: level.report.why.is_some() }
    }
}

fn mean(marks: &[Points]) -> Points {
    (marks.iter().copied().sum::<Points>().as_f64() / marks.len().max(1) as f64).into()
}

fn brief(message: &str) -> String {
    printable_line(&text::shortened(message, MESSAGE_BYTES))
}
