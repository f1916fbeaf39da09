//! What `pack check` adds for a pack that brings its own game: the rules are checked, and played at random.
//!
//! Random matches reach positions that the solution and the opponents never do. They show that the game
//! ends, repeats, always has a move and can be drawn.

use std::collections::HashSet;
use std::sync::Arc;

use crate::core::engine::{Detail, Fault, Reason, Seed};
use crate::core::error::{Error, Result};
use crate::core::judge::{Accounting, Attempt, LevelResult, Listing, Seating, Trial};
use crate::core::pack::{Level, Pack, Problem, Rules, builtin};
use crate::core::script::guard::Scrutiny;
use crate::core::script::{Budget, Rulebook, Script, source_of};
use crate::core::text;
use crate::host::runner::{Cancel, Runner};

const PLAIN_MATCHES: u32 = 40;
/// These cost far more. The seats take turns at being drawn for.
const DRAWN_MATCHES_A_SEAT: u32 = 3;
/// A puzzle's level may stop far sooner than a random match ends.
const FEWEST_ROUNDS: u32 = 1000;

#[derive(Default)]
pub struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// Present if, for some level, no random match came to an end.
    pub endless: Option<Problem>,
    /// How many random matches were played.
    pub matches: u32,
}

pub fn check(pack: &Pack, runner: &Runner) -> Result<Findings> {
    let mut findings = Findings::default();
    let Some(rulebook) = pack.rulebook.as_ref().filter(|_| !pack.levels.is_empty()) else {
        return Ok(findings);
    };
    let problem = |fault: &Fault| Problem {
        source: source_of(fault, [&*rulebook.script]).map(Arc::from),
        fault: fault.clone(),
    };
    let found = runner.check(pack, &[&pack.levels[0]], &rulebook.script, &Cancel::default())?;
    findings.errors.extend(found.errors.iter().map(problem));
    findings.warnings.extend(found.warnings.iter().map(problem));
    if !findings.errors.is_empty() {
        return Ok(findings);
    }

    let random = builtin::script(pack.game, "random").map_err(Error::Internal)?.script;
    let attempts = attempts(pack, rulebook, &random);
    let mut results: Vec<(usize, usize, usize, LevelResult)> = Vec::new();
    runner.attempt(attempts, &Cancel::default(), |attempt, result| {
        results.push((attempt.script, attempt.level, attempt.trial.seats(), result));
        Ok(())
    })?;
    results.sort_by_key(|(order, ..)| *order);
    for (_, level, seats, result) in &results {
        let (level, seats) = (&pack.levels[*level], text::count(*seats, "seat"));
        findings.matches += result.tally.played;
        if let Some((record, fault)) = result.first_failure().and_then(|it| Some((it, it.fault()?))) {
            if findings.errors.iter().all(|known| known.fault.location != fault.location) {
                let place =
                    format!("in a random match of level `{}` ({seats}, seed {})", level.id, record.seed);
                findings.errors.push(problem(&Fault {
                    message: format!("{place}, {}", fault.message),
                    ..fault.clone()
                }));
            }
        } else if result.tally.played == PLAIN_MATCHES
            && result.listed.iter().all(|record| record.standing().reason == Reason::ROUND_LIMIT)
            && findings.endless.is_none()
        {
            let rounds = text::count(max_rounds(level), "round");
            let message = format!(
                "none of {PLAIN_MATCHES} random matches of level `{}` ended in {rounds}; have `result` give the \
                 scores once the game is over, or raise `max_rounds`",
                level.id
            );
            findings.endless = Some(pack.document.problem(&level.key, &message));
        }
    }
    Ok(findings)
}

/// For each `setup`, with as many seats as its level has, and also with the least and the most.
fn attempts(pack: &Pack, rulebook: &Arc<Rulebook>, random: &Arc<Script>) -> Vec<Attempt> {
    let (mut attempts, mut seen) = (Vec::new(), HashSet::new());
    // An exercise needs no `setup`, and without one the rules may not be able to start.
    let uses_rules = |level: &Level| !level.is_exercise() || pack.document.has(&level.key.key("setup"));
    for (index, level) in pack.levels.iter().enumerate().filter(|(_, level)| uses_rules(level)) {
        let rules =
            Rules::of_own_game(Arc::clone(rulebook), level.rules.setup.clone(), Some(max_rounds(level)));
        let rules = Arc::new(rules);
        // A tournament or `--vs` may bring any number, but only the arena is made for that.
        let ends = [*rulebook.seats.start(), *rulebook.seats.end()]
            .into_iter()
            .filter(|_| pack.arena == Some(index));
        let counts = ends.chain([(level.opponents.len() + 1).max(*rulebook.seats.start())]);
        for seats in counts.filter(|&seats| seen.insert((&level.rules.setup, seats))) {
            let drawn = DRAWN_MATCHES_A_SEAT * seats as u32;
            for (seed, matches, detail) in [
                (Seed(0), PLAIN_MATCHES, Detail::Result),
                (Seed(PLAIN_MATCHES.into()), drawn, Detail::Recording),
            ] {
                let trial = Trial {
                    rules: Arc::clone(&rules),
                    script: Arc::clone(random),
                    opponents: vec![Arc::clone(random); seats - 1],
                    seating: Seating::Rotating,
                    seed,
                    matches,
                    detail,
                    scrutiny: Scrutiny::Author,
                    budget: Budget::default(),
                    accounting: Accounting::Counts,
                };
                attempts.push(Attempt {
                    script: attempts.len(),
                    level: index,
                    trial,
                    partial: false,
                    listing: Listing::All,
                });
            }
        }
    }
    attempts
}

fn max_rounds(level: &Level) -> u32 {
    level.outline.max_rounds.max(FEWEST_ROUNDS)
}
