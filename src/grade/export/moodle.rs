//! Moodle's offline grading worksheet.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::gradebook_mark;
use crate::class::sheet::{self, Row, Sheet, cell};
use crate::core::error::{Error, Result};
use crate::core::pack::Points;
use crate::grade::feedback::Feedback;

const WANTED: &str = "give the file from Moodle's \"Download grading worksheet\"";

/// With English headings.
pub fn plain(class: &[Feedback]) -> Vec<u8> {
    let header = ["Identifier", "Grade", "Last modified (grade)", "Feedback comments"].map(str::to_owned);
    let rows = class.iter().map(|student| {
        let identifier = cell(&format!("Participant {}", student.id)).into_owned();
        vec![identifier, gradebook_mark(student), "-".to_owned(), comment(student)]
    });
    sheet::to_csv([header.to_vec()].into_iter().chain(rows))
}

/// Moodle shows it as HTML, so it holds nothing that a student wrote.
fn comment(student: &Feedback) -> String {
    if student.final_points().is_none() {
        return String::new();
    }
    match &student.note {
        Some(note) => format!("{}. {}", student.summary(), quick_xml::escape::partial_escape(note)),
        None => student.summary(),
    }
}

/// The teacher's own download, in any language.
pub struct Worksheet {
    sheet: Sheet,
    grade: usize,
    maximum: Option<Points>,
    /// None if the assignment takes no comments.
    comments: Option<usize>,
}

impl Worksheet {
    pub fn open(path: &Path) -> Result<Self> {
        let is_header =
            |row: &Row| (0..row.cells.len()).filter(|&column| !row.get(column).is_empty()).count() >= 3;
        let sheet = Sheet::open(path, is_header, WANTED)?;
        let maximum = sheet.header.column(&["maximumgrade"]).or_else(|| maximum_column(&sheet));
        let grade = sheet.header.column(&["grade"]).or(maximum.and_then(|column| column.checked_sub(1)));
        let grade = grade.filter(|_| sheet.rows.iter().any(|row| participant(&sheet, row).is_some()));
        let Some(grade) = grade else {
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
            maximum: maximum.and_then(|column| sheet::points(sheet.rows[0].get(column))),
            comments: sheet.header.column(&["feedbackcomments"]).or(comments),
            sheet,
        })
    }

    pub(super) fn filled(&self, class: &[Feedback]) -> Vec<u8> {
        let by_id: HashMap<&str, &Feedback> =
            class.iter().map(|student| (student.id.as_str(), student)).collect();
        let copy = |row: &Row| {
            // A lone dash is Moodle's "never".
            let safe = |text: &String| if text == "-" { text.clone() } else { cell(text).into_owned() };
            let mut cells: Vec<String> = row.cells.iter().map(safe).collect();
            cells.resize(self.sheet.header.cells.len(), String::new());
            cells
        };
        let rows = self.sheet.rows.iter().map(|row| {
            let mut cells = copy(row);
            if let Some(student) = participant(&self.sheet, row).and_then(|id| by_id.get(id)) {
                cells[self.grade] = gradebook_mark(student);
                if let Some(column) = self.comments.filter(|_| student.final_points().is_some()) {
                    cells[column] = comment(student);
                }
            }
            cells
        });
        sheet::to_csv([copy(&self.sheet.header)].into_iter().chain(rows))
    }

    /// The ids of those who have a mark and no row.
    pub(super) fn absent<'a>(&self, class: &'a [Feedback]) -> Vec<&'a str> {
        let listed: HashSet<&str> =
            self.sheet.rows.iter().filter_map(|row| participant(&self.sheet, row)).collect();
        let marked = class.iter().filter(|student| student.final_points().is_some());
        marked.map(|student| student.id.as_str()).filter(|id| !listed.contains(id)).collect()
    }

    pub(super) fn mismatch(&self, max_mark: Points) -> Option<String> {
        let maximum = self.maximum.filter(|&maximum| maximum != max_mark)?;
        Some(format!(
            "the worksheet's maximum grade is {maximum}, but these marks are out of {max_mark}; add --scale {maximum}"
        ))
    }
}

/// The number in `Participant 70412` or `Teilnehmer/in70412`.
fn participant<'a>(sheet: &Sheet, row: &'a Row) -> Option<&'a str> {
    let column = sheet.header.column(&["identifier"]).unwrap_or(0);
    row.get(column).split(|letter: char| !letter.is_ascii_digit()).rfind(|digits| !digits.is_empty())
}

/// The maximum is one number all the way down, and words follow it.
fn maximum_column(sheet: &Sheet) -> Option<usize> {
    let first = sheet.rows.first()?;
    let is_maximum = |&column: &usize| {
        let (value, next) = (first.get(column), first.get(column + 1));
        sheet::points(value).is_some()
            && next.starts_with(char::is_alphabetic)
            && sheet.rows.iter().all(|row| row.get(column) == value)
    };
    // An id number further left can look the same in a class of one.
    (2..first.cells.len()).rev().find(is_maximum)
}
