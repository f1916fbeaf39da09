//! Each level's best result and the script that got it, kept in `.rhaid/` beside the script.

#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::new_files::{self, NewFile};
use super::{disk, packs};
use crate::core::files::{self, InnerPath, ReadError};
use crate::core::progress::{Achievement, LevelKey, Progress, SavedFile, Unreadable};
use crate::core::script::Script;

const MOST_BYTES: usize = 256 << 20;
/// A watcher that keeps the lock for longer has been suspended. The results are then saved after a later run.
const LOCK_WAIT: Duration = Duration::from_secs(5);

/// Trouble with the progress file. None of it stops play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    #[error("{} was damaged, so it is set aside as {}", file.display(), kept.display())]
    SetAside { file: PathBuf, kept: PathBuf },
    #[error("progress is not being saved: {0} comes from a newer rhaid; update rhaid to use it")]
    Newer(PathBuf),
    #[error("progress is not being saved: {file}: {why}")]
    Unsaved { file: PathBuf, why: String },
}

pub struct ProgressFile {
    file: PathBuf,
    /// Ahead of the file while that can't be written.
    progress: Progress,
    /// Each is given once.
    given: Vec<Notice>,
}

impl ProgressFile {
    pub fn beside(script: &Path) -> Self {
        let name = format!("{}.json", script.file_name().unwrap_or_default().display());
        Self {
            file: script.with_file_name(".rhaid").join(name),
            progress: Progress::default(),
            given: Vec::new(),
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Enters one run's results. The file is read each time, since another `watch` may have added to it.
    pub fn record(&mut self, script: &Script, results: &[(LevelKey, Achievement)]) -> Vec<Notice> {
        let mut notices = Vec::new();
        let has_news = !results.is_empty() || self.progress != Progress::default();
        let lock = self.lock(has_news);
        let stored = lock.as_ref().map_err(Notice::clone).and_then(|_| self.read(&mut notices));
        if let Ok(Some(stored)) = &stored {
            let remembered = std::mem::replace(&mut self.progress, stored.clone());
            self.progress.merge(remembered);
        }
        self.progress.enter(script, results);
        let saved = stored.and_then(|stored| match stored.unwrap_or_default() == self.progress {
            true => Ok(()),
            false => self.write().map_err(|error| self.unsaved(error)),
        });
        notices.extend(saved.err());
        notices.retain(|notice| !self.given.contains(notice));
        self.given.extend(notices.iter().cloned());
        notices
    }

    /// Keeps other watchers of the script from writing between this one's read and its write. There is
    /// no lock where none can be made: reading may still work there, and writing reports its own failure.
    fn lock(&self, has_news: bool) -> Result<Option<File>, Notice> {
        if has_news {
            let _ = self.file.parent().map(fs::create_dir);
        }
        // Not truncated, which Windows may refuse while another has it locked.
        let lock =
            File::options().write(true).create(true).truncate(false).open(self.file.with_extension("lock"));
        let Ok(lock) = lock else { return Ok(None) };
        let deadline = Instant::now() + LOCK_WAIT;
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if Instant::now() > deadline {
                return Err(self.unsaved("another rhaid has it locked"));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(Some(lock))
    }

    /// An error means that the file must be left alone.
    fn read(&self, notices: &mut Vec<Notice>) -> Result<Option<Progress>, Notice> {
        let parsed = match disk::read_file(&self.file, MOST_BYTES) {
            Ok(bytes) => Progress::parse(&files::decode(&bytes)),
            Err(ReadError::Missing) => return Ok(None),
            Err(error) => return Err(self.unsaved(format!("it {error}"))),
        };
        match parsed {
            Ok(progress) => Ok(Some(progress)),
            Err(Unreadable::Newer) => Err(Notice::Newer(self.file.clone())),
            Err(Unreadable::Damaged) => {
                let kept = first_free(|count| self.file.with_extension(format!("damaged{count}")));
                fs::rename(&self.file, &kept)
                    .map_err(|error| self.unsaved(format!("it is damaged; {error}")))?;
                notices.push(Notice::SetAside { file: self.file.clone(), kept });
                Ok(None)
            }
        }
    }

    fn write(&self) -> io::Result<()> {
        disk::write_atomically(&self.file, serde_json::to_string_pretty(&self.progress)? + "\n")
    }

    fn unsaved(&self, why: impl ToString) -> Notice {
        // A temporary file's name in the message would make each failure look new.
        let why = why.to_string().split(" at path ").next().unwrap_or_default().to_owned();
        Notice::Unsaved { file: self.file.clone(), why }
    }
}

/// Writes a saved version out beside `script`, under a name that is not taken, and returns that name.
/// A version with imports gets a folder, since today's imports may have changed too.
pub fn bring_back(script: &Path, level: &str, version: &[SavedFile]) -> io::Result<PathBuf> {
    let stem = script.file_stem().unwrap_or_default().display();
    let level: String = level.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let free =
        |ending| first_free(|count| script.with_file_name(format!("{stem}-best-{level}{count}{ending}")));
    let paths = match version {
        [_] => vec![free(".rhai")],
        _ => {
            let folder = free("");
            let inside = |file: &SavedFile| InnerPath::new(&file.name).map(|name| folder.join(name.as_str()));
            version.iter().map(inside).collect::<Result<_, _>>().map_err(io::Error::other)?
        }
    };
    let new_file = |(index, (path, file)): (usize, (PathBuf, &SavedFile))| {
        let moved = (index == 0 && version.len() > 1).then(|| one_folder_deeper(script, file)).flatten();
        NewFile { path, text: moved.unwrap_or_else(|| file.text.clone()) }
    };
    let files: Vec<NewFile> = paths.into_iter().zip(version).enumerate().map(new_file).collect();
    new_files::create(&files).map_err(io::Error::other)?;
    files.into_iter().next().map(|file| file.path).ok_or_else(|| io::ErrorKind::NotFound.into())
}

/// The text that finds the same pack from a folder beside `script`, if it names the pack by a relative path.
fn one_folder_deeper(script: &Path, file: &SavedFile) -> Option<String> {
    let saved = Script::from_text(&file.name, &file.text);
    let reference = saved.header("pack").filter(|reference| Path::new(reference).is_relative())?;
    packs::is_pack_path(&script.parent()?.join(reference))
        .then(|| saved.text_for_pack(&format!("../{reference}")))
}

/// Tries `name` with nothing, then with `-2`, `-3` and so on.
fn first_free(name: impl Fn(&str) -> PathBuf) -> PathBuf {
    let mut path = name("");
    let mut count = 1;
    while path.symlink_metadata().is_ok() {
        count += 1;
        path = name(&format!("-{count}"));
    }
    path
}
