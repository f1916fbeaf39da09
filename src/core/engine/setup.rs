//! What passes between a pack's level and its game before any match is played.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The keys of a level that a game needs beside its `setup`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Left to the game if the level names none.
    pub max_rounds: Option<u32>,
    /// Already checked against [`Game::EXTRAS`](super::Game::EXTRAS).
    pub extras: Vec<String>,
}

/// What the rest of rhaid may know about a level, whatever its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// How many players it can seat.
    pub seats: RangeInclusive<usize>,
    /// How many rivals it is made for, if it names no opponents.
    pub usual_seats: usize,
    pub max_rounds: u32,
    /// How many matches to play if the level names no number.
    pub default_matches: u32,
    /// Whether the seed changes anything in the game itself.
    pub chance: bool,
    /// Whether the seats win and lose together.
    pub team: bool,
    pub unit_scripts: Vec<UnitScript>,
}

impl Outline {
    /// A level of rivals, with no scripted units, that is played once.
    pub fn new(seats: RangeInclusive<usize>, max_rounds: u32, chance: bool) -> Self {
        let usual_seats = *seats.start();
        Self {
            seats,
            usual_seats,
            max_rounds,
            default_matches: 1,
            chance,
            team: false,
            unit_scripts: Vec::new(),
        }
    }
}

/// A script that a level's `setup` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitScript {
    pub reference: String,
    pub key: KeyPath,
}

/// The keys and indices that lead to a value in a nested document.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyPath(pub Vec<KeyStep>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyStep {
    Key(String),
    Index(usize),
}

impl KeyPath {
    pub fn of(key: impl ToString) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: impl ToString) -> Self {
        self.join(&Self(vec![KeyStep::Key(key.to_string())]))
    }

    pub fn index(&self, index: usize) -> Self {
        self.join(&Self(vec![KeyStep::Index(index)]))
    }

    pub fn join(&self, rest: &Self) -> Self {
        Self([&self.0[..], &rest.0[..]].concat())
    }
}

impl From<&str> for KeyPath {
    fn from(key: &str) -> Self {
        Self::of(key)
    }
}

/// A character in a block of text, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextSpot {
    pub row: usize,
    pub column: usize,
}

/// A `setup` that the game can't play. The message names the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError {
    /// From `setup` down; the pack reader turns it into a line and column.
    pub key: KeyPath,
    /// Where inside the value, if that is a block of text.
    pub spot: Option<TextSpot>,
    pub message: String,
}

impl SetupError {
    pub fn new(key: impl Into<KeyPath>, message: impl Into<String>) -> Self {
        Self { key: key.into(), spot: None, message: message.into() }
    }

    pub fn in_text(self, spot: TextSpot) -> Self {
        Self { spot: Some(spot), ..self }
    }
}

/// A number used as a map key, which JSON has to quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NumberKey(pub usize);

impl Serialize for NumberKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for NumberKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;
        impl de::Visitor<'_> for Digits {
            type Value = NumberKey;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, 0 or more")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<NumberKey, E> {
                let wrong = |_| E::invalid_value(de::Unexpected::Str(text), &self);
                let number: usize = text.parse().map_err(wrong)?;
                // `04` beside `4` would be a duplicate key that nothing else notices.
                if number.to_string() != text {
                    return Err(E::custom(format!("write the key `{text}` as `{number}`")));
                }
                Ok(NumberKey(number))
            }
        }
        deserializer.deserialize_str(Digits)
    }
}

impl schemars::JsonSchema for NumberKey {
    fn schema_name() -> Cow<'static, str> {
        "NumberKey".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "pattern": "^[0-9]+$"})
    }
}
