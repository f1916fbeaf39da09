//! Results as the page shows them: a level's verdict, tests, a profile and their faults.

use serde::Serialize;

use crate::core::editor::{self, Span};
use crate::core::engine::{Fault, FaultKind, Outcome, Record, Seed, TestResult};
use crate::core::judge::{Change, Marks, Trial};
use crate::core::progress::Achievement;
use crate::core::replay::LevelSummary;
use crate::core::report::Played;
use crate::core::report::tested::Tested;
use crate::core::report::wire::ProfileReport;
use crate::core::script::{Limits, Script, source_of};
use crate::core::text;

const QUOTED_BYTES: usize = 300;

#[derive(Serialize)]
pub struct LevelOutcome {
    #[serde(flatten)]
    marks: Marks,
    review: bool,
    timed_out: bool,
    change: Option<Change>,
    /// What to say beside a result whose limits were not the pack's.
    notice: Option<String>,
    /// Whether it may be kept as progress.
    counts: bool,
    remark: String,
    summary: LevelSummary,
    /// None for a result that is not worth keeping.
    rank: Option<[i64; 5]>,
    wins: u32,
    draws: u32,
    losses: u32,
    win_rate: f64,
    mean_score: f64,
    mean_rounds: f64,
    tests: Vec<TestOutcome>,
    fault: Option<PlacedFault>,
    /// The failures first.
    matches: Vec<MatchOutcome>,
    /// Whether the goal asks for a score, and not for wins.
    is_for_score: bool,
    has_coach: bool,
}

#[derive(Serialize)]
struct MatchOutcome {
    seed: Seed,
    outcome: Outcome,
    rounds: u32,
    score: i64,
}

impl LevelOutcome {
    pub fn new(played: &Played<'_>, before: Option<Marks>, has_coach: bool) -> Self {
        let Played { level, trial, result } = played;
        let (marks, tally) = (Marks::from(played.verdict()), &result.tally);
        let mut records: Vec<&Record> = result.listed.iter().collect();
        let is_for_score = level.goal.win_rate.is_none();
        records.sort_by_key(|record| {
            let standing = record.standing();
            // A match that ended in a fault has no place, and so comes first.
            let place = [Outcome::Loss, Outcome::Draw, Outcome::Win]
                .iter()
                .position(|&it| it == standing.outcome)
                .map(|place| if is_for_score { 0 } else { place });
            (place, level.goal.mean_score.map(|_| standing.score))
        });
        let outcome = |record: &Record| MatchOutcome {
            seed: record.seed,
            outcome: record.standing().outcome,
            rounds: record.own_rounds(),
            score: record.standing().score,
        };
        Self {
            marks,
            review: result.is_review(),
            timed_out: result.timed_out(),
            change: before.and_then(|before| Change::between(before, marks)),
            notice: trial.budget.notice(),
            counts: !trial.budget.is_set() && trial.script.settings.is_empty(),
            remark: played.remark(),
            summary: LevelSummary::new(level, result),
            rank: Achievement::of(level, result).map(|achievement| achievement.rank()),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            win_rate: tally.win_rate(),
            mean_score: tally.mean_score(),
            mean_rounds: tally.mean_rounds(),
            tests: TestOutcome::list(result.tests(), trial),
            fault: result.fault().map(|fault| PlacedFault::in_trial(fault, trial)),
            matches: records.into_iter().map(outcome).collect(),
            is_for_score,
            has_coach,
        }
    }
}

#[derive(Serialize)]
pub struct PlacedFault {
    message: String,
    help: Option<String>,
    /// These three are its place in the user's script, if it has one.
    file: Option<String>,
    line: Option<u32>,
    span: Option<Span>,
    is_of_pack: bool,
    is_over_limit: bool,
    /// Its place, if that is in a file of the pack.
    quote: Option<Quote>,
}

#[derive(Serialize)]
struct Quote {
    file: String,
    line: u32,
    code: String,
}

impl PlacedFault {
    pub fn new(fault: &Fault, script: &Script) -> Self {
        let is_of_pack = fault.kind == FaultKind::Rules;
        // One of the user's files may have the same name as one of the pack's.
        let place = fault.location.as_ref().zip(source_of(fault, [script])).filter(|_| !is_of_pack);
        Self {
            message: fault.message.clone(),
            help: fault.help.clone(),
            file: place.map(|(location, _)| location.file.clone()),
            line: place.and_then(|(location, _)| location.line),
            span: place.map(|(location, text)| editor::span_of(text, location)),
            is_of_pack,
            is_over_limit: fault.kind == FaultKind::Limit && !fault.needs_review,
            quote: None,
        }
    }

    /// A test may also fail at a line of an exercise's tests, which is no fault of the pack.
    pub fn in_trial(fault: &Fault, trial: &Trial) -> Self {
        let placed = Self::new(fault, &trial.script);
        let quote = || {
            let location = fault.location.as_ref().filter(|_| placed.file.is_none())?;
            let source = trial
                .source_for_player(fault)
                .or_else(|| source_of(fault, trial.rules.own.tests.as_deref()))?;
            let (line, file) = (location.line?, location.file.clone());
            let code = source.lines().nth(line.checked_sub(1)? as usize)?.trim();
            Some(Quote { file, line, code: text::shortened(code, QUOTED_BYTES).into_owned() })
        };
        Self { quote: quote(), ..placed }
    }
}

#[derive(Serialize)]
struct TestOutcome {
    name: String,
    fault: Option<PlacedFault>,
    prints: Vec<String>,
    ops: u64,
}

impl TestOutcome {
    fn list(tests: &[TestResult], trial: &Trial) -> Vec<Self> {
        let outcome = |test: &TestResult| Self {
            name: test.name.clone(),
            fault: test.fault.as_ref().map(|fault| PlacedFault::in_trial(fault, trial)),
            prints: test.prints.clone(),
            ops: test.ops,
        };
        tests.iter().filter(|test| !test.is_hidden()).map(outcome).collect()
    }
}

#[derive(Serialize)]
pub struct OwnTests {
    summary: String,
    all_passed: bool,
    fault: Option<PlacedFault>,
    tests: Vec<TestOutcome>,
    /// Why each function that is only named like a test was not run.
    skipped: Vec<String>,
}

impl OwnTests {
    pub fn new(tested: &Tested, trial: &Trial) -> Self {
        Self {
            summary: tested.summary(),
            all_passed: tested.all_passed(),
            fault: tested.fault.as_ref().map(|fault| PlacedFault::in_trial(fault, trial)),
            tests: TestOutcome::list(&tested.tests, trial),
            skipped: tested.script.skipped_tests().into_iter().map(|(_, why)| why).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Profiled {
    #[serde(flatten)]
    report: ProfileReport,
    matches: u32,
    peak_ops: u64,
    most_match_ops: u64,
    limits: Limits,
    fault: Option<PlacedFault>,
}

impl Profiled {
    pub fn new(Played { trial, result, .. }: &Played<'_>) -> Self {
        let costs = result.listed.iter().filter_map(|record| record.cost);
        Self {
            report: ProfileReport::new(&result.profile.clone().unwrap_or_default(), &trial.script),
            matches: result.tally.played,
            peak_ops: result.tally.peak_ops,
            most_match_ops: costs.map(|cost| cost.ops).max().unwrap_or(0),
            limits: trial.rules.limits,
            fault: result.fault().map(|fault| PlacedFault::in_trial(fault, trial)),
        }
    }
}
