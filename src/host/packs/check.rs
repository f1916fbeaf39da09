//! `pack check`: proves that a pack's levels can be cleared, and not by doing nothing.

use std::collections::HashSet;
use std::sync::Arc;

use super::own_game;
use crate::core::engine::{Fault, FaultKind, KeyPath, Reason, Record, Seed, TestResult, Winnability};
use crate::core::error::Result;
use crate::core::judge::{Attempt, LevelResult, Listing, Options, Trial};
use crate::core::pack::{Entrant, Goal, Level, MAX_PROBLEMS, Pack, Points, Problem, builtin, stated_rule};
use crate::core::script::guard::Scrutiny;
use crate::core::script::{Api, Entry, Findings, source_of};
use crate::core::text;
use crate::host::runner::{Cancel, Runner};

/// Far enough apart to be independent for any number of matches.
const BASE_SEEDS: [Seed; 3] = [Seed(0), Seed(1_000_000), Seed(2_000_000)];

#[derive(Default)]
pub struct CheckReport {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// By level, for its first match.
    pub winnability: Vec<Winnability>,
    /// How many matches of a pack's own game were played at random.
    pub random_matches: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Solution,
    Starter,
}

/// One script's run at a level, on one base seed.
struct TestRun<'a> {
    level: usize,
    role: Role,
    entrant: &'a Entrant,
    trial: Trial,
    result: LevelResult,
}

pub fn check(pack: &Pack, runner: &Runner, mut progress: impl FnMut()) -> Result<CheckReport> {
    let mut checker =
        Checker { pack, report: CheckReport { errors: pack.flaws.clone(), ..CheckReport::default() } };
    // Without a starter of its own, the game's still shows whether the opponents play.
    let starter = pack.starter.clone().or_else(|| builtin::script(pack.game, "starter").ok());
    checker.check_teaching(&pack.game.api());
    checker.check_solutions_are_named();
    checker.check_prose();
    let own_game = own_game::check(pack, runner)?;
    checker.report.random_matches = own_game.matches;
    checker.report.warnings.extend(own_game.warnings);
    // With broken rules, every level would only report the same again.
    if !own_game.errors.is_empty() {
        checker.report.errors.extend(own_game.errors);
        return Ok(CheckReport {
            winnability: vec![Winnability::Unknown; pack.levels.len()],
            ..checker.report
        });
    }
    checker.check_markers(runner)?;
    let mut runs = Vec::new();
    for (index, level) in pack.levels.iter().enumerate() {
        if checker.check_opponents(index, level) {
            for (role, entrant) in [(Role::Solution, &level.solution), (Role::Starter, &starter)] {
                runs.extend(
                    entrant
                        .as_ref()
                        .map(|entrant| TestRun::new(index, level, role, entrant, Seed(0)))
                        .transpose()?,
                );
            }
        }
    }
    let winnability = std::thread::scope(|scope| {
        let solver = scope.spawn(|| pack.levels.iter().map(solve).collect::<Vec<Winnability>>());
        play(pack, runner, &mut runs, &mut progress)?;
        let mut again = Vec::new();
        for run in runs.iter().filter(|run| run.involves_chance(pack)) {
            for &seed in &BASE_SEEDS[1..] {
                again.push(TestRun::new(run.level, &pack.levels[run.level], run.role, run.entrant, seed)?);
            }
        }
        play(pack, runner, &mut again, &mut progress)?;
        runs.extend(again);
        Result::<_>::Ok(solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    for (index, (level, &winnability)) in pack.levels.iter().zip(&winnability).enumerate() {
        checker.judge(level, winnability, &runs.iter().filter(|run| run.level == index).collect::<Vec<_>>());
    }
    // A maze may be too much for random play, so a game is endless only if no script ends it either.
    let ends = |record: &Record| record.standing().reason != Reason::ROUND_LIMIT && record.faults.is_empty();
    match runs.iter().flat_map(|run| &run.result.listed).any(ends) {
        true => checker.report.warnings.extend(own_game.endless),
        false => checker.report.errors.extend(own_game.endless),
    }
    Ok(CheckReport { winnability, ..checker.report })
}

fn solve(level: &Level) -> Winnability {
    let seats = level.opponents.len() + 1;
    if level.outline.seats.contains(&seats) {
        level.rules.solve(seats, Seed(0))
    } else {
        Winnability::Unknown
    }
}

fn play(pack: &Pack, runner: &Runner, runs: &mut [TestRun<'_>], progress: &mut impl FnMut()) -> Result<()> {
    let attempt = |(index, run): (usize, &TestRun<'_>)| Attempt {
        script: index,
        level: run.level,
        trial: run.trial.clone(),
        partial: pack.levels[run.level].partial,
        listing: Listing::Failures,
    };
    let attempts: Vec<Attempt> = runs.iter().enumerate().map(attempt).collect();
    runner.attempt(attempts, &Cancel::default(), |attempt, result| {
        runs[attempt.script].result = result;
        progress();
        Ok(())
    })
}

impl<'a> TestRun<'a> {
    fn new(index: usize, level: &Level, role: Role, entrant: &'a Entrant, seed: Seed) -> Result<Self> {
        let trial = Trial::new(level, &entrant.script, &Options { seed, ..Options::default() })?;
        let trial =
            Trial { scrutiny: Scrutiny::Organiser, ..trial }.with_own_rules(|own| own.conceals = false);
        Ok(Self { level: index, role, entrant, trial, result: LevelResult::default() })
    }

    fn involves_chance(&self, pack: &Pack) -> bool {
        let level = &pack.levels[self.level];
        level.outline.chance
            || level.rotate_seats
            || self.result.listed.iter().any(|record| record.scripts_drew_random)
    }

    /// Nothing for the seed that everyone plays by default.
    fn seed_note(&self) -> String {
        if self.trial.seed == Seed(0) { String::new() } else { format!(" with --seed {}", self.trial.seed) }
    }
}

struct Checker<'a> {
    pack: &'a Pack,
    report: CheckReport,
}

impl Checker<'_> {
    /// Reads the document, so as to cover the levels that did not load.
    fn check_teaching(&mut self, api: &Api) {
        let entries = api.entries.iter().map(|entry| entry.signature.name);
        let others =
            api.decisions.iter().map(|doc| doc.decision.name).chain(api.types.iter().map(|value| value.name));
        let (document, levels) = (&self.pack.document, &self.pack.levels);
        for level_key in document.items(&"levels".into()) {
            let level = levels.iter().find(|level| level.key == level_key);
            let is_off = |entry: &Entry| {
                let extras = level.map(|level| &level.rules.terms.extras);
                entry.extra && extras.is_some_and(|on| !on.iter().any(|on| on == entry.signature.name))
            };
            for key in document.items(&level_key.key("teaches")) {
                if self.report.errors.len().max(self.report.warnings.len()) >= MAX_PROBLEMS {
                    return;
                }
                let Some(name) = document.scalar(&key) else { continue };
                if api.entries_named(name).next().is_none() && !others.clone().any(|other| other == name) {
                    let guess = text::suggestion(name, entries.clone().chain(others.clone()));
                    let help = format!("{guess}`rhaid api {}` lists the names", api.game);
                    self.error(&key, format!("`{name}` is not in the API; {help}"));
                } else if level.is_some_and(|level| level.rules.own.without.iter().any(|off| off == name)) {
                    self.warn(
                        &key,
                        format!("`{name}` is taught here but switched off; take it out of `without`"),
                    );
                } else if api.entries_named(name).any(is_off) {
                    self.warn(&key, format!("`{name}` is taught here but switched off; add it to `extras`"));
                }
            }
        }
    }

    fn check_prose(&mut self) {
        let document = &self.pack.document;
        let of_levels = self.pack.levels.iter().flat_map(|level| {
            let hints: Vec<KeyPath> = document.items(&level.key.key("hints")).collect();
            ["title", "brief", "star_hint"].map(|name| level.key.key(name)).into_iter().chain(hints)
        });
        let keys = ["title", "description"].map(KeyPath::of).into_iter().chain(of_levels);
        self.report.warnings.extend(keys.filter_map(|key| document.cut_by_comment(&key)).take(MAX_PROBLEMS));
    }

    fn check_solutions_are_named(&mut self) {
        let has_solution = |key: &KeyPath| {
            self.pack.document.scalar(&key.key("solution")).is_some_and(|name| !name.is_empty())
        };
        let unproven: Vec<&Level> =
            self.pack.levels.iter().filter(|level| !has_solution(&level.key)).collect();
        if let (false, [first, rest @ ..]) = (has_solution(&KeyPath::default()), &unproven[..]) {
            let others = match rest.len() {
                0 => String::new(),
                more => format!(" and {} more", text::grouped(more as u64)),
            };
            let message =
                format!("no solution proves level `{}`{others}; name one under `solution`", first.id);
            self.warn(&first.key, message);
        }
    }

    /// Looks at the judges and the tests without running them, which also covers lines that the solution never reaches.
    fn check_markers(&mut self, runner: &Runner) -> Result<()> {
        let mut seen = HashSet::new();
        for (index, level) in self.pack.levels.iter().enumerate() {
            if let Some(why) = level.why_unrated().filter(|_| self.pack.arena == Some(index)) {
                self.error(&"arena".into(), format!("{why}; name another level as the `arena`"));
            }
            let Some(Entrant { name, script, .. }) = &level.marker else { continue };
            if !level.is_exercise() && level.brief.trim().is_empty() && stated_rule(script).is_none() {
                let message = format!(
                    "nothing tells the player what the judge of level `{}` wants; say it in `brief`, or in a `//!` comment at the top of {name}",
                    level.id
                );
                self.warn(&level.key.key("judge"), message);
            }
            if !seen.insert(name) {
                continue;
            }
            let Findings { errors, mut warnings } =
                runner.check(self.pack, &[], script, &Cancel::default())?;
            let skipped = script.skipped_tests().into_iter().filter(|_| level.is_exercise());
            warnings.extend(skipped.map(|(location, why)| Fault::new(FaultKind::Syntax, why).at(location)));
            let problem =
                |fault: Fault| Problem { source: source_of(&fault, [&**script]).map(Arc::from), fault };
            self.report.errors.extend(errors.into_iter().map(problem));
            self.report.warnings.extend(warnings.into_iter().map(problem));
        }
        Ok(())
    }

    /// Returns whether the level can be played as it stands.
    fn check_opponents(&mut self, index: usize, level: &Level) -> bool {
        let (id, fewest) = (&level.id, level.outline.seats.start() - 1);
        if level.opponents.len() < fewest {
            let message =
                format!("level `{id}` needs {}; name one under `opponents`", text::count(fewest, "opponent"));
            // Tournaments bring their own.
            if self.pack.arena == Some(index) {
                self.warn(&level.key, message)
            } else {
                self.error(&level.key, message)
            }
            return false;
        }
        true
    }

    fn judge(&mut self, level: &Level, winnability: Winnability, runs: &[&TestRun<'_>]) {
        let id = &level.id;
        if winnability == Winnability::Unwinnable {
            let rounds = text::count(level.outline.max_rounds, "round");
            let message = format!(
                "level `{id}` can't be won in {rounds}, whatever the player does; open a way, or make it easier"
            );
            self.error(&level.key.key("setup"), message);
        }
        let of = |role| runs.iter().copied().filter(move |run| run.role == role);
        let of_pack = |fault: &&Fault| fault.kind == FaultKind::Rules && level.marker.is_some();
        if let Some((run, fault)) =
            runs.iter().find_map(|run| Some((run, run.result.fault().filter(of_pack)?)))
        {
            // The checks may have found it already.
            if !self.report.errors.iter().any(|known| known.fault.location == fault.location) {
                self.script_error(&run.trial, fault, &format!("level `{id}`"));
            }
            return;
        }
        // Where one of the level's own scripts faults, the result says nothing about how hard the level is.
        let fair = |role| of(role).filter(|run| run.result.tally.other_faults == 0);
        let faulted = of(Role::Solution).filter(|run| run.result.fault().is_some());
        match fair(Role::Solution).chain(faulted).find_map(|run| Some((run, run.result.why(level)?))) {
            Some((run, why)) => self.failed_solution(level, run, &why),
            None => {
                self.judge_par(level, winnability, fair(Role::Solution).find(|run| run.trial.seed == Seed(0)))
            }
        }
        let earned = fair(Role::Starter).map(|run| (run, run.result.verdict(level)));
        let mut earned = earned.filter(|(_, verdict)| verdict.cleared || verdict.points > Points::ZERO);
        if let Some((run, verdict)) = earned.next().filter(|_| self.pack.starter.is_some()) {
            let what = if verdict.cleared {
                "clears".to_owned()
            } else {
                format!("earns {} of the points of", verdict.points)
            };
            self.error(
                &level.key,
                format!(
                    "the starter {what} level `{id}`{}; make the level harder or the starter simpler",
                    run.seed_note()
                ),
            );
        }
        if let Some((run, fault)) = of(Role::Starter).find_map(|run| Some((run, run.result.fault()?)))
            && fault.kind == FaultKind::Syntax
            && self.pack.starter.is_some()
        {
            let problem = in_script(&run.trial, fault, "the starter does not run");
            add_once(&mut self.report.warnings, problem, fault);
        }
        let mut records =
            runs.iter().flat_map(|run| run.result.listed.iter().map(move |record| (run, record)));
        if let Some((run, record, (actor, fault))) =
            records.find_map(|(run, record)| Some((run, record, record.other_faults().next()?)))
        {
            let who = if actor.seat().is_some() { "an opponent" } else { "a scripted unit" };
            self.script_error(
                &run.trial,
                fault,
                &format!("{who} of level `{id}` faults on seed {}", record.seed),
            );
        }
    }

    fn failed_solution(&mut self, level: &Level, run: &TestRun<'_>, why: &str) {
        let what = format!(
            "the solution {} does not clear level `{}`{}",
            run.entrant.name,
            level.id,
            run.seed_note()
        );
        let help = match run.trial.seed {
            Seed(0) => format!(
                "see why by running it with `--level {} --trace`, then change the solution or the level",
                level.id
            ),
            _ => "luck decides, so play more `matches` or ease the `goal`".to_owned(),
        };
        match run.result.fault().cloned().or_else(|| run.result.tests().iter().find_map(TestResult::failure))
        {
            Some(fault) => self.script_error(&run.trial, &fault, &what),
            None => self.error(&level.key, format!("{what}: {}; {help}", why.replace("; ", ", "))),
        }
    }

    fn judge_par(&mut self, level: &Level, winnability: Winnability, solution: Option<&TestRun<'_>>) {
        let (Some(par), id, key) = (level.par, &level.id, level.key.key("par")) else { return };
        let fewest = match winnability {
            Winnability::Fewest { rounds } if level.matches == 1 => Some(rounds),
            _ => None,
        };
        if let Some(fewest) =
            fewest.filter(|&fewest| par.mean_rounds.is_some_and(|par| par < f64::from(fewest)))
        {
            let rounds = text::count(fewest, "round");
            self.error(&key, format!("nobody can reach the par of level `{id}`; it takes at least {rounds}"));
        } else if let Some(run) = solution.filter(|run| !run.result.verdict(level).star) {
            let missed =
                par.shortfall(&run.result.tally.achieved(level.outline.max_rounds)).replace("; ", ", ");
            let message =
                format!("the solution misses the par of level `{id}`: {missed}; improve it, or ease the par");
            let proven_reachable =
                fewest.is_some() && par.mean_score.is_none() && par.costs() == Goal::default();
            if proven_reachable { self.warn(&key, message) } else { self.error(&key, message) }
        }
    }

    fn script_error(&mut self, trial: &Trial, fault: &Fault, what: &str) {
        add_once(&mut self.report.errors, in_script(trial, fault, what), fault);
    }

    fn error(&mut self, key: &KeyPath, message: String) {
        self.report.errors.push(self.pack.document.problem(key, &message));
    }

    fn warn(&mut self, key: &KeyPath, message: String) {
        self.report.warnings.push(self.pack.document.problem(key, &message));
    }
}

fn in_script(trial: &Trial, fault: &Fault, what: &str) -> Problem {
    let source = source_of(fault, trial.scripts()).map(Arc::from);
    Problem { fault: Fault { message: format!("{what}: {}", fault.message), ..fault.clone() }, source }
}

/// Once, however many levels meet the same fault.
fn add_once(problems: &mut Vec<Problem>, problem: Problem, cause: &Fault) {
    let same = |known: &Problem| {
        known.fault.location == cause.location && known.fault.message.ends_with(&cause.message)
    };
    if !problems.iter().any(same) {
        problems.push(problem);
    }
}
