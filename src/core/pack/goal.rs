//! What it takes to clear a level, or to earn its star.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::core::text;

/// Every key given must hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "keys such as `win_rate: 0.8`")]
pub struct Goal {
    /// At least this share of the matches won, from 0 to 1. A draw counts half.
    #[schemars(range(min = 0, max = 1))]
    pub win_rate: Option<f64>,
    /// At least this mean score.
    pub mean_score: Option<f64>,
    /// At most this many rounds on average. A match not won counts as `max_rounds`.
    pub mean_rounds: Option<f64>,
    // These two are left out when absent, so that the checksum of a goal without them stays as stored.
    /// At most this many operations a match on average, or a test in an exercise.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1))]
    pub mean_ops: Option<f64>,
    /// At most this many tokens in the script and its imports. Comments and layout are free.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1))]
    pub tokens: Option<u32>,
}

/// A script's results, as a goal measures them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Achieved {
    pub win_rate: f64,
    pub mean_score: f64,
    pub mean_rounds: f64,
    pub mean_ops: f64,
    pub tokens: u32,
}

impl Goal {
    /// A goal that asks for neither wins nor a score asks to win every match.
    pub(super) fn or_winning(self) -> Self {
        Self { win_rate: self.win_rate.or(self.mean_score.is_none().then_some(1.0)), ..self }
    }

    pub fn is_met(&self, achieved: &Achieved) -> bool {
        self.misses(achieved).next().is_none()
    }

    /// The lowest of achieved ÷ required over the keys, from 0 to 1.
    pub fn credit(&self, achieved: &Achieved) -> f64 {
        self.misses(achieved).map(|miss| miss.share()).fold(1.0, f64::min)
    }

    /// Each key that was missed, in words: "win rate 40%, needs 80%".
    pub fn shortfall(&self, achieved: &Achieved) -> String {
        self.misses(achieved).map(|miss| miss.to_string()).collect::<Vec<_>>().join("; ")
    }

    /// Where to look for what this goal asks, in any game.
    pub(super) fn advice(&self, is_exercise: bool) -> String {
        let tips = self.keys().map(|(measure, _)| match measure {
            Measure::Wins => "Watch the matches that you don't win, and look for what they have in common.",
            Measure::Score => {
                "Step through a match with a low score, and find the turn where points slip away."
            }
            Measure::Rounds => "Step through a match, and look for turns that bring the win no nearer.",
            Measure::Ops => "Look at the profile, and start with the line that uses the most operations.",
            Measure::Tokens => {
                "Look for code that is written twice, or that never runs. Comments and layout are free."
            }
        });
        format!("The star needs: {}. {}", self.in_words(is_exercise), tips.collect::<Vec<_>>().join(" "))
    }

    /// Only its limits on operations and tokens.
    pub fn costs(self) -> Self {
        Self { mean_ops: self.mean_ops, tokens: self.tokens, ..Self::default() }
    }

    /// "win 80%, 12 rounds or fewer".
    pub fn in_words(&self, is_exercise: bool) -> String {
        let parts = self.keys().map(|(measure, required)| match (measure, measure.show(required)) {
            (Measure::Wins, _) if is_exercise => "pass every test".to_owned(),
            (Measure::Wins, _) if required == 1.0 => "win".to_owned(),
            (Measure::Wins, shown) => format!("win {shown}"),
            (Measure::Score, shown) => format!("score {shown}"),
            (Measure::Rounds, shown) => text::rounds_at_most(shown),
            (Measure::Ops, shown) => {
                format!("{shown} operations a {} or fewer", if is_exercise { "test" } else { "match" })
            }
            (Measure::Tokens, shown) => format!("{shown} tokens or fewer"),
        });
        parts.collect::<Vec<_>>().join(", ")
    }

    fn keys(&self) -> impl Iterator<Item = (Measure, f64)> {
        let keys = [
            (Measure::Wins, self.win_rate),
            (Measure::Score, self.mean_score),
            (Measure::Rounds, self.mean_rounds),
            (Measure::Ops, self.mean_ops),
            (Measure::Tokens, self.tokens.map(f64::from)),
        ];
        keys.into_iter().filter_map(|(measure, required)| Some((measure, required?)))
    }

    fn misses(&self, achieved: &Achieved) -> impl Iterator<Item = Miss> {
        self.keys().filter_map(move |(measure, required)| {
            let (achieved, holds) = match measure {
                Measure::Wins => (achieved.win_rate, achieved.win_rate >= required),
                Measure::Score => (achieved.mean_score, achieved.mean_score >= required),
                Measure::Rounds => (achieved.mean_rounds, achieved.mean_rounds <= required),
                Measure::Ops => (achieved.mean_ops, achieved.mean_ops <= required),
                Measure::Tokens => (achieved.tokens.into(), f64::from(achieved.tokens) <= required),
            };
            (!holds).then_some(Miss { measure, achieved, required })
        })
    }
}

#[derive(Clone, Copy)]
enum Measure {
    Wins,
    Score,
    Rounds,
    Ops,
    Tokens,
}

impl Measure {
    fn show(self, value: f64) -> String {
        match self {
            Self::Wins => format!("{}%", (value * 1000.0).round() / 10.0),
            Self::Score | Self::Rounds => ((value * 100.0).round() / 100.0).to_string(),
            Self::Ops | Self::Tokens => text::grouped(value as u64),
        }
    }
}

struct Miss {
    measure: Measure,
    achieved: f64,
    required: f64,
}

impl Miss {
    fn share(&self) -> f64 {
        match self.measure {
            Measure::Rounds | Measure::Ops | Measure::Tokens => self.required / self.achieved,
            _ if self.required > 0.0 => (self.achieved / self.required).max(0.0),
            _ => 0.0,
        }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (achieved, required) = (self.measure.show(self.achieved), self.measure.show(self.required));
        match self.measure {
            Measure::Wins => write!(f, "win rate {achieved}, needs {required}"),
            Measure::Score => write!(f, "mean score {achieved}, needs {required}"),
            Measure::Rounds => write!(f, "mean rounds {achieved}, needs {required} or fewer"),
            // Rounded up, so that a miss never reads as the very number that is needed.
            Measure::Ops => {
                write!(
                    f,
                    "mean operations {}, needs {required} or fewer",
                    self.measure.show(self.achieved.ceil())
                )
            }
            Measure::Tokens => write!(f, "{achieved} tokens, needs {required} or fewer"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ACHIEVED: Achieved =
        Achieved { win_rate: 0.6, mean_score: -5.0, mean_rounds: 40.0, mean_ops: 0.0, tokens: 0 };

    #[test]
    fn credit_is_the_weakest_key() {
        let goal = Goal { win_rate: Some(0.8), mean_rounds: Some(10.0), ..Goal::default() };
        assert_eq!(goal.credit(&ACHIEVED), 0.25);
        assert_eq!(goal.shortfall(&ACHIEVED), "win rate 60%, needs 80%; mean rounds 40, needs 10 or fewer");
        assert_eq!(Goal { win_rate: Some(0.6), ..Goal::default() }.credit(&ACHIEVED), 1.0);
    }

    #[test]
    fn a_negative_score_earns_nothing() {
        for required in [-2.0, 0.0, 10.0] {
            assert_eq!(Goal { mean_score: Some(required), ..Goal::default() }.credit(&ACHIEVED), 0.0);
        }
    }
}
