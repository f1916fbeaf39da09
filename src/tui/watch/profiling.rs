//! The profile's page: where the operations of the selected level's matches went.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::News;
use super::course::Course;
use crate::core::engine::{Profile, Routine, RoutineCost, RoutineKind, SourceLine};
use crate::core::judge::{Accounting, Attempt, LevelResult, Listing, Trial};
use crate::core::report::profile::{code_of, place, share};
use crate::core::text::{self, grouped};
use crate::host::runner::Runner;
use crate::tui::lines::{self, Line, clipped, line, span, wrapped};
use crate::tui::pane::{Anchor, Pane, side_by_side};
use crate::tui::style::{ACCENT, MUTED, PLAIN, STRONG};
use crate::tui::terminal::{BackgroundTask, Post};
use crate::tui::viewer::highlighted;

/// Lines that cost less than these are left out.
const LINES_SHOWN: usize = 200;

/// Another level or another save needs a new one.
#[derive(Default)]
pub struct Profiling {
    task: Option<BackgroundTask>,
    result: Option<LevelResult>,
}

impl Profiling {
    /// Plays the selected level again with a profile, unless that has been done.
    pub fn start(&mut self, course: &Course, runner: &Arc<Runner>, post: &Post<News>) {
        // A script that ran out of time would keep a worker busy for as long again.
        if self.task.is_some() || course.result(course.selected).is_none_or(LevelResult::is_review) {
            return;
        }
        let trial = Trial { accounting: Accounting::Profile, ..course.trial().clone() };
        let attempt = Attempt {
            script: 0,
            level: 0,
            trial,
            partial: course.level().partial,
            listing: Listing::Failures,
        };
        let runner = Arc::clone(runner);
        self.task = Some(BackgroundTask::start(post, move |post, cancel| {
            let played = runner.attempt([attempt], cancel, |_, result| {
                post.send(News::Profiled(result));
                Ok(())
            });
            if let Err(error) = played {
                post.send(News::Failed(error));
            }
        }));
    }

    pub fn hear(&mut self, result: LevelResult) {
        self.result = Some(result);
    }

    pub fn panes(&self, course: &Course, area: Rect) -> Vec<Pane> {
        let note = |words| vec![Pane::new(area, "", lines::prose(words, area.width.into()), Anchor::Top)];
        let Some(result) = &self.result else {
            return note(match course.result(course.selected) {
                Some(result) if result.is_review() => "There is no profile of a level that needs a review.",
                _ => "Playing the level again, to see where its operations go…",
            });
        };
        let Some(profile) = result.profile.as_ref().filter(|profile| profile.ops() > 0) else {
            return note(match result.tally.is_concealed {
                true => "This level's tests are hidden, so it has no profile.",
                false => "The script did not run, so it has no profile.",
            });
        };
        let [left, right] = side_by_side(area);
        let lines = costly_lines(result, profile, course.trial(), left.width.into());
        let functions = functions(profile, course.trial(), right.width.into());
        vec![Pane::new(left, "", lines, Anchor::Top), Pane::new(right, "Functions", functions, Anchor::Top)]
    }
}

fn costly_lines(result: &LevelResult, profile: &Profile, trial: &Trial, width: usize) -> Vec<Line> {
    let [all, peak, limit] = [profile.ops(), result.tally.peak_ops, trial.rules.limits.turn_ops].map(grouped);
    let matches = text::count(result.tally.played, "match");
    let summary = vec![
        span(format!("{all} operations in {matches}"), STRONG),
        span(format!("; the costliest call took {peak} of {limit}"), PLAIN),
    ];
    let (mut costly, total) = (profile.lines(), profile.ops());
    costly.truncate(LINES_SHOWN);
    let room = costly.iter().map(|&(at, _)| place(at, &trial.script).len()).max().unwrap_or(0);
    let row = |(at, ops): (SourceLine, u64)| {
        let mut row = line(format!("{:>6} ", share(ops, total)), ACCENT);
        row.push_span(span(format!("{:<room$} ", place(at, &trial.script)), MUTED));
        row.extend(highlighted(&text::shortened(code_of(at, &trial.script), 4 * width)));
        clipped(row, width)
    };
    wrapped(summary.into(), width, 0).into_iter().chain(costly.into_iter().map(row)).collect()
}

fn functions(profile: &Profile, trial: &Trial, width: usize) -> Vec<Line> {
    let total = profile.ops();
    let row = |(routine, cost): (&Routine, RoutineCost)| {
        let name = match routine.kind {
            RoutineKind::Closure => format!("closure, {}", place(routine.start, &trial.script)),
            _ => routine.name().to_owned(),
        };
        let calls = span(format!(" ×{}", grouped(cost.calls)), MUTED);
        clipped(
            vec![span(format!("{:>6} ", share(cost.ops, total)), ACCENT), span(name, PLAIN), calls].into(),
            width,
        )
    };
    profile.routines().into_iter().map(row).collect()
}
