//! What a game's coach has to say about one match, or about a whole trial.

mod assessment;
mod sample;
mod totals;

use std::ops::ControlFlow;

pub use assessment::Assessment;

use self::totals::Totals;
use crate::core::engine::{Advice, Call, Coach, Decision, Detail, Record, Resources};
use crate::core::judge::{Accounting, Trial};

/// The coach of one trial. Making one is cheap, but its first answer may take seconds: ask after the verdict.
pub struct Adviser {
    coach: Box<dyn Coach>,
    trial: Trial,
}

impl Adviser {
    /// Nothing if the game has no coach for this level and this many players.
    pub fn new(trial: &Trial, resources: &'static dyn Resources) -> Option<Self> {
        let coach = trial.rules.coach(trial.seats(), resources)?;
        Some(Self {
            coach,
            trial: Trial { detail: Detail::Trace, accounting: Accounting::Counts, ..trial.clone() },
        })
    }

    /// One piece of advice for each of the viewer's calls of `turn`, in order, but for one that faulted.
    /// The record must hold a trace or a recording.
    pub fn review(&self, record: &Record) -> Vec<Advice> {
        let actions: Vec<&str> = turns(record).filter_map(|call| call.action.as_deref()).collect();
        self.coach.review(record.seed, &actions)
    }

    /// The trial whose records [`add`](Self::add) takes.
    pub fn trial(&self) -> &Trial {
        &self.trial
    }

    pub fn empty_totals(&self) -> Totals {
        Totals::new(self.coach.optimum())
    }

    /// Judges the trial's next match. It breaks at the script's first fault.
    pub fn add(&self, totals: &mut Totals, record: &Record) -> ControlFlow<()> {
        if record.fault().is_some() {
            totals.stop_at(record.seed);
            return ControlFlow::Break(());
        }
        let origins = turns(record).map(|call| call.origin);
        totals.add(record.seed, record.standing().score, self.review(record).into_iter().zip(origins));
        ControlFlow::Continue(())
    }
}

fn turns(record: &Record) -> impl Iterator<Item = &Call> {
    record.calls().filter(|call| call.decision == Decision::TURN.name && !call.faulted)
}
