//! The totals of a script's matches on one level.

use serde::{Deserialize, Serialize};

use crate::core::engine::{FaultKind, Outcome, Record};
use crate::core::pack::Achieved;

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
}

impl Tally {
    pub fn add(&mut self, record: &Record) {
        let standing = record.standing();
        self.played += 1;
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

    /// A draw counts half.
    pub fn win_rate(&self) -> f64 {
        self.per_match(f64::from(self.wins) + f64::from(self.draws) / 2.0)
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
            win_rate: self.win_rate(),
            mean_score: self.mean_score(),
            mean_rounds: self.per_match(rounds as f64),
        }
    }

    fn per_match(&self, total: f64) -> f64 {
        total / f64::from((self.wins + self.draws + self.losses).max(1))
    }
}
