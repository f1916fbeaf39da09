//! The packs and scripts inside the binary.

use include_dir::{Dir, include_dir};

use super::yaml::Document;
use super::{Entrant, heading};
use crate::core::games::GameId;
use crate::core::script::Script;
use crate::core::text;

static LEVELS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels");
static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// Each game's own pack in the order of the games, then the rest.
pub fn pack_names() -> Vec<&'static str> {
    let mut names: Vec<&str> =
        LEVELS.dirs().filter_map(|dir| dir.path().to_str()).filter(|name| pack(name).is_some()).collect();
    names.sort_by_key(|name| {
        (GameId::ALL.iter().position(|game| game.name() == *name).unwrap_or(usize::MAX), *name)
    });
    names
}

/// What a list shows of a pack.
#[cfg_attr(not(test), allow(dead_code, reason = "only the playground lists packs that it has not loaded"))]
pub struct Listing {
    pub name: &'static str,
    pub title: String,
    pub description: Option<String>,
    pub levels: usize,
    pub game: GameId,
}

/// Of every pack, in the order of [`pack_names`]. No level or script is loaded.
#[cfg_attr(not(test), allow(dead_code, reason = "only the playground lists packs that it has not loaded"))]
pub fn listings() -> Vec<Listing> {
    let listing = |name| {
        let text = LEVELS.get_file(format!("{name}/pack.yaml"))?.contents_utf8()?;
        let document = Document::parse(name, text).ok()?;
        let title = document.scalar(&"title".into()).unwrap_or(name).to_owned();
        let description = document.scalar(&"description".into()).map(str::to_owned);
        let levels = document.items(&"levels".into()).count();
        Some(Listing { name, title, description, levels, game: heading::read(&document).ok()? })
    };
    pack_names().into_iter().filter_map(listing).collect()
}

pub(super) fn pack(name: &str) -> Option<&'static Dir<'static>> {
    LEVELS.get_dir(name).filter(|_| LEVELS.contains(format!("{name}/pack.yaml")))
}

/// The names of a game's scripts: `hexbot`, `steps/01-walk`.
pub fn script_names(game: GameId) -> Vec<String> {
    fn collect(dir: &Dir<'_>, prefix: &str, names: &mut Vec<String>) {
        let name = |path: &std::path::Path| {
            format!("{prefix}{}", path.file_name().unwrap_or_default().to_string_lossy())
        };
        names
            .extend(dir.files().filter_map(|file| Some(name(file.path()).strip_suffix(".rhai")?.to_owned())));
        dir.dirs().for_each(|inner| collect(inner, &format!("{}/", name(inner.path())), names));
    }
    let mut names = Vec::new();
    SCRIPTS.get_dir(game.name()).into_iter().for_each(|dir| collect(dir, "", &mut names));
    names
}

/// The error lists the game's bots.
pub fn script(game: GameId, name: &str) -> Result<Entrant, String> {
    let path = format!("{game}/{name}.rhai");
    if let Some(text) = SCRIPTS.get_file(&path).and_then(|file| file.contents_utf8()) {
        return Ok(Entrant::new(name, Script::from_text(&format!("{name}.rhai"), text)));
    }
    let names = script_names(game);
    let guess = text::suggestion(name, names.iter().map(String::as_str));
    let bots = text::list(names.iter().filter(|name| !name.contains('/')), "or");
    Err(format!(
        "`{name}` is not a built-in script of {game}; {guess}name a .rhai file, or one of these: {bots}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::pack::Pack;

    #[test]
    fn each_listing_can_be_read_without_loading_its_pack() {
        assert_eq!(listings().len(), pack_names().len());
        for Listing { name, title, description, levels, game } in listings() {
            let pack = Pack::built_in(name).unwrap().unwrap();
            assert_eq!((Some(title), description), (pack.title, pack.description));
            assert_eq!((levels, game), (pack.levels.len(), pack.game));
        }
    }
}
