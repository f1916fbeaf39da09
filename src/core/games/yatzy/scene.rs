//! The dice and the scorecard, drawn.

use super::dice::{Dice, HAND};
use super::kata::Kata;
use super::rules::{Hand, REROLLS, Table};
use super::scoring::{BONUS, BONUS_AT, Category};
use crate::core::engine::scene::{self, Body, Face, Panel, Text, Token, Tone};
use crate::core::engine::{Cue, Place, Scene, Seat, Spot};

/// Where the die at `place` in ascending order is drawn.
pub fn die_spot(place: usize) -> Spot {
    Spot { panel: 0, item: place }
}

/// The card is drawn in two parts, since fifteen rows don't fit a small terminal.
pub fn of_table(table: &Table, viewer: Seat) -> Scene {
    let mut panels = vec![dice(table)];
    panels.extend(upper_section(table, viewer));
    panels.extend([lower_section(table, viewer), scored_dice(table)]);
    Scene { panels }
}

/// The step that fills a box also rolls the next dice, so those that were scored get a row of their own.
fn scored_dice(table: &Table) -> Panel {
    let seat = table.just_scored.filter(|_| !table.is_over);
    let Some((seat, (category, dice))) =
        seat.and_then(|seat| Some((seat, table.players[seat.0].last_score?)))
    else {
        return Panel::main("", Body::Tokens(Vec::new()));
    };
    let who = if table.is_solitaire() { "Scored".to_owned() } else { format!("Seat {} scored", seat.0) };
    let tokens = dice.faces().map(|face| Token { marked: true, ..die(face, Text::default()) });
    Panel::main(format!("{who} as {category}: {}", category.points(dice)), Body::Tokens(tokens.collect()))
}

/// How the dice got from `before` to where the last action left them.
pub fn table_cues(before: Dice, table: &Table) -> Vec<Cue> {
    let in_hand = |place| Place::Spot(die_spot(place));
    let Hand { dice, kept, .. } = table.player().hand;
    let places = |dice: Dice, is_kept: bool| {
        (0..)
            .zip(dice.marking(kept))
            .filter(move |(_, die)| die.1 == is_kept)
            .map(move |(place, _)| in_hand(place))
    };
    let rolls = places(dice, false).map(|at| Cue::Arrive { at });
    let Some((category, scored)) = table.just_scored.and_then(|seat| table.players[seat.0].last_score) else {
        let shifts = places(before, true).zip(places(dice, true)).filter(|(from, to)| from != to);
        return shifts.map(|(from, to)| Cue::Move { from, to }).chain(rolls).collect();
    };
    let text = match category.points(scored) {
        0 => Text::new(Tone::Bad, 0),
        points => Text::new(Tone::Good, format!("+{points}")),
    };
    if table.is_over {
        return vec![Cue::Say { at: in_hand(HAND / 2), text }];
    }
    // The scored dice are the last panel, and a card with no upper section has one panel fewer.
    let panel = 2 + usize::from(!table.player().card.boxes.upper().is_empty());
    let moves = (0..HAND).map(|place| Cue::Move { from: in_hand(place), to: Place::item(panel, place) });
    moves.chain([Cue::Say { at: Place::item(panel, HAND / 2), text }]).chain(rolls).collect()
}

pub fn kata_cues(kata: &Kata) -> Vec<Cue> {
    let text = match kata.wrong_answer {
        Some(_) => Text::new(Tone::Bad, "wrong"),
        None => Text::new(Tone::Good, "right"),
    };
    let rolls =
        (0..HAND).filter(|_| !kata.is_over()).map(|place| Cue::Arrive { at: Place::Spot(die_spot(place)) });
    [Cue::Say { at: Place::Spot(die_spot(HAND / 2)), text }].into_iter().chain(rolls).collect()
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
