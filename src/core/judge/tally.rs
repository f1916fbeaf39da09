//! The totals of a script's matches on one level.

use serde::{Deserialize, Serialize};

use crate::core::engine::{FaultKind, Outcome, Record, TestResult};
use crate::core::pack::{Achieved, Goal, Level};
use crate::core::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub played: u32,
    pub wins: u32,
    pub draws: u32,
    /// Faults included, and the unplayed matches of a `partial` level.
    pub losses: u32,
    pub score: i64,
    pub rounds: u64,
    pub rounds_of_wins: u64,
    /// Matches in which the script faulted.
    pub faults: u32,
    pub limit_faults: u32,
    /// Matches in which an opponent or a scripted unit faulted.
    pub other_faults: u32,
    /// The operations of the script's costliest call.
    #[serde(default)]
    pub peak_ops: u64,
    /// The operations of all its matches.
    #[serde(default)]
    pub ops: u64,
    /// The script's length, if the level measures it.
    #[serde(default)]
    pub tokens: u32,
    /// An exercise counts as one match, and its tests are counted here.
    #[serde(default)]
    pub tests: u32,
    #[serde(default)]
    pub tests_passed: u32,
    /// Whether those tests are hidden. Their figures then decide the verdict, and are shown to nobody.
    #[serde(default)]
    pub is_concealed: bool,
}

impl Tally {
    pub fn add(&mut self, record: &Record) {
        let standing = record.standing();
        self.played += 1;
        self.ops +=
            record.cost.map_or_else(|| record.tests.iter().map(|test| test.ops).sum(), |cost| cost.ops);
        self.is_concealed |= record.tests.iter().any(TestResult::is_hidden);
        self.tokens = record.tokens;
        self.tests += record.tests.len() as u32;
        self.tests_passed += record.tests.iter().filter(|test| test.passed()).count() as u32;
        self.score = self.score.saturating_add(standing.score);
        self.rounds += u64::from(record.own_rounds());
        match standing.outcome {
            Outcome::Win => {
                self.wins += 1;
                self.rounds_of_wins += u64::from(record.rounds);
            }
            Outcome::Draw => self.draws += 1,
            _ => self.losses += 1,
        }
        self.peak_ops = self.peak_ops.max(record.cost.map_or(0, |cost| cost.peak_ops));
        self.faults += u32::from(record.fault().is_some());
        self.limit_faults += u32::from(record.fault().is_some_and(|fault| fault.kind == FaultKind::Limit));
        self.other_faults += u32::from(record.other_faults().next().is_some());
    }

    /// A draw counts half. For an exercise, it is the share of the tests that passed, unless they are hidden.
    pub fn win_rate(&self) -> f64 {
        let of_matches = || self.per_match(f64::from(self.wins) + f64::from(self.draws) / 2.0);
        self.share_of_tests().filter(|_| !self.is_concealed).unwrap_or_else(of_matches)
    }

    fn share_of_tests(&self) -> Option<f64> {
        (self.tests > 0).then(|| f64::from(self.tests_passed) / f64::from(self.tests))
    }

    pub fn mean_score(&self) -> f64 {
        self.per_match(self.score as f64)
    }

    /// The mean over the matches that were really played, won or not.
    pub fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / f64::from(self.played.max(1))
    }

    pub fn achieved(&self, max_rounds: u32) -> Achieved {
        let rounds = self.rounds_of_wins + u64::from(self.draws + self.losses) * u64::from(max_rounds);
        Achieved {
            win_rate: self.share_of_tests().unwrap_or_else(|| self.win_rate()),
            mean_score: self.mean_score(),
            mean_rounds: self.per_match(rounds as f64),
            mean_ops: self.ops as f64 / f64::from(self.played.max(self.tests).max(1)),
            tokens: self.tokens,
        }
    }

    /// Each key of `goal` that was missed, in words. It is empty if the goal is met.
    pub fn shortfall(&self, goal: Goal, level: &Level) -> String {
        let achieved = self.achieved(level.outline.max_rounds);
        match self.is_concealed && !goal.is_met(&achieved) {
            true => format!("needs {}", goal.costs().in_words(true)),
            // One match has no mean.
            false if level.matches == 1 && self.played == 1 && !level.is_exercise() => {
                goal.shortfall(&achieved).replace("mean ", "")
            }
            false => goal.shortfall(&achieved),
        }
    }

    /// The operations and tokens, where the level's goal or par limits them: "48 tokens". It may be empty.
    pub fn costs_in_words(&self, level: &Level) -> String {
        let goals = || level.par.iter().chain([&level.goal]).filter(|_| !self.is_concealed);
        let ops = goals().any(|goal| goal.mean_ops.is_some()).then(|| {
            let mean = text::count(self.achieved(0).mean_ops.ceil() as u64, "operation");
            format!("{mean} a {}", if level.is_exercise() { "test" } else { "match" })
        });
        let tokens = goals().any(|goal| goal.tokens.is_some()).then(|| text::count(self.tokens, "token"));
        text::list(ops.into_iter().chain(tokens), "and")
    }

    fn per_match(&self, total: f64) -> f64 {
        total / f64::from((self.wins + self.draws + self.losses).max(1))
    }
}
