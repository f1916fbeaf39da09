//! Writing a file so that a reader, or a crash, sees the old contents or the new.

use std::io::{self, Write};
use std::path::Path;

/// Creates the folder if need be.
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Opened by hand so that it gets the usual permissions, not a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes.as_ref())?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}
