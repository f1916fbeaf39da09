//! Scripts that a user names by their paths.

use std::path::Path;
use std::sync::Arc;

use super::disk::{self, DiskFolder};
use crate::core::error::{Error, Result};
use crate::core::files::{ReadError, with_slashes};
use crate::core::script::{FILE_BYTES, Script};
use crate::core::shell;

pub fn open_script(path: &Path) -> Result<Arc<Script>> {
    read(path).map(Arc::new).map_err(|error| {
        let shown = path.display();
        Error::input(match error {
            ReadError::Missing => {
                format!(
                    "{shown} {error}; check the path, or write a starter with `rhaid new {}`",
                    shell::path(path)
                )
            }
            ReadError::NotAFile => format!("{shown} {error}; name a .rhai script"),
            _ => format!("{shown} {error}; check its permissions"),
        })
    })
}

/// Unlike its imports, the script itself may be a link.
fn read(path: &Path) -> Result<Script, ReadError> {
    let name = path.file_name().ok_or(ReadError::NotAFile)?.to_string_lossy();
    let shown = with_slashes(path);
    let folder = DiskFolder::new(path.parent().unwrap_or(Path::new("")));
    let shown_as = shown.strip_suffix(&*name).unwrap_or("");
    let mut script = Script::with_imports_from(&folder, shown_as, &name, disk::read_file(path, FILE_BYTES))?;
    script.inputs.insert(0, path.to_owned());
    Ok(script)
}
