//! `rhaid pack new` and `rhaid pack schema`.

use std::path::PathBuf;

use crate::cli::options::game_names;
use crate::cli::output;
use crate::core::error::Result;
use crate::core::games::GameId;
use crate::core::pack::archive::MANIFEST;
use crate::core::pack::template;
use crate::core::script::diagnostic::Severity;
use crate::core::shell;
use crate::core::text;
use crate::host::new_files::{self, NewFile};
use crate::host::packs;

/// Write a small pack to start from, or a copy of another
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack new crypt
  rhaid pack new ring --game duel
  rhaid pack new autumn --from dungeon")]
pub struct New {
    /// The folder to write it in. No file is overwritten
    dir: PathBuf,
    /// The game that its levels play
    #[arg(long, value_name = "G", default_value = GameId::DEFAULT.name(), value_parser = game_names())]
    game: GameId,
    /// Copy this pack to adapt: a folder, YAML file or zip, or a pack's name
    #[arg(long, value_name = "P", conflicts_with = "game")]
    from: Option<String>,
}

impl New {
    pub fn run(self) -> Result<()> {
        let absolute = std::path::absolute(&self.dir).unwrap_or_default();
        let folder_name = absolute.file_name().unwrap_or_default().to_string_lossy();
        let files = match &self.from {
            Some(original) => {
                let original = packs::find(original)?;
                original
                    .flaws
                    .iter()
                    .for_each(|flaw| output::note(&output::describe_problem(flaw, Severity::Warning)));
                original.copied(&folder_name)?
            }
            None => template::files(self.game, &folder_name)?,
        };
        let mut new: Vec<NewFile> = files
            .iter()
            .map(|file| NewFile { path: self.dir.join(&file.name), text: file.text.clone() })
            .collect();
        new.sort_by_key(|file| !file.path.ends_with(MANIFEST));
        new_files::create(&new)?;
        let (names, dir) = (
            text::printable_line(&text::few(
                new.iter().filter_map(|file| Some(file.path.strip_prefix(&self.dir).ok()?.display())),
                "and",
            )),
            text::printable_line(&self.dir.to_string_lossy()),
        );
        output::print(&format!(
            "Wrote {names} in {dir}.\nEdit the levels, then prove them with `rhaid pack check {}`.\n",
            shell::path(&self.dir)
        ))
    }
}

/// Print the JSON Schema of pack.yaml, for an editor's completion
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack schema --game hex > pack.schema.json")]
pub struct Schema {
    /// The game whose `setup` keys to describe
    #[arg(long, value_name = "G", default_value = GameId::DEFAULT.name(), value_parser = game_names())]
    game: GameId,
}

impl Schema {
    pub fn run(self) -> Result<()> {
        output::print(&template::schema(self.game))
    }
}
