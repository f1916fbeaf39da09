//! Marks that the teacher sets by hand.

use std::collections::HashMap;
use std::path::Path;

use super::marks::{Adjusted, Mark, Status};
use crate::class::Class;
use crate::class::roster::{ID_HEADINGS, Index};
use crate::class::sheet::{self, Row, Sheet};
use crate::core::error::Result;
use crate::core::pack::Points;
use crate::core::text;

const POINTS_HEADINGS: &[&str] = &["points", "mark", "grade", "score"];
const NOTE_HEADINGS: &[&str] = &["note", "notes", "comment", "reason"];

/// By the students' exact ids.
#[derive(Default)]
pub struct Adjustments(HashMap<String, Adjustment>);

struct Adjustment {
    line: u64,
    /// None for a note alone.
    points: Option<Points>,
    note: String,
}

impl Adjustments {
    pub fn open(path: &Path, class: &Class) -> Result<Self> {
        let is_header = |row: &Row| row.column(ID_HEADINGS).and(row.column(POINTS_HEADINGS)).is_some();
        let sheet = Sheet::open(path, is_header, "begin it with the line `id,points,note`")?;
        let ids = || class.students.iter().map(|student| student.id.as_str());
        let index = Index::new(ids());
        let mut adjustments = HashMap::new();
        for row in &sheet.rows {
            let [id, points, note] = [ID_HEADINGS, POINTS_HEADINGS, NOTE_HEADINGS]
                .map(|headings| sheet.header.column(headings).map_or("", |column| row.get(column)));
            if (sheet.header.cells.len()..row.cells.len()).any(|column| !row.get(column).is_empty()) {
                let why =
                    "the row has more cells than the header; put quotes around a cell that holds a comma";
                return Err(sheet.mistake(row, why));
            }
            let Some(student) = index.find(id) else {
                let guess = text::suggestion(id, ids());
                let why = format!(
                    "no student has the id `{id}`; {guess}someone who handed in nothing needs --roster"
                );
                return Err(sheet.mistake(row, &why));
            };
            let points = Some(points).filter(|points| !points.is_empty()).map(|points| {
                let why = || {
                    format!(
                        "`{points}` is not a mark; give a number such as 7 or 7.25, with at most two decimals"
                    )
                };
                sheet::points(points).ok_or_else(|| sheet.mistake(row, &why()))
            });
            let adjustment =
                Adjustment { line: row.line, points: points.transpose()?, note: note.to_owned() };
            if let Some(first) = adjustments.insert(class.students[student].id.clone(), adjustment) {
                return Err(
                    sheet.mistake(row, &format!("`{id}` is also on line {}; keep one row", first.line))
                );
            }
        }
        Ok(Self(adjustments))
    }

    /// A mark set by hand also settles a missing, ambiguous or reviewed submission.
    pub(super) fn apply(&self, mark: &mut Mark<'_>) {
        let Some(adjustment) = self.0.get(&mark.student.id) else { return };
        mark.note = Some(adjustment.note.clone()).filter(|note| !note.is_empty());
        if let Some(points) = adjustment.points {
            mark.adjusted = Some(Adjusted { status: mark.status, points: mark.points });
            (mark.status, mark.why, mark.points) = (Status::Graded, None, points);
        }
    }
}
