//! What an author starts from: a one-level pack, and the JSON Schema that their editor reads.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use super::archive::MANIFEST;
use super::file::PackFile;
use super::{FORMAT, Pack, builtin, load};
use crate::core::error::{Error, Result};
use crate::core::games::{GameId, WithGame};
use crate::core::script::{self, Scripted};

pub(super) const SCHEMA_FILE: &str = "pack.schema.json";

pub struct NewFile {
    pub name: String,
    pub text: String,
}

impl NewFile {
    fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text }
    }
}

pub fn schema(game: GameId) -> String {
    struct Describe;
    impl WithGame for Describe {
        type Output = Value;

        fn run<G: Scripted>(self) -> Value {
            // The newest draft that most editors' YAML support understands.
            let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(drop_format));
            let mut schema =
                settings.into_generator().into_root_schema_for::<PackFile<G::Setup>>().to_value();
            let extras = [G::EXTRAS, G::STANDING_EXTRAS].concat();
            let extra = if extras.is_empty() { json!(false) } else { json!({"enum": extras}) };
            schema["definitions"]["Level"]["properties"]["extras"]["items"] = extra.clone();
            schema["properties"]["extras"]["items"] = extra;
            let names = json!({"enum": script::switchable_names(&script::api_of::<G>())});
            schema["definitions"]["Level"]["properties"]["without"]["items"] = names.clone();
            schema["properties"]["without"]["items"] = names;
            if G::NAME == GameId::Custom.name() {
                schema["properties"]["game"]["pattern"] = r"\.rhai$".into();
            } else {
                schema["properties"]["game"]["const"] = G::NAME.into();
                schema["properties"].as_object_mut().map(|keys| keys.shift_remove("seats"));
            }
            schema
        }
    }
    format!("{:#}\n", game.with(Describe))
}

/// Rust's number types are not formats that a validator knows, and a strict one refuses them.
fn drop_format(schema: &mut Schema) {
    schema.remove("format");
}

/// What to call a pack that is written into this folder.
pub(super) fn name_for(folder_name: &str) -> String {
    let name: String =
        folder_name.chars().take(25).map(|c| if load::is_name(&c.to_string()) { c } else { '-' }).collect();
    if name.is_empty() { "my-pack".to_owned() } else { name }
}

pub fn files(game: GameId, folder_name: &str) -> Result<Vec<NewFile>> {
    let name = &name_for(folder_name);
    if game == GameId::Custom { Ok(with_own_game(name)) } else { from_first_level(game, name) }
}

/// A small whole game to start from.
fn with_own_game(name: &str) -> Vec<NewFile> {
    let manifest = include_str!("new_game/pack.yaml").replace("name: nim", &format!("name: {name:?}"));
    let scripts = [
        ("rules.rhai", include_str!("new_game/rules.rhai")),
        ("starter.rhai", include_str!("new_game/starter.rhai")),
        ("solution.rhai", include_str!("new_game/solution.rhai")),
    ];
    let scripts = scripts.map(|(name, text)| NewFile::new(name, text.to_owned()));
    let schema = NewFile::new(SCHEMA_FILE, schema(GameId::Custom));
    [NewFile::new(MANIFEST, manifest)].into_iter().chain(scripts).chain([schema]).collect()
}

/// Starts from the first level of the game's own pack, which is known to pass its check.
fn from_first_level(game: GameId, name: &str) -> Result<Vec<NewFile>> {
    let incomplete = || Error::Internal(format!("the built-in pack `{game}` has no first level to copy"));
    let model = Pack::built_in(game.name()).ok_or_else(incomplete)??;
    let level = &model.levels[0];
    let (starter, solution) = model.starter.as_ref().zip(level.solution.as_ref()).ok_or_else(incomplete)?;
    // The first step of a tutorial is a better start than a solution of the whole pack.
    let first_step = builtin::script(game, &format!("steps/01-{}", level.id)).ok();
    let solution = first_step.as_ref().unwrap_or(solution);
    let lines = model.document.excerpt(&level.key).ok_or_else(incomplete)?;
    let lines: Vec<&str> = lines.into_iter().filter(|line| !line.starts_with("solution:")).collect();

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
    let mut files = vec![
        NewFile::new(MANIFEST, manifest),
        NewFile::new("starter.rhai", starter.script.text_for_pack(".")),
        NewFile::new("solution.rhai", solution.script.text_for_pack(".")),
        NewFile::new(SCHEMA_FILE, schema(game)),
    ];
    for entrant in level.opponents.iter().chain(&level.units) {
        let sources = entrant.files.iter().zip(&entrant.script.files);
        files.extend(sources.map(|(path, file)| NewFile::new(path.as_str(), file.text.clone())));
    }
    Ok(files)
}
