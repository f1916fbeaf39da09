//! A worker's set-up for one game: the interpreter, the compiled scripts and the current level.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::cache::Cache;
use super::console::{Console, Progress};
use super::judging::{Evidence, Judge, Observed};
use super::person::Person;
use super::protocol::{ConsoleAnswer, Job, Reply, Task};
use super::sink::{Payer, Place, Sink};
use super::supervisor::{Supervised, Supervisor};
use super::testing;
use crate::core::editor::{self, Answer, Demands, Query};
use crate::core::engine::{
    Actor, Detail, Fault, FaultKind, Match, Outcome, Player, Players, Record, Seat, Seed, rerun, secrets,
};
use crate::core::games::{GameId, WithGame};
use crate::core::judge::Accounting;
use crate::core::pack::Rules;
use crate::core::script::guard::{self, Scrutiny};
use crate::core::script::{
    self, Account, Breach, Checkpoint, Compiled, Findings, Interpreter, Investigation, Limits, Overrun,
    Script, ScriptPlayer, Scripted,
};

/// A closure that captures itself is never freed. Past this many such bytes, the worker is replaced.
const LEAK_BYTES: u64 = 16 << 20;

/// Carries out the requests of one game. An error from any of these is a bug in rhaid.
pub trait GameHost {
    /// Sends the job's results, and returns the reply that ends it.
    fn perform(&mut self, job: &Job, sink: &dyn Sink) -> Result<Reply, String>;

    fn check(&mut self, script: &Script, levels: &[Arc<Rules>], sink: &dyn Sink) -> Result<Findings, String>;

    fn answer(&mut self, query: &Query, sink: &dyn Sink) -> Result<Answer, String>;
}

pub fn for_game(game: GameId) -> Box<dyn GameHost> {
    struct Build;
    impl WithGame for Build {
        type Output = Box<dyn GameHost>;

        fn run<G: Scripted>(self) -> Self::Output {
            let interpreter = Interpreter::new::<G>()
                .with_other_games(|| GameId::BUILT_IN.iter().map(|game| game.api()).collect());
            let (cache, demands) = Default::default();
            Box::new(HostOf::<G> { interpreter, cache, level: None, demands, leaked: 0 })
        }
    }
    game.with(Build)
}

struct HostOf<G: Scripted> {
    interpreter: Interpreter,
    cache: RefCell<Cache>,
    level: Option<(Arc<Rules>, Rc<G::Plan>)>,
    /// Of the levels last analysed for, since an editor asks about the same ones at every key.
    demands: (Vec<Arc<Rules>>, Demands),
    leaked: u64,
}

/// What all the matches of a job share.
struct JobContext<'a, G: Scripted> {
    job: &'a Job,
    sink: &'a dyn Sink,
    interpreter: &'a Interpreter,
    plan: &'a G::Plan,
    cache: &'a RefCell<Cache>,
    script: LazyScript<'a>,
    opponents: Vec<LazyScript<'a>>,
    units: Vec<LazyScript<'a>>,
    /// Whether a match by hand was broken off at a prompt, and so has no record.
    unanswered: Cell<bool>,
    tokens: u32,
}

/// Why a match is being played.
#[derive(Clone, Copy)]
enum Occasion {
    First,
    /// Again, to explain why the script went over a limit.
    Investigation(Overrun),
    /// Again, to catch the variables of a call that faults.
    Console(Checkpoint),
}

/// What is left of playing a match once.
struct Playthrough {
    record: Record,
    leaked: u64,
    /// The viewer's.
    overrun: Option<Overrun>,
    investigation: Option<Rc<Investigation>>,
    console: Progress,
}

/// A script of the job, compiled when its first match begins.
struct LazyScript<'a> {
    script: &'a Script,
    compiled: OnceCell<Rc<Compiled>>,
}

impl<'a> LazyScript<'a> {
    fn new(script: &'a Script) -> Self {
        Self { script, compiled: OnceCell::new() }
    }
}

impl<G: Scripted> GameHost for HostOf<G> {
    fn perform(&mut self, job: &Job, sink: &dyn Sink) -> Result<Reply, String> {
        let trial = &job.trial;
        if matches!(job.task, Task::Test { .. }) || trial.rules.own.tests.is_some() {
            let supervisor = Supervisor::new(sink, job, 0);
            let (record, leaked) = guard::install(&supervisor, || {
                testing::run::<G>(job, &self.interpreter, &self.cache, &supervisor)
            });
            self.leaked += if supervisor.intervened() { LEAK_BYTES } else { leaked };
            if let Task::Evaluate(_) = job.task {
                sink.send(&Reply::Evaluated(ConsoleAnswer::unreached()));
            }
            sink.send(&Reply::Played(vec![record]));
            return Ok(Reply::Done { fit: self.leaked < LEAK_BYTES });
        }
        let plan = self.plan(&trial.rules)?;
        if let Task::Rerun(record) = &job.task {
            let played = guard::install(&Supervisor::new(sink, job, 0), || rerun_in::<G>(&plan, record));
            sink.send(&Reply::Played(played.into_iter().collect()));
            return Ok(Reply::Done { fit: false });
        }
        let context = JobContext::<G> {
            job,
            sink,
            plan: &plan,
            script: LazyScript::new(&trial.script),
            opponents: trial.opponents.iter().map(|script| LazyScript::new(script)).collect(),
            units: trial.rules.unit_scripts.iter().map(|script| LazyScript::new(script)).collect(),
            interpreter: &self.interpreter,
            cache: &self.cache,
            unanswered: Cell::new(false),
            tokens: trial.tokens(),
        };
        let mut records = Vec::new();
        let mut explain = true;
        for game in 0..trial.matches as u16 {
            let supervisor = Supervisor::new(sink, job, game);
            let (record, leaked) = guard::install(&supervisor, || {
                context.play(trial.seed.plus(game.into()), &supervisor, explain)
            });
            let leaked = leaked + G::leaked_bytes(&plan);
            self.leaked += if supervisor.intervened() { LEAK_BYTES } else { leaked };
            if context.unanswered.get() {
                break;
            }
            explain &= record.standing().outcome != Outcome::Loss;
            // The host asks again for the rest if it still wants them, from a fresh worker after a leak.
            let last = record.fault().is_some_and(|fault| fault.kind == FaultKind::Limit || game == 0)
                || self.leaked >= LEAK_BYTES;
            records.push(record);
            if last {
                break;
            }
            if job.careful || trial.detail.is_recording() {
                sink.send(&Reply::Played(std::mem::take(&mut records)));
            }
        }
        sink.send(&Reply::Played(records));
        Ok(Reply::Done { fit: self.leaked < LEAK_BYTES })
    }

    fn check(&mut self, script: &Script, levels: &[Arc<Rules>], sink: &dyn Sink) -> Result<Findings, String> {
        let demands = self.begin_analysis(levels, sink)?;
        Ok(script::check(&self.interpreter, script, &demands.decisions, &demands.withheld))
    }

    fn answer(&mut self, query: &Query, sink: &dyn Sink) -> Result<Answer, String> {
        let demands = self.begin_analysis(&query.levels, sink)?;
        editor::answer(&self.interpreter, &demands, query)
    }
}

fn rerun_in<G: Scripted>(plan: &G::Plan, record: &Record) -> Option<Record> {
    let start = || G::start(plan, record.standings.len(), record.seed);
    let game = start();
    let filled = if game.has_secret_answers() { &secrets::fill_in(start, record)? } else { record };
    Some(rerun(game, filled))
}

impl<G: Scripted> HostOf<G> {
    /// Finds what the levels ask of a script, and then starts the clock that stops too long an analysis.
    fn begin_analysis(&mut self, levels: &[Arc<Rules>], sink: &dyn Sink) -> Result<Demands, String> {
        if self.demands.0 != levels {
            let mut demands = Demands::default();
            for (index, rules) in levels.iter().enumerate() {
                let (decisions, mut withheld) = if rules.own.tests.is_some() {
                    // An exercise calls none of the game's functions.
                    Default::default()
                } else {
                    let plan = rules.plan::<G>()?;
                    let game = G::start(&plan, *G::outline(&plan).seats.start(), Seed(0));
                    let actor = Actor::Seat(Seat(0));
                    (game.decisions(actor), game.withheld(actor))
                };
                withheld
                    .extend(self.interpreter.without(&rules.own.without).iter().flat_map(|it| &it.withheld));
                demands.decisions.push(decisions);
                match withheld {
                    here if index == 0 => demands.withheld = here,
                    here => demands.withheld.retain(|off| here.iter().any(|it| it.name == off.name)),
                }
            }
            self.demands = (levels.to_vec(), demands);
        }
        sink.mark(Place { payer: Some(Payer::default()), ..Place::default() });
        Ok(self.demands.1.clone())
    }

    fn plan(&mut self, rules: &Arc<Rules>) -> Result<Rc<G::Plan>, String> {
        let plan = match self.level.take() {
            Some((known, plan)) if known == *rules => plan,
            _ => Rc::new(rules.plan::<G>()?),
        };
        self.level = Some((Arc::clone(rules), Rc::clone(&plan)));
        Ok(plan)
    }
}

impl<G: Scripted> JobContext<'_, G> {
    /// This counts as a call even if the script is cached, so that calls have the same numbers in every worker.
    fn compiled(&self, lazy: &LazyScript<'_>, account: usize, supervisor: &Supervisor<'_>) -> Rc<Compiled> {
        let compile = || self.cache.borrow_mut().compile(self.interpreter, lazy.script);
        supervisor.compile(account as u16, || Rc::clone(lazy.compiled.get_or_init(compile))).unwrap_or_else(
            |fault| {
                let fault = Fault {
                    needs_review: fault.needs_review,
                    ..script::too_intricate(lazy.script, "compile")
                };
                Rc::new(Compiled::refused(lazy.script.clone(), fault))
            },
        )
    }

    /// Also returns the bytes that the match leaked.
    fn play(&self, seed: Seed, supervisor: &Supervisor<'_>, explain: bool) -> (Record, u64) {
        let Playthrough { mut record, mut leaked, overrun, mut console, .. } =
            self.play_once(seed, supervisor, explain, Occasion::First);
        let mut play_again = |occasion| {
            let second = self.play_once(seed, supervisor, false, occasion);
            leaked += second.leaked;
            second
        };
        match &self.job.task {
            Task::Evaluate(_) => {
                if let Progress::Again(checkpoint) = console {
                    console = play_again(Occasion::Console(checkpoint)).console;
                }
                self.sink.send(&Reply::Evaluated(match console {
                    Progress::Answered(answer) => answer,
                    _ => ConsoleAnswer::unreached(),
                }));
            }
            // If playing again kills the worker, the next one has intervened, and keeps the fault as it is.
            Task::Play if self.job.trial.accounting != Accounting::Counts && !supervisor.intervened() => {
                if let Some((overrun, fault)) = overrun.zip(record.fault())
                    && fault.kind == FaultKind::Limit
                    && overrun.is_worth_investigating(fault)
                    && let Playthrough { investigation: Some(investigation), record: second, .. } =
                        play_again(Occasion::Investigation(overrun))
                    && let Some(better) = investigation.explain(fault, &second)
                {
                    record.reword_fault(better);
                }
            }
            _ => {}
        }
        (record, leaked)
    }

    fn play_once(
        &self,
        seed: Seed,
        supervisor: &Supervisor<'_>,
        explain: bool,
        occasion: Occasion,
    ) -> Playthrough {
        let trial = &self.job.trial;
        let (seats, viewer) = (trial.seats(), trial.seat(seed));
        let game = G::start(self.plan, seats, seed);
        let unit_scripts = game.scripted_units();
        let is_discreet = game.has_secret_answers() && trial.scrutiny == Scrutiny::Player;
        // One for each seat, and one that the scripted units share.
        let accounts: Vec<Account> = (0..=seats).map(|_| Account::default()).collect();
        // Playing again has clocks of its own, so that it can't use up the time of the match itself.
        let first_clock = if matches!(occasion, Occasion::First) { 0 } else { accounts.len() };
        let (progress, mut investigation) = (Cell::default(), None);
        let (own, evidence) = (&trial.rules.own, Evidence::default());
        let players = Players::new(&game, seats, |actor| {
            let (lazy, account) = match actor {
                Actor::Seat(seat) => (
                    trial.opponent_in(seat, seed).map_or(&self.script, |index| &self.opponents[index]),
                    seat.0,
                ),
                Actor::Unit(unit) => (&self.units[unit_scripts[unit]], seats),
            };
            let is_bound = actor.seat().is_some_and(|seat| seat == viewer || own.binds_every_seat);
            let mut script = ScriptPlayer::new(
                self.interpreter,
                self.compiled(lazy, account, supervisor),
                trial.rules.limits,
                &accounts[account],
                &game,
                actor,
                seed,
            )
            .without(if is_bound { &own.without } else { &[] });
            match occasion {
                _ if actor != Actor::Seat(viewer) => {}
                Occasion::Investigation(overrun) => investigation = Some(script.investigate(overrun)),
                Occasion::First if trial.accounting == Accounting::Profile => script.start_profile(),
                _ => {}
            }
            let mut script = Supervised::new(script, first_clock + account, supervisor);
            // The call that is played on takes several times as long as before. On its usual clock, a slow
            // machine would word the fault differently.
            if matches!(occasion, Occasion::Investigation(overrun) if overrun.breach != Breach::MatchOps)
                && actor == Actor::Seat(viewer)
                && trial.rules.limits.turn_time() < Limits::COMPILE_TIME
            {
                script.allow_long_calls();
            }
            let player: Box<dyn Player<G>> = match &self.job.task {
                Task::ByHand { typed, picks } if actor == Actor::Seat(viewer) => Box::new(Person {
                    script,
                    typed_before: typed.iter(),
                    picks: picks.clone(),
                    sink: self.sink,
                    unanswered: &self.unanswered,
                    frames_sent: 0,
                }),
                Task::Evaluate(line) if actor == Actor::Seat(viewer) => {
                    let checkpoint =
                        if let Occasion::Console(checkpoint) = occasion { Some(checkpoint) } else { None };
                    Box::new(Console { script, line, calls_made: 0, checkpoint, progress: &progress })
                }
                _ => Box::new(script),
            };
            match own.judge.is_some() && actor == Actor::Seat(viewer) {
                true => Box::new(Observed { player, evidence: &evidence }),
                false => player,
            }
        });
        let detail = if matches!(occasion, Occasion::First) { trial.detail } else { Detail::Result };
        let ready = Match { players, game, seed, viewer, detail, explain };
        let by_hand = matches!(self.job.task, Task::ByHand { .. });
        let mut record = if by_hand { ready.play_unshortened() } else { ready.play() };
        record.tokens = self.tokens;
        let judge = Judge { interpreter: self.interpreter, cache: self.cache, supervisor, trial };
        let leaked_by_judge =
            if matches!(occasion, Occasion::First) { judge.review(&mut record, evidence) } else { 0 };
        if is_discreet {
            record.hide_other_faults();
        }
        Playthrough {
            record,
            leaked: accounts.iter().map(Account::live_bytes).sum::<u64>() + leaked_by_judge,
            overrun: accounts[viewer.0].overrun(),
            investigation,
            console: progress.take(),
        }
    }
}
