//! The dice and the scorecard, drawn.

use super::kata::Kata;
use super::rules::{Hand, REROLLS, Table};
use super::scoring::{BONUS, BONUS_AT, Category};
use crate::core::engine::scene::{self, Body, Face, Panel, Text, Token, Tone};
use crate::core::engine::{Scene, Seat, Spot};

/// Where the die at `place` in ascending order is drawn.
pub fn die_spot(place: usize) -> Spot {
    Spot { panel: 0, item: place }
}

/// The card is drawn in two parts, since fifteen rows don't fit a small terminal.
pub fn of_table(table: &Table, viewer: Seat) -> Scene {
    let panels = [Some(dice(table)), upper_section(table, viewer), Some(lower_section(table, viewer))];
    Scene { panels: panels.into_iter().flatten().collect() }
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

/// The viewer comes first, so that a small screen cuts off someone else.
fn seats(table: &Table, viewer: Seat) -> impl Iterator<Item = Seat> {
    [viewer].into_iter().chain(Seat::all(table.players.len()).filter(move |&seat| seat != viewer))
}

/// Nothing for a lone player.
fn name(table: &Table, seat: Seat, viewer: Seat) -> Option<Text> {
    (!table.is_solitaire()).then(|| match seat {
        _ if table.players[seat.0].dropped_out => Text::new(Tone::Muted, "out"),
        _ if seat == viewer => Text::new(Tone::Seat(seat), "you"),
        _ => Text::new(Tone::Seat(seat), format!("#{}", seat.0)),
    })
}

/// A row for each seat.
fn upper_section(table: &Table, viewer: Seat) -> Option<Panel> {
    let card = table.players[viewer.0].card;
    let boxes = Some(card.boxes.upper()).filter(|boxes| !boxes.is_empty())?;
    let corner = name(table, viewer, viewer).map(|_| Text::default());
    let header = corner.into_iter().chain(boxes.iter().map(Text::plain)).chain([Text::plain("sum")]);
    let row = |seat: Seat| {
        let card = table.players[seat.0].card;
        let sum = Text::new(if card.has_bonus() { Tone::Treasure } else { Tone::Plain }, card.upper());
        let cells = boxes.iter().map(|category| cell(table, seat, category));
        name(table, seat, viewer).into_iter().chain(cells).chain([sum]).collect()
    };
    let title = match card {
        _ if card.has_bonus() => format!("Upper section: bonus of {BONUS} earned"),
        _ if card.bonus_in_reach() => {
            format!("Upper section: {} more for the bonus", BONUS_AT - card.upper())
        }
        _ => "Upper section: the bonus is out of reach".to_owned(),
    };
    let rows = seats(table, viewer).map(row).collect();
    Some(Panel::main(title, Body::Table(scene::Table { header: header.collect(), rows })))
}

/// A column for each seat, ending in its total.
fn lower_section(table: &Table, viewer: Seat) -> Panel {
    let row = |label: Text, cell: &dyn Fn(Seat) -> Text| {
        [label].into_iter().chain(seats(table, viewer).map(cell)).collect()
    };
    let boxes = table.players[viewer.0].card.boxes.lower().iter();
    let mut rows: Vec<Vec<Text>> =
        boxes.map(|category| row(Text::plain(category), &|seat| cell(table, seat, category))).collect();
    rows.push(row(Text::new(Tone::Strong, "Total"), &|seat| {
        Text::new(Tone::Strong, table.players[seat.0].card.total())
    }));
    let header = match table.is_solitaire() {
        true => Vec::new(),
        false => row(Text::default(), &|seat| name(table, seat, viewer).unwrap_or_default()),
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
