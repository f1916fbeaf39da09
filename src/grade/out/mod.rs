//! The folder of `--out`: what may be written there, and the seed and results that it keeps between runs.

mod earlier;
mod staging;

use std::fs;
use std::path::{Path, PathBuf};

use self::earlier::Earlier;
pub(super) use self::staging::Staging;
use super::paths::{GRADES, REPLACED};
use super::{Assignment, Mark, draw_seed};
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::host::disk;
use crate::host::store::Store;

/// Written before any match, so that an interrupted first run keeps its seed.
const HIDDEN_SEED: &str = "hidden-seed.txt";
const STORE: &str = "grades.results";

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
        refuse_inputs(path, &REPLACED, inputs)?;
        let earlier = Earlier::read(&path.join(GRADES))?;
        let taken = REPLACED.iter().map(|name| path.join(name)).find(|path| path.symlink_metadata().is_ok());
        if let Some(taken) = taken.filter(|_| earlier.is_none() && !path.join(STORE).exists()) {
            let why = "is in the way, and is not from an earlier grading; give --out a new or empty folder";
            return Err(Error::input(format!("{} {why}", taken.display())));
        }
        if earlier.is_none() && !regrade && path.join(GRADES).exists() {
            let why = "is damaged, so its pack and seeds can't be checked; add --regrade to replace it";
            return Err(Error::input(format!("{} {why}", path.join(GRADES).display())));
        }
        Ok(Self {
            path: path.to_owned(),
            store: Store::open_file(&path.join(STORE))?.for_this_build(),
            earlier,
            regrade,
        })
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
        let change = self.earlier.as_ref().and_then(|earlier| earlier.difference(assignment));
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
        self.earlier.as_ref().map(|earlier| earlier.losses(marks)).unwrap_or_default()
    }

    pub(super) fn stage(&self) -> Result<Staging<'_>> {
        Staging::new(&self.path)
    }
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
