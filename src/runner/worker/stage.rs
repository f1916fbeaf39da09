//! A worker's set-up for one game: the engine, the compiled scripts and the current level.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::person::{Console, Person};
use super::reply;
use super::supervisor::{Supervised, Supervisor};
use super::watchdog::Watchdog;
use crate::engine::{
    Actor, Cast, Decision, Detail, Fault, FaultKind, Match, Outcome, Player, Record, Seat, Seed, Withheld,
};
use crate::games::{GameId, WithGame};
use crate::pack::Rules;
use crate::runner::protocol::{Job, Reply, Request, Task};
use crate::script::{self, Account, Compiled, Findings, Host, Script, ScriptPlayer, Scripted};

/// Source text whose compiled form is kept.
const CACHED_SOURCE_BYTES: usize = 1 << 20;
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

    fn check(&self, script: &Script, levels: &[Arc<Rules>]) -> Result<Findings, String>;
}

pub fn for_game(game: GameId) -> Box<dyn Stage> {
    struct Build;
    impl WithGame for Build {
        type Output = Box<dyn Stage>;

        fn run<G: Scripted>(self) -> Self::Output {
            let host = Host::new::<G>().knowing(|| GameId::ALL.iter().map(|game| game.api()).collect());
            Box::new(GameStage::<G> {
                host,
                compiled: HashMap::new(),
                compiled_bytes: 0,
                level: None,
                leaked: 0,
            })
        }
    }
    game.with(Build)
}

struct GameStage<G: Scripted> {
    host: Host,
    /// By the script's own text. Others may share that and differ in path or imports.
    compiled: HashMap<String, Vec<Rc<Compiled>>>,
    compiled_bytes: usize,
    level: Option<(Arc<Rules>, Rc<G::Plan>)>,
    leaked: u64,
}

/// What all the matches of a job share.
struct Production<'a, G: Scripted> {
    job: &'a Job,
    requests: &'a Receiver<Request>,
    host: &'a Host,
    plan: &'a G::Plan,
    script: Rc<Compiled>,
    opponents: Vec<Rc<Compiled>>,
    units: Vec<Rc<Compiled>>,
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
            script: self.compile(&trial.script),
            opponents: trial.opponents.iter().map(|script| self.compile(script)).collect(),
            units: trial.rules.unit_scripts.iter().map(|script| self.compile(script)).collect(),
            host: &self.host,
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

    fn check(&self, script: &Script, levels: &[Arc<Rules>]) -> Result<Findings, String> {
        let mut decisions: Vec<Decision> = Vec::new();
        let mut withheld: Option<Vec<Withheld>> = None;
        for rules in levels {
            let plan = rules.plan::<G>()?;
            let game = G::start(&plan, *G::outline(&plan).seats.start(), Seed(0));
            let actor = Actor::Seat(Seat(0));
            let new: Vec<Decision> =
                game.decisions(actor).iter().copied().filter(|one| !decisions.contains(one)).collect();
            decisions.extend(new);
            let here = game.withheld(actor);
            withheld.get_or_insert_with(|| here.clone()).retain(|name| here.contains(name));
        }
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

    fn compile(&mut self, script: &Script) -> Rc<Compiled> {
        let mut alike = self.compiled.get(script.text()).into_iter().flatten();
        if let Some(known) = alike.find(|known| known.script == *script) {
            return Rc::clone(known);
        }
        if self.compiled_bytes > CACHED_SOURCE_BYTES {
            self.compiled.clear();
            self.compiled_bytes = 0;
        }
        self.compiled_bytes += script.files.iter().map(|file| file.text.len() + 200).sum::<usize>();
        let compiled = Rc::new(self.host.compile(script.clone()));
        self.compiled.entry(script.text().to_owned()).or_default().push(Rc::clone(&compiled));
        compiled
    }
}

impl<G: Scripted> Production<'_, G> {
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
            let (compiled, account) = match actor {
                Actor::Seat(seat) => (
                    trial.opponent_in(seat, seed).map_or(&self.script, |index| &self.opponents[index]),
                    seat.0,
                ),
                Actor::Unit(unit) => (&self.units[unit_scripts[unit]], seats),
            };
            let script = ScriptPlayer::new(
                self.host,
                Rc::clone(compiled),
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
