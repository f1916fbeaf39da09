//! Playing cards.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::core::engine::{Word, words};
use crate::core::text;

words! {
    pub enum Suit: "suit" {
        Clubs = "clubs",
        Diamonds = "diamonds",
        Hearts = "hearts",
        Spades = "spades",
    }
}

impl Suit {
    pub fn glyph(self) -> char {
        match self {
            Self::Clubs => '♣',
            Self::Diamonds => '♦',
            Self::Hearts => '♥',
            Self::Spades => '♠',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    const NUMBERS: RangeInclusive<u8> = 2..=14;

    pub fn new(number: i64) -> Option<Self> {
        u8::try_from(number).ok().filter(|number| Self::NUMBERS.contains(number)).map(Self)
    }

    pub fn number(self) -> i64 {
        self.0.into()
    }
}

/// As printed on a card.
impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            11 => f.write_str("J"),
            12 => f.write_str("Q"),
            13 => f.write_str("K"),
            14 => f.write_str("A"),
            number => number.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    pub rank: Rank,
    pub suit: Suit,
}

impl Card {
    /// Deals are shuffles of this order, so it must never change.
    pub fn deck() -> impl Iterator<Item = Self> {
        Rank::NUMBERS.flat_map(|rank| Suit::ALL.iter().map(move |&suit| Self { rank: Rank(rank), suit }))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank, self.suit.glyph())
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::deck().find(|card| {
            name.strip_suffix(card.suit.glyph()).is_some_and(|rank| rank == card.rank.to_string())
        });
        found.ok_or_else(|| format!("{:?} is not a card, such as `10♦` or `K♠`", text::shortened(name, 20)))
    }
}

/// `K♠ 7♦`, cut short if there are too many for a line.
pub fn in_words(cards: &[Card]) -> String {
    const MOST: usize = 12;
    let mut words: Vec<String> = cards.iter().take(MOST).map(Card::to_string).collect();
    if cards.len() > MOST {
        words.push(format!("and {} more", cards.len() - MOST));
    }
    words.join(" ")
}
