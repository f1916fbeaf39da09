//! All that the teacher may know of one student's result.

use super::{Assignment, paths};
use crate::class::{Student, Work};
use crate::core::engine::{Outcome, Record, words};
use crate::core::pack::Points;
use crate::core::report::wire::LevelReport;
use crate::core::report::{Played, tested};
use crate::core::script::diagnostic::{self, Severity};

/// A student is shown this many of an exercise's failed tests.
const FAILURES_SHOWN: usize = 10;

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
    pub concerns: Vec<Concern>,
}

/// A reason for the teacher to look at a student's mark.
#[derive(serde::Serialize)]
pub struct Concern {
    pub kind: ConcernKind,
    pub why: String,
}

words! {
    /// Why a student needs attention. The first three are also statuses.
    pub enum ConcernKind: "kind of concern" {
        Missing = "missing",
        Ambiguous = "ambiguous",
        Review = "review",
        /// There is a mark, but it may be for the wrong work.
        Check = "check",
        /// The roster has no row for them.
        Unlisted = "unlisted",
        /// It is a group, whose members are unknown.
        Group = "group",
        /// The mark set by hand is above the maximum.
        Adjustment = "adjustment",
    }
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
    /// The script's first fault or its failed tests, with their source lines.
    pub diagnostic: Option<String>,
    /// Whether it has tests in place of a match.
    pub is_exercise: bool,
    /// The game that the faulty name belongs to, if it is another game's.
    pub other_game: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    /// The result depends on the machine.
    Clock,
    /// A script of the pack faulted: an opponent, a scripted unit, a judge or an exercise's tests.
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
        Self { student, stem, status, why, points, adjusted: None, note: None, levels, concerns: Vec::new() }
    }

    /// False if nothing was played and no mark was set, so that 0 would be a false claim.
    pub fn has_points(&self) -> bool {
        matches!(self.status, Status::Graded | Status::Review)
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
            report.why = report.matches[0].opponent_errors.first().map(|other| {
                let name = other.error.file.as_deref().and_then(|file| file.rsplit(['/', '\\']).next());
                let name = name.map(|name| format!(" (in {name})")).unwrap_or_default();
                format!("a script of the pack faulted: {}{name}", other.error.message)
            });
            return Self {
                report,
                review: Some(Review::PackFault),
                diagnostic: None,
                is_exercise: false,
                other_game: None,
            };
        }
        let mut fault = result.fault().filter(|_| result.tally.played > 0).cloned();
        // At home the advice is to switch packs, which would not help here.
        let advised_pack = |help: &str| Some(help.split_once("`// pack: ")?.1.split_once('`')?.0.to_owned());
        let other_game = fault.as_ref().and_then(|fault| advised_pack(fault.help.as_ref()?));
        if let Some(fault) = fault.as_mut().filter(|_| other_game.is_some()) {
            fault.help = None;
        }
        Self {
            report: LevelReport::new(level, trial, result, result.first_failure()),
            review: result
                .is_review()
                .then(|| if result.timed_out() { Review::Clock } else { Review::PackFault }),
            is_exercise: level.is_exercise(),
            other_game,
            diagnostic: fault
                .as_ref()
                .map(|fault| {
                    diagnostic::render(fault, Severity::Error, trial.source_for_player(fault), false)
                })
                .or_else(|| {
                    tested::failures(result.tests(), trial, FAILURES_SHOWN, false)
                        .reduce(|all, more| format!("{all}\n\n{more}"))
                }),
        }
    }

    pub fn points(&self) -> Points {
        self.report.points.into()
    }
}
