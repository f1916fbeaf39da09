//! `grades.json` and `grades.csv`. Fields may be added, and are never taken away.

use serde::Serialize;

use super::Assignment;
use super::marks::{Adjusted, Concern, Mark, Status};
use crate::class::sheet::{self, cell};
use crate::class::{Class, Skipped};
use crate::core::engine::Seed;
use crate::core::pack::Points;
use crate::core::report::wire::{LevelReport, PackReport};

pub const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Grades<'a> {
    format: u32,
    rhaid: &'static str,
    seed: Seed,
    hidden_seed: Option<Seed>,
    matches: Option<u32>,
    pack: GradedPack<'a>,
    students: Vec<Student<'a>>,
    skipped: &'a [Skipped],
    warnings: &'a [String],
    exports: &'a [String],
}

#[derive(Serialize)]
struct GradedPack<'a> {
    #[serde(flatten)]
    report: PackReport,
    checksum: String,
    levels: Vec<&'a str>,
}

#[derive(Serialize)]
struct Student<'a> {
    id: &'a str,
    other_ids: &'a [String],
    name: &'a str,
    file: Option<&'a str>,
    late: bool,
    status: Status,
    why: Option<&'a str>,
    attention: &'a [Concern],
    points: Points,
    max_points: Points,
    level_points: Points,
    adjusted_from: Option<Adjusted>,
    note: Option<&'a str>,
    checksum: Option<String>,
    script: Option<String>,
    feedback: String,
    levels: Vec<&'a LevelReport>,
}

pub fn json(
    assignment: &Assignment<'_>,
    class: &Class,
    marks: &[Mark<'_>],
    warnings: &[String],
    exports: &[String],
) -> Vec<u8> {
    let students = marks.iter().map(|mark| Student {
        id: &mark.student.id,
        other_ids: &mark.student.other_ids,
        name: &mark.student.name,
        file: mark.student.file.as_deref(),
        late: mark.student.late,
        status: mark.status,
        why: mark.why.as_deref(),
        attention: &mark.concerns,
        points: mark.points,
        max_points: assignment.max_mark(),
        level_points: mark.level_points(),
        adjusted_from: mark.adjusted,
        note: mark.note.as_deref(),
        checksum: mark.student.script().map(|script| script.checksum().to_string()),
        script: mark.student.script().map(|script| mark.script_path(&script.files[0].name)),
        feedback: mark.feedback_path(),
        levels: mark.levels.iter().map(|level| &level.report).collect(),
    });
    to_json(&Grades {
        format: FORMAT,
        rhaid: env!("CARGO_PKG_VERSION"),
        seed: assignment.seed,
        hidden_seed: assignment.hidden_seed,
        matches: assignment.matches,
        pack: GradedPack {
            report: PackReport::new(assignment.pack),
            checksum: assignment.pack.checksum().to_string(),
            levels: assignment.levels.iter().map(|level| level.id.as_str()).collect(),
        },
        students: students.collect(),
        skipped: &class.skipped,
        warnings,
        exports,
    })
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut json = serde_json::to_vec_pretty(value).expect("plain data serialises");
    json.push(b'\n');
    json
}

pub fn csv(assignment: &Assignment<'_>, marks: &[Mark<'_>]) -> Vec<u8> {
    let fixed = ["id", "name", "status", "late", "points", "max_points", "cleared", "adjusted", "note"];
    let levels = assignment.levels.iter().map(|level| cell(&format!("level:{}", level.id)).into_owned());
    let header = fixed.map(str::to_owned).into_iter().chain(levels).collect();
    let rows = marks.iter().map(|mark| {
        let fixed = [
            cell(&mark.student.id).into_owned(),
            cell(&mark.student.name).into_owned(),
            mark.status.to_string(),
            mark.student.late.to_string(),
            mark.points.to_string(),
            assignment.max_mark().to_string(),
            mark.cleared().to_string(),
            mark.adjusted.is_some().to_string(),
            cell(mark.note.as_deref().unwrap_or_default()).into_owned(),
        ];
        let level = |place: usize| {
            mark.levels.get(place).map_or_else(String::new, |level| level.points().to_string())
        };
        fixed.into_iter().chain((0..assignment.levels.len()).map(level)).collect()
    });
    sheet::to_csv([header].into_iter().chain(rows))
}
