//! Marks that the teacher sets by hand.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::marks::{Adjusted, Mark, Status};
use crate::class::Class;
use crate::class::roster::{ID_HEADINGS, Index, NAME_HEADINGS};
use crate::class::sheet::{self, Row, Sheet};
use crate::core::error::Result;
use crate::core::pack::Points;
use crate::core::text;

const POINTS_HEADINGS: &[&str] = &["points", "mark", "marks", "grade", "score"];
const NOTE_HEADINGS: &[&str] =
    &["note", "notes", "comment", "comments", "reason", "feedback", "feedbackcomments", "remark", "remarks"];

#[derive(Default)]
pub struct Adjustments {
    /// By the students' exact ids.
    by_id: HashMap<String, Adjustment>,
    /// What may have been read otherwise than it was meant.
    pub warnings: Vec<String>,
}

struct Adjustment {
    line: u64,
    /// None for a note alone.
    points: Option<Points>,
    note: String,
}

impl Adjustments {
    pub fn open(path: &Path, class: &Class) -> Result<Self> {
        let is_header =
            |row: &Row, _: Option<&Row>| row.column(ID_HEADINGS).and(row.column(POINTS_HEADINGS)).is_some();
        let sheet = Sheet::open(path, is_header, "begin it with the line `id,points,note`")?;
        let note_column = filled_columns(&sheet, NOTE_HEADINGS).first().copied();
        let points_column = match filled_columns(&sheet, POINTS_HEADINGS)[..] {
            [a, b, ..] => {
                let (a, b) = (sheet.header.get(a), sheet.header.get(b));
                let why = format!("both `{a}` and `{b}` could hold the mark; rename one");
                return Err(sheet.mistake(&sheet.header, &why));
            }
            ref columns => columns.first().copied(),
        };
        let students = Students::new(class);
        let mut adjustments = Self::default();
        for row in &sheet.rows {
            let [points, note] =
                [points_column, note_column].map(|column| column.map_or("", |at| row.get(at)));
            if row
                .cells
                .iter()
                .flat_map(|cell| cell.lines().skip(1))
                .any(|line| students.is_row(line, &sheet))
            {
                return Err(sheet.mistake(row, sheet::UNCLOSED));
            }
            let id = &class.students[students.of_row(&sheet, row)?].id;
            let not_a_mark = || {
                format!(
                    "`{points}` is not a mark; give a number such as 7 or 7.25, with at most two decimals"
                )
            };
            let mark = (!points.is_empty())
                .then(|| sheet::points(points).ok_or_else(|| sheet.mistake(row, &not_a_mark())));
            let adjustment = Adjustment { line: row.line, points: mark.transpose()?, note: note.to_owned() };
            if let Some(first) = adjustments.by_id.insert(id.clone(), adjustment) {
                return Err(
                    sheet.mistake(row, &format!("`{id}` is also on line {}; keep one row", first.line))
                );
            }
            adjustments.warnings.extend(points_column.and_then(|column| split_decimal(&sheet, row, column)));
        }
        adjustments.warnings.extend(unread_columns(&sheet, note_column));
        Ok(adjustments)
    }

    /// A mark set by hand also settles a missing, ambiguous or reviewed submission.
    pub(super) fn apply(&self, mark: &mut Mark<'_>) {
        let Some(adjustment) = self.by_id.get(&mark.student.id) else { return };
        mark.note = Some(adjustment.note.clone()).filter(|note| !note.is_empty());
        if let Some(points) = adjustment.points {
            mark.adjusted = Some(Adjusted { status: mark.status, points: mark.points });
            (mark.status, mark.why, mark.points) = (Status::Graded, None, points);
        }
    }
}

/// Those with one of these headings that are not blank all the way down.
fn filled_columns(sheet: &Sheet, headings: &[&str]) -> Vec<usize> {
    let is_filled = |&column: &usize| sheet.rows.iter().any(|row| !row.get(column).is_empty());
    sheet.header.columns(headings).into_iter().filter(is_filled).collect()
}

/// `ada,0,5` may have been meant as the mark 0,5.
fn split_decimal(sheet: &Sheet, row: &Row, column: usize) -> Option<String> {
    let (whole, next) = (row.get(column), row.get(column + 1));
    let is_number = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    let is_note = sheet.header.columns(NOTE_HEADINGS).contains(&(column + 1));
    (sheet.delimiter == ',' && is_note && is_number(whole) && is_number(next)).then(|| {
        let why = format!(
            "this is the mark {whole} with the note `{next}`; if you meant {whole}.{next}, write that"
        );
        sheet.mistake(row, &why).to_string()
    })
}

/// A warning about columns that may have been meant as notes.
fn unread_columns(sheet: &Sheet, note_column: Option<usize>) -> Option<String> {
    let header = &sheet.header;
    let known =
        header.columns(&[ID_HEADINGS, POINTS_HEADINGS, NAME_HEADINGS, &["firstname", "lastname"]].concat());
    let candidates = match note_column {
        Some(_) => header.columns(NOTE_HEADINGS),
        None => (0..header.cells.len()).filter(|column| !known.contains(column)).collect(),
    };
    let is_unread = |&column: &usize| {
        Some(column) != note_column && sheet.rows.iter().any(|row| !row.get(column).is_empty())
    };
    let unread = candidates.into_iter().filter(is_unread).map(|column| format!("`{}`", header.get(column)));
    let unread = text::few(unread, "or");
    let why = format!("nothing is read from the column {unread}; students see only the column headed `note`");
    (!unread.is_empty()).then(|| sheet.mistake(header, &why).to_string())
}

/// Finds a student by any id that the download or the roster gives them.
struct Students<'a> {
    class: &'a Class,
    by_id: Index,
    by_other_id: Index,
    /// The place in the class of each id in `by_other_id`.
    owners: Vec<usize>,
}

impl<'a> Students<'a> {
    fn new(class: &'a Class) -> Self {
        let students = class.students.iter().enumerate();
        let others = students
            .flat_map(|(place, student)| student.other_ids.iter().map(move |id| (place, id.as_str())));
        let (owners, other_ids): (Vec<usize>, Vec<&str>) = others.unzip();
        let by_id = Index::new(class.students.iter().map(|student| student.id.as_str()));
        Self { class, by_id, by_other_id: Index::new(other_ids), owners }
    }

    fn with_id(&self, id: &str) -> Option<usize> {
        self.by_id.find(id).or_else(|| self.by_other_id.find(id).map(|found| self.owners[found]))
    }

    /// Whether a line within a cell reads as a student's row. It does when a stray quote further down has
    /// closed a note that was left open, and so taken the rows between into that note.
    fn is_row(&self, line: &str, sheet: &Sheet) -> bool {
        let cells: Vec<&str> =
            line.split(sheet.delimiter).map(|cell| cell.trim_matches([' ', '"'])).collect();
        let is_id = |&column: &usize| cells.get(column).is_some_and(|id| self.with_id(id).is_some());
        cells.len() > 1 && sheet.header.columns(ID_HEADINGS).iter().any(is_id)
    }

    fn of_row(&self, sheet: &Sheet, row: &Row) -> Result<usize> {
        let ids: Vec<&str> =
            sheet.header.columns(ID_HEADINGS).into_iter().map(|column| row.get(column)).collect();
        let found: BTreeSet<usize> = ids.iter().filter_map(|id| self.with_id(id)).collect();
        let known = || self.class.students.iter().map(|student| student.id.as_str());
        let why = match (Vec::from_iter(found).as_slice(), ids.iter().find(|id| !id.is_empty())) {
            ([student], _) => return Ok(*student),
            ([], None) => "the row has no id; add one, or delete the row".to_owned(),
            ([], Some(id)) => {
                let guess = text::suggestion(id, known());
                format!("no student has the id `{id}`; {guess}someone who handed in nothing needs --roster")
            }
            _ => "the row's ids are different students'; keep one column of ids".to_owned(),
        };
        Err(sheet.mistake(row, &why))
    }
}
