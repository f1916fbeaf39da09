//! A script's go at a level: when it stops, what is kept of it, and the verdict.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Cancel, Runner, Trial};
use crate::engine::{Actor, Fault, FaultKind, Outcome, Reason, Record, Standing};
use crate::error::Result;
use crate::pack::{Achieved, Level, Points};

const LISTED_MATCHES: u32 = 1000;
/// After this many, a `partial` level's remaining matches count as lost.
const MAX_LIMIT_FAULTS: u32 = 3;

pub struct Attempt {
    /// The caller's number for the script. Once a clock has stopped it, its later attempts are not played.
    pub script: usize,
    /// The caller's number for the level.
    pub level: usize,
    pub trial: Trial,
    pub partial: bool,
    pub listing: Listing,
}

/// Which matches to keep. The first loss and the first fault always are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    FirstThousand,
    All,
    /// Only the first match, and the first draw, beside those.
    Failures,
}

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

    /// Of the matches really played, won or not.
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelResult {
    pub tally: Tally,
    /// In the order of their seeds, and never empty.
    pub listed: Vec<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub cleared: bool,
    pub star: bool,
    pub points: Points,
}

impl LevelResult {
    pub fn verdict(&self, level: &Level) -> Verdict {
        let achieved = self.tally.achieved(level.outline.max_rounds);
        let counts = !self.is_review() && self.stopping_fault(level).is_none();
        let cleared = counts && level.goal.is_met(&achieved);
        let points = match (cleared, counts && level.partial) {
            (true, _) => level.points,
            (false, true) => level.points.short_of_full(level.goal.credit(&achieved)),
            (false, false) => Points::ZERO,
        };
        Verdict { cleared, star: cleared && level.par.is_some_and(|par| par.is_met(&achieved)), points }
    }

    /// Whether a clock stopped the script, here or in an earlier level.
    pub fn is_review(&self) -> bool {
        self.fault_records().any(|record| record.standing().outcome == Outcome::Review)
    }

    /// Whether playing again on any machine gives the same, so that it may be stored.
    pub fn is_repeatable(&self) -> bool {
        !self.listed.iter().any(Record::needs_review)
    }

    /// The script's first fault.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault_records().next()?.fault()
    }

    /// The match to look at first: the fault, else the first loss, else the first draw.
    pub fn first_failure(&self) -> Option<&Record> {
        let first = |outcome| self.listed.iter().find(|record| record.standing().outcome == outcome);
        self.fault_records().next().or_else(|| first(Outcome::Loss)).or_else(|| first(Outcome::Draw))
    }

    /// One line on why the level is not cleared, or none if it is. It may quote the script.
    pub fn why(&self, level: &Level) -> Option<String> {
        if self.verdict(level).cleared {
            return None;
        }
        let several = self.tally.wins + self.tally.draws + self.tally.losses > 1;
        let story = self.first_failure().map(|record| {
            let story = match record.fault() {
                Some(fault) => fault.summary(),
                None => record.explanation.clone().unwrap_or_else(|| record.standing().reason.to_string()),
            };
            if several { format!("seed {}: {story}", record.seed) } else { story }
        });
        let stopped = self.is_review() || self.stopping_fault(level).is_some();
        let shortfall = level.goal.shortfall(&self.tally.achieved(level.outline.max_rounds));
        Some(match story {
            Some(story) if stopped || !several => story,
            Some(story) => format!("{shortfall} ({story})"),
            None => shortfall,
        })
    }

    fn fault_records(&self) -> impl Iterator<Item = &Record> {
        self.listed.iter().filter(|record| record.fault().is_some())
    }

    fn stopping_fault(&self, level: &Level) -> Option<&Fault> {
        self.fault().filter(|fault| !level.partial || fault.kind == FaultKind::Syntax)
    }

    fn add(&mut self, mut record: Record, attempt: &Attempt) -> ControlFlow<()> {
        let before = self.tally;
        self.tally.add(&record);
        let outcome = record.standing().outcome;
        let first_of_kind = match outcome {
            Outcome::Win => false,
            Outcome::Draw => before.draws == 0,
            Outcome::Loss => before.losses == before.faults,
            _ => before.faults == 0 || outcome == Outcome::Review,
        };
        let first_other_fault = before.other_faults == 0 && self.tally.other_faults == 1;
        // Workers explain the first of each batch, and how matches were batched must not show.
        if !first_of_kind || (outcome == Outcome::Draw && before.losses > before.faults) {
            record.explanation = None;
        }
        let stops = record.fault().is_some_and(|fault| {
            !attempt.partial
                || fault.needs_review
                || fault.kind == FaultKind::Syntax
                || self.tally.limit_faults >= MAX_LIMIT_FAULTS
        });
        let listed = match attempt.listing {
            Listing::All => true,
            Listing::FirstThousand => {
                before.played < LISTED_MATCHES || (first_of_kind && outcome != Outcome::Draw)
            }
            Listing::Failures => before.played == 0 || first_of_kind,
        };
        if listed || first_other_fault || record.needs_review() {
            self.listed.push(record);
        }
        if !stops {
            return ControlFlow::Continue(());
        }
        if attempt.partial {
            self.tally.losses += attempt.trial.matches - self.tally.played;
        }
        ControlFlow::Break(())
    }

    /// For a level that is not played because a clock stopped the script in an earlier one.
    fn unplayed(trial: &Trial) -> Self {
        let fault = Fault::new(
            FaultKind::Limit,
            "not played, because the script ran out of time in an earlier level",
        );
        let viewer = trial.seat(trial.seed);
        let record = Record {
            seed: trial.seed,
            viewer,
            rounds: 0,
            standings: vec![
                Standing { outcome: Outcome::Review, reason: Reason::FAULT, score: 0 };
                trial.seats()
            ],
            faults: vec![(Actor::Seat(viewer), Fault { needs_review: true, ..fault })],
            scripts_gambled: false,
            explanation: None,
            trace: Vec::new(),
            film: None,
        };
        Self { tally: Tally::default(), listed: vec![record] }
    }
}

impl Runner {
    /// Gives each attempt's result to `done` as it ends, in no fixed order.
    pub fn attempt(
        &self,
        attempts: impl IntoIterator<Item = Attempt>,
        cancel: &Cancel,
        done: impl FnMut(&Attempt, LevelResult) -> Result<()>,
    ) -> Result<()> {
        let ledger = RefCell::new(Ledger { done, stopped: HashMap::new(), failure: None });
        let trials = attempts.into_iter().enumerate().filter_map(|(order, attempt)| {
            let mut ledger = ledger.borrow_mut();
            if ledger.stopped.contains_key(&attempt.script) {
                ledger.close(order, &attempt, LevelResult::default());
                return None;
            }
            Some((attempt.trial.clone(), (order, attempt, LevelResult::default())))
        });
        self.play(
            trials,
            cancel,
            |(_, attempt, result), record| result.add(record, attempt),
            |(order, attempt, result)| {
                let mut ledger = ledger.borrow_mut();
                ledger.close(order, &attempt, result);
                ledger.failure.take().map_or(Ok(ControlFlow::Continue(())), Err)
            },
        )?;
        ledger.into_inner().failure.map_or(Ok(()), Err)
    }
}

/// Marks all that follows a script's `review`, also what other workers have played meanwhile.
pub fn spread_review<'a>(results: impl IntoIterator<Item = (&'a Trial, &'a mut LevelResult)>) {
    let later = results.into_iter().skip_while(|(_, result)| !result.is_review()).skip(1);
    later.for_each(|(trial, result)| *result = LevelResult::unplayed(trial));
}

struct Ledger<F> {
    done: F,
    /// For each script that a clock stopped, the earliest attempt in which it did.
    stopped: HashMap<usize, usize>,
    failure: Option<crate::error::Error>,
}

impl<F: FnMut(&Attempt, LevelResult) -> Result<()>> Ledger<F> {
    fn close(&mut self, order: usize, attempt: &Attempt, mut result: LevelResult) {
        if self.stopped.get(&attempt.script).is_some_and(|&first| first < order) {
            result = LevelResult::unplayed(&attempt.trial);
        } else if result.is_review() {
            self.stopped.insert(attempt.script, order);
        }
        if let Err(error) = (self.done)(attempt, result) {
            self.failure.get_or_insert(error);
        }
    }
}
