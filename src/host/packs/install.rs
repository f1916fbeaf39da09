//! Installed packs. Each is one zip, so adding or replacing it is a single rename.

use std::io::ErrorKind;

use super::find::{installed_names, installed_path, open};
use crate::core::error::{Error, Result};
use crate::core::pack::{Built, Pack, PackError, builtin};
use crate::core::text;
use crate::host::disk::write_atomically;

/// Returns whether it replaced a pack of the same name.
pub fn add(built: &Built, replace: bool) -> Result<bool> {
    let name = &built.pack.name;
    let homeless = || Error::input("there is no data folder to install packs in; set RHAID_HOME to one");
    let path = installed_path(name).ok_or_else(homeless)?;
    let present = path.exists();
    if present && !replace {
        return Err(Error::input(format!(
            "a pack called `{name}` is already installed; add --replace to replace it"
        )));
    }
    write_atomically(&path, &built.zip).map_err(|error| Error::writing(&path, error))?;
    Ok(present)
}

pub fn remove(name: &str) -> Result<()> {
    let path = installed_path(name).unwrap_or_default();
    match std::fs::remove_file(&path) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::writing(&path, error)),
        Err(_) if builtin::pack_names().contains(&name) => {
            Err(Error::input(format!("`{name}` is built in; only installed packs can be removed")))
        }
        Err(_) => {
            let guess = text::suggestion(name, installed_names().iter().map(String::as_str));
            Err(Error::input(format!(
                "no pack called `{name}` is installed; {guess}`rhaid pack list` shows those that are"
            )))
        }
    }
}

pub struct Installed {
    pub name: String,
    pub pack: Result<Pack, PackError>,
}

pub fn list() -> Vec<Installed> {
    let open = |name: String| installed_path(&name).map(|path| Installed { name, pack: open(&path) });
    installed_names().into_iter().filter_map(open).collect()
}
