//! The dice and the scorecard, drawn.

use super::card::Card;
use super::kata::Kata;
use super::rules::{Hand, REROLLS, Table};
use super::scoring::{BONUS, BONUS_AT, Category};
use crate::engine::scene::{self, Body, Face, Gauge, Meter, Panel, Text, Token, Tone};
use crate::engine::{Scene, Seat, Spot};

/// Where the die at `place` in ascending order is drawn.
pub fn die_spot(place: usize) -> Spot {
    Spot { panel: 0, item: place }
}

/// Where a box of `card` is drawn.
pub fn box_spot(card: &Card, category: Category) -> Spot {
    Spot { panel: 1, item: card.boxes.iter().take_while(|&other| other < category).count() }
}

pub fn of_table(table: &Table, viewer: Seat) -> Scene {
    let card = table.players[viewer.0].card;
    let mut panels = vec![dice(table), scorecard(table, viewer)];
    if Card::new(card.boxes).bonus_in_reach() {
        panels.push(bonus(&card));
    }
    panels.push(totals(table, viewer));
    Scene { panels }
}

fn die(pips: u8, caption: Text) -> Token {
    Token { face: Face::Die { pips }, caption, marked: false }
}

fn dice(table: &Table) -> Panel {
    let player = table.player();
    let whose = if table.is_solitaire() { String::new() } else { format!(", {}", table.to_play) };
    let (hand, stage) = match player.last_score {
        Some((category, dice)) if table.is_over => {
            (Hand { dice, ..Hand::default() }, format!("scored as {category}"))
        }
        _ => (player.hand, format!("roll {} of {}", REROLLS + 1 - player.hand.rolls_left, REROLLS + 1)),
    };
    let caption = |kept| if kept { Text::new(Tone::Muted, "kept") } else { Text::default() };
    let tokens = hand.dice.marking(hand.kept).map(|(face, kept)| die(face, caption(kept)));
    let title = format!("Round {} of {}{whose}: {stage}", table.round, table.last_round);
    Panel::main(title, Body::Tokens(tokens.collect()))
}

/// The viewer comes first, so that a narrow screen cuts off someone else.
fn columns(table: &Table, viewer: Seat) -> impl Iterator<Item = Seat> + Clone {
    [viewer].into_iter().chain(Seat::all(table.players.len()).filter(move |&seat| seat != viewer))
}

fn scorecard(table: &Table, viewer: Seat) -> Panel {
    let seats = columns(table, viewer);
    let row = |category: Category| {
        let cells = seats.clone().map(|seat| cell(table, seat, category));
        [Text::plain(category)].into_iter().chain(cells).collect()
    };
    let rows = table.players[viewer.0].card.boxes.iter().map(row).collect();
    let name = |seat: Seat| {
        Text::new(Tone::Seat(seat), if seat == viewer { "you".into() } else { format!("#{}", seat.0) })
    };
    let header = match table.is_solitaire() {
        true => Vec::new(),
        false => [Text::default()].into_iter().chain(seats.clone().map(name)).collect(),
    };
    Panel::side("Scorecard", Body::Table(scene::Table { header, rows }))
}

/// An open box of the seat to play shows, in brackets, what the dice would score there.
fn cell(table: &Table, seat: Seat, category: Category) -> Text {
    let player = &table.players[seat.0];
    let offer = category.points(player.hand.dice);
    match player.card.get(category) {
        Some(0) => Text::new(Tone::Bad, 0),
        Some(points) if player.last_score.is_some_and(|(last, _)| last == category) => {
            Text::new(Tone::Good, points)
        }
        Some(points) => Text::new(Tone::Strong, points),
        None if seat == table.to_play && !table.is_over && offer > 0 => {
            Text::new(Tone::Muted, format!("({offer})"))
        }
        None => Text::new(Tone::Muted, "·"),
    }
}

fn bonus(card: &Card) -> Panel {
    let (tone, title) = match (card.has_bonus(), card.bonus_in_reach()) {
        (true, _) => (Tone::Treasure, format!("Upper section: bonus of {BONUS} earned")),
        (false, true) => {
            (Tone::Good, format!("Upper section: {} more for the bonus", BONUS_AT - card.upper()))
        }
        (false, false) => (Tone::Muted, "Upper section: the bonus is out of reach".to_owned()),
    };
    let gauge = Gauge { value: card.upper().min(BONUS_AT).into(), max: BONUS_AT.into() };
    Panel::main(title, Body::Meter(Meter { gauge, tone, note: String::new() }))
}

fn totals(table: &Table, viewer: Seat) -> Panel {
    let row = |seat: Seat| {
        let player = &table.players[seat.0];
        let name = match (table.is_solitaire(), seat == viewer) {
            (true, _) => "Total".to_owned(),
            (false, true) => format!("Seat {} (you)", seat.0),
            (false, false) => format!("Seat {}", seat.0),
        };
        let last = match player.last_score {
            _ if player.dropped_out => "dropped out".to_owned(),
            Some((category, dice)) => format!("+{} in {category}", category.points(dice)),
            None => String::new(),
        };
        vec![
            Text::new(Tone::Seat(seat), name),
            Text::new(Tone::Strong, player.card.total()),
            Text::new(Tone::Muted, last),
        ]
    };
    Panel::main("", facts(columns(table, viewer).map(row).collect()))
}

fn facts(rows: Vec<Vec<Text>>) -> Body {
    Body::Table(scene::Table { header: Vec::new(), rows })
}

pub fn of_kata(kata: &Kata) -> Scene {
    let question = kata.question();
    let tokens = question.faces.map(|face| die(face, Text::default()));
    let fact = |name: &str, value: Text| vec![Text::new(Tone::Muted, name), value];
    let mut verdict = vec![fact("Rule", Text::plain(question.category.rule()))];
    verdict.extend(kata.wrong_answer.map(|answer| fact("Your answer", Text::new(Tone::Bad, answer))));
    if kata.is_over() {
        verdict.push(fact("Right answer", Text::new(Tone::Good, question.solution())));
    }
    let per_box = kata.quiz.per_box();
    let progress = kata.quiz.boxes.iter().enumerate().map(|(index, category)| {
        let right = kata.right.saturating_sub(index * per_box).min(per_box);
        let tone = if right == per_box { Tone::Good } else { Tone::Plain };
        vec![Text::plain(category), Text::new(tone, format!("{right}/{per_box}"))]
    });
    let panels = vec![
        Panel::main(format!("How many points in {}?", question.category), Body::Tokens(tokens.into())),
        Panel::main("", facts(verdict)),
        Panel::side("Right answers", facts(progress.collect())),
    ];
    Scene { panels }
}
