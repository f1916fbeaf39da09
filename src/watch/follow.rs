//! Loading something from files, and loading it again whenever their contents change.
//!
//! File events only say when to look. What counts as a change is decided by the contents, so a
//! drive that sends no events is merely slower, and one that sends too many causes no extra run.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::core::checksum::Checksum;
use crate::core::files::ReadError;
use crate::host::disk::read_file;
use crate::host::real_path;

/// How changes are noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detection {
    /// File events, with a slow poll beside them.
    Events,
    /// A fast poll alone.
    Poll,
}

const SLOW_POLL: Duration = Duration::from_millis(500);
const FAST_POLL: Duration = Duration::from_millis(100);
/// Only Linux says when a writer has closed its file. Elsewhere a save is over when it goes quiet.
const SEES_CLOSING: bool = cfg!(target_os = "linux");
const QUIET: Duration = Duration::from_millis(if SEES_CLOSING { 1 } else { 10 });
/// How long a file may be open, missing or empty and still be taken for a save in progress.
const PATIENCE: Duration = Duration::from_millis(300);
/// How long a change that came with no event must stand before it is believed.
const SECOND_LOOK: Duration = Duration::from_millis(20);
/// Larger files are compared by size and time.
const COMPARED_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Contents {
    /// As between the steps of a save.
    Empty,
    Unreadable(ReadError),
    Small(Checksum),
    Large(Option<(u64, SystemTime)>),
}

impl Contents {
    fn of(path: &Path) -> Self {
        let stamp = std::fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
        if stamp.is_some_and(|(length, _)| length > COMPARED_BYTES as u64) {
            return Self::Large(stamp);
        }
        match read_file(path, COMPARED_BYTES) {
            Ok(bytes) if bytes.is_empty() => Self::Empty,
            Ok(bytes) => Self::Small(Checksum::of(bytes)),
            Err(error) => Self::Unreadable(error),
        }
    }

    fn is_absent(&self) -> bool {
        matches!(self, Self::Empty | Self::Unreadable(_))
    }
}

type FileContents = BTreeMap<PathBuf, Contents>;

fn read_all<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> FileContents {
    paths.into_iter().map(|path| (path.clone(), Contents::of(path))).collect()
}

pub struct Follower {
    /// The files as they were when last loaded.
    loaded: Option<FileContents>,
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    /// Of the files and the folders above them: an event that names none of these is not ours.
    names: BTreeSet<OsString>,
    events: Receiver<notify::Result<notify::Event>>,
    /// Keeps `events` open when there is no watcher, so that waiting on it still takes time.
    _sender: Sender<notify::Result<notify::Event>>,
    /// Files that a writer has open.
    being_written: BTreeSet<PathBuf>,
    /// The current folder when the watch began, from which relative paths start.
    started_in: Option<PathBuf>,
}

impl Follower {
    /// Polls if the system has no events to give.
    pub fn new(detection: Detection) -> Self {
        let (sender, events) = mpsc::channel();
        let config =
            notify::Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let watcher =
            (detection == Detection::Events).then(|| RecommendedWatcher::new(sender.clone(), config).ok());
        Self {
            loaded: None,
            watcher: watcher.flatten(),
            folders: BTreeSet::new(),
            names: BTreeSet::new(),
            events,
            _sender: sender,
            being_written: BTreeSet::new(),
            started_in: std::env::current_dir().ok(),
        }
    }

    /// Loads at once the first time, and afterwards waits for a change first. `load` adds every
    /// file that it reads or looks for to its argument.
    pub fn next<T>(&mut self, mut load: impl FnMut(&mut Vec<PathBuf>) -> T) -> T {
        let mut before = match self.loaded.take() {
            Some(loaded) => self.changed_from(&loaded),
            None => FileContents::new(),
        };
        let mut tries = 0;
        loop {
            let mut inputs = Vec::new();
            let value = load(&mut inputs);
            if !inputs.iter().collect::<BTreeSet<_>>().into_iter().eq(before.keys()) {
                self.aim(&inputs);
            }
            // Only if the files were the same before and after is it known what `load` saw.
            let after = read_all(&inputs);
            let steady = after.iter().all(|(path, contents)| before.get(path) == Some(contents));
            tries += 1;
            if steady || tries == 4 {
                // Files that never hold still are loaded as they come, and count as changed again.
                let seen = |path: PathBuf| before.remove_entry(&path).unwrap_or((path, Contents::Empty));
                self.loaded = Some(after.into_keys().map(seen).collect());
                return value;
            }
            before = self.settled(&before, read_all(&inputs));
        }
    }

    fn changed_from(&mut self, loaded: &FileContents) -> FileContents {
        loop {
            let announced = self.hear(if self.watcher.is_some() { SLOW_POLL } else { FAST_POLL });
            self.wait_for_writers();
            self.return_to_folder();
            let mut now = read_all(loaded.keys());
            if now == *loaded {
                continue;
            }
            let inputs: Vec<PathBuf> = loaded.keys().cloned().collect();
            if !announced {
                // A watched folder may have been replaced, which ends its events.
                self.watch_folders(BTreeSet::new());
                now = self.second_look(now);
            }
            self.aim(&inputs);
            now = self.settled(loaded, now);
            if now != *loaded {
                return now;
            }
        }
    }

    /// A process stays in a folder that is deleted or moved away, and would never see the one that takes
    /// its place, as after a fresh checkout or unzip.
    fn return_to_folder(&mut self) {
        if let Some(folder) = &self.started_in
            && std::env::current_dir().ok().as_ref() != Some(folder)
            && std::env::set_current_dir(folder).is_ok()
        {
            // The old folder's watch is of no more use, though the new one has the same name.
            let folders = self.folders.clone();
            self.watch_folders(BTreeSet::new());
            self.watch_folders(folders);
        }
    }

    fn second_look(&mut self, mut seen: FileContents) -> FileContents {
        let deadline = Instant::now() + PATIENCE;
        loop {
            std::thread::sleep(SECOND_LOOK);
            let again = read_all(seen.keys());
            if again == seen || Instant::now() >= deadline {
                return again;
            }
            seen = again;
        }
    }

    /// Gives a file that has just vanished or been emptied the time to come back.
    fn settled(&mut self, earlier: &FileContents, mut now: FileContents) -> FileContents {
        let deadline = Instant::now() + PATIENCE;
        let was_there = |path| earlier.get(path).is_some_and(|contents| !contents.is_absent());
        let expected: Vec<PathBuf> = earlier.keys().filter(|path| was_there(*path)).cloned().collect();
        while expected.iter().any(|path| now.get(path).is_some_and(Contents::is_absent))
            && Instant::now() < deadline
        {
            self.hear(SECOND_LOOK);
            self.wait_for_writers();
            self.return_to_folder();
            now = read_all(now.keys());
        }
        now
    }

    /// Returns once events have stopped and no file is half written, or patience runs out.
    fn wait_for_writers(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if !self.hear(QUIET) && self.being_written.is_empty() {
                return;
            }
        }
        self.being_written.clear();
    }

    /// Whether an event about our files came within `limit`.
    fn hear(&mut self, limit: Duration) -> bool {
        let deadline = Instant::now() + limit;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            let Ok(event) = event else { return true };
            let is_ours = |path: &&PathBuf| path.file_name().is_some_and(|name| self.names.contains(name));
            let Some(path) = event.paths.iter().find(is_ours).cloned() else { continue };
            match event.kind {
                EventKind::Create(CreateKind::File) | EventKind::Modify(ModifyKind::Data(_))
                    if SEES_CLOSING =>
                {
                    self.being_written.insert(path);
                }
                EventKind::Access(AccessKind::Close(AccessMode::Write)) | EventKind::Remove(_) => {
                    self.being_written.remove(&path);
                }
                EventKind::Access(_) => continue,
                _ => {}
            }
            return true;
        }
        false
    }

    /// Folders are watched, since a watch on a file goes silent when an editor saves by renaming.
    fn aim(&mut self, inputs: &[PathBuf]) {
        let absolute = inputs.iter().filter_map(|path| std::path::absolute(path).ok());
        let link_targets = inputs.iter().filter_map(|path| real_path(path).ok());
        let paths: Vec<PathBuf> = absolute.chain(link_targets).collect();
        self.names = paths.iter().flat_map(|path| path.iter().map(OsString::from)).collect();
        let nearest_folder = |path: &PathBuf| {
            path.ancestors().skip(1).find(|folder| folder.is_dir()).and_then(|folder| real_path(folder).ok())
        };
        self.watch_folders(paths.iter().filter_map(nearest_folder).collect());
    }

    fn watch_folders(&mut self, folders: BTreeSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        // Failures are left to the poll.
        for folder in self.folders.difference(&folders) {
            let _ = watcher.unwatch(folder);
        }
        for folder in folders.difference(&self.folders) {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        self.folders = folders;
    }
}
