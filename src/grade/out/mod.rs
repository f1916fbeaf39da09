//! The folder of `--out`: the seed and results that it keeps between runs, and how a run's files replace
//! the last one's.

mod earlier;
mod ownership;

use std::fs;
use std::path::{Path, PathBuf};

use self::earlier::Earlier;
use super::paths::{FEEDBACK, GRADES, HIDDEN_SEED, OUTDATED, SCRIPTS, SHEET, STORE};
use super::{Assignment, Mark, draw_seed};
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::host::batch::{self, Batch};
use crate::host::disk;
use crate::host::output::refuse_inputs;
use crate::host::store::Store;

pub struct OutFolder {
    path: PathBuf,
    /// It also keeps other runs out.
    store: Store,
    earlier: Option<Earlier>,
    /// The exports that this run writes.
    exports: Vec<&'static str>,
    /// Those that earlier runs wrote, and this one does not.
    other_exports: Vec<String>,
    regrade: bool,
}

/// The files of one run. None of them is in place before [`Batch::commit`].
pub(super) struct NewResults {
    pub batch: Batch,
    /// The exports that the folder will then hold.
    pub exports: Vec<String>,
    /// For the teacher, on exports that are moved away.
    pub notices: Vec<String>,
}

impl OutFolder {
    /// Refuses a folder where writing would cost the user one of `inputs`, or any other file.
    pub fn open<'a>(
        path: &Path,
        inputs: impl Iterator<Item = &'a PathBuf>,
        exports: &[&'static str],
        regrade: bool,
    ) -> Result<Self> {
        batch::recover(path);
        let earlier = Earlier::read(&path.join(GRADES))?;
        let was_used = earlier.is_some() || path.join(STORE).exists();
        let mut own_exports = ownership::own_exports(path, earlier.as_ref(), was_used);
        let own = own_exports.iter().map(String::as_str);
        let replaced: Vec<&str> = own.chain(ownership::RESULTS).chain(exports.iter().copied()).collect();
        refuse_inputs(path, &replaced, inputs)?;
        ownership::check(path, exports, &own_exports, was_used)?;
        if earlier.is_none() && !regrade && path.join(GRADES).exists() {
            let why = "is damaged, so its pack and seeds can't be checked; add --regrade to replace it";
            return Err(Error::input(format!("{} {why}", path.join(GRADES).display())));
        }
        own_exports.retain(|name| !exports.contains(&name.as_str()));
        Ok(Self {
            path: path.to_owned(),
            store: Store::open_file(&path.join(STORE))?.for_this_build(),
            earlier,
            exports: exports.to_vec(),
            other_exports: own_exports,
            regrade,
        })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Gives the assignment its hidden seed if it lacks one, and refuses another pack, levels or seeds.
    pub fn prepare(&self, assignment: &mut Assignment<'_>) -> Result<()> {
        let seed_file = self.path.join(HIDDEN_SEED);
        let in_file = || fs::read_to_string(&seed_file).ok()?.trim().parse().ok().map(Seed);
        let kept = self.earlier.as_ref().map_or_else(in_file, |earlier| earlier.hidden_seed);
        assignment.hidden_seed = match assignment.hidden_seed.or(kept.filter(|&seed| seed <= Seed::MAX)) {
            None if assignment.has_hidden_levels() => Some(draw_seed()?),
            seed => seed,
        };
        match (&self.earlier, assignment.hidden_seed) {
            (Some(earlier), _) => match earlier.difference(assignment).filter(|_| !self.regrade) {
                Some(change) => {
                    let help = "add --regrade to replace its marks, or choose another --out";
                    Err(Error::input(format!("{} was graded {change}; {help}", self.path.display())))
                }
                None => Ok(()),
            },
            // An interrupted first run keeps its seed, and so the matches that it played.
            (None, Some(seed)) => disk::write_atomically(&seed_file, format!("{seed}\n"))
                .map_err(|error| Error::writing(&seed_file, error)),
            (None, None) => Ok(()),
        }
    }

    /// What the earlier results had and these lack, most likely because an argument was forgotten.
    pub(super) fn losses(&self, marks: &[Mark<'_>]) -> Vec<String> {
        self.earlier.as_ref().map(|earlier| earlier.losses(marks)).unwrap_or_default()
    }

    /// Begins with the hidden seed and `sheet`, the new `grades.csv`. If that has changed, the exports
    /// that this run does not write again are out of date.
    pub(super) fn begin(&self, assignment: &Assignment<'_>, sheet: &[u8]) -> Result<NewResults> {
        let mut batch = Batch::begin(&self.path)?;
        [FEEDBACK, SCRIPTS].into_iter().try_for_each(|name| batch.create_folder(name))?;
        batch.write(SHEET, sheet)?;
        if let Some(seed) = assignment.hidden_seed {
            batch.write(HIDDEN_SEED, format!("{seed}\n"))?;
        }
        let mut exports: Vec<String> = self.exports.iter().map(|&name| name.to_owned()).collect();
        let mut notices = Vec::new();
        if fs::read(self.path.join(SHEET)).is_ok_and(|old| old == sheet) {
            exports.extend(self.other_exports.iter().cloned());
        } else if !self.other_exports.is_empty() {
            ownership::check_outdated(&self.path)?;
            batch.keep_all_in(OUTDATED)?;
            for name in &self.other_exports {
                let path = self.path.join(name);
                let bytes = fs::read(&path).map_err(|error| Error::writing(&path, error))?;
                batch.write(Path::new(OUTDATED).join(name), bytes)?;
                batch.remove(name);
                notices.push(format!(
                    "{name} had earlier marks, and is now in {OUTDATED}/; export it again for these"
                ));
            }
        }
        exports.sort();
        Ok(NewResults { batch, exports, notices })
    }
}
