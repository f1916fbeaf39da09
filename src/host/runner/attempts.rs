//! Plays scripts on levels, and judges their matches as the records come in.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::{Cancel, Runner};
use crate::core::error::Result;
use crate::core::judge::{Attempt, LevelResult, Tally, Timeouts};

impl Runner {
    /// Gives each attempt's result to `done` as it ends, in no fixed order.
    pub fn attempt(
        &self,
        attempts: impl IntoIterator<Item = Attempt>,
        cancel: &Cancel,
        done: impl FnMut(&Attempt, LevelResult) -> Result<()>,
    ) -> Result<()> {
        self.attempt_with_tallies(attempts, cancel, |_, _| {}, done)
    }

    /// The same, and `so_far` hears how an attempt stands after its first match and each hundredth of them.
    /// It hears nothing of hidden tests, whose tally is fit to show only once it is settled.
    pub fn attempt_with_tallies(
        &self,
        attempts: impl IntoIterator<Item = Attempt>,
        cancel: &Cancel,
        mut so_far: impl FnMut(&Attempt, Tally),
        done: impl FnMut(&Attempt, LevelResult) -> Result<()>,
    ) -> Result<()> {
        let (timeouts, done) = (RefCell::new(Timeouts::default()), RefCell::new(done));
        let finish = |order, attempt: &Attempt, result| {
            done.borrow_mut()(attempt, timeouts.borrow_mut().settle(order, attempt, result))
        };
        // The pool draws trials from an iterator, which has no way to return an error.
        let failure = RefCell::new(None);
        let trials = attempts.into_iter().enumerate().filter_map(|(order, attempt)| {
            if !timeouts.borrow().has_stopped(attempt.script) {
                return Some((attempt.trial.clone(), (order, attempt, LevelResult::default())));
            }
            if let Err(error) = finish(order, &attempt, LevelResult::default()) {
                failure.borrow_mut().get_or_insert(error);
            }
            None
        });
        self.play(
            trials,
            cancel,
            |(_, attempt, result), record| {
                result.add(record, attempt)?;
                let played = result.tally.played;
                let is_due = played == 1 || played.is_multiple_of(attempt.trial.matches.div_ceil(100));
                if is_due && !result.tally.is_concealed {
                    so_far(attempt, result.tally);
                }
                ControlFlow::Continue(())
            },
            |(order, attempt, result)| {
                finish(order, &attempt, result)?;
                failure.take().map_or(Ok(ControlFlow::Continue(())), Err)
            },
        )?;
        failure.take().map_or(Ok(()), Err)
    }
}
