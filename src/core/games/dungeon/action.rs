//! What a unit can do with its turn, and which of it a level must switch on.

use std::fmt;
use std::str::FromStr;

use super::geometry::Direction;
use crate::core::engine::{Word, words};

words! {
    /// An API name that is off unless it is asked for.
    pub enum Extra: "extra" {
        Shoot = "shoot",
        Rescue = "rescue",
        Bind = "bind",
        Detonate = "detonate",
        Pivot = "pivot",
        Listen = "listen",
        FindExit = "find_exit",
        PathTo = "path_to",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras(u8);

impl Extras {
    pub fn has(self, extra: Extra) -> bool {
        self.0 & 1 << extra as u8 != 0
    }

    pub fn allow(self, action: Action) -> bool {
        action.extra().is_none_or(|extra| self.has(extra))
    }
}

impl FromIterator<Extra> for Extras {
    fn from_iter<I: IntoIterator<Item = Extra>>(extras: I) -> Self {
        Self(extras.into_iter().fold(0, |bits, extra| bits | 1 << extra as u8))
    }
}

words! {
    /// An action that needs a direction.
    pub enum Verb: "action" {
        Move = "move",
        Attack = "attack",
        Shoot = "shoot",
        Rescue = "rescue",
        Bind = "bind",
        Detonate = "detonate",
        Pivot = "pivot",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Wait,
    Heal,
    Pickup,
    Aimed(Verb, Direction),
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        let aimed = |&verb| Direction::ALL.iter().map(move |&direction| Self::Aimed(verb, direction));
        [Self::Wait, Self::Heal, Self::Pickup].into_iter().chain(Verb::ALL.iter().flat_map(aimed))
    }

    pub fn extra(self) -> Option<Extra> {
        match self {
            Self::Wait | Self::Heal | Self::Pickup | Self::Aimed(Verb::Move | Verb::Attack, _) => None,
            Self::Aimed(Verb::Shoot, _) => Some(Extra::Shoot),
            Self::Aimed(Verb::Rescue, _) => Some(Extra::Rescue),
            Self::Aimed(Verb::Bind, _) => Some(Extra::Bind),
            Self::Aimed(Verb::Detonate, _) => Some(Extra::Detonate),
            Self::Aimed(Verb::Pivot, _) => Some(Extra::Pivot),
        }
    }

    /// As a script writes it: `move("right")`.
    pub fn code(self) -> String {
        match self {
            Self::Aimed(verb, direction) => format!("{verb}(\"{direction}\")"),
            _ => format!("{self}()"),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait => f.write_str("wait"),
            Self::Heal => f.write_str("heal"),
            Self::Pickup => f.write_str("pickup"),
            Self::Aimed(verb, direction) => write!(f, "{verb} {direction}"),
        }
    }
}

impl FromStr for Action {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "wait" => Ok(Self::Wait),
            "heal" => Ok(Self::Heal),
            "pickup" => Ok(Self::Pickup),
            _ => {
                let (verb, direction) = text.split_once(' ').unwrap_or((text, ""));
                Ok(Self::Aimed(Verb::parse(verb)?, Direction::parse(direction)?))
            }
        }
    }
}
