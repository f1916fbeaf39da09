//! Playing a replay's actions again under today's rules.

use std::fmt;

use super::Replay;
use crate::core::engine::scene::Text;
use crate::core::engine::{Actor, Call, Frame, Game, Reason, Record, Scene, Seat, Standing, rerun};
use crate::core::games::{GameId, WithGame};
use crate::core::script::Scripted;
use crate::core::text;

/// No pack may ask for more.
pub(super) const MOST_ROUNDS: u32 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// The match can't even be set up.
    Unplayable(String),
    /// Steps were left out after this round. Up to there, it played out as recorded.
    Shortened { round: u32 },
    /// It is a game of secrets, and nothing that the others might have done was found to fit.
    Unexplained,
    Differs {
        round: u32,
        what: String,
        /// Whether every seat's result is as recorded all the same.
        result_holds: bool,
    },
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unplayable(why) => write!(f, "its level can't be set up: {why}"),
            Self::Unexplained => f.write_str(
                "it leaves out the other seats' secret moves, and a search found none that lead to what it shows",
            ),
            Self::Shortened { round } => write!(
                f,
                "the match was too large to record in full; the steps up to round {round} play out as \
                 recorded, and the rest can't be checked"
            ),
            Self::Differs { round, what, result_holds } => {
                match round {
                    0 => write!(f, "before the first round, {what}")?,
                    _ => write!(f, "in round {round}, {what}")?,
                }
                f.write_str(if *result_holds { "; the result is the same" } else { "" })
            }
        }
    }
}

impl Replay {
    /// Checks that the recorded actions lead to the recorded log, scenes and result. No script runs,
    /// so a match of a pack's own game needs [`rerun_trial`](Self::rerun_trial) and a worker instead.
    pub fn verify(&self) -> Result<(), Mismatch> {
        self.compare(self.rerun().map_err(Mismatch::Unplayable)?)
    }

    /// The same check, given the match as it has been played again.
    pub fn compare(&self, played: Record) -> Result<(), Mismatch> {
        if self.record.standing().reason == Reason::TESTS {
            return Err(Mismatch::Unplayable("it is an exercise, which has no match".to_owned()));
        }
        if let Some(gap) = self.frames().iter().position(Frame::follows_gap) {
            let before = &self.frames()[..gap];
            let mut played = played;
            played.recording.iter_mut().for_each(|recording| recording.frames.truncate(gap));
            return Err(
                match self.story_difference(before, &played).or_else(|| self.picture_difference(&played)) {
                    Some((round, what)) => Mismatch::Differs { round, what, result_holds: false },
                    None => Mismatch::Shortened { round: before.last().map_or(0, |frame| frame.round) },
                },
            );
        }
        let result = self.result_difference(&played);
        let result_holds = result.is_none();
        let at_end = result.map(|what| (self.record.rounds, what));
        // Pictures come last: a file of format 1 that was not redrawn differs in them from its first frame.
        match self
            .story_difference(self.frames(), &played)
            .or(at_end)
            .or_else(|| self.picture_difference(&played))
        {
            Some((round, what)) => Err(Mismatch::Differs { round, what, result_holds }),
            None => Ok(()),
        }
    }

    /// Takes the scenes and cues from today's rules, if those tell the same match. If not, nothing changes.
    pub(super) fn redraw(&mut self) {
        let Ok(played) = self.rerun() else { return };
        if self.story_difference(self.frames(), &played).is_some()
            || self.result_difference(&played).is_some()
        {
            return;
        }
        let frames = self.record.recording.iter_mut().flat_map(|recording| &mut recording.frames);
        for (frame, redrawn) in frames.zip(played.recording.unwrap_or_default().frames) {
            (frame.changes, frame.cues) = (redrawn.changes, redrawn.cues);
        }
    }

    pub(super) fn rerun(&self) -> Result<Record, String> {
        let unknown = |_| format!("this rhaid has no game called {:?}", self.setting.game);
        GameId::named(&self.setting.game).map_err(unknown)?.with(Rerun(self))
    }

    fn picture_difference(&self, played: &Record) -> Option<(u32, String)> {
        let (mut recorded, mut replayed) = (Scene::default(), Scene::default());
        self.frames().iter().zip(&played.recording.as_ref()?.frames).find_map(|(old, new)| {
            old.changes.iter().for_each(|change| change.apply(&mut recorded));
            new.changes.iter().for_each(|change| change.apply(&mut replayed));
            let cues = || {
                (old.cues != new.cues)
                    .then(|| "the animation shows something other than the rules do".to_owned())
            };
            Some((old.round, scene_difference(&recorded, &replayed).or_else(cues)?))
        })
    }

    /// In the calls or the log.
    fn story_difference(&self, recorded: &[Frame], played: &Record) -> Option<(u32, String)> {
        let replayed = &played.recording.as_ref()?.frames;
        for (old, new) in recorded.iter().zip(replayed) {
            if let Some(what) =
                self.call_difference(old, new, played).or_else(|| log_difference(&old.events, &new.events))
            {
                return Some((old.round, what));
            }
        }
        let extra = recorded.get(replayed.len());
        let extra = extra.map(|frame| (frame.round, "the replay goes on, but the match is over".to_owned()));
        let missing = replayed.get(recorded.len());
        extra.or(missing.map(|frame| (frame.round, "the match goes on, but the replay is over".to_owned())))
    }

    fn call_difference(&self, old: &Frame, new: &Frame, played: &Record) -> Option<String> {
        if old.round != new.round {
            return Some(format!("the rules are in round {}", new.round));
        }
        let question = |call: &Call| (call.actor, call.decision.clone(), call.round);
        if !old.calls.iter().map(question).eq(new.calls.iter().map(question)) {
            let (old, new) = (self.questions(&old.calls), self.questions(&new.calls));
            return Some(format!("the replay asks {old}, but the rules ask {new}"));
        }
        old.calls.iter().zip(&new.calls).find_map(|(old, new)| {
            let who = self.name_of(old.actor);
            let action = old.action.as_ref().map_or("nothing".to_owned(), |action| format!("`{action}`"));
            match (old.faulted, played.fault_of(old.actor).filter(|_| new.faulted)) {
                (false, Some(fault)) => {
                    Some(format!("{who} plays {action}, which is refused: {}", fault.message))
                }
                (true, None) => Some(format!("{who} faults by playing {action}, which the rules allow")),
                _ if old.sight != new.sight => {
                    Some(contrast(&format!("what {who} sees"), old.sight.as_deref(), new.sight.as_deref()))
                }
                _ => None,
            }
        })
    }

    fn questions(&self, calls: &[Call]) -> String {
        let asked = calls.iter().map(|call| format!("{} for `{}`", self.name_of(call.actor), call.decision));
        if calls.is_empty() { "nobody".to_owned() } else { text::list(asked, "and") }
    }

    fn result_difference(&self, played: &Record) -> Option<String> {
        let words = |end: &Standing| format!("{} ({}) with score {}", end.outcome, end.reason, end.score);
        let standings =
            Seat::all(self.players.len()).zip(self.record.standings.iter().zip(&played.standings));
        for (seat, (old, new)) in standings {
            if !old.may_follow_from(new) {
                let subject = format!("the result of {}", self.name_of(Actor::Seat(seat)));
                return Some(contrast(&subject, Some(&words(old)), Some(&words(new))));
            }
        }
        let [old, new] = [self.record.rounds, played.rounds].map(|rounds| text::count(rounds, "round"));
        (old != new).then(|| contrast("the match's length", Some(&old), Some(&new)))
    }
}

fn contrast(subject: &str, recorded: Option<&str>, replayed: Option<&str>) -> String {
    let quoted = |words: Option<&str>| words.map_or("nothing".to_owned(), |words| format!("{words:?}"));
    format!("{subject} is {} in the replay, but {} by the rules", quoted(recorded), quoted(replayed))
}

/// The first place at which two lists differ.
fn parting<T: PartialEq>(old: &[T], new: &[T]) -> Option<usize> {
    (0..old.len().max(new.len())).find(|&index| old.get(index) != new.get(index))
}

fn log_difference(old: &[Text], new: &[Text]) -> Option<String> {
    let [old, new] = [old, new].map(|lines| lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>());
    let index = parting(&old, &new)?;
    Some(contrast("the log", old.get(index).copied(), new.get(index).copied()))
}

fn scene_difference(old: &Scene, new: &Scene) -> Option<String> {
    let index = parting(&old.panels, &new.panels)?;
    Some(match old.panels.get(index).filter(|panel| !panel.title.is_empty()) {
        Some(panel) => format!("the panel {:?} shows something other than the rules do", panel.title),
        None => "the board shows something other than the rules do".to_owned(),
    })
}

struct Rerun<'a>(&'a Replay);

impl WithGame for Rerun<'_> {
    type Output = Result<Record, String>;

    fn run<G: Scripted>(self) -> Self::Output {
        let record = &self.0.record;
        let seats = record.standings.len();
        let game = G::start(&plan::<G>(self.0)?, seats, record.seed);
        Ok(rerun(game, record))
    }
}

/// Also checks what a pack's reader would have, since a file may hold anything.
fn plan<G: Game>(replay: &Replay) -> Result<G::Plan, String> {
    let terms = &replay.setting.terms;
    if terms.max_rounds.is_some_and(|rounds| !(1..=MOST_ROUNDS).contains(&rounds)) {
        return Err(format!("`max_rounds` must be from 1 to {}", text::grouped(MOST_ROUNDS.into())));
    }
    if let Some(extra) = terms.extras.iter().find(|extra| !G::EXTRAS.contains(&extra.as_str())) {
        return Err(format!("{} has no extra called {extra:?}", G::NAME));
    }
    let setup = serde_json::from_str(&replay.setting.setup).map_err(|error| error.to_string())?;
    let plan = G::plan(setup, terms)
        .map_err(|errors| text::list(errors.into_iter().map(|error| error.message), "and"))?;
    let seats = replay.record.standings.len();
    if G::outline(&plan).seats.contains(&seats) {
        Ok(plan)
    } else {
        Err(format!("it is not for {}", text::count(seats, "player")))
    }
}
