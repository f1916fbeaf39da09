//! The run report, as `rhaid run --json` prints it. Fields may be added, and are never taken away.

use serde::{Serialize, Serializer};

pub use super::profile::ProfileReport;
use super::{Played, ScriptResult, budget_of};
use crate::core::coach::Assessment;
use crate::core::engine::{Actor, Call, Decision, Detail, Fault, Record, Seed, TestResult};
pub use crate::core::engine::{FaultKind, Outcome};
use crate::core::judge::{LevelResult, Trial};
use crate::core::pack::{Level, Pack, Points};
use crate::core::script::{Budget, Script};

const FORMAT: u32 = 1;

/// Which levels each script clears.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RunReport {
    /// The version of this format.
    pub format: u32,
    /// The version of rhaid that played.
    pub rhaid: String,
    /// The seed of each level's first match.
    pub seed: u64,
    /// The pack that was played.
    pub pack: PackReport,
    /// The limits that were given in place of the pack's, if any were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) budget: Option<BudgetReport>,
    /// In the order given.
    pub scripts: Vec<ScriptReport>,
}

/// The limits that a run had in place of the pack's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BudgetReport {
    /// The operations of one call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_ops: Option<u64>,
    /// The operations of one match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub match_ops: Option<u64>,
    /// The MiB that a script may hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_mb: Option<u64>,
}

/// Names a pack.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PackReport {
    /// The pack's `name`.
    pub name: String,
    /// The pack's `version`, if it has one.
    pub version: Option<String>,
    /// The game that it plays.
    pub game: String,
}

/// How one script fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScriptReport {
    /// As it was given.
    pub path: String,
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    pub(crate) set: serde_json::Map<String, serde_json::Value>,
    /// How many levels it cleared.
    pub cleared: usize,
    /// The points earned, to two decimals.
    #[serde(serialize_with = "as_points")]
    pub points: f64,
    /// The points on offer.
    #[serde(serialize_with = "as_points")]
    pub max_points: f64,
    /// Likely mistakes that stopped no match.
    pub warnings: Vec<ErrorReport>,
    /// In the pack's order.
    pub levels: Vec<LevelReport>,
    /// Where its operations went, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) profile: Option<ProfileReport>,
    /// In `watch`, the script's own tests.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestReport>,
}

/// One script's go at one level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelReport {
    /// The level's `id`.
    pub id: String,
    /// Whether the goal was met.
    pub cleared: bool,
    /// Whether par was met as well.
    pub star: bool,
    /// The points earned, to two decimals.
    #[serde(serialize_with = "as_points")]
    pub points: f64,
    /// The points on offer.
    #[serde(serialize_with = "as_points")]
    pub max_points: f64,
    /// Fewer than the level has, if a fault stopped it.
    pub matches_played: u32,
    /// Matches won.
    pub wins: u32,
    /// Matches drawn.
    pub draws: u32,
    /// Matches lost or faulted, and those that a `partial` level gave up.
    pub losses: u32,
    /// From 0 to 1. A draw counts half.
    pub win_rate: f64,
    /// Over all matches.
    pub mean_score: f64,
    /// Of the matches played, won or not.
    pub mean_rounds: f64,
    /// Why the level is not cleared, in words that may change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// The first 1,000, and the first of each kind of failure.
    pub matches: Vec<MatchReport>,
    /// The script's length, if the level's goal or par limits it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<u32>,
    /// The tests of an exercise, unless it is hidden. They count as its one match.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) coach: Option<Assessment>,
}

/// One match, from the script's side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchReport {
    /// Replays this match.
    pub seed: u64,
    /// The script's seat, from 0.
    pub seat: usize,
    /// How it ended for the script.
    pub outcome: Outcome,
    /// One of the game's reasons, or `round_limit`, `fault`, `forfeit`, `judge` or `tests`.
    pub reason: String,
    /// Rounds begun.
    pub rounds: u32,
    /// As the game counts it; 0 after a fault.
    pub score: i64,
    /// The operations that the script used; 0 in a hidden exercise.
    pub ops: u64,
    /// Those of its costliest call.
    pub peak_ops: u64,
    /// The script's fault.
    pub error: Option<ErrorReport>,
    /// The faults of opponents and scripted units.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub opponent_errors: Vec<OpponentError>,
    /// In a trace, each call of `turn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<Vec<TurnReport>>,
    /// In a trace, the calls of other functions that returned an action or printed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_calls: Vec<TurnReport>,
}

/// One `fn test_*`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TestReport {
    /// The function's name.
    pub name: String,
    /// The file that defines it.
    pub file: String,
    /// Whether it ran to its end, with no assertion failing.
    pub passed: bool,
    /// Why it failed.
    pub error: Option<ErrorReport>,
    /// What it printed.
    pub prints: Vec<String>,
    /// The operations that it took.
    pub ops: u64,
}

/// A fault or a warning.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ErrorReport {
    /// What sort of mistake it is.
    pub kind: FaultKind,
    /// What is wrong and what to do, in words that may change.
    pub message: String,
    /// The script or one of its imports.
    pub file: Option<String>,
    /// From 1.
    pub line: Option<u32>,
    /// From 1.
    pub column: Option<u32>,
    /// The round in which it happened.
    pub round: Option<u32>,
}

/// A fault that was not the script's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OpponentError {
    /// None for a scripted unit.
    pub seat: Option<usize>,
    /// The fault.
    pub error: ErrorReport,
}

/// One call of a script's function.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TurnReport {
    /// The function's name, unless it is `turn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// 0 before the first round.
    pub round: u32,
    /// As the action prints; none if the call returned no action.
    pub action: Option<String>,
    /// The line that built the action.
    pub line: Option<u32>,
    /// That line's file, if it is an import.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The operations that the call used.
    pub ops: u64,
    /// What the call printed.
    pub prints: Vec<String>,
}

fn as_points<S: Serializer>(points: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    Points::from(*points).serialize(serializer)
}

impl RunReport {
    pub(crate) fn new(pack: &Pack, seed: Seed, results: &[ScriptResult<'_>]) -> Self {
        Self {
            format: FORMAT,
            rhaid: env!("CARGO_PKG_VERSION").to_owned(),
            seed: seed.0,
            pack: PackReport::new(pack),
            budget: BudgetReport::new(budget_of(results)),
            scripts: results.iter().map(ScriptReport::new).collect(),
        }
    }
}

impl BudgetReport {
    /// None if the pack's limits were kept.
    pub(crate) fn new(budget: Budget) -> Option<Self> {
        let Budget { turn_ops, match_ops, memory_mb } = budget;
        budget.is_set().then_some(Self { turn_ops, match_ops, memory_mb })
    }
}

impl PackReport {
    pub(crate) fn new(pack: &Pack) -> Self {
        Self { name: pack.name.clone(), version: pack.version.clone(), game: pack.game.to_string() }
    }
}

/// What `--set` has changed. A value that is not also JSON is given as its text.
pub(crate) fn settings(script: &Script) -> serde_json::Map<String, serde_json::Value> {
    let value = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| text.into());
    script.settings.iter().map(|setting| (setting.name.clone(), value(&setting.value))).collect()
}

impl ScriptReport {
    fn new(result: &ScriptResult<'_>) -> Self {
        let level = |Played { level, trial, result }: &Played<'_>| {
            LevelReport::new(level, trial, result, &result.listed)
        };
        Self {
            path: result.script.path(),
            set: settings(&result.script),
            cleared: result.cleared(),
            points: result.points().as_f64(),
            max_points: result.max_points().as_f64(),
            warnings: result.warnings().map(ErrorReport::new).collect(),
            levels: result.levels.iter().map(level).collect(),
            profile: result.profile().map(|profile| ProfileReport::new(&profile, &result.script)),
            tests: Vec::new(),
        }
    }
}

impl LevelReport {
    /// Lists the matches of `records`.
    pub(crate) fn new<'a>(
        level: &Level,
        trial: &Trial,
        result: &LevelResult,
        records: impl IntoIterator<Item = &'a Record>,
    ) -> Self {
        let (verdict, tally) = (result.verdict(level), &result.tally);
        Self {
            id: level.id.clone(),
            cleared: verdict.cleared,
            star: verdict.star,
            points: verdict.points.as_f64(),
            max_points: level.points.as_f64(),
            matches_played: tally.played,
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            win_rate: tally.win_rate(),
            mean_score: tally.mean_score(),
            mean_rounds: tally.mean_rounds(),
            why: result.why(level),
            tokens: (trial.rules.own.counts_tokens && !tally.is_concealed).then_some(tally.tokens),
            tests: result.tests().iter().filter(|test| !test.is_hidden()).map(TestReport::new).collect(),
            coach: None,
            matches: records.into_iter().map(|record| MatchReport::new(record, trial)).collect(),
        }
    }
}

impl MatchReport {
    fn new(record: &Record, trial: &Trial) -> Self {
        let standing = record.standing();
        let calls = record.calls().filter(|call| call.decision == Decision::TURN.name || call.has_news());
        let (turns, other_calls): (Vec<_>, _) =
            calls.map(|call| TurnReport::new(call, &trial.script)).partition(|call| call.function.is_none());
        let opponent_error = |(actor, fault): &(Actor, Fault)| OpponentError {
            seat: actor.seat().map(|seat| seat.0),
            error: ErrorReport::new(fault),
        };
        Self {
            seed: record.seed.0,
            seat: record.viewer.0,
            outcome: standing.outcome,
            reason: standing.reason.to_string(),
            rounds: record.own_rounds(),
            score: standing.score,
            ops: record.cost.map_or(0, |cost| cost.ops),
            peak_ops: record.cost.map_or(0, |cost| cost.peak_ops),
            error: record.fault().map(ErrorReport::new),
            opponent_errors: record.other_faults().map(opponent_error).collect(),
            turns: (trial.detail != Detail::Result).then_some(turns),
            other_calls,
        }
    }
}

impl TestReport {
    pub(crate) fn new(test: &TestResult) -> Self {
        Self {
            name: test.name.clone(),
            file: test.file.clone(),
            passed: test.passed(),
            error: test.fault.as_ref().map(ErrorReport::new),
            prints: test.prints.clone(),
            ops: test.ops,
        }
    }
}

impl ErrorReport {
    pub(crate) fn new(fault: &Fault) -> Self {
        let location = fault.location.as_ref();
        Self {
            kind: fault.kind,
            message: fault.to_string(),
            file: location.map(|location| location.file.clone()),
            line: location.and_then(|location| location.line),
            column: location.and_then(|location| location.column),
            round: fault.round,
        }
    }
}

impl TurnReport {
    fn new(call: &Call, script: &Script) -> Self {
        Self {
            function: (call.decision != Decision::TURN.name).then(|| call.decision.clone()),
            round: call.round,
            action: call.action.clone(),
            line: call.origin.map(|origin| origin.line),
            file: call.origin.filter(|origin| origin.file > 0).map(|origin| script.locate(origin).file),
            ops: call.ops.unwrap_or(0),
            prints: call.prints.clone(),
        }
    }
}
