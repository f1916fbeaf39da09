//! `pack.yaml` as it is written. The doc comments here are the JSON Schema's descriptions.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

use super::Goal;

/// A rhaid level pack.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "keys such as `format: 1`")]
#[schemars(rename = "Pack")]
pub struct PackFile<Setup> {
    /// The version of the pack format.
    #[schemars(range(min = 1, max = 1))]
    #[expect(dead_code, reason = "it is read from the document before the game's types are known")]
    pub format: u32,
    /// Letters, digits, - and _.
    #[schemars(with = "Wording")]
    pub name: String,
    /// The game that all levels play: a built-in one, or a .rhai file of the pack that holds its rules.
    pub game: String,
    /// How many players the pack's own game takes: a number, or [least, most]. Default 2.
    pub seats: Option<SeatsFile>,
    #[schemars(with = "Option<Wording>")]
    pub title: Option<String>,
    #[schemars(with = "Option<Wording>")]
    pub version: Option<String>,
    #[serde(default)]
    #[expect(dead_code, reason = "it is for people who read the file")]
    pub authors: Vec<String>,
    pub description: Option<String>,
    #[expect(dead_code, reason = "as for `authors`")]
    pub license: Option<String>,
    #[expect(dead_code, reason = "as for `authors`")]
    pub url: Option<String>,
    /// The oldest rhaid that will do, such as 0.1.0.
    #[schemars(with = "Option<Wording>")]
    #[expect(dead_code, reason = "as for `format`")]
    pub requires: Option<String>,
    /// The budgets of every level.
    pub limits: Option<LimitsFile>,
    /// The script that `rhaid new` writes: a .rhai file of the pack, or a built-in script's name.
    pub starter: Option<String>,
    /// A script that clears every level that names no solution of its own.
    pub solution: Option<String>,
    /// Optional API names, switched on for the whole pack.
    #[serde(default)]
    pub extras: Vec<String>,
    /// API names that are off for the player in every level.
    #[serde(default)]
    pub without: Vec<String>,
    /// The id of the level that `tournament` and `compare` use by default.
    #[schemars(with = "Option<Wording>")]
    pub arena: Option<String>,
    pub levels: Vec<LevelFile<Setup>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a level, such as `- id: first`")]
#[schemars(rename = "Level")]
pub struct LevelFile<Setup> {
    /// Unique in the pack. `--level` takes it.
    #[schemars(with = "Wording")]
    pub id: String,
    #[schemars(with = "Option<Wording>")]
    pub title: Option<String>,
    /// What the player has to do.
    pub brief: Option<String>,
    /// API names shown beside the brief.
    #[serde(default)]
    pub teaches: Vec<String>,
    /// Shown one at a time, on request.
    #[serde(default)]
    pub hints: Vec<String>,
    /// Shown on request once the level is cleared without its star.
    pub star_hint: Option<String>,
    /// What clearing the level is worth. Default 1.
    #[schemars(range(min = 0))]
    pub points: Option<f64>,
    /// Whether to give points in proportion to how much of the goal was reached.
    #[serde(default)]
    pub partial: bool,
    /// Whether to leave it out of a student build, and mask it in feedback.
    #[serde(default)]
    pub hidden: bool,
    /// How many matches to play, each on its own seed.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub matches: Option<u32>,
    #[schemars(range(min = 1, max = 100_000))]
    pub max_rounds: Option<u32>,
    /// What clears the level. Default: win every match.
    pub goal: Option<Goal>,
    /// What earns a star as well.
    pub par: Option<Goal>,
    /// Built-in bots by name, or .rhai files of the pack.
    #[serde(default)]
    pub opponents: Vec<String>,
    /// Whether the script's seat changes with the seed.
    #[serde(default)]
    pub rotate_seats: bool,
    /// Optional API names, added to the pack's.
    #[serde(default)]
    pub extras: Vec<String>,
    /// API names that are off for the player, beside the pack's.
    #[serde(default)]
    pub without: Vec<String>,
    /// A .rhai file of the pack. Its `fn judge(played)` may refuse a win, by returning a string.
    pub judge: Option<String>,
    /// A .rhai file of the pack. Its `fn test_*` call the player's functions as `bot::name(…)`, in place of a match.
    pub tests: Option<String>,
    /// Budgets that replace the pack's.
    pub limits: Option<LimitsFile>,
    /// A script that clears this level.
    pub solution: Option<String>,
    /// The game's own keys.
    pub setup: Option<Setup>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "keys such as `turn_ops: 2000000`")]
#[schemars(rename = "Limits")]
pub struct LimitsFile {
    /// Operations in one call. Default 1,000,000.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub turn_ops: Option<u64>,
    /// Operations in one match. Default 50,000,000.
    #[schemars(range(min = 1, max = 2_000_000_000))]
    pub match_ops: Option<u64>,
    /// Live memory per player, in MiB. Default 64.
    #[schemars(range(min = 1, max = 512))]
    pub memory_mb: Option<u64>,
}

#[derive(Clone, Copy, JsonSchema)]
#[schemars(untagged, inline)]
pub enum SeatsFile {
    Exactly(#[schemars(range(min = 1, max = 16))] usize),
    Between(#[schemars(inner(range(min = 1, max = 16)))] [usize; 2]),
}

/// By hand, because the error of a derived one has no position.
impl<'de> Deserialize<'de> for SeatsFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Seats)
    }
}

struct Seats;

impl<'de> de::Visitor<'de> for Seats {
    type Value = SeatsFile;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a number of seats, such as 2, or the least and the most, such as [2, 4]")
    }

    fn visit_u64<E: de::Error>(self, seats: u64) -> Result<SeatsFile, E> {
        Ok(SeatsFile::Exactly(usize::try_from(seats).unwrap_or(usize::MAX)))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<SeatsFile, A::Error> {
        let ends = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        ends.try_into()
            .map(SeatsFile::Between)
            .map_err(|_| de::Error::invalid_value(de::Unexpected::Seq, &self))
    }
}

/// Text that may look like a number, as `id: 1` does.
struct Wording;

impl JsonSchema for Wording {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Wording".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": ["string", "number"]})
    }
}
