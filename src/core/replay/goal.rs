//! A match and a level measured against the level's goal, in the words that a learner reads.

use serde::Serialize;

use crate::core::engine::{FaultKind, Outcome, Record};
use crate::core::judge::{LevelResult, Tally};
use crate::core::pack::{Goal, Level};
use crate::core::text::{self, capitalised};

/// What the level asks, and how one match compares. It is kept as words, so that it outlives the goal's keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgainstGoal {
    pub goal: String,
    /// Whether the level asks for a score and not for wins.
    pub is_by_score: bool,
    /// What the match lacks, other than a win: "score 54, needs 75".
    pub shortfall: Option<String>,
    /// Known if the level is this one match, or if all of its matches were played.
    pub level: Option<LevelSummary>,
}

/// How a script did over all of a level's matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LevelSummary {
    /// "Average 75 points over 20 matches".
    pub goal: String,
    /// "Averaged 54 points".
    pub result: String,
    pub cleared: bool,
    pub star: bool,
    /// None if the level has no star.
    pub star_goal: Option<String>,
}

impl AgainstGoal {
    pub fn new(level: &Level, record: &Record) -> Self {
        let mut tally = Tally::default();
        tally.add(record);
        let achieved = tally.achieved(level.outline.max_rounds);
        let on_average = if level.matches > 1 { " on average" } else { "" };
        let Goal { win_rate, mean_score, mean_rounds, .. } = level.goal;
        let score = mean_score.filter(|&needed| achieved.mean_score < needed);
        let score =
            score.map(|needed| format!("score {}, needs {needed}{on_average}", record.standing().score));
        let rounds = mean_rounds.filter(|&most| achieved.mean_rounds > most);
        let rounds = rounds.map(|most| match record.standing().outcome {
            Outcome::Win => {
                format!("{}, needs {most} or fewer{on_average}", text::count(record.rounds, "round"))
            }
            _ => format!("no win, needs one in {}{on_average}", text::rounds_at_most(most)),
        });
        let costs = Some(tally.shortfall(level.goal.costs(), level)).filter(|missed| !missed.is_empty());
        let misses: Vec<String> = score.into_iter().chain(rounds).chain(costs).collect();
        let is_by_score = win_rate.is_none();
        let is_measured =
            record.fault().is_none() && (is_by_score || record.standing().outcome == Outcome::Win);
        let whole_level = || {
            let alone = Record {
                recording: None,
                trace: Vec::new(),
                standings: record.standings.clone(),
                faults: record.faults.clone(),
                explanation: None,
                profile: None,
                tests: Vec::new(),
                ..*record
            };
            LevelSummary::new(level, &LevelResult { tally, listed: vec![alone], profile: None })
        };
        Self {
            goal: demand(level.goal, level),
            is_by_score,
            shortfall: (is_measured && !misses.is_empty()).then(|| misses.join("; ")),
            level: (level.matches == 1).then(whole_level),
        }
    }
}

impl LevelSummary {
    pub fn new(level: &Level, result: &LevelResult) -> Self {
        let verdict = result.verdict(level);
        let is_stopped = result.is_review() || (result.fault().is_some() && !level.partial);
        Self {
            goal: demand(level.goal, level),
            result: if result.fault().is_some_and(|fault| fault.kind == FaultKind::Rules) {
                "Not judged, because the pack failed".to_owned()
            } else if is_stopped {
                "Your script stopped".to_owned()
            } else {
                achievement(level, &result.tally)
            },
            cleared: verdict.cleared,
            star: verdict.star,
            star_goal: level.par.map(|par| demand(par, level)),
        }
    }
}

/// "Win 80% of 20 matches in 12 rounds or fewer on average, with 60 tokens or fewer".
fn demand(goal: Goal, level: &Level) -> String {
    let deeds = if level.is_exercise() { "Pass every test".to_owned() } else { deeds(goal, level.matches) };
    match goal.costs().in_words(level.is_exercise()) {
        costs if costs.is_empty() => deeds,
        costs => format!("{deeds}, with {}", costs.replace(", ", " and ")),
    }
}

fn deeds(Goal { win_rate, mean_score, mean_rounds, .. }: Goal, matches: u32) -> String {
    let (is_single, all) = (matches == 1, text::grouped(matches.into()));
    let wins = win_rate.map(|rate| match (is_single, rate) {
        (true, ..=0.0) => "finish the match".to_owned(),
        (true, ..=0.5) => "win or draw".to_owned(),
        (true, _) if mean_rounds.is_some() => "win".to_owned(),
        (true, _) => "win the match".to_owned(),
        (false, 1.0) => format!("win all {all} matches"),
        (false, _) => format!("win {}% of {all} matches", (rate * 1e4).round() / 100.0),
    });
    let score = mean_score.map(|score| match (is_single, &wins) {
        (true, _) => format!("score {score} or more"),
        (false, None) => format!("average {} over {all} matches", text::amount(score, "point")),
        (false, Some(_)) => format!("average {}", text::amount(score, "point")),
    });
    let on_average = if is_single { "" } else { " on average" };
    let rounds = mean_rounds.map(|rounds| format!(" in {}{on_average}", text::rounds_at_most(rounds)));
    let deeds = text::list(wins.into_iter().chain(score), "and");
    capitalised(&format!(
        "{}{}",
        if deeds.is_empty() { "finish" } else { &deeds },
        rounds.unwrap_or_default()
    ))
}

/// Whatever the goal or the star measures: "Won 12 of 20, averaged 54 points".
fn achievement(level: &Level, tally: &Tally) -> String {
    let is_measured =
        |key: fn(&Goal) -> Option<f64>| level.par.iter().chain([&level.goal]).any(|goal| key(goal).is_some());
    let achieved = tally.achieved(level.outline.max_rounds);
    let matches = tally.wins + tally.draws + tally.losses;
    let mut parts = Vec::new();
    if level.rules.own.conceals && level.is_exercise() {
        parts.push(if tally.wins > 0 { "passed" } else { "not passed" }.to_owned());
    } else if level.is_exercise() {
        parts.push(format!("passed {} of {}", tally.tests_passed, text::count(tally.tests, "test")));
    } else if is_measured(|goal| goal.win_rate) {
        let [wins, draws, all] = [tally.wins, tally.draws, matches].map(|count| text::grouped(count.into()));
        parts.push(match (matches, tally.wins, tally.draws) {
            (1, 1, _) => format!("won in {}", text::count(tally.rounds, "round")),
            (1, _, 1) => "drawn".to_owned(),
            (1, ..) => "lost".to_owned(),
            (_, _, 0) => format!("won {wins} of {all}"),
            _ => format!("won {wins} and drew {draws} of {all}"),
        });
    }
    // Both figures are rounded towards failure, so that one that misses the goal never looks as if it met it.
    if is_measured(|goal| goal.mean_score) {
        let score = (achieved.mean_score * 100.0 + 1e-6).floor() / 100.0;
        parts.push(if matches == 1 {
            format!("scored {score}")
        } else {
            format!("averaged {}", text::amount(score, "point"))
        });
    }
    if is_measured(|goal| goal.mean_rounds) && tally.wins > 0 {
        let rounds = (achieved.mean_rounds * 100.0 - 1e-6).ceil() / 100.0;
        match matches {
            1 if is_measured(|goal| goal.win_rate) => {}
            1 => parts.push(format!("took {}", text::count(tally.rounds, "round"))),
            _ => parts.push(format!("averaged {}", text::amount(rounds, "round"))),
        }
    }
    parts.extend(
        Some(tally.costs_in_words(level))
            .filter(|costs| !costs.is_empty())
            .map(|costs| format!("used {costs}")),
    );
    capitalised(&parts.join(", "))
}
