//! A file for Canvas's gradebook import.

use super::columns::{self, Maximum};
use super::{Export, Marked};
use crate::class::roster::Roster;
use crate::class::sheet::{self, cell};
use crate::class::{Origin, Student};
use crate::grade::paths::CANVAS;

/// `title` heads the column of marks.
pub fn file(marked: Marked<'_>, title: &str, roster: Option<&Roster>) -> Export {
    let maximum = marked.assignment.max_mark();
    let row = |cells: [&str; 4]| cells.map(|text| cell(text).into_owned()).to_vec();
    let top =
        [row(["Student", "ID", "Section", title]), row(["Points Possible", "", "", &maximum.to_string()])];
    let students = marked
        .finals()
        .map(|mark| row([&mark.feedback.name, &mark.student.id, "", &mark.points.to_string()]));
    let bytes = sheet::to_csv(top.into_iter().chain(students));

    let anonymous = marked.ids_of(|student| student.origin == Origin::CanvasAnonymous).map(|ids| {
        let help =
            "post the assignment's grades or turn off anonymous grading, and download the submissions again";
        format!("Canvas matches no student to an anonymous id, and {CANVAS} has {ids}; {help}")
    });
    let is_foreign = |student: &Student| match student.origin {
        Origin::Canvas | Origin::CanvasAnonymous => false,
        origin => !origin.is_typed() || !student.id.bytes().all(|byte| byte.is_ascii_digit()),
    };
    let foreign = marked.ids_of(is_foreign).map(|ids| {
        format!("{CANVAS} needs Canvas's own ids, and has {ids}; export Canvas's gradebook and give it as --gradebook")
    });
    // Canvas reads "Points Possible" only for a new assignment, and never scales a mark.
    let stated = roster.and_then(|roster| match columns::find(roster, title).ok()?.maximum {
        Maximum::Stated(stated) if stated != maximum => Some(format!(
            "`{title}` is out of {stated} in {}, but these marks are out of {maximum}; add --scale {stated}, or use --gradebook",
            roster.sheet.file
        )),
        _ => None,
    });
    Export { name: CANVAS, bytes, warnings: [anonymous, foreign, stated].into_iter().flatten().collect() }
}
