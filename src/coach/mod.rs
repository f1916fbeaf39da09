//! What a game's coach has to say about one match, or about a whole trial.

mod assessment;
mod ledger;
mod sample;

use std::ops::ControlFlow;

pub use assessment::Assessment;

use self::ledger::Ledger;
use crate::engine::{Advice, Call, Coach, Decision, Detail, Record};
use crate::error::Result;
use crate::home;
use crate::runner::{Cancel, Runner, Trial};

/// The coach of one trial. Making one is cheap, but its first answer may take seconds: ask after the verdict.
pub struct Adviser {
    coach: Box<dyn Coach>,
    trial: Trial,
}

impl Adviser {
    /// Nothing if the game has no coach for this level and this many players.
    pub fn new(trial: &Trial) -> Option<Self> {
        let coach = trial.rules.coach(trial.seats(), home::cache().as_deref())?;
        Some(Self { coach, trial: Trial { detail: Detail::Trace, ..trial.clone() } })
    }

    /// One piece of advice for each of the viewer's calls of `turn`, in order, but for one that faulted.
    /// The record must hold a trace or a film.
    pub fn review(&self, record: &Record) -> Vec<Advice> {
        let actions: Vec<&str> = turns(record).filter_map(|call| call.action.as_deref()).collect();
        self.coach.review(record.seed, &actions)
    }

    /// Plays the trial's matches again, up to the script's first fault, and keeps none of them.
    pub fn assess(&self, runner: &Runner, cancel: &Cancel) -> Result<Assessment> {
        let mut ledger = Ledger::new(self.coach.optimum());
        let add = |(): &mut (), record: Record| {
            if record.fault().is_some() {
                ledger.stop_at(record.seed);
                return ControlFlow::Break(());
            }
            let origins = turns(&record).map(|call| call.origin);
            ledger.add(record.seed, record.standing().score, self.review(&record).into_iter().zip(origins));
            ControlFlow::Continue(())
        };
        runner.play([(self.trial.clone(), ())], cancel, add, |()| Ok(ControlFlow::Continue(())))?;
        Ok(ledger.assessment(&self.trial.script))
    }
}

fn turns(record: &Record) -> impl Iterator<Item = &Call> {
    record.calls().filter(|call| call.decision == Decision::TURN.name && !call.faulted)
}
