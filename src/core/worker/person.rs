//! The player that asks a person for each action.

use std::cell::Cell;

use super::protocol::{Input, Prompt, Reply};
use super::sink::Sink;
use super::supervisor::Supervised;
use crate::core::engine::{Chosen, Decision, Fault, FaultKind, Notes, Pick, Player, Question};
use crate::core::script::Scripted;

type Decided<G> = Result<Option<Chosen<<G as crate::core::engine::Game>::Action>>, Box<Fault>>;

/// Asks the host's user until they give a legal action.
pub struct Person<'a> {
    /// An empty script, for the typed code to run in.
    pub script: Supervised<'a>,
    pub typed_before: std::slice::Iter<'a, String>,
    /// The picks so far of the first decision that `typed_before` does not answer.
    pub picks: Vec<Pick>,
    pub sink: &'a dyn Sink,
    pub unanswered: &'a Cell<bool>,
    pub frames_sent: usize,
}

impl Person<'_> {
    /// The code that the person enters, or nothing if the host can't wait for it.
    fn next_code<G: Scripted>(
        &mut self,
        question: &Question<'_, G>,
        mut refusal: Option<String>,
    ) -> Option<String> {
        if let Some(code) = self.typed_before.next() {
            return Some(code.clone());
        }
        let view = (question.view)();
        let mut picks = std::mem::take(&mut self.picks);
        loop {
            let first_frame = std::mem::replace(&mut self.frames_sent, question.frames.len());
            self.sink.send(&Reply::Prompt(Box::new(Prompt {
                frames: question.frames[first_frame..].to_vec(),
                first_frame,
                decision: question.decision.name.to_owned(),
                sight: G::sight(&view),
                controls: G::controls(&view, question.decision, &picks),
                refusal: refusal.take(),
            })));
            match self.sink.input()? {
                Input::Picks(chosen) => picks = chosen,
                Input::Code(code) => return Some(code),
            }
        }
    }
}

impl<G: Scripted> Player<G> for Person<'_> {
    fn decide(&mut self, question: &Question<'_, G>, _: &mut Notes) -> Decided<G> {
        if question.decision == Decision::INIT {
            return Ok(None);
        }
        let mut refusal = None;
        loop {
            let Some(code) = self.next_code(question, refusal) else {
                self.unanswered.set(true);
                // A fault is the one way for a player to leave a match.
                return Err(Fault::new(FaultKind::Runtime, "the person has not answered").into());
            };
            if let Some(action) = G::typed_action(&code).filter(|action| (question.check)(action).is_ok()) {
                return Ok(Some(Chosen { action, origin: None }));
            }
            let action = self
                .script
                .call(|script| script.interpret(&code, question))
                .map_err(|fault| fault.to_string());
            match action.and_then(|action| (question.check)(&action).map(|()| action)) {
                Ok(action) => return Ok(Some(Chosen { action, origin: None })),
                Err(why) => refusal = Some(why),
            }
        }
    }
}
