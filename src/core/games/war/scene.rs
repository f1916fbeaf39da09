//! How War looks, and the words that tell it. A match can run to thousands of rounds, so both are brief.

use super::battle::{Battle, Showing};
use crate::core::engine::scene::{Body, Face, Panel, Table, Text, Token, Tone};
use crate::core::engine::{Scene, Seat};
use crate::core::text;

/// The length of a pile's bar when it holds every card.
const BAR_LENGTH: usize = 12;
/// As many cards as fit side by side in a small terminal.
const CARDS_IN_A_ROW: usize = 8;
const SHOWDOWNS_TOLD: usize = 3;

/// The cards that one seat has.
#[derive(Clone, Copy)]
pub struct Holding {
    pub in_pile: usize,
    /// Won in the latest battle, and not yet put under the pile.
    pub unstacked: usize,
}

impl Holding {
    fn total(self) -> usize {
        self.in_pile + self.unstacked
    }
}

/// `holdings` is by seat.
pub fn draw(battle: &Battle, holdings: &[Holding], viewer: Seat) -> Scene {
    let mut showdowns = battle.showdowns();
    let opening = match showdowns.next() {
        Some(opening) => cards(battle, opening, viewer),
        None => Seat::all(holdings.len()).map(|seat| face_down(name(seat, viewer))).collect(),
    };
    let last_war = showdowns.next_back().unwrap_or_default();
    let title = match last_war.first().map(|showing| showing.war) {
        None => String::new(),
        Some(1) => format!("War, for {} cards", battle.size()),
        Some(wars) => format!("The last of {wars} wars, for {} cards", battle.size()),
    };
    let panels = vec![
        Panel::main("", Body::Tokens(opening)),
        Panel::main(title, Body::Tokens(cards(battle, last_war, viewer))),
        Panel::side("Piles", Body::Table(piles(holdings, viewer))),
    ];
    Scene { panels }
}

fn name(seat: Seat, viewer: Seat) -> Text {
    Text::new(Tone::Seat(seat), if seat == viewer { "you".to_owned() } else { seat.to_string() })
}

fn face_down(caption: Text) -> Token {
    Token { face: Face::CardBack, caption, marked: false }
}

fn cards(battle: &Battle, showdown: &[Showing], viewer: Seat) -> Vec<Token> {
    let last_war = battle.shown.last().map(|showing| showing.war);
    // With many at war, fewer of the face-down cards are drawn.
    let most_down = (CARDS_IN_A_ROW / showdown.len().max(1)).saturating_sub(1);
    let mut tokens = Vec::new();
    for &Showing { seat, card, war, down } in showdown {
        tokens.extend((0..down.min(most_down)).map(|_| face_down(Text::default())));
        tokens.push(Token {
            face: Face::Card { rank: card.rank.to_string(), suit: card.suit.glyph() },
            caption: name(seat, viewer),
            marked: battle.winner == Some(seat) && last_war == Some(war),
        });
    }
    tokens
}

fn piles(holdings: &[Holding], viewer: Seat) -> Table {
    let seats = Seat::all(holdings.len());
    let total: usize = seats.clone().map(|seat| holdings[seat.0].total()).sum();
    let row = |seat: Seat| {
        let count = match (holdings[seat.0].in_pile, holdings[seat.0].unstacked) {
            (0, 0) => Text::new(Tone::Muted, "out"),
            (pile, 0) => Text::plain(pile),
            (pile, won) => Text::new(Tone::Good, format!("{pile}+{won}")),
        };
        let length = (holdings[seat.0].total() * BAR_LENGTH).div_ceil(total.max(1));
        vec![
            name(seat, viewer),
            Text::new(Tone::Seat(seat), format!("{:·<BAR_LENGTH$}", "█".repeat(length))),
            count,
        ]
    };
    Table { header: Vec::new(), rows: seats.map(row).collect() }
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
        (1, _) => format!("Only seat {seat} can play on, and takes {size} cards."),
        (_, 0) => format!("Seat {seat}'s {card} beats {beaten}."),
        _ => format!("Seat {seat}'s {card} beats {beaten}, and takes {size} cards."),
    }
}
