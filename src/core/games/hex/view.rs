//! A position as one player sees it. Hex has no secrets, so only the words `me` and `enemy` differ.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::army::{Army, Unit};
use super::board::{Board, HexId};
use super::orders::Order;
use super::rules::{Position, Refusal, Stack};
use super::sides::enemy_of;
use super::stock::Resource;
use crate::core::engine::{Log, Seat, Word, words};
use crate::core::text;

words! {
    /// Whose units are on a hex.
    pub enum Owner: "owner" {
        Me = "me",
        Enemy = "enemy",
        Nobody = "none",
    }
}

words! {
    /// How a finished position ended for the player who sees it.
    pub enum Verdict: "outcome" {
        Win = "win",
        Draw = "draw",
        Loss = "loss",
    }
}

#[derive(Clone, Debug)]
pub struct View {
    pub position: Rc<Position>,
    pub seat: Seat,
    /// The enemy's latest turn in the real match.
    pub enemy_orders: Rc<[Order]>,
}

impl View {
    pub fn enemy(&self) -> Seat {
        enemy_of(self.seat)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.position.ending.map(|ending| match ending.winner {
            None => Verdict::Draw,
            Some(winner) if winner == self.seat => Verdict::Win,
            Some(_) => Verdict::Loss,
        })
    }

    pub fn hex(&self, id: HexId) -> HexView {
        let stack = self.position.stack_on(id);
        let whose = |stack: Stack| if stack.owner == self.seat { Owner::Me } else { Owner::Enemy };
        HexView {
            board: Rc::clone(&self.position.field.board),
            id,
            owner: stack.map_or(Owner::Nobody, whose),
            army: stack.map_or(Army::NONE, |stack| stack.army),
            resource: self.position.resource_on(id),
        }
    }

    /// The mover's whole-stack marches.
    pub fn moves(&self) -> impl Iterator<Item = Order> {
        let position = &*self.position;
        position.stacks_of(position.mover).filter(|_| position.ending.is_none()).flat_map(|stack| {
            let march = |to: &HexId| Order::March { from: stack.hex.number(), to: to.number(), part: None };
            position.board().neighbors(stack.hex).iter().map(march)
        })
    }

    /// One lot of each unit that the mover can pay for.
    pub fn purchases(&self) -> impl Iterator<Item = Order> {
        let stock = self.position.stock_of(self.position.mover);
        let is_open = move |unit: &&Unit| self.position.ending.is_none() && stock.lots_of(**unit) > 0;
        Unit::ALL.iter().filter(is_open).map(|&unit| Order::Buy { unit, lots: 1 })
    }

    /// The position after the mover's turn. This one must be unfinished.
    pub fn after(&self, orders: impl ExactSizeIterator<Item = Order>) -> Result<Self, Refusal> {
        let mut position = Position::clone(&self.position);
        position.play(orders, &mut Log::silent())?;
        Ok(self.showing(position))
    }

    /// Another position, seen from the same seat.
    pub fn showing(&self, position: Position) -> Self {
        Self { position: Rc::new(position), seat: self.seat, enemy_orders: Rc::clone(&self.enemy_orders) }
    }

    /// One line for each side: its stacks, its bank and its stock.
    pub fn summary(&self) -> [String; 2] {
        [("mine", self.seat), ("theirs", self.enemy())].map(|(name, seat)| {
            let stacks =
                self.position.stacks_of(seat).map(|stack| format!("{} on {}", stack.army, stack.hex));
            let stacks = stacks.take(SUMMARY_STACKS).collect::<Vec<_>>().join("; ");
            let more = match self.position.stacks_of(seat).count() {
                0 => "no units".to_owned(),
                1..=SUMMARY_STACKS => String::new(),
                all => format!("; {}", text::count(all - SUMMARY_STACKS, "more stack")),
            };
            let (bank, stock) = (self.position.bank_of(seat), self.position.stock_of(seat));
            let bank = if bank.is_empty() { String::new() } else { format!("; bank: {bank}") };
            format!("{name}: {stacks}{more}{bank}; stock: {stock}")
        })
    }
}

const SUMMARY_STACKS: usize = 6;

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = match self.verdict() {
            Some(verdict) => verdict.name(),
            None if self.position.mover == self.seat => "my turn",
            None => "their turn",
        };
        let [mine, theirs] = self.summary();
        write!(f, "round {}, {state} ({mine}) ({theirs})", self.position.round)
    }
}

/// One hex of a view.
#[derive(Clone, Debug)]
pub struct HexView {
    pub board: Rc<Board>,
    pub id: HexId,
    pub owner: Owner,
    pub army: Army,
    pub resource: Option<Resource>,
}

impl PartialEq for HexView {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.owner, self.army, self.resource) == (other.id, other.owner, other.army, other.resource)
    }
}

impl Hash for HexView {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id, self.owner, self.army, self.resource).hash(state);
    }
}

impl fmt::Display for HexView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hex {}", self.id)?;
        self.resource.iter().try_for_each(|resource| write!(f, " ({resource})"))?;
        match self.owner {
            Owner::Me => write!(f, " with my {}", self.army),
            Owner::Enemy => write!(f, " with their {}", self.army),
            Owner::Nobody => Ok(()),
        }
    }
}
