//! `rhaid new`.

use std::path::{Path, PathBuf};

use super::{Status, output};
use crate::core::error::{Error, Result};
use crate::core::files::with_slashes;
use crate::core::games::GameId;
use crate::core::pack::{self, Entrant, Pack, builtin};
use crate::core::shell;
use crate::core::text::printable_line;
use crate::host::new_files::{self, NewFile};
use crate::host::{packs, real_path};

pub const FIRST_SCRIPT: &str = "warrior.rhai";

/// Write a pack's starter script, or a built-in bot to tinker with
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid new
  rhaid new dice.rhai --pack yatzy
  rhaid new mine.rhai --pack hex --from hexbot")]
pub struct Args {
    /// Where to write it. An existing file is never overwritten
    #[arg(default_value = FIRST_SCRIPT)]
    file: PathBuf,
    /// A pack's folder, YAML file or zip, or its name [default: the bot's own, else dungeon]
    #[arg(long, value_name = "P")]
    pack: Option<String>,
    /// Copy this bot, built in or the pack's own, instead of the starter
    #[arg(long, value_name = "BOT")]
    from: Option<String>,
}

/// Writes the default starter, unless its file is there.
pub fn first_script() -> Result<()> {
    if Path::new(FIRST_SCRIPT).symlink_metadata().is_err() {
        Args { file: FIRST_SCRIPT.into(), pack: None, from: None }.write()?;
        output::note(&format!("Wrote {FIRST_SCRIPT}. Open it in your editor: every save reruns the levels."));
    }
    Ok(())
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.write()?;
        let file = printable_line(&self.file.to_string_lossy());
        let word = shell::path(&self.file);
        output::print(&format!("Wrote {file}. Open it in your editor, and run `rhaid watch {word}`.\n"))?;
        Ok(Status::Done)
    }

    fn write(&self) -> Result<()> {
        let reference = self.pack.clone().or_else(|| pack_of_bot(self.from.as_deref()?));
        let reference = reference.as_deref().unwrap_or(GameId::DEFAULT.name());
        let pack = packs::find(reference)?;
        let source = self.source(&pack)?.script;
        let folder =
            self.file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));

        let reference = seen_from(folder, reference);
        let text = match self.from {
            Some(_) => source.text_for_pack(&reference),
            None => pack.starter_text(&source, &reference),
        };
        let script = NewFile { path: self.file.clone(), text };
        let imports = source.files[1..]
            .iter()
            .map(|file| NewFile { path: folder.join(&file.name), text: file.text.clone() });
        new_files::create(&[script].into_iter().chain(imports).collect::<Vec<_>>())
    }

    fn source(&self, pack: &Pack) -> Result<Entrant> {
        match (&self.from, &pack.starter) {
            (Some(bot), _) => pack.bot(bot, "`--from` takes one of these").map_err(Error::Input),
            (None, Some(starter)) => Ok(starter.clone()),
            (None, None) if pack.document.has(&"starter".into()) => {
                Err(pack::PackError::from(pack.flaws[..1].to_vec()).into())
            }
            (None, None) => builtin::script(pack.game, "starter").map_err(Error::Input),
        }
    }
}

/// The pack of the only game that has a bot of this name.
fn pack_of_bot(bot: &str) -> Option<String> {
    let found: Vec<Entrant> =
        GameId::BUILT_IN.iter().filter_map(|&game| builtin::script(game, bot).ok()).collect();
    match &found[..] {
        [only] => only.script.header("pack").map(str::to_owned),
        _ => None,
    }
}

/// A pack's name as it is, and its path relative to the script's folder.
fn seen_from(folder: &Path, reference: &str) -> String {
    let path = Path::new(reference);
    let relative = || pathdiff::diff_paths(real_path(path).ok()?, future_path(folder)?);
    match relative().filter(|_| packs::is_pack_path(path) && path.is_relative()) {
        Some(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
        Some(relative) => with_slashes(&relative),
        None => reference.to_owned(),
    }
}

/// Where a folder is, or will be once it is made, with every link followed.
fn future_path(folder: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(folder).ok()?;
    let (existing, mut real) = folder.ancestors().find_map(|above| Some((above, real_path(above).ok()?)))?;
    for part in folder.strip_prefix(existing).ok()? {
        if part == ".." { _ = real.pop() } else { real.push(part) }
    }
    Some(real)
}
