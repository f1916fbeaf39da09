//! How a duel looks, and the words that tell it.

use super::action::Stance;
use super::attack::{Blow, Power};
use super::view::Fighter;
use crate::core::engine::scene::{Body, Face, Gauge, Meter, Panel, Symbol, Table, Text, Token, Tone};
use crate::core::engine::{Scene, Seat};

/// Enough to spot a habit.
const ROUNDS_SHOWN: usize = 9;

/// `budget` is given while the builds are still secret.
pub fn draw(fighters: &[Fighter; 2], budget: Option<i64>) -> Scene {
    let mut panels: Vec<Panel> =
        fighters.iter().zip(0..).map(|(fighter, seat)| health(fighter, Seat(seat), budget)).collect();
    panels.push(Panel::main("", Body::Tokens(last_stances(fighters))));
    panels.push(Panel::side("Stances", Body::Table(history(fighters))));
    Scene { panels }
}

fn health(fighter: &Fighter, seat: Seat, budget: Option<i64>) -> Panel {
    let note = match (budget, fighter.suffered) {
        (Some(budget), _) if fighter.entrant.stats.is_none() => format!("{budget} points to spend"),
        (Some(_), _) => "ready".to_owned(),
        (None, None) => fighter.stats.to_string(),
        (None, Some(Blow::Dodged)) => format!("{} · dodged", fighter.stats),
        (None, Some(Blow::Blocked { damage })) => format!("{} · blocked, -{damage}", fighter.stats),
        (None, Some(Blow::Hit { damage })) => format!("{} · hit, -{damage}", fighter.stats),
    };
    let gauge = Gauge { value: fighter.health, max: fighter.entrant.health };
    Panel::main(fighter.title(), Body::Meter(Meter { gauge, tone: Tone::Seat(seat), note }))
}

fn last_stances(fighters: &[Fighter; 2]) -> Vec<Token> {
    let token = |seat: usize| {
        let (stance, against) = (fighters[seat].stances.last()?, fighters[1 - seat].stances.last()?);
        let glyph = match stance {
            Stance::Heavy => '▼',
            Stance::Strike => '»',
            Stance::Guard => '■',
        };
        let (tone, label) = (Tone::Seat(Seat(seat)), stance.to_string());
        Some(Token {
            face: Face::Badge { symbol: Symbol::new(glyph, &label, tone), label },
            caption: Text::new(tone, fighters[seat].title()),
            marked: stance == against.counter(),
        })
    };
    (0..2).filter_map(token).collect()
}

fn history([first, second]: &[Fighter; 2]) -> Table {
    let name = |fighter: &Fighter, seat| Text::new(Tone::Seat(Seat(seat)), fighter.title());
    let row = |(index, (left, right)): (usize, (Stance, Stance))| {
        let (sign, left_tone, right_tone) = if left == right {
            ("=", Tone::Plain, Tone::Plain)
        } else if left == right.counter() {
            (">", Tone::Seat(Seat(0)), Tone::Muted)
        } else {
            ("<", Tone::Muted, Tone::Seat(Seat(1)))
        };
        vec![
            Text::new(Tone::Muted, index + 1),
            Text::new(left_tone, left),
            Text::plain(sign),
            Text::new(right_tone, right),
        ]
    };
    let rounds = first.stances.iter().zip(second.stances.iter()).enumerate();
    let mut rows: Vec<_> = rounds.rev().take(ROUNDS_SHOWN).map(row).collect();
    rows.reverse();
    Table { header: vec![Text::default(), name(first, 0), Text::default(), name(second, 1)], rows }
}

pub fn clash(fighters: &[Fighter; 2], stances: [Stance; 2]) -> String {
    if stances[0] == stances[1] {
        return format!("Both choose {}, so both attack.", stances[0]);
    }
    let winner = usize::from(stances[1] == stances[0].counter());
    let side = |seat: usize| format!("{}'s {}", fighters[seat].title(), stances[seat]);
    format!("{} beats {}.", side(winner), side(1 - winner))
}

pub fn blow(attacker: &Fighter, defender: &Fighter, stance: Stance, power: Power, blow: Blow) -> String {
    let (attacker, left, defender) = (attacker.title(), defender.health, defender.title());
    let doubled = match power {
        Power::Single => String::new(),
        Power::Double => format!(", doubled by higher {}", stance.stat()),
    };
    match blow {
        Blow::Dodged => format!("{attacker} attacks, but {defender} dodges."),
        Blow::Blocked { damage } => {
            format!("{attacker} attacks; {defender} blocks and takes {damage}{doubled} ({left} left).")
        }
        Blow::Hit { damage } => format!("{attacker} hits {defender} for {damage}{doubled} ({left} left)."),
    }
}

pub fn ending([first, second]: &[Fighter; 2]) -> String {
    let knockout =
        |winner: &Fighter, loser: &Fighter| format!("{} falls. {} wins!", loser.title(), winner.title());
    match (first.is_down(), second.is_down()) {
        (false, true) => knockout(first, second),
        (true, false) => knockout(second, first),
        (true, true) => "Both fall together: a draw.".to_owned(),
        (false, false) => "Time is up with both standing: a draw.".to_owned(),
    }
}
