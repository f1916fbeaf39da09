//! A match of a pack's own game in words: the lines of its log, and why it was not won.

use super::moves::Move;
use crate::core::engine::scene::Tone;
use crate::core::engine::{Fault, Log, Seat};
use crate::core::text;

pub fn tell_moves(made: &[(Seat, Move)], has_secrets: bool, log: &mut Log) {
    for (seat, choice) in made {
        let is_secret = has_secrets && !log.is_read_by(*seat);
        log.say(Tone::Seat(*seat), || match is_secret {
            true => format!("Seat {} moves.", seat.0),
            false => format!("Seat {} plays {choice}.", seat.0),
        });
    }
}

/// What chance did, and what the rules printed.
pub fn tell_rest(outcomes: &[String], prints: &[String], log: &mut Log) {
    if !outcomes.is_empty() {
        log.say(Tone::Plain, || format!("Chance gives {}.", text::few(outcomes, "and")));
    }
    for line in prints {
        log.say(Tone::Muted, || format!("The rules print: {line}"));
    }
}

pub fn tell_failure(fault: &Fault, log: &mut Log) {
    log.say(Tone::Bad, || text::capitalised(&fault.message));
}

/// There are no `scores` at the round limit.
pub fn tell_end(scores: Option<&[i64]>, log: &mut Log) {
    log.say(Tone::Strong, || match scores {
        None => "The rounds have run out.".to_owned(),
        Some([score]) => format!("The game is over, with a score of {score}."),
        Some(scores) => {
            let each = scores.iter().enumerate().map(|(seat, score)| format!("{score} for seat {seat}"));
            format!("The game is over: {}.", text::list(each, "and"))
        }
    });
}

/// `counts` tells which rivals are still in the match.
pub fn explain(scores: Option<&[i64]>, seat: Seat, rounds: u32, counts: impl Fn(Seat) -> bool) -> String {
    let rounds = text::count(rounds, "round");
    let Some(scores) = scores else {
        return format!("the game was not over after {rounds}, which is a draw");
    };
    let rivals = Seat::all(scores.len()).filter(|&rival| rival != seat && counts(rival));
    let own = scores[seat.0];
    match rivals.max_by_key(|rival| scores[rival.0]) {
        None => format!("the score was {own} after {rounds}, and a win needs more than 0"),
        Some(rival) if scores[rival.0] == own => format!("the highest scores were equal after {rounds}"),
        Some(rival) => {
            format!("an opponent, {rival}, won after {rounds}, with a score of {} to {own}", scores[rival.0])
        }
    }
}
