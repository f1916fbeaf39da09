//! What a tournament writes into the folder of `--out`.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Contender, Standings, Tournament, page};
use crate::core::error::{Error, Result};
use crate::core::files::{self, Names};
use crate::host::batch::{self, Batch};
use crate::host::output::{Kind, in_the_way, refuse_inputs};
use crate::host::runner::Runner;

const CSV: &str = "standings.csv";
const JSON: &str = "standings.json";
const PAGE: &str = "tournament.html";
const COPIES: &str = "entrants";

pub struct OutFolder<'a>(&'a Path);

impl<'a> OutFolder<'a> {
    /// Refuses a folder where writing would cost the user one of `inputs`, or any other file.
    pub fn claim<'i>(path: &'a Path, inputs: impl Iterator<Item = &'i PathBuf>) -> Result<Self> {
        refuse_inputs(path, &[COPIES, CSV], inputs)?;
        batch::recover(path);
        for (name, kind) in [(CSV, Kind::Standings), (JSON, Kind::Standings), (PAGE, Kind::Page)] {
            kind.may_replace(&path.join(name))?;
        }
        let copies = path.join(COPIES);
        if copies.exists() && ![CSV, JSON, PAGE].iter().any(|name| path.join(name).exists()) {
            return Err(in_the_way(&copies, "is not from an earlier tournament"));
        }
        match foreign_file(&copies) {
            Some(file) => Err(in_the_way(&file, "is not a tournament's copy of a script")),
            None => Ok(Self(path)),
        }
    }

    /// Replaces all of an earlier run's files or none, and returns the page's path. `pack` is what
    /// `--pack` takes to find the pack.
    pub fn write(
        &self,
        tournament: &Tournament<'_>,
        standings: &Standings<'_>,
        pack: &str,
        runner: &Runner,
    ) -> Result<PathBuf> {
        let json = serde_json::to_string(standings).map_err(|error| Error::Internal(error.to_string()))?;
        let batch = Batch::begin(self.0)?;
        batch.write(CSV, standings.to_csv())?;
        batch.write(JSON, json + "\n")?;
        let mut names = Names::default();
        let copy = |contender| Ok(self.0.join(copy(contender, &mut names, &batch)?));
        let copies = tournament.contenders.iter().map(copy).collect::<Result<Vec<_>>>()?;
        batch.write(PAGE, page::render(tournament, standings, pack, &copies, runner)?)?;
        batch.commit()?;
        Ok(self.0.join(PAGE))
    }
}

/// Copies a script as it was played, since `run` can't reach into a download. Returns the copy's path.
fn copy(contender: &Contender, names: &mut Names, batch: &Batch) -> Result<PathBuf> {
    let name = names.claim(&files::name_part(contender.pseudonym.as_ref().unwrap_or(&contender.id)));
    let folder = Path::new(COPIES).join(name);
    let (entry, imports) = (&contender.script.files[0], &contender.script.files[1..]);
    // The script's own file name may give its author away, so each copy is `bot.rhai` if that is free.
    let is_free = |name: &String| imports.iter().all(|import| !import.name.eq_ignore_ascii_case(name));
    let entry_name =
        (0..).map(|extra| format!("{}bot.rhai", "_".repeat(extra))).find(is_free).unwrap_or_default();
    for import in imports {
        // One name that this system refuses must not cost everyone the results.
        batch.write_if_name_is_valid(&files::with_slashes(&folder.join(&import.name)), &import.text)?;
    }
    batch.write(folder.join(&entry_name), &entry.text)?;
    Ok(folder.join(entry_name))
}

/// A file that [`copy`] can't have written. Hidden files, which file managers and `watch` leave, don't count.
fn foreign_file(copies: &Path) -> Option<PathBuf> {
    let entries = WalkDir::new(copies).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files = visible.flatten().filter(|entry| !entry.file_type().is_dir());
    let foreign =
        files.find(|file| file.depth() < 2 || file.path().extension().is_none_or(|end| end != "rhai"));
    foreign.map(walkdir::DirEntry::into_path)
}
