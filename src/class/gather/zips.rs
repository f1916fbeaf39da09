//! Looking inside zips. Whatever is wrong with one inside the download costs its owner alone.

use std::cell::Cell;
use std::collections::HashSet;
use std::io::{self, Read, Seek, SeekFrom};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::{CLUTTER, Content, Gatherer, ReadSeek, Refusal, Room, clutter_in};
use crate::class::file_names::zip_stem;
use crate::core::files::InnerPath;

const DEPTH: usize = 3;
/// For a zip inside the download, together with the zips inside it.
const INNER_ROOM: Room = Room { read: 10_000, listed: 10_000, kept: 16 << 20, unpacked: 1 << 30 };
/// A larger zip inside a zip is unpacked into a temporary file.
const IN_MEMORY_BYTES: usize = 8 << 20;
/// A zip's list of names is held in memory. This is enough for half a million.
const INDEX_BYTES: u64 = 64 << 20;

impl Gatherer {
    pub(super) fn add_zip(&mut self, prefix: &str, reader: &mut dyn ReadSeek) -> Result<(), Refusal> {
        let damaged = |error| format!("the zip is damaged ({error})");
        let allowance = Cell::new(if prefix.is_empty() { u64::MAX } else { INDEX_BYTES });
        let opened = ZipArchive::new(Rationed { reader, allowance: &allowance });
        if allowance.replace(u64::MAX) == 0 {
            return Err("the zip is damaged, or lists too many files".into());
        }
        let mut zip = opened.map_err(damaged)?;
        let mut clutter = HashSet::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(damaged)?;
            // Many tools write UTF-8 without saying so; the rest write code page 437.
            let name = std::str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name());
            let name: String = name.map_err(damaged)?.replace('\\', "/").nfc().collect();
            let (is_link, is_folder) = (entry.is_symlink(), name.ends_with('/'));
            let inside = InnerPath::new(&name).ok().filter(|_| !name.split('/').any(|part| part == ".."));
            let Some(inside) = inside else {
                if !is_folder {
                    let why = "its name leads outside the zip".to_owned();
                    self.keep(format!("{prefix}{name}"), Content::Unreadable(why))?;
                }
                continue;
            };
            let path = format!("{prefix}{inside}{}", if is_folder { "/" } else { "" });
            if let Some(start) = clutter_in(&path) {
                if clutter.insert(start.to_owned()) {
                    self.keep(start.to_owned(), CLUTTER)?;
                }
            } else if is_folder {
                self.keep(path, Content::Folder)?;
            } else if is_link {
                self.keep(path, Content::Unreadable("it is a link".into()))?;
            } else if zip_stem(&path).is_some() {
                self.add_inner_zip(path, |inner| {
                    let mut unpacked = tempfile::spooled_tempfile(IN_MEMORY_BYTES);
                    inner.unpack(zip.by_index(index).map_err(io::Error::other)?, &mut unpacked)?;
                    Ok(Box::new(io::BufReader::new(unpacked)))
                })?;
            } else {
                self.add_file(path, || zip.by_index(index).map_err(io::Error::other))?;
            }
        }
        Ok(())
    }

    pub(super) fn add_inner_zip(
        &mut self,
        path: String,
        open: impl FnOnce(&mut Self) -> io::Result<Box<dyn ReadSeek>>,
    ) -> Result<(), Refusal> {
        if self.depth == DEPTH {
            return self.keep(path, Content::Unreadable("the zips are nested too deeply".into()));
        }
        let prefix = format!("{path}/");
        let mut inner = Self::new(if self.depth == 0 { INNER_ROOM } else { self.room }, self.depth + 1);
        let opened = open(&mut inner).map_err(|error| error.to_string());
        let added = opened.and_then(|mut reader| inner.add_zip(&prefix, &mut *reader));
        if self.depth > 0 {
            self.room.unpacked = inner.room.unpacked;
        }
        if let Err(why) = added {
            return self.keep(path, Content::Unreadable(why));
        }
        self.keep(prefix.clone(), Content::Folder)?;
        inner.finish(&prefix).into_iter().try_for_each(|found| self.keep(found.path, found.content))
    }
}

/// Ends early once it has read its allowance.
struct Rationed<'a> {
    reader: &'a mut dyn ReadSeek,
    allowance: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = (&mut self.reader).take(self.allowance.get()).read(buffer)?;
        self.allowance.set(self.allowance.get() - read as u64);
        Ok(read)
    }
}

impl Seek for Rationed<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}
