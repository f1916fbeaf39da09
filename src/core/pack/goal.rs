//! What it takes to clear a level, or to earn its star.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
}

/// A script's results, as a goal measures them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Achieved {
    pub win_rate: f64,
    pub mean_score: f64,
    pub mean_rounds: f64,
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
    pub(super) fn advice(&self) -> String {
        let tips = self.keys().map(|(measure, _)| match measure {
            Measure::Wins => "Watch the matches that you don't win, and look for what they have in common.",
            Measure::Score => {
                "Step through a match with a low score, and find the turn where points slip away."
            }
            Measure::Rounds => "Step through a match, and look for turns that bring the win no nearer.",
        });
        format!("The star needs: {self}. {}", tips.collect::<Vec<_>>().join(" "))
    }

    fn keys(&self) -> impl Iterator<Item = (Measure, f64)> {
        let keys = [
            (Measure::Wins, self.win_rate),
            (Measure::Score, self.mean_score),
            (Measure::Rounds, self.mean_rounds),
        ];
        keys.into_iter().filter_map(|(measure, required)| Some((measure, required?)))
    }

    fn misses(&self, achieved: &Achieved) -> impl Iterator<Item = Miss> {
        self.keys().filter_map(move |(measure, required)| {
            let (achieved, holds) = match measure {
                Measure::Wins => (achieved.win_rate, achieved.win_rate >= required),
                Measure::Score => (achieved.mean_score, achieved.mean_score >= required),
                Measure::Rounds => (achieved.mean_rounds, achieved.mean_rounds <= required),
            };
            (!holds).then_some(Miss { measure, achieved, required })
        })
    }
}

/// "win 80%, in 12 rounds or fewer".
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.keys().map(|(measure, required)| match measure {
            Measure::Wins if required == 1.0 => "win".to_owned(),
            Measure::Wins => format!("win {}", measure.show(required)),
            Measure::Score => format!("score {}", measure.show(required)),
            Measure::Rounds => crate::core::text::rounds_at_most(measure.show(required)),
        });
        f.write_str(&parts.collect::<Vec<_>>().join(", "))
    }
}

#[derive(Clone, Copy)]
enum Measure {
    Wins,
    Score,
    Rounds,
}

impl Measure {
    fn show(self, value: f64) -> String {
        match self {
            Self::Wins => format!("{}%", (value * 1000.0).round() / 10.0),
            Self::Score | Self::Rounds => ((value * 100.0).round() / 100.0).to_string(),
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
            Measure::Rounds => self.required / self.achieved,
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
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ACHIEVED: Achieved = Achieved { win_rate: 0.6, mean_score: -5.0, mean_rounds: 40.0 };

    #[test]
    fn credit_is_the_weakest_key() {
        let goal = Goal { win_rate: Some(0.8), mean_score: None, mean_rounds: Some(10.0) };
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
