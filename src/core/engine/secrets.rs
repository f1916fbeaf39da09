//! Finds answers that could have stood where a recording has only [`Call::SECRET`].
//!
//! A recording of a game of secrets holds only what its viewer knew. It is true to the rules if there is
//! some way for the others to have played that shows the viewer just what it shows.

use super::{Answer, Ask, Call, Decision, Frame, Game, Log, Record, Scene};

/// The search gives up after playing this many steps.
const MOST_STEPS: usize = 200_000;

/// The record with such answers filled in, if any are found. `start` sets its match up.
pub fn fill_in<G: Game>(start: impl Fn() -> G, record: &Record) -> Option<Record> {
    let frames = &record.recording.as_ref()?.frames;
    let mut scene = Scene::default();
    let scenes: Vec<Scene> = frames
        .iter()
        .map(|frame| {
            frame.changes.iter().for_each(|change| change.apply(&mut scene));
            scene.clone()
        })
        .collect();
    // For each frame so far, the guess that is being tried.
    let mut guesses: Vec<Guess<G>> = Vec::new();
    let (mut game, mut next, mut steps) = (start(), 0, 0);
    while let Some(frame) = frames.get(guesses.len()) {
        let is_last = guesses.len() + 1 == frames.len();
        let fits = match Guess::number(next, &game, frame) {
            Some(guess) => {
                guess.play(&mut game, frame, is_last);
                let fits = game.scene(record.viewer) == scenes[guesses.len()]
                    && (!is_last || ends_alike(&game, record));
                guesses.push(guess);
                fits
            }
            None => false,
        };
        steps += 1;
        next = 0;
        if !fits {
            next = guesses.pop()?.number + 1;
            // A game can't be wound back, so it is played again up to the guess that has to change.
            game = start();
            guesses.iter().zip(frames).for_each(|(guess, frame)| guess.play(&mut game, frame, false));
            steps += guesses.len();
        }
        if steps > MOST_STEPS {
            return None;
        }
    }
    let mut filled = record.clone();
    for (frame, guess) in filled.recording.as_mut()?.frames.iter_mut().zip(guesses) {
        for answer in guess.answers {
            let call = frame.calls.iter_mut().find(|call| call.actor == answer.ask.actor)?;
            call.action = Some(answer.action.to_string());
        }
    }
    Some(filled)
}

fn ends_alike<G: Game>(game: &G, record: &Record) -> bool {
    let same = |(seat, standing): (usize, &super::Standing)| {
        standing.may_follow_from(&game.standing(super::Seat(seat)))
    };
    !record.faults.is_empty() || record.standings.iter().enumerate().all(same)
}

/// One of the ways in which the calls of a frame may have been answered.
struct Guess<G: Game> {
    number: usize,
    answers: Vec<Answer<G::Action>>,
}

impl<G: Game> Guess<G> {
    /// None if there are not that many, or if the viewer would have been asked something else.
    fn number(number: usize, game: &G, frame: &Frame) -> Option<Self> {
        let (mut rest, mut answers) = (number, Vec::new());
        for call in &frame.calls {
            let ask = Ask { actor: call.actor, decision: Decision::TURN };
            if call.sight.as_ref().is_some_and(|sight| *sight != G::sight(&game.view(call.actor))) {
                return None;
            }
            let action = match call.action.as_deref().filter(|_| !call.faulted) {
                None => continue,
                Some(Call::SECRET) => {
                    let mut possible = game.possible_answers(ask);
                    let place = rest.checked_rem(possible.len())?;
                    rest /= possible.len();
                    possible.swap_remove(place)
                }
                Some(text) => text.parse().ok().filter(|action| game.check(ask, action).is_ok())?,
            };
            answers.push(Answer { ask, action });
        }
        (rest == 0).then_some(Self { number, answers })
    }

    /// Does what the match loop did with these answers.
    fn play(&self, game: &mut G, frame: &Frame, is_last: bool) {
        let mut culprits = frame.calls.iter().filter(|call| call.faulted).peekable();
        let faulted = culprits.peek().is_some();
        culprits.for_each(|call| game.drop_out(call.actor, &mut Log::silent()));
        let is_step = frame.round > 0 && !(faulted && (is_last || self.answers.is_empty()));
        if is_step && !game.is_over() {
            game.step(&self.answers, &mut Log::silent());
        }
    }
}
