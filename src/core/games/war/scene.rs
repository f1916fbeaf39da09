//! How War looks, and the words that tell it. A match can run to thousands of rounds, so both are brief.

use super::battle::{Battle, Showing};
use crate::core::engine::scene::{Body, Face, Panel, Pile, Text, Token, Tone};
use crate::core::engine::{Cue, Place, Scene, Seat};
use crate::core::text;

/// As many cards as fit side by side in a small terminal.
const CARDS_IN_A_ROW: usize = 8;
const SHOWDOWNS_TOLD: usize = 3;
/// The piles' panel comes after the two rows of cards.
const PILES: usize = 2;

/// The cards that one seat has.
#[derive(Clone, Copy)]
pub struct Holding {
    pub in_pile: usize,
    /// Won in the latest battle, and not yet put under the pile.
    pub unstacked: usize,
}

/// `holdings` is by seat.
pub fn draw(battle: &Battle, holdings: &[Holding], viewer: Seat) -> Scene {
    let [opening, last_war] = rows(battle);
    let opening = match opening {
        [] => Seat::all(holdings.len()).map(|seat| face_down(name(seat, viewer))).collect(),
        opening => cards(battle, opening, viewer),
    };
    let title = match last_war.first().map(|showing| showing.war) {
        None => String::new(),
        Some(1) => format!("War, for {} cards", battle.size()),
        Some(wars) => format!("The last of {wars} wars, for {} cards", battle.size()),
    };
    let panels = vec![
        Panel::main("", Body::Tokens(opening)),
        Panel::main(title, Body::Tokens(cards(battle, last_war, viewer))),
        Panel::side("Piles", Body::Piles(piles(holdings, viewer))),
    ];
    Scene { panels }
}

/// The opening cards, and those of the last war.
fn rows(battle: &Battle) -> [&[Showing]; 2] {
    let mut showdowns = battle.showdowns();
    [showdowns.next(), showdowns.next_back()].map(Option::unwrap_or_default)
}

/// Each card that is drawn of a showdown, and whether it is the one turned up.
fn laid_out(showdown: &[Showing]) -> impl Iterator<Item = (Showing, bool)> {
    // With many at war, fewer of the face-down cards are drawn.
    let most_down = (CARDS_IN_A_ROW / showdown.len().max(1)).saturating_sub(1);
    showdown.iter().flat_map(move |&showing| {
        std::iter::repeat_n((showing, false), showing.down.min(most_down)).chain([(showing, true)])
    })
}

/// Where each card on the table is drawn, and who played it.
fn places(battle: &Battle) -> impl Iterator<Item = (Place, Seat)> {
    rows(battle).into_iter().enumerate().flat_map(|(panel, row)| {
        laid_out(row).enumerate().map(move |(item, (showing, _))| (Place::item(panel, item), showing.seat))
    })
}

pub fn dealing(battle: &Battle) -> impl Iterator<Item = Cue> {
    places(battle).map(|(to, seat)| Cue::Move { from: Place::item(PILES, seat.0), to })
}

pub fn clearing(battle: &Battle) -> impl Iterator<Item = Cue> {
    places(battle)
        .map(|(from, seat)| Cue::Move { from, to: Place::item(PILES, battle.winner.unwrap_or(seat).0) })
}

fn name(seat: Seat, viewer: Seat) -> Text {
    Text::new(Tone::Seat(seat), if seat == viewer { "you".to_owned() } else { seat.to_string() })
}

fn face_down(caption: Text) -> Token {
    Token { face: Face::CardBack, caption, marked: false }
}

fn cards(battle: &Battle, showdown: &[Showing], viewer: Seat) -> Vec<Token> {
    let last_war = battle.shown.last().map(|showing| showing.war);
    let token = |(Showing { seat, card, war, .. }, is_up)| match is_up {
        false => face_down(Text::new(Tone::Seat(seat), "")),
        true => Token {
            face: Face::Card { rank: card.rank.to_string(), suit: card.suit.glyph() },
            caption: name(seat, viewer),
            marked: battle.winner == Some(seat) && last_war == Some(war),
        },
    };
    laid_out(showdown).map(token).collect()
}

fn piles(holdings: &[Holding], viewer: Seat) -> Vec<Pile> {
    let pile = |(seat, holding): (Seat, &Holding)| Pile {
        owner: name(seat, viewer),
        cards: holding.in_pile as u32,
        incoming: holding.unstacked as u32,
    };
    Seat::all(holdings.len()).zip(holdings).map(pile).collect()
}

/// A whole battle in one line.
pub fn tell(battle: &Battle) -> String {
    let mut ties = battle.showdowns();
    let decider = battle.winner.and_then(|_| ties.next_back()).unwrap_or_default();
    let mut sentences: Vec<String> = ties.by_ref().take(SHOWDOWNS_TOLD).map(tie).collect();
    match ties.count() {
        0 => {}
        more => sentences.push(format!("Then {}.", text::count(more, "more tie"))),
    }
    sentences.push(match decider.iter().find(|showing| Some(showing.seat) == battle.winner) {
        Some(best) => victory(best, decider, battle.size()),
        None => "Those tied have no cards left, so everyone takes their own back.".to_owned(),
    });
    sentences.join(" ")
}

fn tie(showdown: &[Showing]) -> String {
    let cards = showdown.iter().map(|showing| showing.card);
    let highest = cards.clone().map(|card| card.rank).max();
    format!("{} tie: war!", text::list(cards.filter(|card| Some(card.rank) == highest), "and"))
}

fn victory(best: &Showing, showdown: &[Showing], size: usize) -> String {
    let beaten = showdown.iter().filter(|showing| showing.seat != best.seat).map(|showing| showing.card);
    let (beaten, seat, card) = (text::list(beaten, "and"), best.seat.0, best.card);
    match (showdown.len(), best.war) {
        (1, _) => format!("Only seat {seat} can play on, and takes {}.", text::amount(size, "card")),
        (_, 0) => format!("Seat {seat}'s {card} beats {beaten}."),
        _ => format!("Seat {seat}'s {card} beats {beaten}, and takes {size} cards."),
    }
}
