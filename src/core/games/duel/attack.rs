//! One attack: three dice, and the blow that they give.

use super::action::Stance;
use super::stats::Stats;
use crate::core::engine::Random;

/// Three numbers from 0 to [`Dice::HIGHEST`].
#[derive(Clone, Copy, Debug)]
pub struct Dice {
    pub dodge: i64,
    pub block: i64,
    pub force: i64,
}

impl Dice {
    pub const HIGHEST: i64 = 100;

    pub fn roll(random: &mut Random) -> Self {
        let mut die = || random.between(0, Self::HIGHEST);
        Self { dodge: die(), block: die(), force: die() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    Single = 1,
    Double = 2,
}

impl Power {
    /// How hard a fighter in `stance` attacks one in `against`, if it attacks at all.
    pub fn of(stance: Stance, attacker: Stats, against: Stance, defender: Stats) -> Option<Self> {
        if against == stance.counter() {
            return None;
        }
        let outmatched = against != stance && attacker[stance.stat()] > defender[stance.stat()];
        Some(if outmatched { Self::Double } else { Self::Single })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    Dodged,
    Blocked { damage: i64 },
    Hit { damage: i64 },
}

impl Blow {
    pub fn of(attacker: Stats, defender: Stats, power: Power, dice: Dice) -> Self {
        let damage = power as i64 * (attacker.str + attacker.str * dice.force / 30);
        if dice.dodge < 100 * defender.dex / (defender.dex + 50) {
            Self::Dodged
        } else if dice.block < 100 * defender.con / (defender.con + 30) {
            Self::Blocked { damage: damage / 2 }
        } else {
            Self::Hit { damage }
        }
    }

    pub fn damage(self) -> i64 {
        match self {
            Self::Dodged => 0,
            Self::Blocked { damage } | Self::Hit { damage } => damage,
        }
    }
}
