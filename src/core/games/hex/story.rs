//! The lines with which the log tells a match, and the cues that animate it.

use super::army::{Army, Unit};
use super::battle::{Battle, STRIKES, Winner};
use super::board::HexId;
use super::sides::{Ending, enemy_of};
use super::stock::Stock;
use crate::core::engine::scene::{Text, Tone};
use crate::core::engine::{Cue, Log, Seat};
use crate::core::text;

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Bought {
        army: Army,
        price: Stock,
    },
    Deployed {
        army: Army,
        hex: HexId,
    },
    Marched {
        from: HexId,
        to: HexId,
        army: Army,
        staying: Army,
    },
    Attacked {
        from: HexId,
        to: HexId,
        sides: [Army; 2],
    },
    /// `from` is the hex that was emptied, if one was.
    Collected {
        income: Stock,
        from: Option<HexId>,
    },
    Held,
    Ended {
        ending: Ending,
        units: [i64; 2],
    },
}

impl Event {
    /// `seat` is the one that acts.
    #[inline]
    pub fn tell(self, seat: Seat, log: &mut Log) {
        log.show(|| self.cues(seat));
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
            Self::Collected { income: Stock::NONE, .. } => {}
            Self::Collected { income, .. } => {
                log.say(Tone::Treasure, || format!("Seat {} collects {income}.", seat.0))
            }
            Self::Held => does(&|| "holds".to_owned()),
            Self::Ended { ending, units } => log.say(Tone::Strong, || last_word(ending, units)),
        }
    }

    fn cues(self, seat: Seat) -> Vec<Cue> {
        let gain = |hex: HexId, tone, what: String| Cue::Say {
            at: hex.on_screen(),
            text: Text::new(tone, format!("+{what}")),
        };
        match self {
            Self::Deployed { army, hex } if !army.is_empty() => {
                vec![
                    Cue::Arrive { at: hex.on_screen() },
                    gain(hex, Tone::Seat(seat), army.total().to_string()),
                ]
            }
            Self::Marched { from, to, .. } => vec![Cue::Move { from: from.on_screen(), to: to.on_screen() }],
            Self::Attacked { from, to, sides } => battle_cues([from, to], sides),
            Self::Collected { income, from: Some(hex) } => {
                vec![gain(hex, Tone::Treasure, income.to_string())]
            }
            _ => Vec::new(),
        }
    }
}

/// The attacker comes first in both pairs.
fn battle_cues(hexes: [HexId; 2], sides: [Army; 2]) -> Vec<Cue> {
    let places = hexes.map(HexId::on_screen);
    let battle = Battle::between(sides[0], sides[1]);
    let left = [battle.attacker, battle.defender];
    let shoot =
        |side: usize| Cue::Shoot { from: places[side], to: places[1 - side], missile: "arrow".to_owned() };
    let mut cues: Vec<Cue> = (0..2).filter(|&side| sides[side][Unit::Archers] > 0).map(shoot).collect();
    let [from, to] = places;
    cues.push(Cue::Strike { from, to });
    for side in 0..2 {
        let (at, amount) = (places[side], sides[side].total() - left[side].total());
        cues.extend((amount > 0).then_some(Cue::Hurt { at, amount }));
    }
    if battle.defender.is_empty() {
        cues.push(Cue::Fall { at: to });
    }
    cues.extend((battle.winner == Winner::Attacker).then_some(Cue::Move { from, to }));
    cues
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
            format!("The rounds are over: {seat} wins with {} to {fewer}.", text::amount(more, "unit"))
        }
        (None, false) => "The rounds are over: a draw.".to_owned(),
    }
}
