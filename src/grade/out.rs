//! The folder of `--out`: what it remembers of earlier runs, and how its results are replaced.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::wire::{self, Earlier, EarlierStudent};
use super::{Assignment, Mark, draw_seed, export};
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::core::text;
use crate::host::disk;
use crate::host::store::Store;

pub const GRADES: &str = "grades.json";
pub const SHEET: &str = "grades.csv";
pub const REPORT: &str = "report.html";
pub const FEEDBACK: &str = "feedback";
pub const SCRIPTS: &str = "scripts";
/// In the order in which they are put in place. A run counts once `grades.json` is there.
const RESULTS: [&str; 5] = [SCRIPTS, FEEDBACK, REPORT, SHEET, GRADES];
/// Written before any match, so that an interrupted first run keeps its seed.
const HIDDEN_SEED: &str = "hidden-seed.txt";
const STORE: &str = "grades.results";
const STAGING: &str = ".unfinished";
const OUTDATED: &str = "outdated";

pub struct OutFolder {
    path: PathBuf,
    /// It also keeps other runs out.
    store: Store,
    earlier: Option<Earlier>,
    regrade: bool,
}

impl OutFolder {
    /// Refuses a folder where writing would cost the user one of `inputs`, or any other file.
    pub fn open<'a>(path: &Path, inputs: impl Iterator<Item = &'a PathBuf>, regrade: bool) -> Result<Self> {
        refuse_inputs(path, &replaceable().collect::<Vec<_>>(), inputs)?;
        let earlier = read_earlier(&path.join(GRADES))?;
        let taken = replaceable().map(|name| path.join(name)).find(|path| path.symlink_metadata().is_ok());
        if let Some(taken) = taken.filter(|_| earlier.is_none() && !path.join(STORE).exists()) {
            let why = "is in the way, and is not from an earlier grading; give --out a new or empty folder";
            return Err(Error::input(format!("{} {why}", taken.display())));
        }
        if earlier.is_none() && !regrade && path.join(GRADES).exists() {
            let why = "is damaged, so its pack and seeds can't be checked; add --regrade to replace it";
            return Err(Error::input(format!("{} {why}", path.join(GRADES).display())));
        }
        Ok(Self { path: path.to_owned(), store: Store::open_file(&path.join(STORE))?, earlier, regrade })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Gives the assignment its hidden seed if it lacks one, and refuses a change of terms.
    pub fn settle(&self, assignment: &mut Assignment<'_>) -> Result<()> {
        let seed_file = self.path.join(HIDDEN_SEED);
        let in_file = || fs::read_to_string(&seed_file).ok()?.trim().parse().ok().map(Seed);
        let kept = self.earlier.as_ref().map_or_else(in_file, |earlier| earlier.hidden_seed);
        assignment.hidden_seed = match assignment.hidden_seed.or(kept.filter(|&seed| seed <= Seed::MAX)) {
            None if assignment.has_hidden_levels() => Some(draw_seed()?),
            seed => seed,
        };
        let change = self.earlier.as_ref().and_then(|earlier| change(earlier, assignment));
        if let Some(change) = change.filter(|_| !self.regrade) {
            let help = "add --regrade to replace its marks, or choose another --out";
            return Err(Error::input(format!("{} was graded {change}; {help}", self.path.display())));
        }
        let Some(seed) = assignment.hidden_seed.filter(|&seed| Some(seed) != in_file()) else {
            return Ok(());
        };
        disk::write_atomically(&seed_file, format!("{seed}\n"))
            .map_err(|error| Error::writing(&seed_file, error))
    }

    /// What the earlier results had and these lack, most likely because an argument was forgotten.
    pub(super) fn losses(&self, marks: &[Mark<'_>]) -> Vec<String> {
        let now: HashMap<&str, &Mark<'_>> =
            marks.iter().map(|mark| (mark.student.id.as_str(), mark)).collect();
        let lost = |what: &str, help: &str, is_lost: &dyn Fn(&EarlierStudent, Option<&Mark<'_>>) -> bool| {
            let students = self.earlier.iter().flat_map(|earlier| &earlier.students);
            let lost = students.filter(|student| is_lost(student, now.get(student.id.as_str()).copied()));
            let ids: Vec<&str> = lost.map(|student| student.id.as_str()).collect();
            (!ids.is_empty())
                .then(|| format!("the last run had {what} for {}, and this one has none; {help}", few(&ids)))
        };
        let scripts =
            lost("a script", "name every download each time, the late work last", &|earlier, now| {
                earlier.checksum.is_some() && now.is_none_or(|mark| mark.student.script().is_none())
            });
        let adjustments = lost("an adjusted mark", "give --adjust each time", &|earlier, now| {
            earlier.adjusted_from.is_some() && now.is_none_or(|mark| mark.adjusted.is_none())
        });
        scripts.into_iter().chain(adjustments).collect()
    }

    pub(super) fn stage(&self) -> Result<Staging<'_>> {
        let staging = Staging { out: &self.path, path: self.path.join(STAGING) };
        remove(&staging.path)?;
        for folder in [FEEDBACK, SCRIPTS].map(|name| staging.path.join(name)) {
            fs::create_dir_all(&folder).map_err(|error| Error::writing(&folder, error))?;
        }
        Ok(staging)
    }
}

/// New results, kept aside until all of them are written.
pub struct Staging<'a> {
    out: &'a Path,
    path: PathBuf,
}

impl Staging<'_> {
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path.join(name);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content));
        written.map_err(|error| Error::writing(&self.out.join(name), error))
    }

    /// Puts the results in place of the earlier ones, or fails and leaves those. Returns notices.
    pub fn publish(self) -> Result<Vec<String>> {
        let marks_changed = fs::read(self.out.join(SHEET)).ok() != fs::read(self.path.join(SHEET)).ok();
        let mut moves = Vec::new();
        let mut notices = Vec::new();
        for name in replaceable() {
            let (new, old) = (self.path.join(name), self.out.join(name));
            if new.exists() {
                // A file is replaced in one step, but a folder has to make way first.
                moves.extend(old.is_dir().then(|| (old.clone(), self.path.join(format!("old-{name}")))));
                moves.push((new, old));
            } else if marks_changed && old.exists() {
                let outdated = self.out.join(OUTDATED);
                fs::create_dir_all(&outdated).map_err(|error| Error::writing(&outdated, error))?;
                remove(&outdated.join(name))?;
                moves.push((old, outdated.join(name)));
                notices.push(format!(
                    "{name} had earlier marks, and is now in {OUTDATED}/; --export writes a new one"
                ));
            }
        }
        // A spreadsheet on Windows locks its file, and that must show before anything has moved.
        for (_, old) in moves.iter().filter(|(_, old)| old.is_file()) {
            fs::File::options().append(true).open(old).map_err(|error| in_use(old, &error))?;
        }
        moves.iter().try_for_each(|(from, to)| fs::rename(from, to).map_err(|error| in_use(to, &error)))?;
        Ok(notices)
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // What is left now, the next run removes.
        let _ = remove(&self.path);
    }
}

fn in_use(path: &Path, error: &std::io::Error) -> Error {
    let help = "close any program that has it open, check its permissions, and run the command again";
    Error::input(format!("can't replace {}: {error}; {help}", path.display()))
}

fn replaceable() -> impl Iterator<Item = &'static str> {
    export::FILES.into_iter().chain(RESULTS)
}

fn remove(path: &Path) -> Result<()> {
    let removed = match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    };
    removed.map_err(|error| Error::writing(path, error))
}

/// Refuses an input that is `out` itself, or is among what a run replaces there.
pub fn refuse_inputs<'a>(
    out: &Path,
    replaced: &[&str],
    inputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Ok(out) = out.canonicalize() else { return Ok(()) };
    for input in inputs {
        let Ok(real) = input.canonicalize() else { continue };
        let why = match () {
            () if real == out => "is also --out; give --out a folder of its own",
            () if replaced.iter().any(|name| real.starts_with(out.join(name))) => {
                "is among the results that this run replaces; copy it out of --out, and give the copy"
            }
            () => continue,
        };
        return Err(Error::input(format!("{} {why}", input.display())));
    }
    Ok(())
}

/// None if there is none, or it is not whole.
fn read_earlier(path: &Path) -> Result<Option<Earlier>> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let json = disk::read_file(path, 1 << 30).unwrap_or_default();
    match serde_json::from_slice(&json) {
        Ok(Versioned { format }) if format > wire::FORMAT => Err(Error::input(format!(
            "{} has format {format}; install a newer rhaid to grade into it",
            path.display()
        ))),
        _ => Ok(serde_json::from_slice(&json).ok()),
    }
}

/// The first way in which the earlier run's terms differ.
fn change(earlier: &Earlier, now: &Assignment<'_>) -> Option<String> {
    Some(match () {
        () if earlier.pack.name != now.pack.name => format!("with the pack `{}`", earlier.pack.name),
        () if earlier.pack.checksum != now.pack.checksum().to_string() => {
            "with another version of the pack".to_owned()
        }
        () if !earlier.pack.levels.iter().eq(now.levels.iter().map(|level| &level.id)) => {
            "on other levels".to_owned()
        }
        () if earlier.seed != now.seed => format!("with --seed {}", earlier.seed),
        () if earlier.hidden_seed != now.hidden_seed => "with another hidden seed".to_owned(),
        () if earlier.matches != now.matches => "with another number of matches".to_owned(),
        () => return None,
    })
}

/// `a, b, c, d, e and 7 more`.
pub fn few(ids: &[&str]) -> String {
    const NAMED: usize = 5;
    let more = (ids.len() > NAMED).then(|| format!("{} more", ids.len() - NAMED));
    text::list(ids.iter().copied().take(NAMED).chain(more.as_deref()), "and")
}
