//! Lists every file of a download, looking inside zips, and reads those that matter. Writes nothing.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::{gradescope, layout};
use crate::core::error::{Error, Result};
use crate::core::files::InnerPath;
use crate::core::script::Limits;

/// More than any script may have, in any encoding.
const SCRIPT_BYTES: usize = 2 * Limits::SOURCE_BYTES + 2;
const METADATA_BYTES: usize = 192 << 20;
const INNER_ZIP_BYTES: usize = 64 << 20;
const ZIP_DEPTH: usize = 3;
const DOWNLOAD_ROOM: Room = Room { files: 1_000_000, kept: 256 << 20, unpacked: usize::MAX };
/// For a zip inside the download, together with the zips inside it.
const INNER_ROOM: Room = Room { files: 10_000, kept: 16 << 20, unpacked: 128 << 20 };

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
    /// Left by an operating system or a tool.
    Clutter,
    Other,
    /// What might have been a script or held one, and why it was not read.
    Unreadable(String),
}

impl Found {
    pub fn script_bytes(&self) -> Option<&[u8]> {
        if let Content::Script(bytes) = &self.content { bytes.as_deref() } else { None }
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

/// `bot` for `bot.rhai`, `bot.RHAI` and `bot.rhai.txt`. Platforms number a file before its last
/// extension, so `bot.rhai-1.txt` is `bot-1`.
pub fn script_stem(name: &str) -> Option<String> {
    let bare = without_ending(name, ".rhai");
    let stem = bare.or_else(|| without_ending(name, ".txt"))?;
    let doubled = [stem, layout::first_upload_stem(stem), layout::first_copy_stem(stem)]
        .into_iter()
        .find_map(|first| Some(format!("{}{}", without_ending(first, ".rhai")?, &stem[first.len()..])));
    doubled.or_else(|| bare.map(str::to_owned))
}

pub fn zip_stem(name: &str) -> Option<&str> {
    without_ending(name, ".zip")
}

fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

/// Sorted by path. Whatever is at or below one of `ignored` is passed over.
pub fn gather(path: &Path, container: Container, ignored: &[PathBuf]) -> Result<Vec<Found>> {
    let shown = path.display();
    let help = "give a folder of submissions, a zip of them or a .rhai script";
    let refuse = |why: &dyn std::fmt::Display| Error::input(format!("can't read {shown}: {why}; {help}"));
    let real = path.canonicalize().map_err(|error| refuse(&crate::core::files::ReadError::from(error)))?;
    if container != Container::Folder && !real.is_file() {
        return Err(refuse(&"it is not a plain file"));
    }
    let mut gatherer = Gatherer { found: Vec::new(), room: DOWNLOAD_ROOM, depth: 0 };
    let open = || File::open(&real).map_err(|error| refuse(&error));
    let gathered = match container {
        Container::Folder => gatherer.add_folder(&real, ignored),
        Container::Zip => gatherer.add_zip("", BufReader::new(open()?)),
        Container::LoneFile => {
            let name: String = path.file_name().unwrap_or_default().to_string_lossy().nfc().collect();
            if script_stem(&name).is_none() {
                return Err(refuse(&"its name ends in neither .rhai nor .zip"));
            }
            let bytes = read_up_to(open()?, SCRIPT_BYTES).map_err(|error| refuse(&error))?;
            gatherer.keep(name, Content::Script(bytes.map(Arc::from)))
        }
    };
    gathered.map_err(|why| refuse(&why))?;
    gatherer.found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(gatherer.found)
}

#[derive(Clone, Copy)]
struct Room {
    files: usize,
    /// Bytes that stay in memory.
    kept: usize,
    /// Bytes of inner zips.
    unpacked: usize,
}

struct Gatherer {
    found: Vec<Found>,
    room: Room,
    depth: usize,
}

/// Why a whole folder or zip was given up.
type Refusal = String;

fn spend(room: &mut usize, amount: usize) -> Result<(), Refusal> {
    *room = room.checked_sub(amount).ok_or("it holds too many files, or files that are too large")?;
    Ok(())
}

impl Gatherer {
    fn add_folder(&mut self, root: &Path, ignored: &[PathBuf]) -> Result<(), Refusal> {
        let ignored: Vec<PathBuf> = ignored.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let name = |path: &Path| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            parts.collect::<Vec<_>>().join("/").nfc().collect::<String>()
        };
        let walk = WalkDir::new(root).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| !ignored.iter().any(|path| path == entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => self.add_subfolder(&name(entry.path()))?,
                Ok(entry) if entry.file_type().is_file() => {
                    self.add_file(name(entry.path()), || File::open(entry.path()))?;
                }
                Ok(entry) => self.add_unreadable(name(entry.path()), "it is a link, or not a plain file")?,
                Err(error) => match error.path().map(name).filter(|name| !name.is_empty()) {
                    Some(name) => self.add_unreadable(name, &error.to_string())?,
                    None => return Err(error.to_string()),
                },
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, prefix: &str, reader: impl Read + Seek) -> Result<(), Refusal> {
        let damaged = |error| format!("the zip is damaged ({error})");
        let mut zip = ZipArchive::new(reader).map_err(damaged)?;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(damaged)?;
            // Many tools write UTF-8 without saying so; the rest write code page 437.
            let name = std::str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name());
            let name: String = name.map_err(damaged)?.replace('\\', "/").nfc().collect();
            let is_link = entry.is_symlink();
            let inside = InnerPath::new(&name).ok().filter(|_| !name.split('/').any(|part| part == ".."));
            match inside.map(|path| format!("{prefix}{path}")) {
                Some(path) if name.ends_with('/') => self.add_subfolder(&path)?,
                Some(path) if is_link => self.add_unreadable(path, "it is a link")?,
                Some(path) => self.add_file(path, || zip.by_index(index).map_err(io::Error::other))?,
                None if name.ends_with('/') => {}
                None => {
                    let why = "its name leads outside the zip".to_owned();
                    self.keep(format!("{prefix}{name}"), Content::Unreadable(why))?;
                }
            }
        }
        Ok(())
    }

    fn add_subfolder(&mut self, path: &str) -> Result<(), Refusal> {
        if is_clutter(path) { Ok(()) } else { self.keep(format!("{path}/"), Content::Folder) }
    }

    fn add_unreadable(&mut self, path: String, why: &str) -> Result<(), Refusal> {
        let content = if is_clutter(&path) { Content::Clutter } else { Content::Unreadable(why.to_owned()) };
        self.keep(path, content)
    }

    fn add_file<R: Read>(
        &mut self,
        path: String,
        open: impl FnOnce() -> io::Result<R>,
    ) -> Result<(), Refusal> {
        let read = |limit| read_up_to(open()?, limit);
        let record = |bytes: Option<Vec<u8>>| {
            bytes.map_or(Content::Unreadable("it is too large".into()), |bytes| Content::Record(bytes.into()))
        };
        let name = path.rsplit('/').next().unwrap_or_default();
        let content = match name {
            _ if is_clutter(&path) => Ok(Content::Clutter),
            _ if script_stem(name).is_some() => {
                read(SCRIPT_BYTES).map(|bytes| Content::Script(bytes.map(Arc::from)))
            }
            _ if zip_stem(name).is_some() => match read(INNER_ZIP_BYTES) {
                Ok(Some(bytes)) => return self.add_inner_zip(path, &bytes),
                unread => unread.map(record),
            },
            gradescope::METADATA => read(METADATA_BYTES).map(|bytes| record(bytes.map(gradescope::abridge))),
            _ if layout::is_receipt(name) => read(SCRIPT_BYTES).map(record),
            _ => Ok(Content::Other),
        };
        self.keep(path, content.unwrap_or_else(|error| Content::Unreadable(error.to_string())))
    }

    /// Whatever is wrong with it costs its owner alone.
    fn add_inner_zip(&mut self, path: String, bytes: &[u8]) -> Result<(), Refusal> {
        if self.depth == ZIP_DEPTH {
            return self.add_unreadable(path, "the zips are nested too deeply");
        }
        spend(&mut self.room.unpacked, bytes.len())?;
        let room = if self.depth == 0 { INNER_ROOM } else { self.room };
        let mut inner = Self { found: Vec::new(), room, depth: self.depth + 1 };
        let added = inner.add_zip(&format!("{path}/"), Cursor::new(bytes));
        if self.depth > 0 {
            self.room.unpacked = inner.room.unpacked;
        }
        match added {
            Ok(()) => {
                self.add_subfolder(&path)?;
                inner.found.into_iter().try_for_each(|found| self.keep(found.path, found.content))
            }
            Err(why) => self.add_unreadable(path, &why),
        }
    }

    fn keep(&mut self, path: String, content: Content) -> Result<(), Refusal> {
        let bytes = match &content {
            Content::Script(Some(bytes)) | Content::Record(bytes) => bytes.len(),
            _ => 0,
        };
        spend(&mut self.room.files, 1)?;
        spend(&mut self.room.kept, path.len() + bytes)?;
        self.found.push(Found { path, content });
        Ok(())
    }
}

/// None if there is more. A zip's header may lie about the size, so only reading tells.
fn read_up_to(reader: impl Read, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

fn is_clutter(path: &str) -> bool {
    path.split('/')
        .any(|part| part.starts_with('.') || matches!(part, "__MACOSX" | "Thumbs.db" | "desktop.ini"))
}
