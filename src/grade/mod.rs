//! Grading a class: a download in, and marks, feedback and gradebook files out.

pub mod adjust;
mod assignment;
pub mod bundle;
pub mod export;
mod feedback;
mod marks;
mod names;
pub mod out;
pub mod paths;
mod play;
mod report;
pub mod similar;
mod wire;

pub use assignment::{Assignment, draw_seed};
pub use marks::{Mark, Status};
pub use play::Progress;

use self::adjust::Adjustments;
use self::export::Exports;
use self::feedback::Feedback;
use self::out::{OutFolder, Staging};
use self::play::Results;
use self::similar::Likenesses;
use crate::class::Class;
use crate::core::error::Result;
use crate::host::runner::Runner;

/// One run of `rhaid grade`, with all its inputs read and checked.
pub struct Grading<'a> {
    pub assignment: &'a Assignment<'a>,
    pub class: &'a Class,
    pub adjustments: &'a Adjustments,
    pub exports: &'a Exports,
    pub likenesses: &'a Likenesses<'a>,
}

pub struct Graded<'a> {
    pub marks: Vec<Mark<'a>>,
    /// How many scripts were played, and not found in the store.
    pub played: usize,
    /// What the teacher should know about the files that were written.
    pub notices: Vec<String>,
}

impl<'a> Grading<'a> {
    pub fn run(&self, runner: &Runner, out: &OutFolder, progress: &dyn Progress) -> Result<Graded<'a>> {
        let Self { assignment, class, .. } = *self;
        let mut results = Results::new(assignment, runner, out.store(), progress);
        let played = results.play(class.students.iter().filter_map(|student| student.script()))?;

        let stems =
            names::stems(&class.students.iter().map(|student| student.id.as_str()).collect::<Vec<_>>());
        let mut marks = Vec::new();
        for (student, stem) in class.students.iter().zip(stems) {
            let levels = student.script().map(|script| results.levels(script)).transpose()?;
            let mut mark = Mark::new(assignment, student, stem, &levels.unwrap_or_default());
            self.adjustments.apply(&mut mark);
            marks.push(mark);
        }
        let feedback: Vec<Feedback> = marks.iter().map(|mark| Feedback::new(assignment, mark)).collect();
        let shown_matches = || {
            feedback
                .iter()
                .zip(&marks)
                .map(|(feedback, mark)| feedback.shown_match().zip(mark.student.script()))
        };
        results.record_matches(shown_matches().flatten())?;

        let staging = out.stage()?;
        let mut notices = out.losses(&marks);
        for ((feedback, mark), shown_match) in feedback.iter().zip(&marks).zip(shown_matches()) {
            let player = shown_match
                .map(|(shown_match, script)| results.player(shown_match, script))
                .transpose()?
                .flatten();
            staging.write(&mark.feedback_path(), feedback.page(assignment, player.as_deref()))?;
            notices.extend(save_script(&staging, mark).err().map(|error| {
                format!("the script of {} is graded, but no copy is kept: {error}", mark.student.id)
            }));
        }
        for export in self.exports.files(assignment, &feedback) {
            staging.write(export.name, export.bytes)?;
            notices.extend(export.warnings);
        }
        staging.write(paths::SHEET, wire::csv(assignment, &marks))?;
        staging.write(paths::REPORT, report::page(assignment, class, &marks, self.likenesses))?;
        staging.write(paths::GRADES, wire::json(assignment, class, &marks))?;
        notices.extend(staging.publish()?);
        Ok(Graded { marks, played, notices })
    }
}

/// A student chooses these files' names, so this can fail where nothing else does.
fn save_script(staging: &Staging<'_>, mark: &Mark<'_>) -> Result<()> {
    let mut files = mark.student.script().into_iter().flat_map(|script| &script.files);
    files.try_for_each(|file| staging.write(&mark.script_path(&file.name), &file.text))
}
