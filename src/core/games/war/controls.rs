//! Stacking by hand: choose cards one at a time, or finish with a usual order.

use std::cmp::Reverse;

use super::card::{Card, in_words};
use crate::core::engine::{Choice, Controls, Effect, Key, Pick};

/// One for each rank that can be on offer.
const KEYS: &str = "123456789abcd";

/// A pick is a card's place in `won`.
pub fn ordering(won: &[Card], picks: &[Pick]) -> Controls {
    let (mut chosen, mut rest) = (Vec::new(), (0..won.len()).collect::<Vec<usize>>());
    for pick in picks {
        chosen
            .extend(rest.iter().position(|&place| place == pick.0 as usize).map(|index| rest.remove(index)));
    }
    let play = |rest: &[usize]| Effect::Play(code(&[&chosen, rest].concat(), won.len()));
    let (mut highest, mut lowest) = (rest.clone(), rest.clone());
    highest.sort_by_key(|&place| Reverse(won[place].rank));
    lowest.sort_by_key(|&place| won[place].rank);
    let mut choices = vec![
        Choice::by_key(Key::Enter, "as listed", play(&rest)),
        Choice::by_key(Key::Char('h'), "highest first", play(&highest)),
        Choice::by_key(Key::Char('l'), "lowest first", play(&lowest)),
    ];

    // Suits decide nothing, so one card of each rank is enough to offer.
    highest.dedup_by_key(|&mut place| won[place].rank);
    for (key, place) in KEYS.chars().zip(highest) {
        let effect = match rest[..] {
            [a, b] => play(&if place == a { [a, b] } else { [b, a] }),
            _ => Effect::Pick(Pick(place as u32)),
        };
        choices.push(Choice::by_key(Key::Char(key), won[place].to_string(), effect));
    }
    let words = |places: &[usize]| in_words(&places.iter().map(|&place| won[place]).collect::<Vec<_>>());
    let (prompt, draft) = match chosen.is_empty() {
        true => (format!("You won {}. Which do you want to draw first?", words(&rest)), String::new()),
        false => (format!("After {}, which of {}?", words(&chosen), words(&rest)), code(&chosen, won.len())),
    };
    Controls { prompt, draft, choices, marked: Vec::new() }
}

/// The Rhai that stacks the cards at these places of `me.won`.
fn code(places: &[usize], cards: usize) -> String {
    match places {
        _ if places.iter().copied().eq(0..cards) => "stack(me.won)".to_owned(),
        [first, second] => format!("stack([me.won[{first}], me.won[{second}]])"),
        _ => format!("stack({places:?}.map(|i| me.won[i]))"),
    }
}
