//! Warriors, monsters and captives, and what they carry.

use super::action::Extras;
use super::geometry::{Direction, Position};
use crate::core::engine::{Word, words};

pub const SWORD_DAMAGE: i32 = 2;
pub const POTION_HEALING: i32 = 5;
/// How many tiles a shot flies.
pub const RANGE: usize = 3;

words! {
    /// Something to pick up.
    pub enum Item: "item" {
        /// Adds 2 damage.
        Sword = "sword",
        /// Adds 5 to the next heal.
        Potion = "potion",
    }
}

impl Item {
    pub fn glyph(self) -> char {
        match self {
            Self::Sword => '/',
            Self::Potion => '!',
        }
    }
}

words! {
    /// A built-in unit.
    #[derive(Default)]
    pub enum Species: "unit" {
        Dummy = "dummy",
        #[default]
        Guard = "guard",
        Slime = "slime",
        Ogre = "ogre",
        Archer = "archer",
        Wizard = "wizard",
        Hound = "hound",
        Captive = "captive",
    }
}

/// What a unit does when no script plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instinct {
    Wait,
    Strike,
    Shoot,
    Hunt,
}

/// What never changes about a unit.
#[derive(Clone, Debug)]
pub struct Profile {
    pub name: String,
    /// None for a warrior.
    pub species: Option<Species>,
    pub glyph: char,
    pub instinct: Instinct,
    pub max_health: i32,
    pub damage: i32,
    pub healing: i32,
    pub items: Vec<Item>,
    pub ticking: u32,
    /// Its script's place in the level's list.
    pub script: Option<usize>,
    pub extras: Extras,
}

impl Profile {
    pub fn of(species: Species) -> Self {
        let (glyph, max_health, damage, instinct) = match species {
            Species::Dummy => ('d', 10, 0, Instinct::Wait),
            Species::Guard => ('g', 10, 1, Instinct::Strike),
            Species::Slime => ('s', 12, 3, Instinct::Strike),
            Species::Ogre => ('o', 24, 3, Instinct::Strike),
            Species::Archer => ('a', 7, 3, Instinct::Shoot),
            Species::Wizard => ('w', 3, 11, Instinct::Shoot),
            Species::Hound => ('h', 6, 1, Instinct::Hunt),
            Species::Captive => ('c', 1, 0, Instinct::Wait),
        };
        let (name, species) = (species.name().to_owned(), Some(species));
        Self { name, species, glyph, instinct, max_health, damage, healing: 0, ..Self::warrior() }
    }

    pub fn warrior() -> Self {
        Self {
            name: "warrior".to_owned(),
            species: None,
            glyph: '@',
            instinct: Instinct::Wait,
            max_health: 10,
            damage: 1,
            healing: 1,
            items: Vec::new(),
            ticking: 0,
            script: None,
            extras: Extras::default(),
        }
    }

    /// The units that every map may use.
    pub fn built_in() -> impl Iterator<Item = Self> {
        let swordsman = Self { glyph: 'G', items: vec![Item::Sword], ..Self::of(Species::Guard) };
        Species::ALL.iter().map(|&species| Self::of(species)).chain([swordsman])
    }

    pub fn is_captive(&self) -> bool {
        self.species == Some(Species::Captive)
    }

    pub fn damage_of(&self, unit: &Unit) -> i32 {
        self.damage + if unit.has_sword { SWORD_DAMAGE } else { 0 }
    }

    pub fn healing_of(&self, unit: &Unit) -> i32 {
        self.healing + if unit.potions > 0 { POTION_HEALING } else { 0 }
    }
}

/// A unit's place in the order of play: the seats, then the others in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub u16);

impl UnitId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What changes about a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    pub position: Position,
    /// 0 once it has died or left.
    pub health: i32,
    /// Turns until it blows up; 0 if it never will.
    pub ticking: u32,
    pub potions: u32,
    pub has_sword: bool,
    pub is_bound: bool,
    pub facing: Direction,
}

impl Unit {
    pub fn new(profile: &Profile, position: Position) -> Self {
        let mut unit = Self {
            position,
            health: profile.max_health,
            ticking: profile.ticking,
            potions: 0,
            has_sword: false,
            is_bound: false,
            facing: Direction::Right,
        };
        profile.items.iter().for_each(|&item| unit.take(item));
        unit
    }

    pub fn is_present(&self) -> bool {
        self.health > 0
    }

    pub fn take(&mut self, item: Item) {
        match item {
            Item::Sword => self.has_sword = true,
            Item::Potion => self.potions += 1,
        }
    }
}
