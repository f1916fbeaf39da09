//! Moodle's offline grading worksheet.

use std::path::Path;

use super::{Export, Final, Marked};
use crate::class::roster::Roster;
use crate::class::sheet::{self, Row, Sheet, cell};
use crate::class::{Listing, Origin, Student};
use crate::core::error::{Error, Result};
use crate::core::pack::Points;
use crate::grade::feedback::Feedback;
use crate::grade::paths::MOODLE;

const WANTED: &str = "give the file from Moodle's \"Download grading worksheet\"";

/// With English headings.
pub fn plain(marked: Marked<'_>, roster: Option<&Roster>) -> Export {
    let header = ["Identifier", "Grade", "Last modified (grade)", "Feedback comments"].map(str::to_owned);
    let rows = marked.finals().map(|mark| {
        let identifier = cell(&format!("Participant {}", mark.student.id)).into_owned();
        vec![identifier, mark.points.to_string(), "-".to_owned(), comment(mark.feedback, "")]
    });
    let is_unconfirmed = |student: &Student| {
        let is_listed = matches!(student.listing, Listing::Listed(_));
        !(is_listed && (student.origin == Origin::Moodle || roster.is_some_and(Roster::is_worksheet)))
    };
    let warning = marked.ids_of(is_unconfirmed).map(|ids| {
        format!(
            "{MOODLE} takes {ids} for participants' numbers; if they are groups' or other ids, \
             marks go to the wrong people, so give --worksheet"
        )
    });
    let bytes = sheet::to_csv([header.to_vec()].into_iter().chain(rows));
    Export { name: MOODLE, bytes, warnings: Vec::from_iter(warning) }
}

/// Moodle shows it as HTML, so it holds nothing that a student wrote. A comment of the teacher's stays.
fn comment(student: &Feedback, existing: &str) -> String {
    let note = student.note.as_deref().map(quick_xml::escape::partial_escape);
    let is_teachers = !existing.is_empty() && !Feedback::is_summary(existing.trim_start_matches("<p>"));
    match (note, is_teachers) {
        (Some(note), false) => format!("{}. {note}", student.summary()),
        (None, false) => student.summary(),
        (Some(note), true) if !existing.contains(&*note) => format!("{existing} {note}"),
        (_, true) => existing.to_owned(),
    }
}

/// The teacher's own download, in any language.
pub struct Worksheet {
    pub roster: Roster,
    grade: usize,
    maximum: Option<Points>,
    /// None if the assignment takes no comments.
    comments: Option<usize>,
}

impl Worksheet {
    pub fn open(path: &Path) -> Result<Self> {
        let roster = Roster::open_as(path, WANTED)?;
        let sheet = &roster.sheet;
        let maximum = sheet.header.column(&["maximumgrade"]).or_else(|| maximum_column(sheet));
        let grade = sheet.header.column(&["grade"]).or(maximum.and_then(|column| column.checked_sub(1)));
        let Some(grade) = grade.filter(|_| roster.is_worksheet()) else {
            return Err(Error::input(format!(
                "{} has no participants with a numeric grade; {WANTED}",
                sheet.file
            )));
        };
        // After the maximum come whether it can be changed, two dates headed `... (...)`, and any comments.
        let last = sheet.header.cells.iter().rposition(|heading| !heading.trim().is_empty());
        let comments =
            last.filter(|&last| last >= grade + 5 && !sheet.header.get(last).contains(['(', '（']));
        Ok(Self {
            grade,
            maximum: maximum
                .and_then(|column| sheet.rows.iter().find_map(|row| sheet::points(row.get(column)))),
            comments: sheet.header.column(&["feedbackcomments"]).or(comments),
            roster,
        })
    }

    pub(super) fn filled(&self, marked: Marked<'_>) -> Export {
        let header = &self.roster.sheet.header;
        let fill = |&(row, mark): &(&Row, Option<Final<'_>>)| {
            // Moodle reads the grade and the comment back, so those stay as they are. A lone dash is its "never".
            let copy = |(column, text): (usize, &String)| {
                let is_read_back = column == self.grade || Some(column) == self.comments;
                if is_read_back || text == "-" { text.clone() } else { cell(text).into_owned() }
            };
            let mut cells: Vec<String> = row.cells.iter().enumerate().map(copy).collect();
            cells.resize(header.cells.len(), String::new());
            if let Some(mark) = mark {
                cells[self.grade] = mark.points.to_string();
                if let Some(column) = self.comments {
                    cells[column] = comment(mark.feedback, cells[column].trim());
                }
            }
            cells
        };
        let rows = marked.by_row(&self.roster);
        let out_of = marked.assignment.max_mark();
        let mismatch = self.maximum.filter(|&maximum| maximum != out_of).map(|maximum| {
            format!("the worksheet's maximum grade is {maximum}, but these marks are out of {out_of}; add --scale {maximum}")
        });
        Export {
            name: MOODLE,
            bytes: sheet::to_csv([(header, None)].iter().chain(&rows).map(fill)),
            warnings: marked.left_out(&rows, "worksheet", MOODLE).into_iter().chain(mismatch).collect(),
        }
    }
}

/// The maximum is one number all the way down, and words follow it.
fn maximum_column(sheet: &Sheet) -> Option<usize> {
    // A row of totals or remarks has few cells.
    let rows = || sheet.rows.iter().filter(|row| 2 * row.filled() > sheet.header.cells.len());
    let first = rows().next()?;
    let is_maximum = |&column: &usize| {
        let (value, next) = (first.get(column), first.get(column + 1));
        sheet::points(value).is_some()
            && next.starts_with(char::is_alphabetic)
            && rows().all(|row| row.get(column) == value)
    };
    // An id number further left can look the same in a class of one.
    (2..first.cells.len()).rev().find(is_maximum)
}
