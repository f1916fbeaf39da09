//! The lines with which the log tells a match.

use super::army::{Army, Unit};
use super::battle::{Battle, STRIKES, Winner};
use super::board::HexId;
use super::sides::{Ending, enemy_of};
use super::stock::Stock;
use crate::core::engine::scene::Tone;
use crate::core::engine::{Log, Seat};
use crate::core::text;

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Bought { army: Army, price: Stock },
    Deployed { army: Army, hex: HexId },
    Marched { from: HexId, to: HexId, army: Army, staying: Army },
    Attacked { from: HexId, to: HexId, sides: [Army; 2] },
    Collected { income: Stock },
    Held,
    Ended { ending: Ending, units: [i64; 2] },
}

impl Event {
    /// `seat` is the one that acts.
    #[inline]
    pub fn tell(self, seat: Seat, log: &mut Log) {
        let mut does =
            |deed: &dyn Fn() -> String| log.say(Tone::Seat(seat), || format!("Seat {} {}.", seat.0, deed()));
        match self {
            Self::Bought { army, .. } | Self::Deployed { army, .. } if army.is_empty() => {}
            Self::Bought { army, price } => does(&|| format!("buys {army} for {price}")),
            Self::Deployed { army, hex } => does(&|| format!("deploys {army} on hex {hex}")),
            Self::Marched { from, to, army, staying } => does(&|| {
                let rest = if staying.is_empty() { String::new() } else { format!(", leaving {staying}") };
                format!("marches {army} from hex {from} to {to}{rest}")
            }),
            Self::Attacked { from, to, sides } => {
                does(&|| format!("attacks hex {to} from {from}: {} against {}", sides[0], sides[1]));
                tell_battle(seat, to, sides, log);
            }
            Self::Collected { income: Stock::NONE } => {}
            Self::Collected { income } => {
                log.say(Tone::Treasure, || format!("Seat {} collects {income}.", seat.0))
            }
            Self::Held => does(&|| "holds".to_owned()),
            Self::Ended { ending, units } => log.say(Tone::Strong, || last_word(ending, units)),
        }
    }
}

fn tell_battle(attacker: Seat, hex: HexId, sides: [Army; 2], log: &mut Log) {
    let seats = [attacker, enemy_of(attacker)];
    let mut left = sides;
    for strike in STRIKES {
        let before = left;
        left = strike.apply(before);
        if left == before {
            continue;
        }
        log.say(Tone::Plain, || {
            let deed = match strike.by {
                Unit::Archers => "Archers shoot",
                Unit::Knights => "Knights charge",
                Unit::Swordsmen => "Swordsmen close in",
            };
            let losers = (0..2).filter(|&side| left[side] != before[side]);
            let losses = losers.map(|side| format!("{} loses {}", seats[side], before[side] - left[side]));
            format!("  {deed}: {}.", text::list(losses, "and"))
        });
    }
    log.say(Tone::Strong, || {
        let Battle { winner, attacker, defender } = Battle::between(sides[0], sides[1]);
        let result = match winner {
            Winner::Attacker => format!("{} takes hex {hex} with {attacker}", seats[0]),
            Winner::Defender => format!("{} keeps hex {hex} with {defender}", seats[1]),
            Winner::Tie if (attacker + defender).is_empty() => "a tie, and nobody is left".to_owned(),
            Winner::Tie => format!("a tie, so both are halved; {} goes back with {attacker}", seats[0]),
        };
        format!("  Melee, {} against {}: {result}.", left[0].total(), left[1].total())
    });
}

fn last_word(ending: Ending, units: [i64; 2]) -> String {
    match (ending.winner, ending.by_elimination) {
        (Some(seat), true) => format!("Seat {} wins: {} has no units on the board.", seat.0, enemy_of(seat)),
        (None, true) => "Both armies are gone: a draw.".to_owned(),
        (Some(seat), false) => {
            let (more, fewer) = (units[seat.0], units[enemy_of(seat).0]);
            format!("The rounds are over: {seat} wins with {more} units to {fewer}.")
        }
        (None, false) => "The rounds are over: a draw.".to_owned(),
    }
}
