//! Results kept on disk as they come, so that a rerun plays only what has changed.
//!
//! The file is a header line and then one line for each result: its key, a check of its value, and
//! the value as JSON. Lines are only ever added, so a crash costs at most the last one.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::core::checksum::Checksum;
use crate::core::error::{Error, Result};

const HEADER: &str = "rhaid results, format ";
const FORMAT: u32 = 1;
const KEY_DIGITS: usize = 32;
const CHECK_DIGITS: usize = 8;

/// The first half of a checksum.
type Key = u128;

pub struct Store {
    path: PathBuf,
    file: File,
    /// Where each key's latest line starts.
    offsets: RefCell<HashMap<Key, u64>>,
    /// Mixed into every key, if what other builds stored is not to be found.
    build: Option<&'static str>,
}

impl Store {
    /// The usual store of an output folder.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_file(&folder.join("played.results"))
    }

    /// Creates it if need be, and keeps other processes from writing to it.
    pub fn open_file(path: &Path) -> Result<Self> {
        let failed = |error| Error::writing(path, error);
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failed)?;
        let Some(file) = open_as_only_writer(path).map_err(failed)? else {
            let shown = path.display();
            return Err(Error::input(format!(
                "another rhaid is using {shown}; wait for it, or choose another --out"
            )));
        };
        Self::adopt(path, file)
    }

    /// One that vanishes with the process.
    pub fn temporary() -> Result<Self> {
        let folder = std::env::temp_dir();
        Self::adopt(&folder, tempfile::tempfile().map_err(|error| Error::writing(&folder, error))?)
    }

    fn adopt(path: &Path, mut file: File) -> Result<Self> {
        let failed = |error| Error::writing(path, error);
        if file.metadata().map_err(failed)?.len() == 0 {
            // Half a header, as a full disk leaves, would make the file look like somebody else's.
            let written = file.write_all(format!("{HEADER}{FORMAT}\n").as_bytes());
            written.inspect_err(|_| _ = file.set_len(0)).map_err(failed)?;
        }
        let (store, torn) = Self::index(path, file)?;
        if torn {
            (&store.file).write_all(b"\n").map_err(failed)?;
        }
        Ok(store)
    }

    /// For [`get`](Self::get) alone.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::index(path, File::open(path).map_err(|error| unreadable(path, &error))?)?.0)
    }

    /// Hides all that any other build of rhaid stored.
    pub fn for_this_build(self) -> Self {
        Self { build: Some(super::build::identity()), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.offsets.borrow().is_empty()
    }

    /// Nothing if it was never stored, or its line is damaged.
    pub fn get<T: DeserializeOwned>(&self, key: Checksum) -> Option<T> {
        let offset = *self.offsets.borrow().get(&self.stored_key(key))?;
        let mut reader = BufReader::with_capacity(1024, &self.file);
        reader.seek(SeekFrom::Start(offset)).ok()?;
        let mut line = String::new();
        reader.read_line(&mut line).ok()?;
        serde_json::from_str(parse(line.as_bytes())?.1).ok()
    }

    pub fn put(&self, key: Checksum, value: &impl Serialize) -> Result<()> {
        let (key, value) = (
            self.stored_key(key),
            serde_json::to_string(value).map_err(|error| Error::Internal(error.to_string()))?,
        );
        let line = format!("{key:0KEY_DIGITS$x} {} {value}\n", check(key, &value));
        let mut file = &self.file;
        let offset =
            file.seek(SeekFrom::End(0)).and_then(|offset| file.write_all(line.as_bytes()).map(|()| offset));
        self.offsets.borrow_mut().insert(key, offset.map_err(|error| Error::writing(&self.path, error))?);
        Ok(())
    }

    fn stored_key(&self, key: Checksum) -> Key {
        shorten(self.build.map_or(key, |build| Checksum::of_parts([key.as_ref(), build.as_bytes()])))
    }

    /// Also tells whether the last line was cut short.
    fn index(path: &Path, mut file: File) -> Result<(Self, bool)> {
        let failed = |error| unreadable(path, &error);
        file.rewind().map_err(failed)?;
        let mut reader = BufReader::new(&file);
        let mut line = Vec::new();
        let mut offset = reader.read_until(b'\n', &mut line).map_err(failed)? as u64;
        check_header(path, &String::from_utf8_lossy(&line))?;
        let mut offsets = HashMap::new();
        let mut torn = !line.ends_with(b"\n");
        loop {
            line.clear();
            if reader.read_until(b'\n', &mut line).map_err(failed)? == 0 {
                return Ok((
                    Self { path: path.to_owned(), file, offsets: offsets.into(), build: None },
                    torn,
                ));
            }
            offsets.extend(parse(&line).map(|(key, _)| (key, offset)));
            offset += line.len() as u64;
            torn = !line.ends_with(b"\n");
        }
    }
}

/// None if another process is writing to it. Others may still read it.
#[cfg(not(windows))]
fn open_as_only_writer(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // A drive that has no locks is no reason to refuse.
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// A lock would keep readers out too on Windows, so the file is opened without sharing the right to write.
#[cfg(windows)]
fn open_as_only_writer(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.read(true).write(true).create(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

fn check_header(path: &Path, line: &str) -> Result<()> {
    let shown = path.display();
    match line.trim_end().strip_prefix(HEADER).and_then(|format| format.parse::<u32>().ok()) {
        Some(format) if format > FORMAT => {
            Err(Error::input(format!("{shown} has format {format}; install a newer rhaid to open it")))
        }
        Some(_) => Ok(()),
        None => Err(Error::input(format!(
            "{shown} does not hold rhaid's results; move it away, and its matches are played again"
        ))),
    }
}

fn parse(line: &[u8]) -> Option<(Key, &str)> {
    let mut parts = std::str::from_utf8(line).ok()?.trim_end().splitn(3, ' ');
    let (key, sum, value) = (Key::from_str_radix(parts.next()?, 16).ok()?, parts.next()?, parts.next()?);
    (sum == check(key, value)).then_some((key, value))
}

fn shorten(key: Checksum) -> Key {
    key.as_ref()[..KEY_DIGITS / 2].iter().fold(0, |short, &byte| short << 8 | Key::from(byte))
}

fn check(key: Key, value: &str) -> String {
    Checksum::of_parts([&key.to_be_bytes()[..], value.as_bytes()]).to_string()[..CHECK_DIGITS].to_owned()
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::input(format!("can't read {}: {error}; check the path and its permissions", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: u32) -> Checksum {
        Checksum::of(number.to_le_bytes())
    }

    #[test]
    fn damage_costs_only_the_lines_that_it_touches() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        (0..3).for_each(|number| store.put(key(number), &[number + 500]).unwrap());
        let path = store.path.clone();
        drop(store);
        let text = std::fs::read_to_string(&path).unwrap().replace("[500]", "[900]");
        std::fs::write(&path, &text[..text.len() - 3]).unwrap();

        let store = Store::open(folder.path()).unwrap();
        store.put(key(3), &[503]).unwrap();
        let read = |store: &Store| [0, 1, 2, 3].map(|number| store.get::<[u32; 1]>(key(number)));
        assert_eq!(read(&store), [None, Some([501]), None, Some([503])]);
        assert_eq!(read(&Store::read(&path).unwrap()), read(&store));
    }

    #[test]
    fn a_store_in_use_or_of_a_newer_format_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        assert!(Store::open(folder.path()).err().unwrap().to_string().contains("another rhaid"));
        let path = store.path.clone();
        drop(store);
        std::fs::write(&path, format!("{HEADER}2\n")).unwrap();
        assert!(Store::read(&path).err().unwrap().to_string().contains("newer rhaid"));
    }
}
