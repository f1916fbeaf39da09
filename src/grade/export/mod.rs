//! Files for other systems. Students may see them, so they are made from [`Feedback`] alone.

mod gradescope;
mod junit;
mod moodle;

pub use moodle::Worksheet;

use super::Assignment;
use super::feedback::Feedback;
use super::out::{Staging, few};
use super::sheet::{self, cell};
use crate::error::Result;

const CANVAS: &str = "canvas.csv";
const MOODLE: &str = "moodle.csv";
const JUNIT: &str = "junit.xml";
const GRADESCOPE: &str = "results.json";
/// Gradescope's file is about one submission, so a class gets a folder of them.
const GRADESCOPE_CLASS: &str = "gradescope";
pub(super) const FILES: [&str; 5] = [CANVAS, MOODLE, JUNIT, GRADESCOPE, GRADESCOPE_CLASS];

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
            match (format, &self.worksheet, class) {
                (Format::Canvas, ..) => to.write(CANVAS, canvas(&self.title, assignment, class))?,
                (Format::Moodle, None, _) => to.write(MOODLE, moodle::plain(class))?,
                (Format::Moodle, Some(worksheet), _) => {
                    to.write(MOODLE, worksheet.filled(class))?;
                    let absent = worksheet.absent(class);
                    let lacks =
                        || format!("the worksheet has no row for {}, so {MOODLE} has no mark", few(&absent));
                    notices.extend((!absent.is_empty()).then(lacks));
                    notices.extend(worksheet.mismatch(assignment.max_mark()));
                }
                (Format::Junit, ..) => to.write(JUNIT, junit::report(&assignment.pack.name, class))?,
                (Format::Gradescope, _, [only]) => to.write(GRADESCOPE, gradescope::results(only))?,
                (Format::Gradescope, ..) => {
                    for student in class {
                        let path = format!("{GRADESCOPE_CLASS}/{}/{GRADESCOPE}", student.stem);
                        to.write(&path, gradescope::results(student))?;
                    }
                    notices.push(format!(
                        "a {GRADESCOPE} holds one submission, so each is in {GRADESCOPE_CLASS}/<id>/"
                    ));
                }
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
