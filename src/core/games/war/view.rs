//! What a script knows: the cards it won, the pile sizes, and what has been face up.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use super::battle::Battle;
use super::card::{Card, in_words};
use crate::core::engine::Seat;
use crate::core::text;

/// The public side of every battle so far. Views share it, so they cost the same however long the match is.
#[derive(Debug, Default)]
pub struct MatchHistory {
    battles: Vec<Entry>,
    /// The face-up cards of all battles, each with its seat's number.
    face_up: Vec<(u8, Card)>,
    seats: usize,
}

#[derive(Debug)]
struct Entry {
    winner: Option<Seat>,
    size: usize,
    face_up: Range<usize>,
}

impl MatchHistory {
    pub fn new(seats: usize) -> Self {
        Self { seats, ..Self::default() }
    }

    pub fn add(&mut self, battle: &Battle) {
        let first = self.face_up.len();
        self.face_up.extend(battle.shown.iter().map(|showing| (showing.seat.0 as u8, showing.card)));
        self.battles.push(Entry {
            winner: battle.winner,
            size: battle.size(),
            face_up: first..self.face_up.len(),
        });
    }
}

/// One past battle, as everyone saw it.
#[derive(Clone, Debug)]
pub struct Seen {
    match_history: Rc<RefCell<MatchHistory>>,
    index: usize,
}

impl Seen {
    pub fn winner(&self) -> Option<Seat> {
        self.match_history.borrow().battles[self.index].winner
    }

    pub fn size(&self) -> usize {
        self.match_history.borrow().battles[self.index].size
    }

    /// By seat, in the order turned.
    pub fn face_up<T: Clone>(&self, wrap: impl Fn(Card) -> T) -> Vec<Vec<T>> {
        let match_history = self.match_history.borrow();
        let mut seats = vec![Vec::new(); match_history.seats];
        for &(seat, card) in &match_history.face_up[match_history.battles[self.index].face_up.clone()] {
            seats[usize::from(seat)].push(wrap(card));
        }
        seats
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let face_up = self.face_up(|card| card);
        let sides: Vec<String> =
            face_up.iter().filter(|cards| !cards.is_empty()).map(|cards| in_words(cards)).collect();
        let winner = self.winner().map_or("nobody".to_owned(), |seat| seat.to_string());
        write!(f, "{}: {winner} won {}", sides.join(" against "), text::count(self.size(), "card"))
    }
}

#[derive(Clone, Debug)]
pub struct View {
    pub seat: Seat,
    pub round: u32,
    /// Empty in `init`.
    pub won: Rc<[Card]>,
    /// By seat, without the cards just won.
    pub counts: Rc<[usize]>,
    pub match_history: Rc<RefCell<MatchHistory>>,
    /// The match_history's battles since this seat's last turn.
    pub news: Range<usize>,
}

impl View {
    pub fn seen(&self) -> impl ExactSizeIterator<Item = Seen> {
        self.news.clone().map(|index| Seen { match_history: Rc::clone(&self.match_history), index })
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {}", self.seat, text::count(self.counts[self.seat.0], "card"))?;
        if self.won.is_empty() { Ok(()) } else { write!(f, ", won {}", in_words(&self.won)) }
    }
}
