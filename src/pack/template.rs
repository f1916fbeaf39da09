//! What an author starts from: a one-level pack, and the JSON Schema that their editor reads.

use super::archive::MANIFEST;
use super::file::PackFile;
use super::{FORMAT, Pack, load};
use crate::error::{Error, Result};
use crate::games::{GameId, WithGame};
use crate::script::Scripted;

const SCHEMA_FILE: &str = "pack.schema.json";

pub struct NewFile {
    pub name: &'static str,
    pub text: String,
}

pub fn schema(game: GameId) -> String {
    struct Describe;
    impl WithGame for Describe {
        type Output = schemars::Schema;

        fn run<G: Scripted>(self) -> Self::Output {
            // The newest draft that most editors' YAML support understands.
            schemars::generate::SchemaSettings::draft07()
                .into_generator()
                .into_root_schema_for::<PackFile<G::Setup>>()
        }
    }
    let mut schema = game.with(Describe).to_value();
    schema["properties"]["game"]["const"] = game.name().into();
    format!("{schema:#}\n")
}

/// Starts from the first level of the game's own pack, which is known to pass its check.
pub fn files(game: GameId, folder_name: &str) -> Result<Vec<NewFile>> {
    let incomplete = || Error::Internal(format!("the built-in pack `{game}` has no first level to copy"));
    let model = Pack::built_in(game.name()).ok_or_else(incomplete)??;
    let level = &model.levels[0];
    let (starter, solution) = model.starter.as_ref().zip(level.solution.as_ref()).ok_or_else(incomplete)?;
    let lines = model.document.excerpt(&level.key).ok_or_else(incomplete)?;
    let lines: Vec<&str> = lines.into_iter().filter(|line| !line.starts_with("solution:")).collect();

    let name: String =
        folder_name.chars().take(25).map(|c| if load::is_name(&c.to_string()) { c } else { '-' }).collect();
    let name = if name.is_empty() { "my-pack" } else { &name };
    let extras = match &level.rules.terms.extras[..] {
        [] => String::new(),
        extras => format!("extras: [{}]\n", extras.join(", ")),
    };
    let manifest = format!(
        "# yaml-language-server: $schema={SCHEMA_FILE}
format: {FORMAT}
name: {name:?}
game: {game}
version: 0.1.0
starter: starter.rhai    # what `rhaid new` gives a player; it must clear no level
solution: solution.rhai  # must clear every level that names no solution of its own
{extras}
# Copy a level to add one. While you edit, `rhaid watch solution.rhai` replays the pack on each save.
levels:
  - {}
",
        lines.join("\n    ").replace("\n    \n", "\n\n")
    );
    Ok(vec![
        NewFile { name: MANIFEST, text: manifest },
        NewFile { name: "starter.rhai", text: super::headed(&starter.script, ".") },
        NewFile { name: "solution.rhai", text: super::headed(&solution.script, ".") },
        NewFile { name: SCHEMA_FILE, text: schema(game) },
    ])
}
