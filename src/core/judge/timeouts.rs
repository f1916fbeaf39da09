//! Once a script has run out of time, its later levels are not played: each could take as long.

use std::collections::HashMap;

use super::{Attempt, LevelResult, Trial};

/// For each script that has run out of time, the earliest attempt in which it did.
#[derive(Default)]
pub struct Timeouts(HashMap<usize, usize>);

impl Timeouts {
    pub fn has_stopped(&self, script: usize) -> bool {
        self.0.contains_key(&script)
    }

    /// The result that counts for an attempt that has ended. `order` is its place among all the attempts.
    pub fn settle(&mut self, order: usize, attempt: &Attempt, result: LevelResult) -> LevelResult {
        if self.0.get(&attempt.script).is_some_and(|&first| first < order) {
            return LevelResult::unplayed(&attempt.trial);
        }
        if result.timed_out() {
            self.0.insert(attempt.script, order);
        }
        result
    }
}

/// Marks every level after a script's first timeout as not played, even those that other workers finished.
pub fn spread_review<'a>(results: impl IntoIterator<Item = (&'a Trial, &'a mut LevelResult)>) {
    let later = results.into_iter().skip_while(|(_, result)| !result.timed_out()).skip(1);
    later.for_each(|(trial, result)| *result = LevelResult::unplayed(trial));
}
