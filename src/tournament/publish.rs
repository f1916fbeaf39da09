//! What a tournament writes into its folder.

use std::path::{Path, PathBuf};

use super::{Contender, Standings, Tournament, page};
use crate::core::error::{Error, Result};
use crate::core::files::{self, Names};
use crate::host::disk;
use crate::host::runner::Runner;

const SHEET: &str = "standings.csv";
const ENTRANTS: &str = "entrants";

pub struct Publication<'a> {
    pub tournament: &'a Tournament<'a>,
    pub standings: &'a Standings<'a>,
    pub folder: &'a Path,
    /// What `--pack` takes to find the pack.
    pub pack: &'a str,
}

impl Publication<'_> {
    /// What it overwrites that a later run could be given as a roster or a download.
    pub const REPLACED: [&'static str; 2] = [ENTRANTS, SHEET];

    /// Returns the page's path.
    pub fn write(&self, runner: &Runner) -> Result<PathBuf> {
        let json =
            serde_json::to_string(self.standings).map_err(|error| Error::Internal(error.to_string()))?;
        save(&self.folder.join(SHEET), &self.standings.to_csv())?;
        save(&self.folder.join("standings.json"), (json + "\n").as_bytes())?;
        let mut names = Names::default();
        let copies = self.tournament.field.iter().map(|contender| self.copy(contender, &mut names));
        let copies = copies.collect::<Result<Vec<_>>>()?;
        let path = self.folder.join("tournament.html");
        save(&path, page::render(self, &copies, runner)?.as_bytes())?;
        Ok(path)
    }

    /// Copies a script as it was played, since `run` can't reach into a download. Returns the copy's path.
    fn copy(&self, contender: &Contender, names: &mut Names) -> Result<PathBuf> {
        let name = names.claim(&files::name_part(contender.pseudonym.as_ref().unwrap_or(&contender.id)));
        let folder = self.folder.join(ENTRANTS).join(&name);
        let (entry, imports) = (&contender.script.files[0], &contender.script.files[1..]);
        // A file's name may give its author away.
        let plain = |name: &String| imports.iter().all(|import| !import.name.eq_ignore_ascii_case(name));
        let entry_name =
            (0..).map(|extra| format!("{}bot.rhai", "_".repeat(extra))).find(plain).unwrap_or_default();
        imports.iter().try_for_each(|import| save(&folder.join(&import.name), import.text.as_bytes()))?;
        save(&folder.join(&entry_name), entry.text.as_bytes())?;
        Ok(folder.join(entry_name))
    }
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    disk::write_atomically(path, bytes).map_err(|error| Error::writing(path, error))
}
