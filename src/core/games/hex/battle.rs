//! What happens when two armies meet.

use std::cmp::Ordering;
use std::fmt;

use super::army::{Army, Unit};
use crate::core::engine::words;

words! {
    /// Who holds the hex after a battle.
    pub enum Winner: "winner" {
        Attacker = "attacker",
        Defender = "defender",
        Tie = "tie",
    }
}

/// One kind of unit striking the kind that it counters, on both sides at once.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub by: Unit,
    pub at: Unit,
    kills_each: u32,
}

pub const STRIKES: [Strike; 3] = [
    Strike { by: Unit::Archers, at: Unit::Knights, kills_each: 1 },
    Strike { by: Unit::Knights, at: Unit::Swordsmen, kills_each: 3 },
    Strike { by: Unit::Swordsmen, at: Unit::Archers, kills_each: 2 },
];

impl Strike {
    /// The attacker and the defender afterwards.
    pub fn apply(self, [attacker, defender]: [Army; 2]) -> [Army; 2] {
        let kills = |army: Army| Army::of(self.at, army[self.by].saturating_mul(self.kills_each));
        [attacker - kills(defender), defender - kills(attacker)]
    }
}

/// The winner and each side's survivors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Battle {
    pub winner: Winner,
    pub attacker: Army,
    pub defender: Army,
}

impl Battle {
    pub fn between(attacker: Army, defender: Army) -> Self {
        let [attacker, defender] =
            STRIKES.iter().fold([attacker, defender], |sides, strike| strike.apply(sides));
        let (winner, attacker, defender) = match attacker.total().cmp(&defender.total()) {
            Ordering::Greater => (Winner::Attacker, attacker.thinned(defender.total()), Army::NONE),
            Ordering::Less => (Winner::Defender, Army::NONE, defender.thinned(attacker.total())),
            Ordering::Equal => (Winner::Tie, attacker.halved(), defender.halved()),
        };
        Self { winner, attacker, defender }
    }
}

impl fmt::Display for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Winner::Attacker => write!(f, "the attacker wins with {}", self.attacker),
            Winner::Defender => write!(f, "the defender wins with {}", self.defender),
            Winner::Tie => write!(f, "a tie that leaves {} against {}", self.attacker, self.defender),
        }
    }
}
