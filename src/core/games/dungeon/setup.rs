//! A dungeon level's `setup`, as a pack writes it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::Extra;
use super::level::Win;
use super::unit::{Item, Species};
use crate::core::engine::words;

/// A dungeon level. It needs `map` or `generate`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "DungeonSetup")]
pub struct Setup {
    /// The rows, as one block of text: `#` wall, `.` floor, `@` spawn, `>` exit, `/` sword, `!` potion,
    /// and the units `d g G s o a w h c`.
    pub map: Option<String>,
    /// In place of `map`: draws a winnable map from each match's seed.
    pub generate: Option<Generate>,
    /// Whether the seed picks one of the map's 8 turns and mirrorings. `matches` then defaults to 8.
    pub vary: bool,
    /// More units, by the one character that stands for each in the map.
    pub legend: BTreeMap<String, UnitSetup>,
    /// Changes to the players' units.
    pub warrior: WarriorSetup,
    /// What wins the level.
    pub win: Win,
    /// Whether the players are allies who win together.
    pub team: bool,
    /// Points for a win, less one for each round.
    pub time_bonus: u32,
}

words! {
    /// The shape of a generated map.
    pub enum Style: "style" {
        /// Corridors one tile wide, with dead ends and no loops.
        Maze = "maze",
        /// Rectangular rooms joined by corridors.
        Rooms = "rooms",
        /// One irregular open space.
        Caves = "caves",
    }
}

/// How to draw a map from a seed.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Generate {
    /// The map's shape.
    pub style: Style,
    /// In tiles, with the outer wall: 5 to 256, and 21 by default.
    pub width: Option<u32>,
    /// In tiles, with the outer wall: 5 to 256, and 11 by default.
    pub height: Option<u32>,
    /// How many of each unit and item to add, by symbol. `@` sets the number of spawns.
    #[serde(default)]
    pub place: BTreeMap<String, u32>,
}

/// A unit of the level's own.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct UnitSetup {
    /// The built-in unit that it is like, except as given here.
    pub unit: Species,
    /// What `tile.unit` and the log call it.
    pub name: Option<String>,
    /// Its health at the start, and its maximum.
    pub health: Option<u32>,
    /// What its attacks and shots deal, before a sword.
    pub damage: Option<u32>,
    /// What its script's `heal()` restores; 0 by default.
    pub healing: Option<u32>,
    /// What it holds at the start.
    pub items: Vec<Item>,
    /// After this many of its turns it blows up and kills everyone.
    pub ticking: Option<u32>,
    /// A script whose `turn` plays it.
    pub script: Option<String>,
    /// The extras that its script may use.
    pub extras: Vec<Extra>,
}

/// The players' units.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WarriorSetup {
    /// Health at the start, and the maximum; 10 by default.
    pub health: Option<u32>,
    /// What an attack deals, before a sword; 1 by default.
    pub damage: Option<u32>,
    /// What `heal()` restores, before a potion; 1 by default.
    pub healing: Option<u32>,
    /// What each holds at the start.
    pub items: Vec<Item>,
}
