//! How new results take the place of the old.

use std::fs;
use std::path::{Path, PathBuf};

use crate::core::error::{Error, Result};
use crate::grade::paths::{FEEDBACK, REPLACED, SCRIPTS, SHEET};

const STAGING: &str = ".unfinished";
const OUTDATED: &str = "outdated";

/// New results, kept aside until all of them are written.
pub struct Staging<'a> {
    out: &'a Path,
    path: PathBuf,
}

impl<'a> Staging<'a> {
    pub fn new(out: &'a Path) -> Result<Self> {
        let staging = Self { out, path: out.join(STAGING) };
        remove(&staging.path)?;
        for folder in [FEEDBACK, SCRIPTS].map(|name| staging.path.join(name)) {
            fs::create_dir_all(&folder).map_err(|error| Error::writing(&folder, error))?;
        }
        Ok(staging)
    }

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
        for name in REPLACED {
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

fn remove(path: &Path) -> Result<()> {
    let removed = match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    };
    removed.map_err(|error| Error::writing(path, error))
}
