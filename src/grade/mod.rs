//! Grading a class: a download in, and marks, feedback and gradebook files out.

pub mod adjust;
mod assignment;
mod attention;
pub mod bundle;
pub mod export;
mod feedback;
mod marks;
mod markup;
mod names;
pub mod out;
pub mod paths;
mod play;
mod report;
pub mod similar;
mod wire;

pub use assignment::{Assignment, draw_seed};
pub use marks::{Concern, ConcernKind, Mark, Status};
pub use play::Progress;

use self::adjust::Adjustments;
use self::export::{Exports, Marked};
use self::feedback::Feedback;
use self::out::{NewResults, OutFolder};
use self::play::Results;
use self::similar::Likenesses;
use crate::class::Class;
use crate::core::error::Result;
use crate::host::batch::Batch;
use crate::host::runner::Runner;

/// One run of `rhaid grade`, with all its inputs read and checked.
pub struct Grading<'a> {
    pub assignment: &'a Assignment<'a>,
    pub class: &'a Class,
    pub adjustments: &'a Adjustments,
    pub exports: &'a Exports<'a>,
    pub likenesses: &'a Likenesses<'a>,
}

pub struct Graded<'a> {
    pub marks: Vec<Mark<'a>>,
    /// How many scripts were played, and not found in the store.
    pub played: usize,
    /// What the teacher should know that is not about one student.
    pub warnings: Vec<String>,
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
            mark.concerns = attention::concerns(assignment, &mark);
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

        let NewResults { batch, exports, notices } = out.begin(assignment, &wire::csv(assignment, &marks))?;
        let mut warnings = [class.warnings.clone(), self.adjustments.warnings.clone()].concat();
        for ((feedback, mark), shown_match) in feedback.iter().zip(&marks).zip(shown_matches()) {
            let player = shown_match
                .map(|(shown_match, script)| results.player(shown_match, script))
                .transpose()?
                .flatten();
            batch.write(mark.feedback_path(), feedback.page(assignment, player.as_deref()))?;
            warnings.extend(save_script(&batch, mark)?);
        }
        for export in self.exports.files(Marked { assignment, class, feedback: &feedback }) {
            batch.write(export.name, export.bytes)?;
            warnings.extend(export.warnings);
        }
        batch.write(paths::REPORT, report::page(assignment, class, &marks, &warnings, self.likenesses))?;
        batch.write(paths::GRADES, wire::json(assignment, class, &marks, &warnings, &exports))?;
        batch.commit()?;
        // These compare with the last run, so the files leave them out and stay the same on a rerun.
        warnings.extend(out.losses(&marks).into_iter().chain(notices));
        Ok(Graded { marks, played, warnings })
    }
}

/// Returns a warning if the student gave a file a name that this system refuses.
fn save_script(batch: &Batch, mark: &Mark<'_>) -> Result<Option<String>> {
    let mut warning = None;
    for file in mark.student.script().into_iter().flat_map(|script| &script.files) {
        if !batch.write_if_name_is_valid(&mark.script_path(&file.name), &file.text)? {
            let id = &mark.student.id;
            warning = Some(format!(
                "the script of {id} is graded, but no copy of {} is kept: its name is not valid here",
                file.name
            ));
        }
    }
    Ok(warning)
}
