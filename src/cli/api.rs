//! `rhaid api`.

use clap::builder::PossibleValuesParser;

use super::{Status, output};
use crate::core::error::Result;
use crate::core::games::GameId;
use crate::core::pack::builtin;
use crate::core::reference;
use crate::host::packs;

/// Show what a game's scripts can call
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid api
  rhaid api hex | less
  rhaid api connect4
  rhaid api --pack my-game/
  rhaid api dungeon --definitions > dungeon.d.rhai")]
pub struct Args {
    /// The game to describe, or a built-in pack
    #[arg(default_value = GameId::DEFAULT.name(), value_parser = games_and_packs())]
    game: String,
    /// Describe this pack's game, with its rules' doc comments if it brings its own
    #[arg(long, value_name = "P", conflicts_with = "game")]
    pack: Option<String>,
    /// Print a .d.rhai file, for an editor's completion
    #[arg(long)]
    definitions: bool,
    /// Print the manual's page
    #[arg(long, conflicts_with = "definitions")]
    markdown: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let write = match (self.definitions, self.markdown) {
            (true, _) => reference::as_definitions,
            (_, true) => reference::as_markdown,
            _ => reference::as_text,
        };
        let game = GameId::ALL.iter().copied().find(|game| game.name() == self.game);
        let pack = self.pack.as_ref().or(game.is_none().then_some(&self.game));
        let pack = pack.map(|reference| packs::find(reference)).transpose()?;
        let rules = pack.as_ref().filter(|_| !self.definitions).and_then(|pack| {
            let write = if self.markdown { reference::rules_as_markdown } else { reference::rules_as_text };
            Some(write(&pack.name, &pack.rulebook.as_ref()?.documentation()))
        });
        let game = pack.map(|pack| pack.game).or(game).unwrap_or(GameId::DEFAULT);
        output::print(&[rules.unwrap_or_default(), write(&game.api())].concat())?;
        Ok(Status::Done)
    }
}

fn games_and_packs() -> PossibleValuesParser {
    let games = || GameId::ALL.iter().map(|game| game.name());
    let packs = builtin::pack_names().into_iter().filter(|pack| !games().any(|game| game == *pack));
    PossibleValuesParser::new(games().chain(packs))
}
