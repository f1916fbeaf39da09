//! How a duel looks, and the words that tell it.

use super::action::Stance;
use super::attack::{Blow, Power};
use super::view::Fighter;
use crate::core::engine::scene::{self, Body, Gauge, Meter, Panel, Symbol, Table, Text, Tone};
use crate::core::engine::{Cue, Place, Scene, Seat};
use crate::core::text;

/// Enough to spot a habit.
const ROUNDS_SHOWN: usize = 9;

/// `budget` is given while the builds are still secret.
pub fn draw(fighters: &[Fighter; 2], budget: Option<i64>) -> Scene {
    let both = Seat::all(2).map(|seat| {
        let (own, other) = (&fighters[seat.0], &fighters[1 - seat.0]);
        let stances = own.stances.last().zip(other.stances.last());
        scene::Fighter {
            name: own.title().to_owned(),
            health: health(own, seat, budget),
            stance: stances.map(|(stance, _)| symbol(stance, seat)),
            marked: stances.is_some_and(|(stance, against)| stance == against.counter()),
        }
    });
    let panels = vec![
        Panel::main("", Body::Fighters(both.collect())),
        Panel::side("Stances", Body::Table(history(fighters))),
    ];
    Scene { panels }
}

fn place(seat: Seat) -> Place {
    Place::item(0, seat.0)
}

/// `attacker`'s blow, as it lands.
pub fn blow_cues(attacker: Seat, power: Power, blow: Blow) -> Vec<Cue> {
    let (from, at) = (place(attacker), place(Seat(1 - attacker.0)));
    let mut cues = vec![Cue::Strike { from, to: at }];
    match blow {
        Blow::Dodged => return [cues, vec![Cue::Dodge { at }]].concat(),
        Blow::Blocked { .. } => cues.push(Cue::Block { at }),
        Blow::Hit { .. } => {}
    }
    cues.push(Cue::Hurt { at, amount: blow.damage() });
    cues.extend(
        (power == Power::Double).then(|| Cue::Say { at: from, text: Text::new(Tone::Treasure, "double!") }),
    );
    cues
}

pub fn falls(fighters: &[Fighter; 2]) -> Vec<Cue> {
    Seat::all(2).filter(|seat| fighters[seat.0].is_down()).map(|seat| Cue::Fall { at: place(seat) }).collect()
}

fn health(fighter: &Fighter, seat: Seat, budget: Option<i64>) -> Meter {
    let note = match (budget, fighter.suffered) {
        (Some(budget), _) if fighter.entrant.stats.is_none() => {
            format!("{} to spend", text::amount(budget, "point"))
        }
        (Some(_), _) => "ready".to_owned(),
        (None, None) => fighter.stats.to_string(),
        (None, Some(Blow::Dodged)) => format!("{} · dodged", fighter.stats),
        (None, Some(Blow::Blocked { damage })) => format!("{} · blocked, -{damage}", fighter.stats),
        (None, Some(Blow::Hit { damage })) => format!("{} · hit, -{damage}", fighter.stats),
    };
    let gauge = Gauge { value: fighter.health, max: fighter.entrant.health };
    Meter { gauge, tone: Tone::Seat(seat), note }
}

fn symbol(stance: Stance, seat: Seat) -> Symbol {
    let glyph = match stance {
        Stance::Heavy => '▼',
        Stance::Strike => '»',
        Stance::Guard => '■',
    };
    Symbol::new(glyph, stance.to_string(), Tone::Seat(seat))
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
