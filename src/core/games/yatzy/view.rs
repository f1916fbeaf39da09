//! What a player knows: every card, and its own dice.

use std::fmt;
use std::rc::Rc;

use super::card::Card;
use super::kata::{Kata, Question};
use super::rules::{Hand, Table};
use crate::core::engine::Seat;
use crate::core::text;

#[derive(Clone, Debug, Default)]
pub struct View {
    pub round: u32,
    pub hand: Hand,
    pub card: Card,
    /// In seat order, without those who dropped out.
    pub rivals: Rc<[Rival]>,
    /// What a kata asks.
    pub question: Option<Question>,
}

#[derive(Clone, Copy, Debug)]
pub struct Rival(pub Card);

impl View {
    pub fn of_table(table: &Table, seat: Seat) -> Self {
        let player = &table.players[seat.0];
        let rivals =
            table.players.iter().enumerate().filter(|(index, rival)| *index != seat.0 && !rival.dropped_out);
        let rivals = rivals.map(|(_, rival)| Rival(rival.card)).collect();
        Self { round: table.round, hand: player.hand, card: player.card, rivals, question: None }
    }

    pub fn of_kata(kata: &Kata) -> Self {
        let question = kata.question();
        let hand = Hand { dice: question.dice(), ..Hand::default() };
        Self { round: kata.round(), hand, question: Some(question), ..Self::default() }
    }

    pub fn sight(&self) -> String {
        if let Some(question) = self.question {
            return question.to_string();
        }
        let open = text::list(self.card.open.iter(), "and");
        format!("{}\nupper {}, total {}\nopen: {open}", self.hand, self.card.upper(), self.card.total())
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} left", self.dice, text::count(self.rolls_left, "roll"))
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "round {}: {}, total {}", self.round, self.hand, self.card.total())
    }
}

impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rival with {} and {} open", self.0.total(), text::count(self.0.open.len(), "box"))
    }
}
