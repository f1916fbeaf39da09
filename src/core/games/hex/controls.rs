//! Playing by hand: a walk through menus that ends in one turn's orders.

use super::army::{Army, Unit};
use super::battle::{Battle, Winner};
use super::board::HexId;
use super::orders::Order;
use super::rules::Position;
use super::stock::Stock;
use super::view::View;
use crate::core::engine::{Choice, Controls, Effect, Key, Log, Pick, Word};
use crate::core::text;

pub fn after_picks(view: &View, picks: &[Pick]) -> Controls {
    let mut walk =
        Walk { position: Position::clone(&view.position), orders: Vec::new(), stage: Stage::Start };
    for pick in picks {
        match walk.menu().offers.get(pick.0 as usize).map(|offer| offer.result) {
            Some(Next::Open(stage)) => walk.stage = stage,
            Some(Next::Add(order)) => walk.add(order),
            Some(Next::Finish(_)) | None => {}
        }
    }
    walk.controls()
}

struct Walk {
    /// With `orders` carried out.
    position: Position,
    orders: Vec<Order>,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Start,
    DeployWhere,
    /// Setting the number of `unit` in `army`; the kinds before it are settled.
    Count {
        purpose: Purpose,
        hex: HexId,
        army: Army,
        unit: Unit,
    },
    MarchWhere {
        from: HexId,
        army: Army,
    },
}

#[derive(Clone, Copy)]
enum Purpose {
    Deploy,
    March,
}

struct Menu {
    prompt: String,
    offers: Vec<Offer>,
}

/// A [`Pick`] is an offer's place in its menu.
struct Offer {
    trigger: Trigger,
    label: String,
    result: Next,
}

#[derive(Clone, Copy)]
enum Trigger {
    Key(Key),
    Hex(HexId),
}

#[derive(Clone, Copy)]
enum Next {
    Open(Stage),
    Add(Order),
    /// Ends the turn, with a march or without.
    Finish(Option<Order>),
}

fn by_key(key: Key, label: impl Into<String>, result: Next) -> Offer {
    Offer { trigger: Trigger::Key(key), label: label.into(), result }
}

fn by_hex(hex: HexId, label: String, result: Next) -> Offer {
    Offer { trigger: Trigger::Hex(hex), label, result }
}

impl Walk {
    fn add(&mut self, order: Order) {
        self.stage = Stage::Start;
        if self.position.carry_out(order, &mut Log::silent()).is_err() {
            return;
        }
        match (self.orders.last_mut(), order) {
            (Some(Order::Buy { unit: last, lots }), Order::Buy { unit, .. }) if *last == unit => *lots += 1,
            _ => self.orders.push(order),
        }
    }

    fn controls(&self) -> Controls {
        let Menu { prompt, offers } = self.menu();
        let choices = offers.into_iter().enumerate().map(|(index, Offer { trigger, label, result })| {
            let effect = match result {
                Next::Finish(march) => Effect::Play(self.code(march).unwrap_or_else(|| Order::Hold.code())),
                Next::Open(_) | Next::Add(_) => Effect::Pick(Pick(index as u32)),
            };
            match trigger {
                Trigger::Key(key) => Choice::by_key(key, label, effect),
                Trigger::Hex(hex) => Choice::by_spot(hex.spot(), label, effect),
            }
        });
        let marked = match self.stage {
            Stage::Count { hex, .. } | Stage::MarchWhere { from: hex, .. } => vec![hex.spot()],
            Stage::Start | Stage::DeployWhere => Vec::new(),
        };
        Controls { prompt, draft: self.code(None).unwrap_or_default(), choices: choices.collect(), marked }
    }

    /// The orders so far and `last` as Rhai, if there are any.
    fn code(&self, last: Option<Order>) -> Option<String> {
        let orders: Vec<String> = self.orders.iter().chain(&last).map(|order| order.code()).collect();
        match &orders[..] {
            [] => None,
            [only] => Some(only.clone()),
            several => Some(format!("[{}]", several.join(", "))),
        }
    }

    fn menu(&self) -> Menu {
        match self.stage {
            Stage::Start => self.start(),
            Stage::DeployWhere => Menu {
                prompt: "Deploy onto which hex?".to_owned(),
                offers: self.own_hexes(|hex, _| self.start_count(Purpose::Deploy, hex)),
            },
            Stage::Count { purpose, hex, army, unit } => self.count(purpose, hex, army, unit),
            Stage::MarchWhere { from, army } => self.march_where(from, army),
        }
    }

    fn start(&self) -> Menu {
        let (stock, bank) =
            (self.position.stock_of(self.position.mover), self.position.bank_of(self.position.mover));
        let mut offers = self.own_hexes(|from, army| Next::Open(Stage::MarchWhere { from, army }));
        for (&unit, key) in
            Unit::ALL.iter().zip(['s', 'a', 'k']).filter(|(unit, _)| stock.lots_of(**unit) > 0)
        {
            let label = format!("buy {unit} ({})", Stock::cost(unit));
            offers.push(by_key(Key::Char(key), label, Next::Add(Order::Buy { unit, lots: 1 })));
        }
        if !bank.is_empty() {
            offers.push(by_key(Key::Char('d'), "deploy", Next::Open(Stage::DeployWhere)));
        }
        let rest = if self.orders.is_empty() { "hold" } else { "end the turn with no march" };
        offers.push(by_key(Key::Char('h'), rest, Next::Finish(None)));
        // The scene shows the turn's start, so what the orders have changed is told here.
        let bank = if bank.is_empty() { String::new() } else { format!(" In reserve: {bank}.") };
        Menu { prompt: format!("March from which hex? Stock: {stock}.{bank}"), offers }
    }

    fn own_hexes(&self, result: impl Fn(HexId, Army) -> Next) -> Vec<Offer> {
        let stacks = self.position.stacks_of(self.position.mover);
        stacks
            .map(|stack| {
                by_hex(stack.hex, format!("hex {}: {}", stack.hex, stack.army), result(stack.hex, stack.army))
            })
            .collect()
    }

    fn available(&self, purpose: Purpose, hex: HexId) -> Army {
        match purpose {
            Purpose::Deploy => self.position.bank_of(self.position.mover),
            Purpose::March => self.position.army_on(hex),
        }
    }

    fn start_count(&self, purpose: Purpose, hex: HexId) -> Next {
        let army = self.available(purpose, hex);
        Next::Open(army.units().next().map_or(Stage::Start, |unit| Stage::Count { purpose, hex, army, unit }))
    }

    fn count(&self, purpose: Purpose, hex: HexId, army: Army, unit: Unit) -> Menu {
        let available = self.available(purpose, hex);
        let (count, most) = (army[unit], available[unit]);
        let accept = match (available.units().find(|&later| later > unit), purpose) {
            (Some(unit), _) => Some(Next::Open(Stage::Count { purpose, hex, army, unit })),
            (None, _) if army.is_empty() => None,
            (None, Purpose::Deploy) => Some(Next::Add(Order::Deploy { hex: hex.number(), army })),
            (None, Purpose::March) => Some(Next::Open(Stage::MarchWhere { from: hex, army })),
        };
        let changes = [
            (Key::Left, "1 fewer", count.saturating_sub(1)),
            (Key::Right, "1 more", count + 1),
            (Key::Down, "10 fewer", count.saturating_sub(10)),
            (Key::Up, "10 more", count + 10),
            (Key::Char('n'), "none", 0),
            (Key::Char('h'), "half", most / 2),
            (Key::Char('a'), "all", most),
        ];
        let changes = changes.map(|(key, label, count)| {
            let mut army = army;
            army[unit] = count.min(most);
            by_key(key, label, Next::Open(Stage::Count { purpose, hex, army, unit }))
        });
        let verb = match purpose {
            Purpose::Deploy => "Deploy",
            Purpose::March => "March",
        };
        let accept = accept.map(|next| by_key(Key::Enter, unit.counted(count), next));
        Menu {
            prompt: format!("{verb} how many {unit}? {count} of {most}"),
            offers: accept.into_iter().chain(changes).collect(),
        }
    }

    fn march_where(&self, from: HexId, army: Army) -> Menu {
        let whole = self.position.army_on(from);
        let part = (army != whole).then_some(army);
        let march = |&to: &HexId| {
            let order = Order::March { from: from.number(), to: to.number(), part };
            by_hex(to, format!("hex {to}{}", self.prospect(to, army)), Next::Finish(Some(order)))
        };
        let mut offers: Vec<Offer> = self.position.board().neighbors(from).iter().map(march).collect();
        if whole.total() > 1 {
            offers.push(by_key(Key::Char('s'), "split the stack", self.start_count(Purpose::March, from)));
        }
        Menu { prompt: format!("March {army} to which hex?"), offers }
    }

    /// What `army` would find on `hex`.
    fn prospect(&self, hex: HexId, army: Army) -> String {
        let meeting = self.position.stack_on(hex).map(|stack| {
            if stack.owner == self.position.mover {
                return format!("join {}", stack.army);
            }
            let battle = Battle::between(army, stack.army);
            match battle.winner {
                Winner::Attacker => format!("win with {} left", battle.attacker),
                Winner::Defender => format!("lose to {}", stack.army),
                Winner::Tie => format!("tie with {} left", battle.attacker),
            }
        });
        let found =
            meeting.into_iter().chain(self.position.resource_on(hex).map(|kind| format!("find {kind}")));
        let found = text::list(found, "and");
        if found.is_empty() { found } else { format!(": {found}") }
    }
}
