//! A worker's set-up for one game: the engine, the compiled scripts and the current level.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::cache::Cache;
use super::person::{Console, Person};
use super::reply;
use super::supervisor::{Supervised, Supervisor};
use super::watchdog::{Payer, Place, Watchdog};
use crate::engine::{
    Actor, Cast, Detail, Fault, FaultKind, Match, Outcome, Player, Record, Seat, Seed, Withheld,
};
use crate::games::{GameId, WithGame};
use crate::pack::Rules;
use crate::runner::protocol::{Job, Reply, Request, Task};
use crate::script::{self, Account, Compiled, Findings, Host, Script, ScriptPlayer, Scripted};

/// What closures that hold themselves may leak before the worker is replaced.
const LEAK_BYTES: u64 = 16 << 20;

/// An error is a fault in rhaid.
pub trait Stage {
    /// Sends the job's results, and returns the reply that ends it.
    fn perform(
        &mut self,
        job: &Job,
        requests: &Receiver<Request>,
        watchdog: &Watchdog,
    ) -> Result<Reply, String>;

    fn check(&self, script: &Script, levels: &[Arc<Rules>], watchdog: &Watchdog) -> Result<Findings, String>;
}

pub fn for_game(game: GameId) -> Box<dyn Stage> {
    struct Build;
    impl WithGame for Build {
        type Output = Box<dyn Stage>;

        fn run<G: Scripted>(self) -> Self::Output {
            let host = Host::new::<G>().knowing(|| GameId::ALL.iter().map(|game| game.api()).collect());
            Box::new(GameStage::<G> { host, cache: RefCell::default(), level: None, leaked: 0 })
        }
    }
    game.with(Build)
}

struct GameStage<G: Scripted> {
    host: Host,
    cache: RefCell<Cache>,
    level: Option<(Arc<Rules>, Rc<G::Plan>)>,
    leaked: u64,
}

/// What all the matches of a job share.
struct Production<'a, G: Scripted> {
    job: &'a Job,
    requests: &'a Receiver<Request>,
    host: &'a Host,
    plan: &'a G::Plan,
    cache: &'a RefCell<Cache>,
    script: Part<'a>,
    opponents: Vec<Part<'a>>,
    units: Vec<Part<'a>>,
}

/// A script of the job, compiled when its first match begins.
struct Part<'a> {
    script: &'a Script,
    compiled: OnceCell<Rc<Compiled>>,
}

impl<'a> Part<'a> {
    fn new(script: &'a Script) -> Self {
        Self { script, compiled: OnceCell::new() }
    }
}

impl<G: Scripted> Stage for GameStage<G> {
    fn perform(
        &mut self,
        job: &Job,
        requests: &Receiver<Request>,
        watchdog: &Watchdog,
    ) -> Result<Reply, String> {
        let trial = &job.trial;
        let plan = self.plan(&trial.rules)?;
        let production = Production::<G> {
            job,
            requests,
            plan: &plan,
            script: Part::new(&trial.script),
            opponents: trial.opponents.iter().map(|script| Part::new(script)).collect(),
            units: trial.rules.unit_scripts.iter().map(|script| Part::new(script)).collect(),
            host: &self.host,
            cache: &self.cache,
        };
        let mut records = Vec::new();
        let mut explain = true;
        for game in 0..trial.matches as u16 {
            let supervisor = Supervisor::new(watchdog, job, game);
            let (record, leaked) = production.play(trial.seed.plus(game.into()), &supervisor, explain);
            self.leaked += if supervisor.intervened() { LEAK_BYTES } else { leaked };
            explain &= record.standing().outcome != Outcome::Loss;
            let last = record.fault().is_some_and(|fault| fault.kind == FaultKind::Limit || game == 0)
                || self.leaked >= LEAK_BYTES;
            records.push(record);
            if last {
                break;
            }
            if job.careful || trial.detail == Detail::Film {
                reply(&Reply::Played(std::mem::take(&mut records)));
            }
        }
        reply(&Reply::Played(records));
        Ok(Reply::Done { fit: self.leaked < LEAK_BYTES })
    }

    fn check(&self, script: &Script, levels: &[Arc<Rules>], watchdog: &Watchdog) -> Result<Findings, String> {
        let mut decisions = Vec::new();
        let mut withheld: Option<Vec<Withheld>> = None;
        for rules in levels {
            let plan = rules.plan::<G>()?;
            let game = G::start(&plan, *G::outline(&plan).seats.start(), Seed(0));
            let actor = Actor::Seat(Seat(0));
            decisions.push(game.decisions(actor));
            let here = game.withheld(actor);
            withheld.get_or_insert_with(|| here.clone()).retain(|name| here.contains(name));
        }
        watchdog.mark(Place { payer: Some(Payer { account: 0, sentenced: false }), ..Place::default() });
        Ok(script::check(&self.host, script, &decisions, &withheld.unwrap_or_default()))
    }
}

impl<G: Scripted> GameStage<G> {
    fn plan(&mut self, rules: &Arc<Rules>) -> Result<Rc<G::Plan>, String> {
        let plan = match self.level.take() {
            Some((known, plan)) if known == *rules => plan,
            _ => Rc::new(rules.plan::<G>()?),
        };
        self.level = Some((Arc::clone(rules), Rc::clone(&plan)));
        Ok(plan)
    }
}

impl<G: Scripted> Production<'_, G> {
    /// Compiling counts as a call, cached or not, so a script that stalls the compiler is charged for it.
    fn compiled(&self, part: &Part<'_>, account: usize, supervisor: &Supervisor<'_>) -> Rc<Compiled> {
        let compile = || self.cache.borrow_mut().compile(self.host, part.script);
        supervisor.call(account as u16, || Rc::clone(part.compiled.get_or_init(compile))).unwrap_or_else(
            |fault| {
                let fault = Fault {
                    needs_review: fault.needs_review,
                    ..script::too_intricate(part.script, "compile")
                };
                Rc::new(Compiled::refused(part.script.clone(), fault))
            },
        )
    }

    /// Also returns the bytes that the match leaked.
    fn play(&self, seed: Seed, supervisor: &Supervisor<'_>, explain: bool) -> (Record, u64) {
        let trial = &self.job.trial;
        let (seats, viewer) = (trial.seats(), trial.seat(seed));
        let game = G::start(self.plan, seats, seed);
        let unit_scripts = game.scripted_units();
        // One for each seat, and one that the scripted units share.
        let accounts: Vec<Account> = (0..=seats).map(|_| Account::default()).collect();
        let answer = OnceCell::new();
        let cast = Cast::new(&game, seats, |actor| {
            let (part, account) = match actor {
                Actor::Seat(seat) => (
                    trial.opponent_in(seat, seed).map_or(&self.script, |index| &self.opponents[index]),
                    seat.0,
                ),
                Actor::Unit(unit) => (&self.units[unit_scripts[unit]], seats),
            };
            let script = ScriptPlayer::new(
                self.host,
                self.compiled(part, account, supervisor),
                trial.rules.limits,
                &accounts[account],
                &game,
                actor,
                seed,
            );
            let script = Supervised::new(script, account, supervisor);
            match &self.job.task {
                Task::ByHand { typed } if actor == Actor::Seat(viewer) => Box::new(Person {
                    script,
                    typed_before: typed.iter(),
                    requests: self.requests,
                    frames_sent: 0,
                }),
                Task::Evaluate { call, code } if actor == Actor::Seat(viewer) => {
                    Box::new(Console { script, calls_before: *call, code, answer: &answer })
                }
                _ => Box::new(script) as Box<dyn Player<G>>,
            }
        });
        let record = Match { cast, game, seed, viewer, detail: trial.detail, explain }.play();
        if let Task::Evaluate { .. } = self.job.task {
            let unreached = || Err(Fault::new(FaultKind::Runtime, "the match ends before this turn").into());
            reply(&Reply::Evaluated(answer.into_inner().unwrap_or_else(unreached)));
        }
        (record, accounts.iter().map(Account::live_bytes).sum())
    }
}
