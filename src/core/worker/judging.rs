//! Shows each win to the level's judge, which may turn it into a loss.

use std::cell::RefCell;

use rhai::{Array, Dynamic, Map};

use super::cache::Cache;
use super::supervisor::{Supervised, Supervisor};
use crate::core::engine::{
    Actor, Call, Chosen, Cost, Decision, Fault, Location, Notes, Origin, Outcome, Player, Profile, Question,
    Random, Record, Standing,
};
use crate::core::judge::Trial;
use crate::core::script::{Account, Interpreter, Limits, ScriptPlayer, Scripted};
use crate::core::text;

/// A judge looks over a whole match in one call, so it gets more than a player's turn does.
const JUDGE_OPS: u64 = 10 * Limits::DEFAULT.turn_ops;
const OBJECTION_BYTES: usize = 500;
const BROKEN: &str = "the level's judge is broken";

/// What the player saw and did in one match.
#[derive(Default)]
pub struct Evidence {
    views: RefCell<Array>,
    actions: RefCell<Array>,
}

/// A player whose every decision is kept for the judge.
pub struct Observed<'a, G: Scripted> {
    pub player: Box<dyn Player<G> + 'a>,
    pub evidence: &'a Evidence,
}

impl<G: Scripted> Player<G> for Observed<'_, G> {
    fn decide(
        &mut self,
        question: &Question<'_, G>,
        notes: &mut Notes,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>> {
        let chosen = self.player.decide(question, notes)?;
        if let Some(chosen) = &chosen {
            self.evidence.views.borrow_mut().push(Dynamic::from((question.view)()));
            self.evidence.actions.borrow_mut().push(G::judged_action(&chosen.action).into());
        }
        Ok(chosen)
    }

    fn memory(&self) -> Option<String> {
        self.player.memory()
    }

    fn locate(&self, decision: Decision, origin: Option<Origin>) -> Option<Location> {
        self.player.locate(decision, origin)
    }

    fn cost(&self) -> Option<Cost> {
        self.player.cost()
    }

    fn profile(&self) -> Option<Box<Profile>> {
        self.player.profile()
    }

    fn drew_random(&self) -> bool {
        self.player.drew_random()
    }
}

pub struct Judge<'a> {
    pub interpreter: &'a Interpreter,
    pub supervisor: &'a Supervisor<'a>,
    pub cache: &'a RefCell<Cache>,
    pub trial: &'a Trial,
}

impl Judge<'_> {
    /// Changes the viewer's result if the level has a judge, and that objects or fails. Returns the bytes that the judge leaked.
    pub fn review(&self, record: &mut Record, evidence: Evidence) -> u64 {
        let account = Account::default();
        let (own, viewer) = (&self.trial.rules.own, record.viewer);
        let mut prints = Vec::new();
        match self.objection(record, evidence, &account, &mut prints) {
            Ok(None) => {}
            Ok(Some(objection)) => {
                record.standings[viewer.0] = record.standing().refused();
                record.explanation = Some(match own.conceals || objection.trim().is_empty() {
                    true => "the level's judge did not accept this win".to_owned(),
                    false => text::shortened(&objection, OBJECTION_BYTES).into_owned(),
                });
            }
            Err(fault) => {
                record.standings[viewer.0] = Standing::unjudged();
                record.faults.push((Actor::Seat(viewer), own.blame(*fault, BROKEN)));
            }
        }
        if let Some(call) = (!prints.is_empty() && !own.conceals).then(|| last_call(record)).flatten() {
            call.prints.extend(prints.iter().map(|line| format!("the judge: {line}")));
        }
        account.live_bytes()
    }

    fn objection(
        &self,
        record: &Record,
        evidence: Evidence,
        account: &Account,
        prints: &mut Vec<String>,
    ) -> Result<Option<String>, Box<Fault>> {
        let Some(script) = self.trial.rules.own.judge.as_ref().filter(|_| record.fault().is_none()) else {
            return Ok(None);
        };
        // The seats and the scripted units have a clock each, and another for playing a match again.
        let clock = 2 * (self.trial.seats() + 1);
        let compile = || self.cache.borrow_mut().compile(self.interpreter, script);
        let compiled = self.supervisor.compiled(clock as u16, script, compile)?;
        compiled.check_as_judge()?;
        if record.standing().outcome != Outcome::Win {
            return Ok(None);
        }
        let played: [(&str, Dynamic); 4] = [
            ("actions", evidence.actions.into_inner().into()),
            ("views", evidence.views.into_inner().into()),
            ("rounds", i64::from(record.rounds).into()),
            ("score", record.standing().score.into()),
        ];
        let played: Map = played.into_iter().map(|(name, value)| (name.into(), value)).collect();
        let level = self.trial.rules.limits;
        let limits = Limits {
            turn_ops: level.turn_ops.max(JUDGE_OPS),
            match_ops: level.match_ops.max(Limits::DEFAULT.match_ops),
            memory_mb: level.memory_mb.max(Limits::DEFAULT.memory_mb),
        };
        let random = Random::for_actor(record.seed, Actor::Seat(record.viewer));
        let judge =
            ScriptPlayer::outside_match(self.interpreter, compiled, limits, account, random, Vec::new());
        Supervised::new(judge, clock, self.supervisor).call(|judge| judge.judge(played, prints))
    }
}

/// The viewer's last call in a trace or a recording, under which the judge's prints are shown.
fn last_call(record: &mut Record) -> Option<&mut Call> {
    let viewer = Actor::Seat(record.viewer);
    let frames = record.recording.iter_mut().flat_map(|recording| &mut recording.frames);
    record
        .trace
        .iter_mut()
        .chain(frames.flat_map(|frame| &mut frame.calls))
        .rfind(|call| call.actor == viewer)
}
