//! Making many changes to a folder appear in one step.
//!
//! No system replaces several files at once, but Linux and macOS can exchange two folders. So a copy made
//! of hard links stands in for the folder while it is changed under a hidden name, and then the two are
//! exchanged again. A kill in between leaves the copy, which holds all that the folder held.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::real_path;

/// A folder with more files than this that aren't being replaced is not worth copying, or fit to move.
const OTHER_FILES: usize = 2_000;

/// The folder is at [`hidden`](Self::hidden) until [`finish`](Self::finish).
pub struct StandIn {
    folder: PathBuf,
    hidden: PathBuf,
    copied: HashSet<OsString>,
}

impl StandIn {
    /// None where it can't be done, and then nothing has changed. The copy lacks `left_out`.
    pub fn begin(folder: &Path, changing: &[OsString], left_out: &OsStr) -> Option<Self> {
        let folder =
            real_path(folder).ok().filter(|_| cfg!(any(target_os = "linux", target_os = "macos")))?;
        // After a kill, the user's shell would be left in the hidden folder.
        if std::env::current_dir().is_ok_and(|current| current.starts_with(&folder)) {
            return None;
        }
        let mut name = OsString::from(".rhaid-stand-in-");
        name.push(folder.file_name()?);
        let mut stand_in = Self { hidden: folder.with_file_name(name), folder, copied: HashSet::new() };
        let _ = fs::remove_dir_all(&stand_in.hidden);
        stand_in.copy(changing, left_out).and_then(|()| exchange(&stand_in.folder, &stand_in.hidden)).ok()?;
        Some(stand_in)
    }

    pub fn hidden(&self) -> &Path {
        &self.hidden
    }

    /// Shows the changes. After an error the copy stays in the folder's place, and they are lost.
    pub fn finish(self) -> io::Result<()> {
        exchange(&self.folder, &self.hidden)?;
        // Another program may have saved a file into the copy meanwhile.
        for name in fs::read_dir(&self.hidden).into_iter().flatten().flatten().map(|entry| entry.file_name())
        {
            if !self.copied.contains(&name) && !self.folder.join(&name).exists() {
                let _ = fs::rename(self.hidden.join(&name), self.folder.join(&name));
            }
        }
        Ok(())
    }

    fn copy(&mut self, changing: &[OsString], left_out: &OsStr) -> io::Result<()> {
        fs::create_dir(&self.hidden)?;
        fs::set_permissions(&self.hidden, self.folder.metadata()?.permissions())?;
        let mut others = 0;
        let walk = WalkDir::new(&self.folder).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() > 1 || entry.file_name() != left_out) {
            let entry = entry?;
            let inside = entry.path().strip_prefix(&self.folder).map_err(io::Error::other)?;
            let top = inside.iter().next().unwrap_or_default();
            others += usize::from(!changing.iter().any(|name| name == top));
            if others > OTHER_FILES {
                return Err(io::Error::other("too many files"));
            }
            self.copied.insert(top.to_owned());
            let copy = self.hidden.join(inside);
            if entry.file_type().is_dir() {
                fs::create_dir(copy)
            } else {
                fs::hard_link(entry.path(), copy)
            }?;
        }
        Ok(())
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.hidden);
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
