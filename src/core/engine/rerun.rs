//! Plays a recorded match again, with its recorded answers in place of its players.

use std::collections::HashMap;

use super::{
    Actor, Call, Chosen, Detail, Fault, FaultKind, Game, Match, Notes, Player, Players, Question, Record,
};

/// `game` has just started, as the recorded one did.
pub fn rerun<G: Game>(game: G, record: &Record) -> Record {
    let mut calls: HashMap<Actor, Vec<&Call>> = HashMap::new();
    for call in record.recording.iter().flat_map(|recording| &recording.frames).flat_map(|frame| &frame.calls)
    {
        calls.entry(call.actor).or_default().push(call);
    }
    let players = Players::new(&game, record.standings.len(), |actor| {
        let calls = calls.remove(&actor).unwrap_or_default().into_iter();
        Box::new(RecordedPlayer { calls, fault: record.fault_of(actor) })
    });
    let (seed, viewer) = (record.seed, record.viewer);
    Match { players, game, seed, viewer, detail: Detail::Recording, explain: false }.play_unshortened()
}

/// Repeats one actor's answers, and its fault if it had one.
struct RecordedPlayer<'a> {
    calls: std::vec::IntoIter<&'a Call>,
    fault: Option<&'a Fault>,
}

impl<G: Game> Player<G> for RecordedPlayer<'_> {
    fn decide(
        &mut self,
        question: &Question<'_, G>,
        _: &mut Notes,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>> {
        let refuse = |why: String| Box::new(Fault::new(FaultKind::Illegal, why));
        let silent = || refuse("the rules need an action here".to_owned());
        let call =
            self.calls.next().filter(|call| call.decision == question.decision.name).ok_or_else(silent)?;
        match &call.action {
            // If it was illegal, the rules have to say so again.
            Some(action) => match action.parse() {
                Ok(action) => Ok(Some(Chosen { action, origin: None })),
                Err(error) => Err(refuse(error.to_string())),
            },
            None if call.faulted => Err(self.fault.map_or_else(silent, |fault| fault.clone().into())),
            None if question.decision.optional => Ok(None),
            None => Err(silent()),
        }
    }
}
