//! Checks a `setup` once, and gives each match its level.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::action::{Extra, Extras};
use super::generate::Recipe;
use super::geometry::Grid;
use super::level::{Conditions, Level, Win};
use super::map::{self, Legend, MAX_SIDE, Mark};
use super::setup::{Generate, Setup, UnitSetup, WarriorSetup};
use super::unit::Profile;
use crate::core::engine::{KeyPath, Outline, Seed, SetupError, Terms, UnitScript, Word};
use crate::core::text;

const DEFAULT_ROUNDS: u32 = 500;
const MAX_UNITS: u64 = 1_000;
const MAX_UNIT_TURNS: u64 = 5_000_000;
const MAX_STAT: u32 = 1_000_000;
const MAX_ITEMS_HELD: usize = 100;
const MAX_NAME: usize = 40;
const MAX_GENERATED_SPAWNS: u32 = 8;
const ORIENTATIONS: usize = 8;

pub struct Plan {
    conditions: Rc<Conditions>,
    source: Source,
    unit_scripts: Vec<UnitScript>,
}

enum Source {
    /// With one level for each orientation in use, built when it is first played.
    Drawn {
        map: Grid<Mark>,
        levels: Vec<OnceCell<Rc<Level>>>,
    },
    Generated {
        recipe: Recipe,
        default_matches: u32,
    },
}

impl Plan {
    pub fn new(setup: Setup, terms: &Terms) -> Result<Self, Vec<SetupError>> {
        let mut checker = Checker::default();
        let extras = terms.extras.iter().filter_map(|name| Extra::parse(name).ok()).collect();
        let warrior = checker.warrior(setup.warrior, extras);
        let own_units = setup.legend.into_iter().filter_map(|(symbol, unit)| checker.unit(&symbol, unit));
        let conditions = Rc::new(Conditions {
            warrior,
            legend: Legend::with(own_units),
            win: setup.win,
            team: setup.team,
            time_bonus: setup.time_bonus,
            max_rounds: terms.max_rounds.unwrap_or(DEFAULT_ROUNDS),
        });
        let source = match (setup.map, setup.generate) {
            (Some(text), None) => checker.drawn(&text, setup.vary, &conditions),
            (None, Some(generate)) => {
                // Each seed already gives another map, so all that `vary` adds is its number of matches.
                let default_matches = if setup.vary { ORIENTATIONS as u32 } else { 1 };
                checker
                    .generated(generate, &conditions)
                    .map(|recipe| Source::Generated { recipe, default_matches })
            }
            (Some(_), Some(_)) => {
                checker.refuse("generate", "a level has either `map` or `generate`; remove one of them");
                None
            }
            (None, None) => {
                let message = "a dungeon level needs a map; add `map` or `generate` under `setup`";
                checker.refuse(KeyPath::default(), message);
                None
            }
        };
        match source {
            Some(source) if checker.errors.is_empty() => {
                Ok(Self { conditions, source, unit_scripts: checker.unit_scripts })
            }
            _ => Err(checker.errors),
        }
    }

    /// Draws a generated level's first map, which can take a good part of a second.
    pub fn check_playable(&self) -> Result<(), SetupError> {
        match &self.source {
            Source::Generated { recipe, .. } if recipe.draw(&self.conditions, Seed(0)).is_none() => {
                let message = "no map was found on which the warrior can win against these units; \
                    place fewer or weaker ones, or raise `max_rounds`, the map's size or the warrior's stats";
                Err(SetupError::new(KeyPath::of("generate").key("place"), message))
            }
            _ => Ok(()),
        }
    }

    pub fn outline(&self) -> Outline {
        let (spawns, most_seats, default_matches, chance) = match &self.source {
            Source::Drawn { map, levels } => {
                let spawns = map.positions().filter(|&position| map[position] == Mark::Spawn).count();
                (spawns, spawns, levels.len() as u32, levels.len() > 1)
            }
            Source::Generated { recipe, default_matches } => (
                recipe.spawns,
                recipe.room_for_spawns().min(MAX_GENERATED_SPAWNS as usize),
                *default_matches,
                true,
            ),
        };
        Outline {
            usual_seats: spawns,
            default_matches,
            team: self.conditions.team,
            unit_scripts: self.unit_scripts.clone(),
            ..Outline::new(1..=most_seats, self.conditions.max_rounds, chance)
        }
    }

    pub fn level(&self, seats: usize, seed: Seed) -> Rc<Level> {
        match &self.source {
            Source::Drawn { map, levels } => {
                let orientation = (seed.0 % levels.len() as u64) as usize;
                let build = || Rc::new(Level::new(&map.oriented(orientation), &self.conditions));
                Rc::clone(levels[orientation].get_or_init(build))
            }
            Source::Generated { recipe, .. } => recipe.level(&self.conditions, seats, seed),
        }
    }
}

/// Gathers every problem instead of stopping at the first.
#[derive(Default)]
struct Checker {
    errors: Vec<SetupError>,
    unit_scripts: Vec<UnitScript>,
}

impl Checker {
    fn refuse(&mut self, key: impl Into<KeyPath>, message: impl Into<String>) {
        self.errors.push(SetupError::new(key, message));
    }

    /// The value of `name` under `parent`, if it is given and in range.
    fn number(
        &mut self,
        parent: &KeyPath,
        name: &str,
        value: Option<u32>,
        range: RangeInclusive<u32>,
    ) -> Option<i32> {
        let value = value?;
        if !range.contains(&value) {
            let [low, high] = [range.start(), range.end()].map(|&end| text::grouped(end.into()));
            self.refuse(parent.key(name), format!("`{name}` is {value}; use a number from {low} to {high}"));
            return None;
        }
        Some(value as i32)
    }

    /// `base` with the stats and items that warriors and other units both may change.
    fn equip(&mut self, key: &KeyPath, base: Profile, changes: WarriorSetup) -> Profile {
        let WarriorSetup { health, damage, healing, items } = changes;
        if items.len() > MAX_ITEMS_HELD {
            self.refuse(
                key.key("items"),
                format!("a unit starts with at most {MAX_ITEMS_HELD} items; list fewer"),
            );
        }
        Profile {
            max_health: self.number(key, "health", health, 1..=MAX_STAT).unwrap_or(base.max_health),
            damage: self.number(key, "damage", damage, 0..=MAX_STAT).unwrap_or(base.damage),
            healing: self.number(key, "healing", healing, 0..=MAX_STAT).unwrap_or(base.healing),
            items,
            ..base
        }
    }

    fn warrior(&mut self, setup: WarriorSetup, extras: Extras) -> Profile {
        self.equip(&KeyPath::of("warrior"), Profile { extras, ..Profile::warrior() }, setup)
    }

    fn unit(&mut self, symbol: &str, setup: UnitSetup) -> Option<Profile> {
        let key = KeyPath::of("legend").key(symbol);
        let UnitSetup { unit, name, health, damage, healing, items, ticking, script, extras } = setup;
        let mut profile =
            self.equip(&key, Profile::of(unit), WarriorSetup { health, damage, healing, items });
        profile.ticking = self.number(&key, "ticking", ticking, 0..=MAX_STAT).unwrap_or(0) as u32;
        if let Some(name) = name {
            if name.trim().is_empty()
                || name.chars().count() > MAX_NAME
                || text::printable_line(&name) != name
            {
                self.refuse(
                    key.key("name"),
                    format!("a unit's name is one line of 1 to {MAX_NAME} characters"),
                );
            }
            profile.name = name;
        }
        if let Some(reference) = script {
            profile.script = Some(self.unit_scripts.len());
            self.unit_scripts.push(UnitScript { reference, key: key.key("script") });
        } else if !extras.is_empty() {
            self.refuse(key.key("extras"), "only a script can use `extras`; add `script`, or remove them");
        }
        profile.extras = extras.into_iter().collect();
        profile.glyph = self.symbol(&key, symbol)?;
        if Mark::fixed(profile.glyph).is_some() {
            self.refuse(key, format!("`{symbol}` already has a meaning in every map; choose a letter"));
            return None;
        }
        Some(profile)
    }

    fn symbol(&mut self, key: &KeyPath, text: &str) -> Option<char> {
        let symbol = text.parse::<char>().ok().filter(|&symbol| {
            !symbol.is_whitespace() && unicode_width::UnicodeWidthChar::width(symbol) == Some(1)
        });
        if symbol.is_none() {
            let text = text::shortened(text, 20);
            self.refuse(
                key.clone(),
                format!("{text:?} can't be a map symbol; use one narrow character, such as `B`"),
            );
        }
        symbol
    }

    fn drawn(&mut self, text: &str, vary: bool, conditions: &Conditions) -> Option<Source> {
        let map = map::read(text, &conditions.legend).map_err(|errors| self.errors.extend(errors)).ok()?;
        let units = map.positions().filter(|&position| map[position].is_unit()).count();
        self.crowd(KeyPath::of("map"), units as u64, conditions);
        Some(Source::Drawn { map, levels: vec![OnceCell::new(); if vary { ORIENTATIONS } else { 1 }] })
    }

    fn crowd(&mut self, key: KeyPath, units: u64, conditions: &Conditions) {
        let counted = text::count(units, "unit");
        if units > MAX_UNITS {
            let limit = text::grouped(MAX_UNITS);
            self.refuse(key, format!("the map has {counted}, and the limit is {limit}; remove some"));
        } else if units * u64::from(conditions.max_rounds) > MAX_UNIT_TURNS {
            let message = format!(
                "{counted} for {} is past the limit of {} for units × rounds; remove units, or set `max_rounds` to {} or less",
                text::count(conditions.max_rounds, "round"),
                text::grouped(MAX_UNIT_TURNS),
                MAX_UNIT_TURNS / units
            );
            self.refuse(key, message);
        }
    }

    fn generated(&mut self, generate: Generate, conditions: &Rc<Conditions>) -> Option<Recipe> {
        let key = KeyPath::of("generate");
        let place = key.key("place");
        let mut recipe = Recipe {
            style: generate.style,
            width: self.number(&key, "width", generate.width, 5..=MAX_SIDE as u32).unwrap_or(21),
            height: self.number(&key, "height", generate.height, 5..=MAX_SIDE as u32).unwrap_or(11),
            spawns: 1,
            items: Vec::new(),
            units: Vec::new(),
        };
        let mut things: Vec<(Mark, u32)> = Vec::new();
        for (text, &count) in &generate.place {
            let Some(symbol) = self.symbol(&place.key(text), text) else { continue };
            match conditions.legend.mark(symbol) {
                Some(Mark::Spawn) => {
                    let spawns = self.number(&place, text, Some(count), 1..=MAX_GENERATED_SPAWNS);
                    recipe.spawns = spawns.unwrap_or(1) as usize;
                }
                Some(mark @ (Mark::Item(_) | Mark::Unit(_))) => things.push((mark, count)),
                _ => {
                    let advice = conditions.legend.advice("@ / !");
                    self.refuse(place.key(text), format!("`{symbol}` can't be placed; {advice}"));
                }
            }
        }
        let total = |counts: fn(Mark) -> bool| -> u64 {
            things.iter().filter(|(mark, _)| counts(*mark)).map(|&(_, count)| u64::from(count)).sum()
        };
        self.crowd(place.clone(), total(Mark::is_unit) + recipe.spawns as u64, conditions);
        let (wanted, room) = (total(|_| true) + recipe.spawns as u64 - 1, recipe.room() as u64);
        if self.errors.is_empty() && wanted > room {
            let Recipe { width, height, .. } = recipe;
            let message = format!(
                "a map of {width} × {height} has room for {}, not {wanted}; place fewer, or make it larger",
                text::count(room, "thing")
            );
            self.refuse(place.clone(), message);
        }
        if !self.errors.is_empty() {
            return None;
        }
        for (mark, count) in things {
            let list = if mark.is_unit() { &mut recipe.units } else { &mut recipe.items };
            list.extend(std::iter::repeat_n(mark, count as usize));
        }
        let is_captive =
            |mark: &Mark| matches!(*mark, Mark::Unit(glyph) if conditions.legend.profile(glyph).is_captive());
        let can_rescue = conditions.warrior.extras.has(Extra::Rescue);
        if conditions.win == Win::Rescue && !can_rescue && recipe.units.iter().any(is_captive) {
            self.refuse(place, "the warrior can't free these captives; add `rescue` to `extras`");
        }
        Some(recipe)
    }
}
