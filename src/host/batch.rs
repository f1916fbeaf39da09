//! Replacing several files of one folder together, so that old and new are never seen side by side.
//!
//! The new files are written into a hidden work folder first. Then all the old ones move out, and only
//! after that do the new ones move in. A failure moves everything back. Where the system allows it, a
//! [`StandIn`] hides those renames, so that a kill leaves all the old files or all the new. Elsewhere a
//! kill leaves some files in the work folder, and [`recover`] completes whichever set is partly in place.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::stand_in::StandIn;
use crate::core::error::{Error, Result};

const WORK_PREFIX: &str = ".rhaid-unfinished-";
/// The owner holds a lock on this file, which tells a batch in progress from one that was killed.
const LOCK: &str = "lock";
const NEW: &str = "new";
/// Holds the old files while they are moving out.
const OLD: &str = "old";
/// What [`OLD`] is renamed to once they are all out. From then on the new files count.
const REPLACED: &str = "replaced";

/// Dropping it without [`commit`](Self::commit) changes nothing in the folder.
pub struct Batch {
    folder: PathBuf,
    work: PathBuf,
    lock: Option<File>,
    /// Names that are to go with nothing in their place.
    removed: Vec<OsString>,
}

struct Move {
    from: PathBuf,
    to: PathBuf,
    /// The path that an error names.
    shown: PathBuf,
}

impl Batch {
    /// Creates the folder if need be. Several batches may be open on one folder.
    pub fn begin(folder: &Path) -> Result<Self> {
        let failed = |error| Error::writing(folder, error);
        fs::create_dir_all(folder).map_err(failed)?;
        recover(folder);
        let work = tempfile::Builder::new().prefix(WORK_PREFIX).tempdir_in(folder).map_err(failed)?.keep();
        let mut batch = Self { folder: folder.to_owned(), work, lock: None, removed: Vec::new() };
        let lock = batch.lock.insert(File::create(batch.work.join(LOCK)).map_err(failed)?);
        // On a drive with no locks the file stays empty, and so nobody takes the batch for abandoned.
        if lock.lock().is_ok() {
            lock.write_all(b"locked\n").map_err(failed)?;
        }
        [NEW, OLD].into_iter().try_for_each(|name| fs::create_dir(batch.work.join(name))).map_err(failed)?;
        Ok(batch)
    }

    /// `name` is relative to the folder. If it lies in a subfolder, that whole subfolder is replaced.
    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.try_write(name.as_ref(), bytes.as_ref())
            .map_err(|error| Error::writing(&self.folder.join(name), error))
    }

    /// As [`write`](Self::write), for a name that a stranger chose. False if no file can have that name.
    pub fn write_if_name_is_valid(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<bool> {
        use io::ErrorKind::{
            AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound,
        };
        match self.try_write(name.as_ref(), bytes.as_ref()) {
            Ok(()) => Ok(true),
            // Windows may say of a name that is too long that it is not found.
            Err(error)
                if matches!(
                    error.kind(),
                    AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory | NotFound
                ) =>
            {
                Ok(false)
            }
            Err(error) => Err(Error::writing(&self.folder.join(name), error)),
        }
    }

    fn try_write(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        // On Windows a colon names another drive, or a hidden stream of a file.
        if cfg!(windows) && name.as_os_str().as_encoded_bytes().contains(&b':') {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        let path = self.work.join(NEW).join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes))
    }

    /// Replaces the subfolder `name`, even if nothing is written into it.
    pub fn create_folder(&self, name: &str) -> Result<()> {
        fs::create_dir_all(self.work.join(NEW).join(name))
            .map_err(|error| Error::writing(&self.folder.join(name), error))
    }

    /// Copies what the subfolder `name` holds, so that writing a file into it loses none of the others.
    pub fn keep_all_in(&self, name: &str) -> Result<()> {
        let subfolder = self.folder.join(name);
        let copy = |entry: walkdir::Result<walkdir::DirEntry>| {
            let entry = entry?;
            let copy =
                self.work.join(NEW).join(entry.path().strip_prefix(&self.folder).map_err(io::Error::other)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy)
            } else {
                fs::copy(entry.path(), copy).map(drop)
            }
        };
        let mut entries = WalkDir::new(&subfolder).into_iter().filter(|_| subfolder.exists());
        entries.try_for_each(copy).map_err(|error| Error::writing(&subfolder, error))
    }

    /// `name` is directly in the folder.
    pub fn remove(&mut self, name: &str) {
        self.removed.push(name.into());
    }

    /// Puts everything in place, or fails and leaves the folder as it was.
    pub fn commit(self) -> Result<()> {
        let refusal = |path: &Path, error| {
            let help = "close any program that has it open, check its permissions, and try again";
            Error::input(format!("can't replace {}: {error}; {help}", path.display()))
        };
        let own = self.work.file_name().unwrap_or_default();
        let is_alone = work_folders(&self.folder).all(|name| name == own);
        let changing = [names_in(&self.work.join(NEW)), self.removed.clone()].concat();
        let stand_in = is_alone.then(|| StandIn::begin(&self.folder, &changing, own)).flatten();
        let moves = self.moves(stand_in.as_ref().map_or(&self.folder, StandIn::hidden));
        for (done, step) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(&step.from, &step.to) {
                // If they can't be undone, the stand-in stays, since it has all the old files.
                if moves[..done].iter().rev().try_for_each(|step| fs::rename(&step.to, &step.from)).is_ok() {
                    let _ = stand_in.map(StandIn::finish);
                }
                return Err(refusal(&step.shown, error));
            }
        }
        stand_in.map_or(Ok(()), StandIn::finish).map_err(|error| refusal(&self.folder, error))
    }

    /// `folder` is where the folder is for the time being.
    fn moves(&self, folder: &Path) -> Vec<Move> {
        let work = folder.join(self.work.file_name().unwrap_or_default());
        let [new, old, replaced] = [NEW, OLD, REPLACED].map(|name| work.join(name));
        let names = names_in(&new);
        let between = |from: &Path, to: &Path, name: &OsString| Move {
            from: from.join(name),
            to: to.join(name),
            shown: self.folder.join(name),
        };
        let taken = names.iter().chain(&self.removed).filter(|name| is_taken(&folder.join(name)));
        let mut moves: Vec<Move> = taken.map(|name| between(folder, &old, name)).collect();
        moves.push(Move { from: old, to: replaced, shown: self.folder.clone() });
        moves.extend(names.iter().map(|name| between(&new, folder, name)));
        moves
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let is_complete = complete(&self.folder, &self.work).is_ok();
        // Windows removes no file that is open.
        self.lock = None;
        if is_complete {
            let _ = fs::remove_dir_all(&self.work);
        }
    }
}

/// Completes and clears away every batch in `folder` whose process was killed.
pub fn recover(folder: &Path) {
    for work in work_folders(folder).map(|name| folder.join(name)) {
        let Ok(lock) = File::options().write(true).open(work.join(LOCK)) else { continue };
        if lock.metadata().is_ok_and(|file| file.len() > 0) && lock.try_lock().is_ok() {
            drop(Batch { folder: folder.to_owned(), work, lock: Some(lock), removed: Vec::new() });
        }
    }
}

/// Moves in what is missing of the set that counts. A file that has appeared since is left alone.
fn complete(folder: &Path, work: &Path) -> io::Result<()> {
    let source = work.join(if work.join(REPLACED).exists() { NEW } else { OLD });
    let mut missing = names_in(&source).into_iter().filter(|name| !is_taken(&folder.join(name)));
    missing.try_for_each(|name| fs::rename(source.join(&name), folder.join(&name)))
}

fn work_folders(folder: &Path) -> impl Iterator<Item = OsString> {
    names_in(folder).into_iter().filter(|name| name.to_string_lossy().starts_with(WORK_PREFIX))
}

fn names_in(folder: &Path) -> Vec<OsString> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<OsString> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    names
}

fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const FILES: [&str; 3] = ["a.csv", "pages/b.html", "z.json"];

    fn filled(folder: &Path, text: &str) -> Batch {
        let batch = Batch::begin(folder).unwrap();
        FILES.iter().for_each(|name| batch.write(name, text).unwrap());
        batch
    }

    fn texts(folder: &Path) -> Vec<String> {
        FILES.iter().filter_map(|name| fs::read_to_string(folder.join(name)).ok()).collect()
    }

    #[test]
    fn a_kill_at_any_step_never_mixes_old_and_new() {
        for steps in 0..=2 * FILES.len() + 1 {
            let folder = tempfile::tempdir().unwrap();
            let folder = folder.path();
            filled(folder, "old").commit().unwrap();
            let mut batch = filled(folder, "new");
            batch.moves(folder)[..steps].iter().for_each(|step| fs::rename(&step.from, &step.to).unwrap());
            // Closing it is not enough on Unix, where another test's child may have it open for a moment.
            let _ = batch.lock.take().unwrap().unlock();
            std::mem::forget(batch);
            assert!(BTreeSet::from_iter(texts(folder)).len() <= 1, "after {steps} steps");

            recover(folder);
            assert_eq!(texts(folder), [if steps > FILES.len() { "new" } else { "old" }; 3]);
            assert_eq!(names_in(folder), ["a.csv", "pages", "z.json"]);
        }
    }

    #[test]
    fn a_move_that_fails_is_undone() {
        let folder = tempfile::tempdir().unwrap();
        filled(folder.path(), "old").commit().unwrap();
        let batch = filled(folder.path(), "new");
        fs::create_dir(batch.work.join(OLD).join("z.json")).unwrap();
        assert!(batch.commit().unwrap_err().to_string().contains("z.json"));
        assert_eq!(texts(folder.path()), ["old"; 3]);
    }

    #[test]
    fn a_strangers_name_is_written_inside_the_folder_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let batch = Batch::begin(folder.path()).unwrap();
        let names = ["C:/legs.rhai", "ada/bot:2.rhai", "ada/why?.rhai"];
        let written = names.map(|name| batch.write_if_name_is_valid(name, "").unwrap());
        batch.commit().unwrap();
        assert_eq!(written, [!cfg!(windows); 3]);
        assert_eq!(names.map(|name| folder.path().join(name).exists()), written);
    }

    #[test]
    fn a_batch_in_progress_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let first = filled(folder.path(), "first");
        drop(filled(folder.path(), "second"));
        assert_eq!(texts(folder.path()), [""; 0]);
        first.commit().unwrap();
        assert_eq!(texts(folder.path()), ["first"; 3]);
    }
}
