//! Numbers every call of script code, so that one which kills a worker can be named and replaced.

use std::cell::Cell;
use std::rc::Rc;

use super::protocol::{CallId, Job, Reply};
use super::sink::{Payer, Place, Sink};
use crate::core::engine::{
    Chosen, Cost, Decision, Fault, Location, Notes, Origin, Player, Profile, Question, Seed,
};
use crate::core::script::guard::{Guard, Purpose, Scrutiny};
use crate::core::script::{Compiled, Script, ScriptPlayer, Scripted, memory, too_intricate};

/// Numbers and announces the calls of one match.
pub struct Supervisor<'a> {
    sink: &'a dyn Sink,
    game: u16,
    seed: Seed,
    announce: bool,
    fatal_calls: Vec<&'a (CallId, Fault)>,
    match_timed_out: bool,
    calls: Cell<u32>,
    /// Drawings are numbered apart, so that the other calls have the same numbers whether or not the match
    /// is recorded.
    drawings: Cell<u32>,
    /// The call that is running. A pack's rules may be called inside it.
    running: Cell<Option<CallId>>,
    /// Whose clock a pack's rules run on.
    rules_account: u16,
    scrutiny: Scrutiny,
}

const FIRST_DRAWING: u32 = 1 << 31;

impl<'a> Supervisor<'a> {
    /// For match number `game` of the job.
    pub fn new(sink: &'a dyn Sink, job: &'a Job, game: u16) -> Self {
        let seed = job.trial.seed.plus(game.into());
        let fatal_calls: Vec<_> = job.fatal_calls.iter().filter(|(call, _)| call.seed == seed).collect();
        let match_timed_out = fatal_calls.iter().any(|(_, fault)| fault.needs_review);
        Self {
            sink,
            game,
            seed,
            announce: job.careful,
            fatal_calls,
            match_timed_out,
            calls: Cell::new(0),
            drawings: Cell::new(FIRST_DRAWING),
            running: Cell::new(None),
            rules_account: job.trial.seats() as u16,
            scrutiny: job.trial.scrutiny,
        }
    }

    /// Whether a call was replaced. The values of its script may then have been left unfreed.
    pub fn intervened(&self) -> bool {
        !self.fatal_calls.is_empty()
    }

    /// Runs script code, unless this very call is known to be fatal.
    pub fn call<T>(&self, account: u16, code: impl FnOnce() -> T) -> Result<T, &'a Fault> {
        self.run(&self.calls, self.payer(account), code)
    }

    /// Compiling is numbered as a call too, so that a script which stalls or crashes the compiler is blamed.
    pub fn compile<T>(&self, account: u16, compile: impl FnOnce() -> T) -> Result<T, &'a Fault> {
        self.run(&self.calls, Payer { compiling: true, ..self.payer(account) }, compile)
    }

    /// Compiles a script that no match waits for. One that does not compile, or stalls the compiler, is an error.
    pub fn compiled(
        &self,
        account: u16,
        script: &Script,
        compile: impl FnOnce() -> Rc<Compiled>,
    ) -> Result<Rc<Compiled>, Box<Fault>> {
        let too_intricate =
            |fault: &Fault| Fault { needs_review: fault.needs_review, ..too_intricate(script, "compile") };
        self.compile(account, compile).map_err(too_intricate)?.checked()
    }

    fn payer(&self, account: u16) -> Payer {
        Payer { account, match_timed_out: self.match_timed_out, compiling: false }
    }

    fn run<T>(&self, counter: &Cell<u32>, payer: Payer, code: impl FnOnce() -> T) -> Result<T, &'a Fault> {
        let number = counter.replace(counter.get() + 1);
        if let Some((_, fault)) = self.fatal_calls.iter().find(|(call, _)| call.number == number) {
            return Err(fault);
        }
        let place = Place { game: self.game, call: number, payer: None };
        let outer = self.running.replace(Some(CallId { seed: self.seed, number }));
        self.announce_running();
        // A call inside another runs on that one's clock, which must not start again.
        if outer.is_none() {
            self.sink.mark(Place { payer: Some(payer), ..place });
        }
        let result = code();
        if outer.is_none() {
            self.sink.mark(place);
        }
        self.running.set(outer);
        self.announce_running();
        Ok(result)
    }

    fn announce_running(&self) {
        if self.announce {
            memory::unmetered(|| self.sink.send(&Reply::Calling(self.running.get())));
        }
    }
}

impl Guard for Supervisor<'_> {
    fn run(&self, purpose: Purpose, code: &mut dyn FnMut()) -> Result<(), Box<Fault>> {
        let counter = if purpose == Purpose::Drawing { &self.drawings } else { &self.calls };
        let payer = Payer { compiling: purpose == Purpose::Compiling, ..self.payer(self.rules_account) };
        self.run(counter, payer, code).map_err(|fault| fault.clone().into())
    }

    fn scrutiny(&self) -> Scrutiny {
        self.scrutiny
    }
}

/// A script whose every call goes through the supervisor.
pub struct Supervised<'a> {
    /// Taken only when dropped.
    script: Option<ScriptPlayer<'a>>,
    payer: Payer,
    supervisor: &'a Supervisor<'a>,
}

impl<'a> Supervised<'a> {
    pub fn new(script: ScriptPlayer<'a>, account: usize, supervisor: &'a Supervisor<'a>) -> Self {
        Self { script: Some(script), payer: supervisor.payer(account as u16), supervisor }
    }

    /// Gives each call as long as compiling gets, and the match no limit on its time.
    pub fn allow_long_calls(&mut self) {
        self.payer.compiling = true;
    }

    pub fn call<T>(
        &mut self,
        code: impl FnOnce(&mut ScriptPlayer<'a>) -> Result<T, Box<Fault>>,
    ) -> Result<T, Box<Fault>> {
        let script = self.script.as_mut().expect("present until dropped");
        self.supervisor
            .run(&self.supervisor.calls, self.payer, || code(script))
            .unwrap_or_else(|fault| Err(Box::new(fault.clone())))
    }
}

impl<G: Scripted> Player<G> for Supervised<'_> {
    fn decide(
        &mut self,
        question: &Question<'_, G>,
        notes: &mut Notes,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>> {
        self.call(|script| script.decide(question, notes)).map_err(|mut fault| {
            fault.location = fault.location.or_else(|| Player::<G>::locate(self, question.decision, None));
            fault
        })
    }

    fn memory(&self) -> Option<String> {
        Player::<G>::memory(self.script.as_ref()?)
    }

    fn locate(&self, decision: Decision, origin: Option<Origin>) -> Option<Location> {
        Player::<G>::locate(self.script.as_ref()?, decision, origin)
    }

    fn drew_random(&self) -> bool {
        self.script.as_ref().is_some_and(Player::<G>::drew_random)
    }

    fn cost(&self) -> Option<Cost> {
        Player::<G>::cost(self.script.as_ref()?)
    }

    fn profile(&self) -> Option<Box<Profile>> {
        Player::<G>::profile(self.script.as_ref()?)
    }
}

/// Freeing a deeply nested value can overflow the stack too. The match is over by then, so the script gets
/// no fault, and the next worker leaves its values unfreed.
impl Drop for Supervised<'_> {
    fn drop(&mut self) {
        if let Some(mut script) = self.script.take()
            && self.supervisor.call(self.payer.account, || script.release()).is_err()
        {
            std::mem::forget(script);
        }
    }
}
