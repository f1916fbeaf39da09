//! Files on disk: reading within a size limit and a folder, and writing without tearing.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::core::files::{Folder, InnerPath, ReadError};

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

/// Reads a plain file of at most `limit` bytes. A pipe or a device could block for ever.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    if !std::fs::metadata(path)?.is_file() {
        return Err(ReadError::NotAFile);
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(ReadError::TooLarge) } else { Ok(bytes) }
}

#[derive(Clone, Debug)]
pub struct DiskFolder(PathBuf);

impl DiskFolder {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        let root: PathBuf = root.into();
        Self(if root.as_os_str().is_empty() { ".".into() } else { root })
    }
}

impl Folder for DiskFolder {
    fn read(&self, path: &InnerPath, limit: usize) -> Result<Vec<u8>, ReadError> {
        let real = self.0.join(path.as_str()).canonicalize()?;
        if !real.starts_with(self.0.canonicalize()?) {
            return Err(ReadError::Outside);
        }
        read_file(&real, limit)
    }

    fn on_disk(&self, path: &InnerPath) -> Option<PathBuf> {
        Some(self.0.join(path.as_str()))
    }
}

/// A reader, or a crash, sees the old contents or the new. Creates the folder if need be.
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    Ok(write_beside(path, bytes.as_ref())?.persist(path)?)
}

/// Writes a temporary file that can be renamed to `path`. Creates the folder if need be.
pub(super) fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Opened by hand so that it gets the usual permissions, not a temporary file's private ones.
    let temporary = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    let (mut file, temporary) = temporary.into_parts();
    file.write_all(bytes)?;
    file.sync_data()?;
    Ok(temporary)
}
