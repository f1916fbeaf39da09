//! A position, and what a turn does to it. Real play and a script's search both go through here.

use std::cmp::Ordering;
use std::hash::Hash;
use std::rc::Rc;

use super::army::{Army, Unit};
use super::battle::{Battle, Winner};
use super::board::{Board, HexId, HexSet};
use super::orders::Order;
use super::sides::{Ending, enemy_of};
use super::stock::{Resource, Stock};
use super::story::Event;
use crate::core::engine::{Log, Seat, words};
use crate::core::text;

words! {
    /// When a resource hex pays.
    #[derive(Default)]
    pub enum Income: "income" {
        /// It pays 10 to the first player who marches onto it, and is then empty.
        #[default]
        Once = "once",
        /// It pays 10 whenever the turn of the player who holds it starts.
        EveryTurn = "every_turn",
    }
}

words! {
    /// Who wins when the rounds run out.
    #[derive(Default)]
    pub enum AtLimit: "tiebreak" {
        /// Nobody.
        #[default]
        Draw = "draw",
        /// The player with more units on the board.
        LargerArmy = "larger_army",
    }
}

/// What stays the same for a whole match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub board: Rc<Board>,
    /// By hex, as the match began.
    pub resources: Vec<Option<Resource>>,
    pub income: Income,
    pub at_limit: AtLimit,
    pub max_rounds: u32,
}

/// The units on one hex; never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    pub hex: HexId,
    pub owner: Seat,
    pub army: Army,
}

/// Why a turn can't be played.
#[derive(Debug)]
pub struct Refusal {
    /// The place of the order at fault, from 0.
    pub order: usize,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub field: Rc<Field>,
    /// Sorted by hex. Empty hexes take no room, so a copy is as cheap on a large board as on a small one.
    stacks: Vec<Stack>,
    emptied: HexSet,
    stocks: [Stock; 2],
    banks: [Army; 2],
    pub mover: Seat,
    pub round: u32,
    pub ending: Option<Ending>,
}

impl Position {
    /// Each seat has a stack, and no two share a hex.
    pub fn opening(field: Field, mut stacks: Vec<Stack>, stocks: [Stock; 2]) -> Self {
        stacks.sort_by_key(|stack| stack.hex);
        let mut position = Self {
            field: Rc::new(field),
            stacks,
            emptied: HexSet::default(),
            stocks,
            banks: [Army::NONE; 2],
            mover: Seat(0),
            round: 1,
            ending: None,
        };
        position.collect(position.income_of(Seat(0)), None, &mut Log::silent());
        position
    }

    /// All that tells apart two positions of one match. How it ended follows from the rest.
    pub fn changing(&self) -> impl Hash + PartialEq {
        (
            &self.stacks,
            &self.emptied,
            &self.stocks,
            &self.banks,
            self.mover,
            self.round,
            self.ending.is_some(),
        )
    }

    pub fn board(&self) -> &Board {
        &self.field.board
    }

    pub fn stacks(&self) -> &[Stack] {
        &self.stacks
    }

    pub fn stacks_of(&self, seat: Seat) -> impl Iterator<Item = &Stack> {
        self.stacks.iter().filter(move |stack| stack.owner == seat)
    }

    pub fn stack_on(&self, hex: HexId) -> Option<Stack> {
        self.slot(hex).ok().map(|slot| self.stacks[slot])
    }

    pub fn army_on(&self, hex: HexId) -> Army {
        self.stack_on(hex).map_or(Army::NONE, |stack| stack.army)
    }

    pub fn resource_on(&self, hex: HexId) -> Option<Resource> {
        self.field.resources[hex.index()].filter(|_| !self.emptied.contains(hex))
    }

    /// All of a seat's units on the board.
    pub fn army_of(&self, seat: Seat) -> Army {
        self.stacks_of(seat).fold(Army::NONE, |sum, stack| sum + stack.army)
    }

    pub fn stock_of(&self, seat: Seat) -> Stock {
        self.stocks[seat.0]
    }

    pub fn bank_of(&self, seat: Seat) -> Army {
        self.banks[seat.0]
    }

    /// What a seat would be paid if its turn started now.
    pub fn income_of(&self, seat: Seat) -> Stock {
        if self.field.income == Income::Once {
            return Stock::NONE;
        }
        let held = self.stacks_of(seat).filter_map(|stack| self.resource_on(stack.hex));
        held.map(Stock::yielded_by).fold(Stock::NONE, Stock::plus)
    }

    /// Plays the mover's turn in an unfinished match. A refusal leaves the turn half played.
    pub fn play(
        &mut self,
        orders: impl ExactSizeIterator<Item = Order>,
        log: &mut Log,
    ) -> Result<(), Refusal> {
        let count = orders.len();
        let mut marched = false;
        for (index, order) in orders.enumerate().filter(|&(_, order)| order != Order::Hold) {
            let done = if marched { Err(after_the_march(order)) } else { self.carry_out(order, log) };
            done.map_err(|why| {
                let place =
                    if count > 1 { format!(" (order {} of {count})", index + 1) } else { String::new() };
                Refusal { order: index, message: format!("`{}`{place}: {why}", order.code()) }
            })?;
            marched = matches!(order, Order::March { .. });
        }
        if !marched {
            Event::Held.tell(self.mover, log);
        }
        self.end_turn(log);
        Ok(())
    }

    /// One order of the mover's, with no regard to the rest of its turn.
    pub fn carry_out(&mut self, order: Order, log: &mut Log) -> Result<(), String> {
        match order {
            Order::Buy { unit, lots } => self.buy(unit, lots, log),
            Order::Deploy { hex, army } => self.deploy(self.own_stack(hex)?, army, log),
            Order::March { from, to, part } => {
                let from = self.own_stack(from)?;
                self.march(from, self.board().hex(to)?, part.unwrap_or(from.army), log)
            }
            Order::Hold => Ok(()),
        }
    }

    /// Takes a seat's units off the board, which loses it the match.
    pub fn resign(&mut self, seat: Seat, log: &mut Log) {
        self.stacks.retain(|stack| stack.owner != seat);
        self.end_turn(log);
    }

    fn buy(&mut self, unit: Unit, lots: u64, log: &mut Log) -> Result<(), String> {
        let stock = self.stock_of(self.mover);
        let (price, affordable) = (Stock::cost(unit), stock.lots_of(unit));
        if lots > affordable.into() {
            let enough = if affordable == 0 { "none".to_owned() } else { text::count(affordable, "lot") };
            return Err(format!("a lot of {unit} costs {price}, and your stock ({stock}) pays for {enough}"));
        }
        let (army, price) = (Army::of(unit, lots as u32 * Unit::LOT), price.times(lots as u32));
        self.stocks[self.mover.0] = stock.minus(price);
        self.banks[self.mover.0] = self.bank_of(self.mover) + army;
        Event::Bought { army, price }.tell(self.mover, log);
        Ok(())
    }

    fn deploy(&mut self, onto: Stack, army: Army, log: &mut Log) -> Result<(), String> {
        let bank = self.bank_of(self.mover);
        if !bank.contains(army) {
            return Err(format!("your bank holds {bank}; `buy` the rest first, or deploy fewer"));
        }
        self.banks[self.mover.0] = bank - army;
        self.put(onto.hex, self.mover, onto.army + army);
        Event::Deployed { army, hex: onto.hex }.tell(self.mover, log);
        Ok(())
    }

    fn march(&mut self, stack: Stack, to: HexId, army: Army, log: &mut Log) -> Result<(), String> {
        let Stack { hex: from, owner: seat, .. } = stack;
        let neighbors = self.board().neighbors(from);
        if !neighbors.contains(&to) {
            let allowed = text::list(neighbors, "or");
            return Err(format!(
                "hex {to} is not next to hex {from}; from there a stack can march to {allowed}"
            ));
        }
        if army.is_empty() {
            return Err("a march needs at least one unit; to stay put, use `hold()`".to_owned());
        }
        if !stack.army.contains(army) {
            return Err(format!("hex {from} holds only {}; march all of that or a part", stack.army));
        }
        let staying = stack.army - army;
        let arrived = match self.stack_on(to) {
            Some(enemy) if enemy.owner != seat => {
                let battle = Battle::between(army, enemy.army);
                Event::Attacked { from, to, sides: [army, enemy.army] }.tell(seat, log);
                if battle.winner != Winner::Attacker {
                    self.put(from, seat, staying + battle.attacker);
                    self.put(to, enemy.owner, battle.defender);
                    return Ok(());
                }
                battle.attacker
            }
            friend => {
                Event::Marched { from, to, army, staying }.tell(seat, log);
                friend.map_or(army, |friend| friend.army + army)
            }
        };
        self.put(from, seat, staying);
        self.put(to, seat, arrived);
        if self.field.income == Income::Once
            && let Some(resource) = self.resource_on(to)
        {
            self.emptied.insert(to);
            self.collect(Stock::yielded_by(resource), Some(to), log);
        }
        Ok(())
    }

    fn end_turn(&mut self, log: &mut Log) {
        self.ending = self.verdict();
        self.mover = enemy_of(self.mover);
        if let Some(ending) = self.ending {
            let units = [Seat(0), Seat(1)].map(|seat| self.army_of(seat).total());
            Event::Ended { ending, units }.tell(self.mover, log);
            return;
        }
        self.round += u32::from(self.mover == Seat(0));
        self.collect(self.income_of(self.mover), None, log);
    }

    /// How the match ends, if the mover's turn was its last.
    fn verdict(&self) -> Option<Ending> {
        let by_elimination = Seat::all(2).any(|seat| self.stacks_of(seat).next().is_none());
        let out_of_rounds = self.mover == Seat(1) && self.round >= self.field.max_rounds;
        (by_elimination || out_of_rounds).then(|| {
            let larger = match self.army_of(Seat(0)).total().cmp(&self.army_of(Seat(1)).total()) {
                Ordering::Greater => Some(Seat(0)),
                Ordering::Less => Some(Seat(1)),
                Ordering::Equal => None,
            };
            let size_counts = by_elimination || self.field.at_limit == AtLimit::LargerArmy;
            Ending { winner: larger.filter(|_| size_counts), by_elimination }
        })
    }

    fn collect(&mut self, income: Stock, from: Option<HexId>, log: &mut Log) {
        self.stocks[self.mover.0] = self.stock_of(self.mover).plus(income);
        Event::Collected { income, from }.tell(self.mover, log);
    }

    fn own_stack(&self, number: i64) -> Result<Stack, String> {
        let hex = self.board().hex(number)?;
        self.stack_on(hex).filter(|stack| stack.owner == self.mover).ok_or_else(|| {
            let held = text::list(self.stacks_of(self.mover).map(|stack| stack.hex), "and");
            format!("you have no units on hex {hex}; yours are on {}", text::shortened(&held, 80))
        })
    }

    fn slot(&self, hex: HexId) -> Result<usize, usize> {
        self.stacks.binary_search_by_key(&hex, |stack| stack.hex)
    }

    /// Replaces whatever is on `hex`.
    fn put(&mut self, hex: HexId, owner: Seat, army: Army) {
        match (self.slot(hex), army.is_empty()) {
            (Ok(slot), false) => self.stacks[slot] = Stack { hex, owner, army },
            (Err(slot), false) => self.stacks.insert(slot, Stack { hex, owner, army }),
            (Ok(slot), true) => drop(self.stacks.remove(slot)),
            (Err(_), true) => {}
        }
    }
}

fn after_the_march(order: Order) -> String {
    match order {
        Order::March { .. } => "a turn has at most one march; keep this one for a later turn",
        _ => "the march ends a turn; put every `buy` and `deploy` before it",
    }
    .to_owned()
}
