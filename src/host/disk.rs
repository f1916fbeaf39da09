//! Files on disk: reading within a size limit and a folder, and writing without tearing.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::real_path;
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
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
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
        let real = real_path(&self.0.join(path.as_str()))?;
        if !real.starts_with(real_path(&self.0)?) {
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
    let mut temporary = write_beside(path, bytes.as_ref())?;
    // On Windows, `TempPath::persist` fails while anything is reading the old file, and this does not.
    std::fs::rename(&temporary, path)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Writes a temporary file that can be renamed to `path`. Creates the folder if need be.
pub(super) fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Opened by hand so that it gets the usual permissions, not a temporary file's private ones.
    let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let (mut file, temporary) = temporary.into_parts();
    file.write_all(bytes)?;
    flush(&file)?;
    Ok(temporary)
}

/// Waits until the drive has the file, if the drive can tell. Some network shares and virtual drives can't.
fn flush(file: &File) -> io::Result<()> {
    let flushed = file.sync_data();
    // macOS asks for a thorough flush, which a share may refuse although it has the plain kind.
    #[cfg(target_os = "macos")]
    let flushed = flushed
        .or_else(|error| if is_unsupported(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) });
    flushed.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    // The standard library gives these no kind.
    let codes: &[i32] = cfg_select! {
        target_os = "macos" => &[rustix::io::Errno::NOTSUP.raw_os_error(), rustix::io::Errno::NOTTY.raw_os_error()],
        // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
        windows => &[1, 50],
        _ => &[],
    };
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.rhai");
        write_atomically(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        write_atomically(&path, "new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
