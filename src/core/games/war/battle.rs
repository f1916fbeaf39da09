//! One battle with its wars.

use std::collections::VecDeque;

use super::card::Card;
use crate::core::engine::Seat;

/// The top card is at the front.
pub type Pile = VecDeque<Card>;

/// Three down and one up.
const CARDS_IN_A_WAR: usize = 4;

/// A card that was turned face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showing {
    pub seat: Seat,
    pub card: Card,
    /// 0 for the opening cards, 1 for the first war, and so on.
    pub war: usize,
    /// How many cards went face down before it.
    pub down: usize,
}

/// The table after a battle. It is used again for the next, so a battle allocates nothing.
#[derive(Debug, Default)]
pub struct Battle {
    /// By seat, in the order played.
    pub played: Vec<Vec<Card>>,
    /// In the order turned.
    pub shown: Vec<Showing>,
    /// Nobody, if those tied had no cards left.
    pub winner: Option<Seat>,
    contenders: Vec<Seat>,
}

impl Battle {
    /// Moves cards from the piles to the table until the battle is decided.
    pub fn fight(&mut self, piles: &mut [Pile]) {
        self.played.resize_with(piles.len(), Vec::new);
        self.played.iter_mut().for_each(Vec::clear);
        self.shown.clear();
        self.contenders.clear();
        self.contenders.extend(Seat::all(piles.len()));
        for war in 0.. {
            let first = self.shown.len();
            for &seat in &self.contenders {
                let pile = &mut piles[seat.0];
                let count = pile.len().min(if war == 0 { 1 } else { CARDS_IN_A_WAR });
                if let Some(down) = count.checked_sub(1) {
                    self.shown.push(Showing { seat, card: pile[down], war, down });
                    self.played[seat.0].extend(pile.drain(..count));
                }
            }
            let turned = &self.shown[first..];
            let highest = turned.iter().map(|showing| showing.card.rank).max();
            let tied = turned.iter().filter(|showing| Some(showing.card.rank) == highest);
            self.contenders.clear();
            self.contenders.extend(tied.map(|showing| showing.seat));
            if self.contenders.len() < 2 {
                break;
            }
        }
        self.winner = self.contenders.first().copied();
    }

    pub fn size(&self) -> usize {
        self.played.iter().map(Vec::len).sum()
    }

    /// Every card on the table: `winner`'s own, then each other seat's.
    pub fn spoils(&self, winner: Seat) -> impl Iterator<Item = Card> {
        let (before, rest) = self.played.split_at(winner.0);
        rest[..1].iter().chain(before).chain(&rest[1..]).flatten().copied()
    }

    /// The opening cards, then those of each war.
    pub fn showdowns(&self) -> impl DoubleEndedIterator<Item = &[Showing]> {
        self.shown.chunk_by(|a, b| a.war == b.war)
    }
}
