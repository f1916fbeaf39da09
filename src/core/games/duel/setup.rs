//! A duel level's `setup`, and the plan that checking it gives.

use std::ops::RangeInclusive;
use std::rc::Rc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::stats::{Stat, Stats};
use crate::core::engine::{KeyPath, Seat, SetupError, Terms};
use crate::core::text;

const DEFAULT_BUDGET: i64 = 24;
const DEFAULT_HEALTH: i64 = 400;
const DEFAULT_MAX_ROUNDS: u32 = 100;

const POINTS: RangeInclusive<i64> = 0..=1_000_000;
const HEALTH: RangeInclusive<i64> = 1..=1_000_000_000;
const LONGEST_NAME: usize = 40;

/// The keys of a duel level.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "DuelSetup")]
pub struct Setup {
    /// The points that each fighter may spend in `build`. The default is 24.
    pub budget: Option<i64>,
    /// Up to two fighters, by seat.
    pub fighters: Vec<FighterSetup>,
}

/// One seat's fighter. With `str`, `dex` and `con`, which go together, it is not asked to build.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FighterSetup {
    /// What scripts and the story call it. The default is the seat's number.
    pub name: Option<String>,
    /// Sets the damage of its attacks.
    pub str: Option<i64>,
    /// Sets its chance to dodge.
    pub dex: Option<i64>,
    /// Sets its chance to block.
    pub con: Option<i64>,
    /// The health it starts with. The default is 400.
    pub health: Option<i64>,
}

#[derive(Debug)]
pub struct Plan {
    pub budget: i64,
    pub max_rounds: u32,
    pub entrants: [Rc<Entrant>; 2],
}

/// What the level says about a seat.
#[derive(Debug)]
pub struct Entrant {
    /// What scripts read.
    pub name: String,
    /// What the story calls it, since a bare number would not read as a name.
    pub title: String,
    /// None if the fighter builds its own.
    pub stats: Option<Stats>,
    pub health: i64,
}

impl Plan {
    pub fn new(setup: Setup, terms: &Terms) -> Result<Self, Vec<SetupError>> {
        let mut checker = Checker::default();
        let budget = checker.number(&KeyPath::default(), "budget", setup.budget, POINTS);
        if setup.fighters.len() > 2 {
            let message = format!("a duel has two fighters, not {}; remove the rest", setup.fighters.len());
            checker.refuse(KeyPath::of("fighters").index(2), message);
        }
        let mut fighters = setup.fighters.into_iter();
        let entrants =
            [Seat(0), Seat(1)].map(|seat| checker.entrant(seat, fighters.next().unwrap_or_default()).into());
        if !checker.errors.is_empty() {
            return Err(checker.errors);
        }
        Ok(Self {
            budget: budget.unwrap_or(DEFAULT_BUDGET),
            max_rounds: terms.max_rounds.unwrap_or(DEFAULT_MAX_ROUNDS),
            entrants,
        })
    }
}

#[derive(Default)]
struct Checker {
    errors: Vec<SetupError>,
}

impl Checker {
    fn refuse(&mut self, key: KeyPath, message: String) {
        self.errors.push(SetupError::new(key, message));
    }

    fn number(
        &mut self,
        owner: &KeyPath,
        key: &str,
        value: Option<i64>,
        range: RangeInclusive<i64>,
    ) -> Option<i64> {
        if let Some(value) = value.filter(|value| !range.contains(value)) {
            let (least, most) = (range.start(), text::grouped(range.end().unsigned_abs()));
            self.refuse(owner.key(key), format!("`{key}` is {value}; use a number from {least} to {most}"));
        }
        value
    }

    fn entrant(&mut self, seat: Seat, fighter: FighterSetup) -> Entrant {
        let key = KeyPath::of("fighters").index(seat.0);
        if let Some(name) = &fighter.name
            && (name.trim().is_empty()
                || name.chars().count() > LONGEST_NAME
                || text::printable_line(name) != *name)
        {
            let message =
                format!("a name is one line of 1 to {LONGEST_NAME} characters; change it or leave it out");
            self.refuse(key.key("name"), message);
        }
        Entrant {
            stats: self.stats(&key, &fighter),
            health: self.number(&key, "health", fighter.health, HEALTH).unwrap_or(DEFAULT_HEALTH),
            title: fighter.name.clone().unwrap_or_else(|| format!("Seat {}", seat.0)),
            name: fighter.name.unwrap_or_else(|| seat.0.to_string()),
        }
    }

    fn stats(&mut self, key: &KeyPath, fighter: &FighterSetup) -> Option<Stats> {
        let given = [(Stat::Str, fighter.str), (Stat::Dex, fighter.dex), (Stat::Con, fighter.con)];
        match given.map(|(stat, value)| self.number(key, &stat.to_string(), value, POINTS)) {
            [Some(str), Some(dex), Some(con)] => Some(Stats { str, dex, con }),
            [None, None, None] => None,
            _ => {
                let missing = given.iter().filter(|(_, value)| value.is_none());
                let missing = text::list(missing.map(|(stat, _)| format!("`{stat}`")), "and");
                let message = format!(
                    "this fighter lacks {missing}; give all three stats, or none to let its script build"
                );
                self.refuse(key.clone(), message);
                None
            }
        }
    }
}
