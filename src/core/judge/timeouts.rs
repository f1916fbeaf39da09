//! Once the clock has stopped a script, its later levels are not played: each could take as long.

use std::collections::HashMap;

use super::{Attempt, LevelResult, Trial};

/// For each script that the clock has stopped, the earliest attempt in which it did.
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
        if result.is_review() {
            self.0.insert(attempt.script, order);
        }
        result
    }
}

/// Marks all that follows a script's `review`, also what other workers have played meanwhile.
pub fn spread_review<'a>(results: impl IntoIterator<Item = (&'a Trial, &'a mut LevelResult)>) {
    let later = results.into_iter().skip_while(|(_, result)| !result.is_review()).skip(1);
    later.for_each(|(trial, result)| *result = LevelResult::unplayed(trial));
}
