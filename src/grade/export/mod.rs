//! Files for other systems. Students may see them, so they are made from [`Feedback`] alone.

mod gradescope;
mod junit;
mod moodle;

pub use moodle::Worksheet;

use super::Assignment;
use super::feedback::Feedback;
use super::paths::{CANVAS, GRADESCOPE, JUNIT, MOODLE};
use crate::class::sheet::{self, cell};
use crate::core::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Format {
    Canvas,
    Moodle,
    Junit,
    Gradescope,
}

pub struct Exports {
    pub formats: std::collections::BTreeSet<Format>,
    /// The heading of Canvas's column.
    pub title: String,
    pub worksheet: Option<Worksheet>,
}

/// One file, and what the teacher should know before uploading it.
pub struct Export {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

impl Exports {
    pub(super) fn files(&self, assignment: &Assignment<'_>, class: &[Feedback]) -> Vec<Export> {
        let plain = |name, bytes| Export { name, bytes, warnings: Vec::new() };
        let file = |format: &Format| match (format, &self.worksheet) {
            (Format::Canvas, _) => plain(CANVAS, canvas(&self.title, assignment, class)),
            (Format::Moodle, None) => plain(MOODLE, moodle::plain(class)),
            (Format::Moodle, Some(worksheet)) => {
                let absent = text::few(worksheet.absent(class), "and");
                let lacks = (!absent.is_empty())
                    .then(|| format!("the worksheet has no row for {absent}, so {MOODLE} has no mark"));
                let warnings = lacks.into_iter().chain(worksheet.mismatch(assignment.max_mark())).collect();
                Export { name: MOODLE, bytes: worksheet.filled(class), warnings }
            }
            (Format::Junit, _) => plain(JUNIT, junit::report(&assignment.pack.name, class)),
            (Format::Gradescope, _) => plain(GRADESCOPE, gradescope::file(class)),
        };
        self.formats.iter().map(file).collect()
    }
}

fn canvas(title: &str, assignment: &Assignment<'_>, class: &[Feedback]) -> Vec<u8> {
    let row = |cells: [&str; 4]| cells.map(|text| cell(text).into_owned()).to_vec();
    let top = [
        row(["Student", "ID", "Section", title]),
        row(["Points Possible", "", "", &assignment.max_mark().to_string()]),
    ];
    let students =
        class.iter().map(|student| row([&student.name, &student.id, "", &gradebook_mark(student)]));
    sheet::to_csv(top.into_iter().chain(students))
}

fn gradebook_mark(student: &Feedback) -> String {
    student.final_points().map_or_else(String::new, |points| points.to_string())
}
