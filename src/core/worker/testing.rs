//! Runs tests: an exercise's, or a script's own.
//!
//! They give one [`Record`], as a match would, so the pool and the reports need no second kind of result. Each
//! test is a supervised call with its own account, so one that kills its worker is replaced by its fault, and
//! the others still run.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::cache::Cache;
use super::protocol::{Job, Task};
use super::supervisor::{Supervised, Supervisor};
use crate::core::engine::scene::{Body, Panel, Table, Text, Tone};
use crate::core::engine::{
    Actor, Change, Cost, Fault, FaultKind, Frame, Log, Outcome, Player, Profile, Random, Reason, Record,
    Recording, Scene, Seat, Standing, TestResult,
};
use crate::core::judge::Accounting;
use crate::core::script::{Account, Compiled, Interpreter, Script, ScriptPlayer, Scripted, TestFunction};
use crate::core::text;

/// After the clock has stopped this many tests, the rest are not run: each could take as long.
const MOST_TIMEOUTS: usize = 3;
/// Nor are they once the tests so far have left this many times the memory limit that can't be freed.
const MOST_LEAKED_LIMITS: u64 = 4;
/// Each test has a clock of its own, and a host can tell this many apart.
const CLOCKS: usize = 10_000;
/// The steps that a game may take by itself, as by rolling dice, before a test gets its `me` regardless.
const MOST_OPENING_STEPS: usize = 100;
const BROKEN: &str = "the level's tests are broken";

/// Also returns the bytes that the tests leaked.
pub fn run<G: Scripted>(
    job: &Job,
    interpreter: &Interpreter,
    cache: &RefCell<Cache>,
    supervisor: &Supervisor<'_>,
) -> (Record, u64) {
    let (plan, drew_random, profile, leaked) = Default::default();
    let tester = Tester::<G> { job, interpreter, cache, supervisor, plan, drew_random, profile, leaked };
    let record = tester.run();
    (record, tester.leaked.get() + tester.plan.get().and_then(Option::as_ref).map_or(0, G::leaked_bytes))
}

struct Tester<'a, G: Scripted> {
    job: &'a Job,
    interpreter: &'a Interpreter,
    cache: &'a RefCell<Cache>,
    supervisor: &'a Supervisor<'a>,
    /// Only a test that takes `me` needs it, and an exercise may have no `setup` to make it from.
    plan: OnceCell<Option<G::Plan>>,
    drew_random: Cell<bool>,
    /// Of the player's own files, if that was asked for.
    profile: RefCell<Option<Profile>>,
    leaked: Cell<u64>,
}

impl<'a, G: Scripted> Tester<'a, G> {
    fn run(&self) -> Record {
        let own = &self.job.trial.rules.own;
        let results = match (&self.job.task, &own.tests) {
            (Task::Test { imports }, _) => self.own_tests(*imports),
            (_, Some(tests)) => {
                self.exercise(tests).map(|results| if own.conceals { conceal(results) } else { results })
            }
            (_, None) => Ok(Vec::new()),
        };
        self.record(results)
    }

    fn own_tests(&self, imports: bool) -> Result<Vec<TestResult>, Box<Fault>> {
        let script = &self.job.trial.script;
        let files = if imports { script.files.len() } else { 1 };
        self.run_all(&self.compile(script)?, (0..files).flat_map(|file| script.tests_in(file)))
    }

    /// The tests are tried alone first, so that their own mistakes are never taken for the player's.
    fn exercise(&self, tests: &Script) -> Result<Vec<TestResult>, Box<Fault>> {
        let trial = &self.job.trial;
        let broken = |fault: Box<Fault>| Box::new(trial.rules.own.blame(*fault, BROKEN));
        let alone = self.compile(tests).map_err(broken)?;
        self.try_alone(&alone).map_err(broken)?;
        self.compile(&trial.script)?;
        let joined = self.compile(&trial.script.joined_with(tests))?;
        let results = self.run_all(&joined, joined.script.tests_in(trial.script.files.len()))?;
        if results.iter().all(TestResult::passed) {
            return Ok(results);
        }
        // A test that stops at a line which could never have run, such as one with a misspelt name, is broken.
        let mistakes = self.supervisor.compile(0, || alone.mistakes(self.interpreter)).unwrap_or_default();
        let line = |fault: &Fault| fault.location.as_ref().map(|at| (at.file.clone(), at.line));
        let failed_lines: Vec<_> = results.iter().filter_map(|result| line(result.fault.as_ref()?)).collect();
        match mistakes.into_iter().find(|mistake| line(mistake).is_some_and(|it| failed_lines.contains(&it)))
        {
            Some(mistake) => Err(broken(mistake.into())),
            None => Ok(results),
        }
    }

    fn try_alone(&self, tests: &Rc<Compiled>) -> Result<(), Box<Fault>> {
        tests.check_as_exercise()?;
        if let Some(test) =
            tests.script.tests_in(0).into_iter().find(|test| test.takes_me() && self.plan().is_none())
        {
            return Err(no_me(&test).into());
        }
        let account = Account::default();
        let started =
            Supervised::new(self.player(tests, &account, None), 0, self.supervisor).call(ScriptPlayer::start);
        self.leaked.set(self.leaked.get() + account.live_bytes());
        started
    }

    fn compile(&self, script: &Script) -> Result<Rc<Compiled>, Box<Fault>> {
        self.supervisor.compiled(0, script, || self.cache.borrow_mut().compile(self.interpreter, script))
    }

    fn run_all(
        &self,
        compiled: &Rc<Compiled>,
        tests: impl IntoIterator<Item = TestFunction>,
    ) -> Result<Vec<TestResult>, Box<Fault>> {
        let most_leaked = (MOST_LEAKED_LIMITS * self.job.trial.rules.limits.memory_mb.max(64)) << 20;
        let not_run = |why: &str| Some(Fault::new(FaultKind::Limit, format!("not run, because {why}")));
        let (mut results, mut timeouts) = (Vec::new(), 0);
        for (index, test) in tests.into_iter().enumerate() {
            let (name, file) = (test.name.clone(), test.location.file.clone());
            let mut result = TestResult { name, file, fault: None, prints: Vec::new(), ops: 0 };
            if timeouts == MOST_TIMEOUTS {
                result.fault = not_run("earlier tests ran out of time");
            } else if self.leaked.get() > most_leaked {
                result.fault =
                    not_run("earlier tests filled the memory with closures that capture themselves");
            } else {
                self.run_one(compiled, &test, 1 + index % CLOCKS, &mut result)?;
            }
            if let Some(fault) = &mut result.fault {
                timeouts += usize::from(fault.is_timeout());
                if fault.location.as_ref().is_none_or(|location| location.line.is_none()) {
                    fault.location = Some(test.location);
                }
            }
            results.push(result);
        }
        Ok(results)
    }

    /// Fails only if the game's own rules do.
    fn run_one(
        &self,
        compiled: &Rc<Compiled>,
        test: &TestFunction,
        clock: usize,
        result: &mut TestResult,
    ) -> Result<(), Box<Fault>> {
        let game = test.takes_me().then(|| self.opening()).flatten();
        if test.takes_me() && game.is_none() {
            result.fault = Some(no_me(test));
            return Ok(());
        }
        let me = game.as_ref().map(|game| game.view(self.actor()));
        let account = Account::default();
        let mut player = self.player(compiled, &account, game.as_ref());
        if self.job.trial.accounting == Accounting::Profile && !self.job.trial.rules.own.conceals {
            player.start_profile();
        }
        let mut player = Supervised::new(player, clock, self.supervisor);
        result.fault =
            player.call(|player| player.test(test, me, &mut result.prints)).err().map(|fault| *fault);
        self.drew_random.set(self.drew_random.get() || Player::<G>::drew_random(&player));
        if let Some(mut profile) = Player::<G>::profile(&player) {
            profile.keep_files(self.job.trial.script.files.len());
            self.profile.borrow_mut().get_or_insert_default().merge(*profile);
        }
        drop(player);
        result.ops = account.ops_used();
        self.leaked.set(self.leaked.get() + account.live_bytes());
        game.and_then(|game| game.rules_fault()).map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn player<'p>(
        &'p self,
        compiled: &Rc<Compiled>,
        account: &'p Account,
        game: Option<&G>,
    ) -> ScriptPlayer<'p> {
        let (trial, actor) = (&self.job.trial, self.actor());
        let player = ScriptPlayer::outside_match(
            self.interpreter,
            Rc::clone(compiled),
            trial.rules.limits,
            account,
            Random::for_actor(trial.seed, actor),
            game.map(|game| game.withheld(actor)).unwrap_or_default(),
        );
        // A script's own test of a plain helper has nothing to do with any level.
        let is_bound = game.is_some() || !matches!(self.job.task, Task::Test { .. });
        player.without(if is_bound { &trial.rules.own.without } else { &[] })
    }

    fn actor(&self) -> Actor {
        Actor::Seat(self.job.trial.seat(self.job.trial.seed))
    }

    fn plan(&self) -> Option<&G::Plan> {
        self.plan.get_or_init(|| self.job.trial.rules.plan::<G>().ok()).as_ref()
    }

    /// The level's first match, at the point where it first asks a player.
    fn opening(&self) -> Option<G> {
        let (trial, plan) = (&self.job.trial, self.plan()?);
        let mut game = G::start(plan, trial.seats().max(*G::outline(plan).seats.start()), trial.seed);
        for _ in 0..MOST_OPENING_STEPS {
            let mut asks = Vec::new();
            if !game.is_over() {
                game.asks(&mut asks);
            }
            if game.is_over() || !asks.is_empty() {
                break;
            }
            game.step(&[], &mut Log::silent());
        }
        Some(game)
    }

    fn record(&self, results: Result<Vec<TestResult>, Box<Fault>>) -> Record {
        let trial = &self.job.trial;
        let (tests, fault) = match results {
            Ok(tests) => {
                let timeout =
                    tests.iter().filter_map(|test| test.fault.clone()).find(|fault| fault.needs_review);
                (tests, timeout)
            }
            Err(fault) => (Vec::new(), Some(*fault)),
        };
        let passed = tests.iter().filter(|test| test.passed()).count();
        let (outcome, reason) = match &fault {
            Some(fault) if fault.needs_review => (Outcome::Review, Reason::FAULT),
            Some(_) => (Outcome::Error, Reason::FAULT),
            None if passed == tests.len() => (Outcome::Win, Reason::TESTS),
            None => (Outcome::Loss, Reason::TESTS),
        };
        let viewer = Seat(0);
        let explanation =
            (outcome == Outcome::Loss).then(|| match tests.iter().find_map(TestResult::failure) {
                Some(first) => {
                    format!("passed {passed} of {}; {}", text::count(tests.len(), "test"), first.message)
                }
                None => "the hidden tests do not all pass".to_owned(),
            });
        let is_concealed = tests.iter().any(TestResult::is_hidden);
        Record {
            seed: trial.seed,
            viewer,
            rounds: 0,
            standings: vec![Standing {
                outcome,
                reason,
                score: if is_concealed { 0 } else { passed as i64 },
            }],
            faults: Vec::from_iter(fault.map(|fault| (Actor::Seat(viewer), fault))),
            scripts_drew_random: self.drew_random.get(),
            explanation,
            trace: Vec::new(),
            recording: trial.detail.is_recording().then(|| Recording { viewer, frames: vec![frame(&tests)] }),
            cost: (!is_concealed).then(|| Cost {
                ops: tests.iter().map(|test| test.ops).sum(),
                peak_ops: tests.iter().map(|test| test.ops).max().unwrap_or(0),
                turn_limit: trial.rules.limits.turn_ops,
                match_limit: trial.rules.limits.match_ops,
            }),
            profile: self.profile.take().map(Box::new),
            tokens: trial.tokens(),
            tests,
        }
    }
}

fn no_me(test: &TestFunction) -> Fault {
    Fault::new(
        FaultKind::Runtime,
        format!("`{}` takes `me`, and this level has no `setup` to make one from", test.name),
    )
    .help("use a level that has a `setup`, or take `me` out")
    .at(test.location.clone())
}

/// Keeps only what the points need: how many passed, what they cost, and whether a clock stopped one.
fn conceal(results: Vec<TestResult>) -> Vec<TestResult> {
    let blank = |fault: Fault| match fault.needs_review {
        true => Fault { needs_review: true, ..Fault::new(FaultKind::Limit, "a hidden test ran out of time") },
        false => Fault::new(FaultKind::Runtime, "a hidden test failed"),
    };
    let hidden = |result: TestResult| TestResult {
        name: String::new(),
        file: String::new(),
        fault: result.fault.map(blank),
        prints: Vec::new(),
        ops: result.ops,
    };
    results.into_iter().map(hidden).collect()
}

/// The list of tests as a scene, for a host that shows every level's recording.
fn frame(tests: &[TestResult]) -> Frame {
    let row = |test: &TestResult| {
        let verdict =
            if test.passed() { Text::new(Tone::Good, "passed") } else { Text::new(Tone::Bad, "failed") };
        vec![Text::plain(&test.name), verdict]
    };
    let shown = || tests.iter().filter(|test| !test.is_hidden());
    let table = Table { header: Vec::new(), rows: shown().map(row).collect() };
    Frame {
        round: 0,
        calls: Vec::new(),
        events: shown()
            .filter_map(TestResult::failure)
            .map(|fault| Text::new(Tone::Bad, fault.message))
            .collect(),
        changes: vec![Change::Scene(Scene { panels: vec![Panel::main("Tests", Body::Table(table))] })],
        cues: Vec::new(),
    }
}
