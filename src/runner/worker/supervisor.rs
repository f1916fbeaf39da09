//! Numbers every call of script code, so that one which kills a worker can be named and replaced.

use std::cell::Cell;

use super::reply;
use super::watchdog::{Payer, Place, Watchdog};
use crate::engine::{Chosen, Decision, Fault, Location, Notes, Origin, Player, Question, Seed};
use crate::runner::protocol::{CallId, Job, Reply};
use crate::script::{ScriptPlayer, Scripted};

/// Of one match.
pub struct Supervisor<'a> {
    watchdog: &'a Watchdog,
    game: u16,
    seed: Seed,
    announce: bool,
    stand_ins: Vec<&'a (CallId, Fault)>,
    sentenced: bool,
    calls: Cell<u32>,
}

impl<'a> Supervisor<'a> {
    /// For match number `game` of the job.
    pub fn new(watchdog: &'a Watchdog, job: &'a Job, game: u16) -> Self {
        let seed = job.trial.seed.plus(game.into());
        let stand_ins: Vec<_> = job.stand_ins.iter().filter(|(call, _)| call.seed == seed).collect();
        let sentenced = stand_ins.iter().any(|(_, fault)| fault.needs_review);
        Self { watchdog, game, seed, announce: job.careful, stand_ins, sentenced, calls: Cell::new(0) }
    }

    /// Whether a call was replaced. The values of its script may then have been left unfreed.
    pub fn intervened(&self) -> bool {
        !self.stand_ins.is_empty()
    }

    /// Runs script code, unless this very call is known to be fatal.
    pub fn call<T>(&self, account: u16, code: impl FnOnce() -> T) -> Result<T, &'a Fault> {
        let number = self.calls.replace(self.calls.get() + 1);
        if let Some((_, fault)) = self.stand_ins.iter().find(|(call, _)| call.number == number) {
            return Err(fault);
        }
        let place = Place { game: self.game, call: number, payer: None };
        if self.announce {
            reply(&Reply::Calling(Some(CallId { seed: self.seed, number })));
        }
        self.watchdog.mark(Place { payer: Some(Payer { account, sentenced: self.sentenced }), ..place });
        let result = code();
        self.watchdog.mark(place);
        if self.announce {
            reply(&Reply::Calling(None));
        }
        Ok(result)
    }
}

/// A script whose every call goes through the supervisor.
pub struct Supervised<'a> {
    /// Taken only when dropped.
    script: Option<ScriptPlayer<'a>>,
    account: u16,
    supervisor: &'a Supervisor<'a>,
}

impl<'a> Supervised<'a> {
    pub fn new(script: ScriptPlayer<'a>, account: usize, supervisor: &'a Supervisor<'a>) -> Self {
        Self { script: Some(script), account: account as u16, supervisor }
    }

    pub fn call<T>(
        &mut self,
        code: impl FnOnce(&mut ScriptPlayer<'a>) -> Result<T, Box<Fault>>,
    ) -> Result<T, Box<Fault>> {
        let script = self.script.as_mut().expect("present until dropped");
        self.supervisor
            .call(self.account, || code(script))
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

    fn locate(&self, decision: Decision, origin: Option<Origin>) -> Option<Location> {
        Player::<G>::locate(self.script.as_ref()?, decision, origin)
    }

    fn gambled(&self) -> bool {
        self.script.as_ref().is_some_and(Player::<G>::gambled)
    }
}

/// Freeing a deeply nested value can overflow the stack too. The match is over, so that is no fault.
impl Drop for Supervised<'_> {
    fn drop(&mut self) {
        if let Some(mut script) = self.script.take()
            && self.supervisor.call(self.account, || script.release()).is_err()
        {
            std::mem::forget(script);
        }
    }
}
