//! What a script's matches on one level add up to: when they stop, what is kept of them, and the verdict.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Attempt, Listing, Tally, Trial};
use crate::core::engine::{Actor, Fault, FaultKind, Outcome, Profile, Reason, Record, Standing, TestResult};
use crate::core::pack::{Level, Points};

const LISTED_MATCHES: u32 = 1000;
/// After this many, a `partial` level's remaining matches count as lost.
const MAX_LIMIT_FAULTS: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelResult {
    pub tally: Tally,
    /// In the order of their seeds, and never empty.
    pub listed: Vec<Record>,
    /// Of all the matches that were played, if they were profiled.
    #[serde(default)]
    pub profile: Option<Profile>,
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

    /// Whether the script ran out of time, here or in an earlier level.
    pub fn timed_out(&self) -> bool {
        self.fault_records().filter_map(Record::fault).any(Fault::is_timeout)
    }

    /// Whether there is no verdict: the script [timed out](Self::timed_out), or the pack's own code failed.
    pub fn is_review(&self) -> bool {
        self.fault_records().any(|record| record.standing().outcome == Outcome::Review)
    }

    /// Whether playing again on any machine gives the same, so that it may be stored.
    pub fn is_repeatable(&self) -> bool {
        !self.listed.iter().any(Record::needs_review)
    }

    /// The fault of the pack's own code, or else the script's first.
    pub fn fault(&self) -> Option<&Fault> {
        self.main_fault_record()?.fault()
    }

    /// How each test of an exercise went. A level of matches has none.
    pub fn tests(&self) -> &[TestResult] {
        self.listed.first().map_or(&[], |record| &record.tests)
    }

    /// The match to look at first: the fault, else the first loss, else the first draw.
    pub fn first_failure(&self) -> Option<&Record> {
        let first = |outcome| self.listed.iter().find(|record| record.standing().outcome == outcome);
        self.main_fault_record().or_else(|| first(Outcome::Loss)).or_else(|| first(Outcome::Draw))
    }

    /// One line on why the level is not cleared, or none if it is. It may quote the script.
    pub fn why(&self, level: &Level) -> Option<String> {
        if self.verdict(level).cleared {
            return None;
        }
        let several = self.tally.wins + self.tally.draws + self.tally.losses > 1;
        // Who came out ahead is beside the point of a goal that asks only for a score.
        let asks_for_wins = level.goal.win_rate.is_some() || level.goal.mean_rounds.is_some();
        let matters = |record: &&Record| {
            let has_rivals = record.standings.len() > 1 && !level.outline.team;
            asks_for_wins
                || !has_rivals
                || record.fault().is_some()
                || record.standing().reason == Reason::JUDGE
        };
        let story = self.first_failure().filter(matters).map(|record| {
            let story = match record.fault() {
                Some(fault) => fault.summary(),
                None => record.explanation.clone().unwrap_or_else(|| record.standing().reason.to_string()),
            };
            if several { format!("seed {}: {story}", record.seed) } else { story }
        });
        let stopped = self.is_review() || self.stopping_fault(level).is_some();
        let shortfall = self.tally.shortfall(level.goal, level);
        Some(match story {
            Some(story) if stopped || !several => story,
            Some(story) => format!("{shortfall} ({story})"),
            None if level.is_exercise() => format!("passed every test, but: {shortfall}"),
            None => shortfall,
        })
    }

    fn fault_records(&self) -> impl Iterator<Item = &Record> {
        self.listed.iter().filter(|record| record.fault().is_some())
    }

    fn main_fault_record(&self) -> Option<&Record> {
        let of_rules = |record: &&Record| record.rules_fault().is_some();
        self.fault_records().find(of_rules).or_else(|| self.fault_records().next())
    }

    fn stopping_fault(&self, level: &Level) -> Option<&Fault> {
        self.fault().filter(|fault| !level.partial || fault.kind == FaultKind::Syntax)
    }

    /// Takes the next match, in the order of the seeds, and says whether to play on.
    pub fn add(&mut self, mut record: Record, attempt: &Attempt) -> ControlFlow<()> {
        let before = self.tally;
        self.tally.add(&record);
        if let Some(profile) = record.profile.take() {
            self.profile.get_or_insert_default().merge(*profile);
        }
        let outcome = record.standing().outcome;
        let first_of_kind = match outcome {
            Outcome::Win => false,
            Outcome::Draw => before.draws == 0,
            Outcome::Loss => before.losses == before.faults,
            _ => before.faults == 0 || outcome == Outcome::Review,
        };
        let first_other_fault = before.other_faults == 0 && self.tally.other_faults == 1;
        // A worker explains the first failures of each batch. Only the level's own first are kept, so that
        // the result does not depend on how the matches were batched.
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

    /// For a level that is not played because the script ran out of time in an earlier one.
    pub fn unplayed(trial: &Trial) -> Self {
        let fault = Fault::new(
            FaultKind::Limit,
            "not played, because the script ran out of time in an earlier level",
        );
        let viewer = trial.seat(trial.seed);
        let standing = Standing { outcome: Outcome::Review, reason: Reason::FAULT, score: 0 };
        let record = Record {
            faults: vec![(Actor::Seat(viewer), Fault { needs_review: true, ..fault })],
            ..Record::bare(trial.seed, viewer, vec![standing; trial.seats()])
        };
        Self { tally: Tally::default(), listed: vec![record], profile: None }
    }
}
