//! War's one action: an order for the cards just won.

use std::fmt;
use std::str::FromStr;

use super::card::{Card, in_words};
use crate::core::text;

/// The first card is the first to be drawn again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stack(pub Vec<Card>);

impl Stack {
    /// Refuses anything but an ordering of `won`.
    pub fn check(&self, won: &[Card]) -> Result<(), String> {
        let sorted = |cards: &[Card]| {
            let mut cards = cards.to_vec();
            cards.sort_unstable();
            cards
        };
        let (given, due) = (sorted(&self.0), sorted(won));
        if given == due {
            return Ok(());
        }
        let (missing, extra) = (without(&due, &given), without(&given, &due));
        let faults = [
            (!missing.is_empty()).then(|| format!("leaves out {}", in_words(&missing))),
            (!extra.is_empty()).then(|| format!("has an extra {}", in_words(&extra))),
        ];
        Err(format!(
            "the stack {}; it must hold exactly the cards of `me.won` ({}), in any order",
            text::list(faults.into_iter().flatten(), "and"),
            in_words(won)
        ))
    }
}

/// What is left of `cards` when each of `others` cancels one copy. Both are sorted.
fn without(cards: &[Card], others: &[Card]) -> Vec<Card> {
    let mut others = others.iter().peekable();
    let mut left = cards.to_vec();
    left.retain(|card| {
        while others.next_if(|&other| other < card).is_some() {}
        others.next_if_eq(&card).is_none()
    });
    left
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stack")?;
        self.0.iter().try_for_each(|card| write!(f, " {card}"))
    }
}

impl FromStr for Stack {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split(' ');
        if words.next() != Some("stack") {
            return Err("War's only action is `stack`, followed by cards".to_owned());
        }
        words.map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}
