//! Files for other systems. Students may see them, so they are made from [`Feedback`] alone.
//!
//! An upload must change only what was graded. A blank cell erases what a gradebook holds, so a student
//! with no mark gets no row, or keeps what the teacher's own file had.

mod canvas;
mod columns;
mod gradebook;
mod gradescope;
mod junit;
mod moodle;

use std::collections::{BTreeSet, HashSet};

pub use self::gradebook::Gradebook;
pub use self::moodle::Worksheet;
use super::Assignment;
use super::feedback::Feedback;
use super::paths::{GRADESCOPE, JUNIT};
use crate::class::roster::Roster;
use crate::class::sheet::Row;
use crate::class::{Class, Origin, Student};
use crate::core::pack::Points;
use crate::core::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Format {
    Canvas,
    Moodle,
    Junit,
    Gradescope,
}

pub struct Exports<'a> {
    pub formats: BTreeSet<Format>,
    /// The heading of Canvas's column.
    pub title: &'a str,
    /// The one that the class was read with.
    pub roster: Option<&'a Roster>,
    pub worksheet: Option<&'a Worksheet>,
    pub gradebook: Option<&'a Gradebook>,
}

/// One file, and what the teacher should know before uploading it.
pub struct Export {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

/// A class and its students' feedback, in the same order.
#[derive(Clone, Copy)]
pub struct Marked<'a> {
    pub assignment: &'a Assignment<'a>,
    pub class: &'a Class,
    pub feedback: &'a [Feedback],
}

/// A mark that can go into a gradebook.
#[derive(Clone, Copy)]
struct Final<'a> {
    student: &'a Student,
    feedback: &'a Feedback,
    points: Points,
}

impl Exports<'_> {
    /// Of the files that [`files`](Self::files) makes.
    pub fn names(&self) -> Vec<&'static str> {
        let name = |format: &Format| match format {
            Format::Canvas => super::paths::CANVAS,
            Format::Moodle => super::paths::MOODLE,
            Format::Junit => JUNIT,
            Format::Gradescope => GRADESCOPE,
        };
        self.formats.iter().map(name).chain(self.gradebook.map(|gradebook| gradebook.name)).collect()
    }

    pub(super) fn files(&self, marked: Marked<'_>) -> Vec<Export> {
        let plain = |name, bytes| Export { name, bytes, warnings: Vec::new() };
        let file = |format: &Format| match (format, self.worksheet) {
            (Format::Canvas, _) => canvas::file(marked, self.title, self.roster),
            (Format::Moodle, None) => moodle::plain(marked, self.roster),
            (Format::Moodle, Some(worksheet)) => worksheet.filled(marked),
            (Format::Junit, _) => plain(JUNIT, junit::report(&marked.assignment.pack.name, marked.feedback)),
            (Format::Gradescope, _) => plain(GRADESCOPE, gradescope::file(marked.feedback)),
        };
        self.formats
            .iter()
            .map(file)
            .chain(self.gradebook.map(|gradebook| gradebook.filled(marked)))
            .collect()
    }
}

impl<'a> Marked<'a> {
    fn final_mark(self, place: usize) -> Option<Final<'a>> {
        let (student, feedback) = (&self.class.students[place], &self.feedback[place]);
        let points = feedback.final_points().filter(|_| student.origin != Origin::MoodleGroup)?;
        Some(Final { student, feedback, points })
    }

    fn finals(self) -> impl Iterator<Item = Final<'a>> {
        (0..self.feedback.len()).filter_map(move |place| self.final_mark(place))
    }

    /// Each row of the teacher's own sheet, with its student's mark if there is one.
    fn by_row(self, roster: &'a Roster) -> Vec<(&'a Row, Option<Final<'a>>)> {
        let marks = roster.students_by_row(self.class).into_iter().map(|place| self.final_mark(place?));
        roster.sheet.rows.iter().zip(marks).collect()
    }

    /// A warning that names those who have a mark and none of `rows`.
    fn left_out(self, rows: &[(&Row, Option<Final<'_>>)], sheet: &str, export: &str) -> Option<String> {
        let placed: HashSet<&str> =
            rows.iter().filter_map(|(_, mark)| Some((*mark)?.student.id.as_str())).collect();
        let ids = self.ids_of(|student| !placed.contains(student.id.as_str()))?;
        Some(format!(
            "the {sheet} has no row for {ids}, so {export} has no mark for them; enter those by hand, or name their files with the ids that the {sheet} uses"
        ))
    }

    /// The first few who have a mark and fit, if any do.
    fn ids_of(self, fits: impl Fn(&Student) -> bool) -> Option<String> {
        let ids = self.finals().filter(|mark| fits(mark.student)).map(|mark| &mark.student.id);
        Some(text::few(ids, "and")).filter(|ids| !ids.is_empty())
    }
}
