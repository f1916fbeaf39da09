//! Lists every file of a download, looking inside zips, and reads those that may be scripts.

mod own_output;
mod zips;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::file_names::{is_other_archive, last_part, may_be_misnamed_script, script_stem, zip_stem};
use super::{gradescope, layout, outline};
use crate::core::error::{Error, Result};
use crate::core::files::ReadError;
use crate::core::script::Limits;
use crate::host::real_path;

/// More than any script may have, in any encoding.
const SCRIPT_BYTES: usize = 2 * Limits::SOURCE_BYTES + 2;
const METADATA_BYTES: usize = 192 << 20;
const DOWNLOAD_ROOM: Room = Room { read: 1_000_000, listed: 200_000, kept: 256 << 20, unpacked: u64::MAX };

#[derive(Clone, Debug)]
pub struct Found {
    /// Within the download, with `/` between its parts. A zip counts as a folder.
    pub path: String,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Without its bytes if it is too large.
    Script(Option<Arc<[u8]>>),
    /// What a platform says about the submissions.
    Record(Arc<[u8]>),
    /// Its path ends in `/`. An empty one still names a student.
    Folder,
    /// A file or a whole folder that is nobody's work, and why.
    Clutter(&'static str),
    Other,
    /// What might have been a script or held one, and why it was not read.
    Unreadable(String),
}

impl Found {
    pub fn script_bytes(&self) -> Option<&[u8]> {
        if let Content::Script(bytes) = &self.content { bytes.as_deref() } else { None }
    }

    /// Whether it is a script that a game could call.
    pub fn is_playable(&self) -> bool {
        self.script_bytes().is_some_and(outline::defines_entry_function)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Folder,
    Zip,
    LoneFile,
}

impl Container {
    pub fn of(path: &Path) -> Self {
        let mut start = [0; 4];
        let mut starts_like_zip = || {
            let read =
                path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
            read && start == *b"PK\x03\x04"
        };
        let name = path.to_string_lossy();
        match () {
            () if path.is_dir() => Self::Folder,
            () if zip_stem(&name).is_some() => Self::Zip,
            () if script_stem(&name).is_none() && starts_like_zip() => Self::Zip,
            () => Self::LoneFile,
        }
    }
}

/// Sorted by path. Whatever is at or below one of `ignored` is passed over.
pub fn gather(path: &Path, container: Container, ignored: &[PathBuf]) -> Result<Vec<Found>> {
    let (shown, help) = (path.display(), "give a folder, a zip or a .rhai script");
    let refuse = |why: &dyn std::fmt::Display| Error::input(format!("can't read {shown}: {why}; {help}"));
    let real = real_path(path).map_err(|error| refuse(&ReadError::from(error)))?;
    if container != Container::Folder && !real.is_file() {
        return Err(refuse(&"it is not a plain file"));
    }
    let mut gatherer = Gatherer::new(DOWNLOAD_ROOM, 0);
    let open = || File::open(&real).map_err(|error| refuse(&error));
    let gathered = match container {
        Container::Folder => gatherer.add_folder(&real, ignored),
        Container::Zip => gatherer.add_zip("", &mut BufReader::new(open()?)),
        Container::LoneFile => {
            let name: String = path.file_name().unwrap_or_default().to_string_lossy().nfc().collect();
            let bytes = gatherer.read_up_to(open()?, SCRIPT_BYTES).map_err(|error| refuse(&error))?;
            if script_stem(&name).is_none() && !bytes.as_deref().is_some_and(outline::defines_entry_function)
            {
                return Err(refuse(&"its name ends in neither .rhai nor .zip"));
            }
            gatherer.keep(name, Content::Script(bytes.map(Arc::from)))
        }
    };
    gathered.map_err(|why| refuse(&why))?;
    let mut found = own_output::set_aside(gatherer.finish(""));
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}

/// What is left of the limits on a download, or on one zip in it.
#[derive(Clone, Copy)]
struct Room {
    /// Files that are read.
    read: usize,
    /// Files that are only named. Beyond this many they are counted, and cost nothing.
    listed: usize,
    /// Bytes that stay in memory.
    kept: usize,
    /// Bytes that are decompressed.
    unpacked: u64,
}

struct Gatherer {
    found: Vec<Found>,
    unlisted: usize,
    room: Room,
    /// How many zips deep it is within the download.
    depth: usize,
}

/// Why a whole folder or zip was given up.
type Refusal = String;

trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

impl Gatherer {
    fn new(room: Room, depth: usize) -> Self {
        Self { found: Vec::new(), unlisted: 0, room, depth }
    }

    fn finish(mut self, prefix: &str) -> Vec<Found> {
        if self.unlisted > 0 {
            let path = format!("{prefix}{} more", crate::core::text::grouped(self.unlisted as u64));
            self.found.push(Found { path, content: Content::Other });
        }
        self.found
    }

    fn add_folder(&mut self, root: &Path, ignored: &[PathBuf]) -> Result<(), Refusal> {
        let ignored: Vec<PathBuf> = ignored.iter().filter_map(|path| real_path(path).ok()).collect();
        let name = |path: &Path| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            parts.collect::<Vec<_>>().join("/").nfc().collect::<String>()
        };
        let walk = WalkDir::new(root).min_depth(1).into_iter();
        let mut walk = walk.filter_entry(|entry| !ignored.iter().any(|path| path == entry.path()));
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => match error.path().map(name).filter(|name| !name.is_empty()) {
                    Some(name) => {
                        self.keep(name, Content::Unreadable(error.to_string()))?;
                        continue;
                    }
                    None => return Err(error.to_string()),
                },
            };
            let kind = entry.file_type();
            let path = name(entry.path()) + if kind.is_dir() { "/" } else { "" };
            if clutter_in(&path).is_some() {
                self.keep(path, CLUTTER)?;
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
            } else if kind.is_dir() {
                self.keep(path, Content::Folder)?;
            } else if !kind.is_file() {
                self.keep(path, Content::Unreadable("it is a link, or not a plain file".into()))?;
            } else if zip_stem(&path).is_some() {
                self.add_inner_zip(path, |_| Ok(Box::new(BufReader::new(File::open(entry.path())?))))?;
            } else {
                self.add_file(path, || File::open(entry.path()))?;
            }
        }
        Ok(())
    }

    fn add_file<R: Read>(
        &mut self,
        path: String,
        open: impl FnOnce() -> io::Result<R>,
    ) -> Result<(), Refusal> {
        let read = |limit| self.read_up_to(open()?, limit);
        let record = |bytes: Option<Vec<u8>>| {
            bytes.map_or(Content::Unreadable("it is too large".into()), |bytes| Content::Record(bytes.into()))
        };
        let name = last_part(&path);
        let content = match name {
            _ if script_stem(name).is_some() => {
                read(SCRIPT_BYTES).map(|bytes| Content::Script(bytes.map(Arc::from)))
            }
            gradescope::METADATA => read(METADATA_BYTES).map(|bytes| record(bytes.map(gradescope::abridge))),
            _ if layout::is_receipt(name) => read(SCRIPT_BYTES).map(record),
            _ if is_other_archive(name) => {
                Ok(Content::Unreadable("of archives, rhaid opens only zips".into()))
            }
            _ if may_be_misnamed_script(name) => Ok(match read(SCRIPT_BYTES) {
                Ok(Some(bytes)) if outline::defines_entry_function(&bytes) => {
                    Content::Script(Some(bytes.into()))
                }
                _ => Content::Other,
            }),
            _ => Ok(Content::Other),
        };
        self.keep(path, content.unwrap_or_else(|error| Content::Unreadable(error.to_string())))
    }

    fn keep(&mut self, path: String, content: Content) -> Result<(), Refusal> {
        let bytes = match &content {
            Content::Script(bytes) => bytes.as_ref().map_or(0, |bytes| bytes.len()),
            Content::Record(bytes) => bytes.len(),
            Content::Unreadable(_) => 0,
            Content::Folder | Content::Clutter(_) | Content::Other => {
                // Long names take more of the list, so that its size is bounded too.
                match self.room.listed.checked_sub(1 + path.len() / 256) {
                    Some(left) => {
                        self.room.listed = left;
                        self.found.push(Found { path, content });
                    }
                    None => self.unlisted += 1,
                }
                return Ok(());
            }
        };
        let left = self.room.read.checked_sub(1).zip(self.room.kept.checked_sub(path.len() + bytes));
        (self.room.read, self.room.kept) =
            left.ok_or("it holds too many scripts, or scripts that are too large")?;
        self.found.push(Found { path, content });
        Ok(())
    }

    /// None if there is more. A zip's header may lie about the size, so only reading tells.
    fn read_up_to(&mut self, reader: impl Read, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.unpack(reader.take(limit as u64 + 1), &mut bytes)?;
        Ok((bytes.len() <= limit).then_some(bytes))
    }

    fn unpack(&mut self, reader: impl Read, to: &mut impl io::Write) -> io::Result<()> {
        let mut reader = reader.take(self.room.unpacked);
        let copied = io::copy(&mut reader, to);
        self.room.unpacked = reader.limit();
        if reader.limit() == 0 { Err(io::Error::other("it is too large")) } else { copied.map(drop) }
    }
}

const CLUTTER: Content = Content::Clutter("it is a hidden or system file");

/// The start of `path`, through the first file or folder that a system or a tool left there.
fn clutter_in(path: &str) -> Option<&str> {
    const NAMES: [&str; 6] = ["__MACOSX", "Thumbs.db", "desktop.ini", "node_modules", "venv", "__pycache__"];
    let mut end = 0;
    path.split_inclusive('/').find_map(|part| {
        end += part.len();
        (part.starts_with('.') || NAMES.contains(&part.trim_end_matches('/'))).then(|| &path[..end])
    })
}
