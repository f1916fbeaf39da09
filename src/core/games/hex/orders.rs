//! What a player asks for in a turn, and its form as text.

use std::fmt;
use std::str::FromStr;

use super::army::{Army, Unit};
use crate::core::engine::{Chosen, Word, words};
use crate::core::text;

words! {
    /// Which function made an order.
    pub enum OrderKind: "order_kind" {
        March = "march",
        Buy = "buy",
        Deploy = "deploy",
        Hold = "hold",
    }
}

/// An order as given: its hex numbers are checked only when it is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Buy {
        unit: Unit,
        lots: u64,
    },
    Deploy {
        hex: i64,
        army: Army,
    },
    /// With no `part`, the whole stack marches.
    March {
        from: i64,
        to: i64,
        part: Option<Army>,
    },
    Hold,
}

impl Order {
    pub fn kind(self) -> OrderKind {
        match self {
            Self::Buy { .. } => OrderKind::Buy,
            Self::Deploy { .. } => OrderKind::Deploy,
            Self::March { .. } => OrderKind::March,
            Self::Hold => OrderKind::Hold,
        }
    }

    /// As a script writes it.
    pub fn code(self) -> String {
        match self {
            Self::Buy { unit, lots: 1 } => format!("buy(\"{unit}\")"),
            Self::Buy { unit, lots } => format!("buy(\"{unit}\", {lots})"),
            Self::Deploy { hex, army } => format!("deploy({hex}, {})", army.code()),
            Self::March { from, to, part: None } => format!("march({from}, {to})"),
            Self::March { from, to, part: Some(army) } => format!("march({from}, {to}, {})", army.code()),
            Self::Hold => "hold()".to_owned(),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let army = |text: &str| {
            let counts: Option<Vec<u32>> = text.split('/').map(|count| count.parse().ok()).collect();
            counts?.try_into().ok().map(Army)
        };
        let march = |from: &str, to: &str, part| {
            Some(Self::March { from: from.parse().ok()?, to: to.parse().ok()?, part })
        };
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["buy", unit] => Some(Self::Buy { unit: Unit::parse(unit).ok()?, lots: 1 }),
            ["buy", unit, lots] => {
                Some(Self::Buy { unit: Unit::parse(unit).ok()?, lots: lots.parse().ok()? })
            }
            ["deploy", hex, counts] => Some(Self::Deploy { hex: hex.parse().ok()?, army: army(counts)? }),
            ["march", from, to] => march(from, to, None),
            ["march", from, to, counts] => march(from, to, Some(army(counts)?)),
            ["hold"] => Some(Self::Hold),
            _ => None,
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = |Army([swordsmen, archers, knights])| format!("{swordsmen}/{archers}/{knights}");
        match *self {
            Self::Buy { unit, lots: 1 } => write!(f, "buy {unit}"),
            Self::Buy { unit, lots } => write!(f, "buy {unit} {lots}"),
            Self::Deploy { hex, army } => write!(f, "deploy {hex} {}", counts(army)),
            Self::March { from, to, part: None } => write!(f, "march {from} {to}"),
            Self::March { from, to, part: Some(army) } => write!(f, "march {from} {to} {}", counts(army)),
            Self::Hold => f.write_str("hold"),
        }
    }
}

/// One turn's orders, each with the line that built it.
#[derive(Clone, Debug, Default)]
pub struct Turn(pub Vec<Chosen<Order>>);

impl Turn {
    pub fn orders(&self) -> impl ExactSizeIterator<Item = Order> {
        self.0.iter().map(|chosen| chosen.action)
    }
}

impl FromIterator<Order> for Turn {
    fn from_iter<I: IntoIterator<Item = Order>>(orders: I) -> Self {
        Self(orders.into_iter().map(|action| Chosen { action, origin: None }).collect())
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut orders = self.orders();
        orders.next().unwrap_or(Order::Hold).fmt(f)?;
        orders.try_for_each(|order| write!(f, ", {order}"))
    }
}

impl FromStr for Turn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unreadable = |part: &str| {
            let part = text::shortened(part.trim(), 60);
            format!(
                "{part:?} is not an order such as `buy archers`, `deploy 0 0/10/0`, `march 0 4` or `hold`"
            )
        };
        text.split(',').map(|part| Order::parse(part).ok_or_else(|| unreadable(part))).collect()
    }
}
