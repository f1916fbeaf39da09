//! Files for other systems. Students may see them, so they are made from [`Feedback`] alone.

mod gradescope;
mod junit;
mod moodle;

pub use moodle::Worksheet;

use super::Assignment;
use super::feedback::Feedback;
use super::out::{Staging, few};
use crate::class::sheet::{self, cell};
use crate::core::error::Result;

const CANVAS: &str = "canvas.csv";
const MOODLE: &str = "moodle.csv";
const JUNIT: &str = "junit.xml";
const GRADESCOPE: &str = "results.json";
pub(super) const FILES: [&str; 4] = [CANVAS, MOODLE, JUNIT, GRADESCOPE];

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

impl Exports {
    /// Returns notices for the teacher.
    pub(super) fn write(
        &self,
        to: &Staging<'_>,
        assignment: &Assignment<'_>,
        class: &[Feedback],
    ) -> Result<Vec<String>> {
        let mut notices = Vec::new();
        for format in &self.formats {
            match (format, &self.worksheet) {
                (Format::Canvas, _) => to.write(CANVAS, canvas(&self.title, assignment, class))?,
                (Format::Moodle, None) => to.write(MOODLE, moodle::plain(class))?,
                (Format::Moodle, Some(worksheet)) => {
                    to.write(MOODLE, worksheet.filled(class))?;
                    let absent = worksheet.absent(class);
                    let lacks =
                        || format!("the worksheet has no row for {}, so {MOODLE} has no mark", few(&absent));
                    notices.extend((!absent.is_empty()).then(lacks));
                    notices.extend(worksheet.mismatch(assignment.max_mark()));
                }
                (Format::Junit, _) => to.write(JUNIT, junit::report(&assignment.pack.name, class))?,
                (Format::Gradescope, _) => to.write(GRADESCOPE, gradescope::file(class))?,
            }
        }
        Ok(notices)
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
