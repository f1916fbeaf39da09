//! `rhaid api`.

use super::options::game_names;
use super::{Status, output};
use crate::core::error::Result;
use crate::core::games::GameId;
use crate::core::reference;

/// Show what a game's scripts can call
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid api
  rhaid api hex | less
  rhaid api dungeon --definitions > dungeon.d.rhai")]
pub struct Args {
    /// The game to describe
    #[arg(default_value = GameId::DEFAULT.name(), value_parser = game_names())]
    game: GameId,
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
        output::print(&write(&self.game.api()))?;
        Ok(Status::Done)
    }
}
