//! All that the teacher may know of one student's result.

use super::{Assignment, paths};
use crate::class::{Student, Work};
use crate::core::engine::{Outcome, Record, words};
use crate::core::pack::Points;
use crate::core::report::Played;
use crate::core::report::wire::LevelReport;
use crate::core::script::diagnostic::{self, Severity};
use crate::core::script::source_of;

words! {
    /// Whether a student's mark can go into a gradebook.
    pub enum Status: "status" {
        Graded = "graded",
        Missing = "missing",
        Ambiguous = "ambiguous",
        Review = "review",
    }
}

pub struct Mark<'a> {
    pub student: &'a Student,
    /// Stands for the id in files' names.
    pub stem: String,
    pub status: Status,
    /// Why the status is not `graded`.
    pub why: Option<String>,
    /// The final mark: scaled, and perhaps adjusted.
    pub points: Points,
    pub adjusted: Option<Adjusted>,
    /// The teacher's, for the student.
    pub note: Option<String>,
    /// One for each of the assignment's levels, or none without a script.
    pub levels: Vec<LevelMark>,
}

/// How things stood before the teacher set the mark.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Adjusted {
    pub status: Status,
    pub points: Points,
}

pub struct LevelMark {
    /// It lists the first failed match.
    pub report: LevelReport,
    pub review: Option<Review>,
    /// The script's first fault, with its source line.
    pub diagnostic: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    /// The result depends on the machine.
    Clock,
    /// An opponent or a scripted unit faulted.
    PackFault,
}

impl<'a> Mark<'a> {
    pub fn new(
        assignment: &Assignment<'_>,
        student: &'a Student,
        stem: String,
        played: &[Played<'_>],
    ) -> Self {
        let levels: Vec<LevelMark> = played.iter().map(LevelMark::new).collect();
        let (status, why) = match (&student.work, levels.iter().find(|level| level.review.is_some())) {
            (Work::Missing(why), _) => (Status::Missing, Some(why.clone())),
            (Work::Ambiguous(why), _) => (Status::Ambiguous, Some(why.clone())),
            (Work::Script(_), Some(LevelMark { report, .. })) => {
                (Status::Review, report.why.as_ref().map(|why| format!("level {}: {why}", report.id)))
            }
            (Work::Script(_), None) => (Status::Graded, None),
        };
        let points = assignment.mark(levels.iter().map(LevelMark::points).sum());
        Self { student, stem, status, why, points, adjusted: None, note: None, levels }
    }

    pub fn cleared(&self) -> usize {
        self.levels.iter().filter(|level| level.report.cleared).count()
    }

    /// Before any scaling or adjusting.
    pub fn level_points(&self) -> Points {
        self.levels.iter().map(LevelMark::points).sum()
    }

    /// Within the output folder.
    pub fn feedback_path(&self) -> String {
        format!("{}/{}.html", paths::FEEDBACK, self.stem)
    }

    /// Of one of the script's files, within the output folder.
    pub fn script_path(&self, file: &str) -> String {
        format!("{}/{}/{file}", paths::SCRIPTS, self.stem)
    }
}

impl LevelMark {
    fn new(Played { level, trial, result }: &Played<'_>) -> Self {
        let spoiled = |record: &&Record| record.other_faults().next().is_some();
        if let Some(record) = result.listed.iter().find(spoiled).filter(|_| !result.is_review()) {
            let mut report = LevelReport::new(level, trial, result, [record]);
            (report.cleared, report.star, report.points) = (false, false, 0.0);
            report.matches[0].outcome = Outcome::Review;
            let fault = report.matches[0].opponent_errors.first().map(|other| &other.error.message);
            report.why = fault.map(|fault| format!("a script of the pack faulted: {fault}"));
            return Self { report, review: Some(Review::PackFault), diagnostic: None };
        }
        let fault = result.fault().filter(|_| result.tally.played > 0);
        Self {
            report: LevelReport::new(level, trial, result, result.first_failure()),
            review: result.is_review().then_some(Review::Clock),
            diagnostic: fault.map(|fault| {
                diagnostic::render(fault, Severity::Error, source_of(fault, [&*trial.script]), false)
            }),
        }
    }

    pub fn points(&self) -> Points {
        self.report.points.into()
    }
}
