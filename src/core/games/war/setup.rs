//! A War level's `setup`, and the deal that it stands for.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::battle::Pile;
use super::card::{Card, Rank, Suit};
use crate::core::engine::{KeyPath, Outline, Random, Seed, SetupError, Terms, Word};
use crate::core::text;

const SEATS: RangeInclusive<usize> = 2..=8;
const DEFAULT_MAX_ROUNDS: u32 = 10_000;
const MOST_DECKS: i64 = 100;
/// Hands can be written so that every card is played in every round, which bounds them more tightly than decks.
const MOST_CARDS_IN_HANDS: usize = 1_040;

/// The keys of a War level.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "WarSetup")]
pub struct Setup {
    /// How many decks of 52 cards are shuffled together and dealt. The default is 1.
    pub decks: Option<i64>,
    /// In place of `decks`: each seat's pile as ranks from 2 to 14, top card first.
    pub hands: Option<Vec<Vec<i64>>>,
}

#[derive(Debug)]
pub struct Plan {
    deal: Deal,
    pub max_rounds: u32,
}

#[derive(Debug)]
enum Deal {
    Shuffled { decks: usize },
    Fixed(Vec<Pile>),
}

impl Plan {
    pub fn new(setup: Setup, terms: &Terms) -> Result<Self, Vec<SetupError>> {
        let refuse = |message: String| Err(vec![SetupError::new("decks", message)]);
        let deal = match (setup.decks, setup.hands) {
            (Some(_), Some(_)) => {
                return refuse("`hands` already lists every card; remove `decks` or `hands`".to_owned());
            }
            (None, Some(hands)) => Deal::Fixed(piles_of(&hands)?),
            (None, None) => Deal::Shuffled { decks: 1 },
            (Some(decks @ 1..=MOST_DECKS), None) => Deal::Shuffled { decks: decks as usize },
            (Some(decks), None) => {
                return refuse(format!("`decks` is {decks}; use a number from 1 to {MOST_DECKS}"));
            }
        };
        Ok(Self { deal, max_rounds: terms.max_rounds.unwrap_or(DEFAULT_MAX_ROUNDS) })
    }

    pub fn outline(&self) -> Outline {
        match &self.deal {
            Deal::Shuffled { .. } => Outline::new(SEATS, self.max_rounds, true),
            Deal::Fixed(piles) => Outline::new(piles.len()..=piles.len(), self.max_rounds, false),
        }
    }

    pub fn deal(&self, seats: usize, seed: Seed) -> Vec<Pile> {
        match &self.deal {
            Deal::Fixed(piles) => piles.clone(),
            Deal::Shuffled { decks } => {
                let mut cards: Vec<Card> = (0..*decks).flat_map(|_| Card::deck()).collect();
                Random::for_game(seed).shuffle(&mut cards);
                cards
                    .chunks_exact(cards.len() / seats)
                    .take(seats)
                    .map(|hand| hand.iter().copied().collect())
                    .collect()
            }
        }
    }
}

fn piles_of(hands: &[Vec<i64>]) -> Result<Vec<Pile>, Vec<SetupError>> {
    let key = KeyPath::of("hands");
    if !SEATS.contains(&hands.len()) {
        let message =
            format!("`hands` lists {}; give one for each of 2 to 8 seats", text::count(hands.len(), "hand"));
        return Err(vec![SetupError::new(key, message)]);
    }
    let cards: usize = hands.iter().map(Vec::len).sum();
    if cards > MOST_CARDS_IN_HANDS {
        let most = text::grouped(MOST_CARDS_IN_HANDS as u64);
        let message =
            format!("`hands` lists {}; give at most {most}, or use `decks`", text::count(cards, "card"));
        return Err(vec![SetupError::new(key, message)]);
    }
    let mut errors = Vec::new();
    // Each rank takes the suits in turn, so that four of a rank are four different cards.
    let mut suits = BTreeMap::new();
    let mut piles = vec![Pile::new(); hands.len()];
    for (seat, hand) in hands.iter().enumerate() {
        if hand.is_empty() {
            errors.push(SetupError::new(
                key.index(seat),
                "this hand is empty; give every seat at least one card",
            ));
        }
        for (place, &number) in hand.iter().enumerate() {
            let Some(rank) = Rank::new(number) else {
                let message =
                    format!("{number} is not a rank; use 2 to 14, where a jack is 11 and an ace 14");
                errors.push(SetupError::new(key.index(seat).index(place), message));
                continue;
            };
            let suit = suits.entry(rank).or_insert_with(|| Suit::ALL.iter().cycle()).next();
            piles[seat].extend(suit.map(|&suit| Card { rank, suit }));
        }
    }
    if errors.is_empty() { Ok(piles) } else { Err(errors) }
}
