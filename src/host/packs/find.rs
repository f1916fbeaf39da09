//! From what a user typed to a pack: a path, an installed pack's name or a built-in one's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::core::files::with_slashes;
use crate::core::games::GameId;
use crate::core::pack::archive::{self, MANIFEST};
use crate::core::pack::{Opener, Pack, PackError, builtin, is_name};
use crate::core::script::Script;
use crate::core::text;
use crate::host::disk::DiskFolder;
use crate::host::{disk, home};

/// A relative path starts from the current folder.
pub fn find(reference: &str) -> Result<Pack, PackError> {
    find_for_levels(reference, &[])
}

/// As [`find`], but quicker if only the levels `wanted` will be played.
pub fn find_for_levels(reference: &str, wanted: &[String]) -> Result<Pack, PackError> {
    find_from(Path::new(""), reference, Opener { wanted })
}

/// The pack given on the command line, else the one that the script at `path` names, else the default.
pub fn for_script(
    chosen: Option<&str>,
    script: &Script,
    path: &Path,
    wanted: &[String],
) -> Result<Pack, PackError> {
    match (chosen, script.header("pack")) {
        (Some(reference), _) => find_for_levels(reference, wanted),
        (None, Some(reference)) => {
            find_from(path.parent().unwrap_or(Path::new("")), reference, Opener { wanted })
        }
        (None, None) => find_for_levels(GameId::DEFAULT.name(), wanted),
    }
}

/// A folder with `pack.yaml`, a YAML file or a zip.
pub fn open(path: &Path) -> Result<Pack, PackError> {
    open_with(path, Opener::default())
}

fn open_with(path: &Path, opener: Opener<'_>) -> Result<Pack, PackError> {
    let file = if path.is_dir() { path.join(MANIFEST) } else { path.to_owned() };
    let opened = if path.is_dir() {
        let shown = with_slashes(&file);
        opener.folder(Arc::new(DiskFolder::new(path)), shown.strip_suffix(MANIFEST).unwrap_or_default())
    } else {
        in_file(path, opener)
    };
    with_input(opened, [file])
}

/// What `--pack` takes to find it again.
pub fn reference(pack: &Pack) -> String {
    let path = pack.inputs.last().filter(|&path| Some(path) != installed_path(&pack.name).as_ref());
    path.map_or_else(|| pack.name.clone(), |path| with_slashes(path))
}

fn find_from(base: &Path, reference: &str, opener: Opener<'_>) -> Result<Pack, PackError> {
    // `pack: .` in a script would put `/./` into the name of each of the pack's files.
    let path = if reference == "." && base != Path::new("") { base.to_owned() } else { base.join(reference) };
    if is_pack_path(&path) {
        return open_with(&path, opener);
    }
    if let Some(zip) = installed_path(reference).filter(|zip| zip.is_file()) {
        return open_with(&zip, opener);
    }
    opener.built_in(reference).unwrap_or_else(|| {
        let error = PackError::not_found(&not_found(&path, reference));
        with_input(Err(error), [path.join(MANIFEST), path])
    })
}

fn in_file(path: &Path, opener: Opener<'_>) -> Result<Pack, PackError> {
    let shown = with_slashes(path);
    let bytes = disk::read_file(path, archive::MAX_ZIP_BYTES)
        .map_err(|error| PackError::unreadable(&shown, &error))?;
    if archive::is_zip(&bytes)
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
    {
        return opener.zip(&bytes, &shown);
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = DiskFolder::new(path.parent().unwrap_or(Path::new("")));
    opener.yaml(Arc::new(folder), shown.strip_suffix(&*name).unwrap_or_default(), &shown, &bytes)
}

pub fn is_pack_path(path: &Path) -> bool {
    path.is_file() || path.join(MANIFEST).symlink_metadata().is_ok()
}

/// Where a pack of this name is, or would be, installed.
pub(super) fn installed_path(name: &str) -> Option<PathBuf> {
    home::packs().filter(|_| is_name(name)).map(|packs| packs.join(format!("{name}.zip")))
}

pub(super) fn installed_names() -> Vec<String> {
    let entries = home::packs().and_then(|packs| packs.read_dir().ok()).into_iter().flatten().flatten();
    let names =
        entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".zip")?.to_owned()));
    let mut names: Vec<String> = names.filter(|name| is_name(name)).collect();
    names.sort();
    names
}

fn with_input(
    mut opened: Result<Pack, PackError>,
    paths: impl IntoIterator<Item = PathBuf>,
) -> Result<Pack, PackError> {
    match &mut opened {
        Ok(pack) => pack.inputs.extend(paths),
        Err(error) => error.inputs.extend(paths),
    }
    opened
}

fn not_found(path: &Path, reference: &str) -> String {
    if path.is_dir() {
        return format!(
            "the folder {} has no {MANIFEST}; `rhaid pack new DIR` writes a pack to start from",
            path.display()
        );
    }
    let installed = installed_names();
    let names = || builtin::pack_names().into_iter().chain(installed.iter().map(String::as_str));
    format!(
        "there is no pack `{reference}`; {}give the path of a pack's folder, YAML file or zip, or one of {}",
        text::suggestion(reference, names()),
        text::list(names(), "or"),
    )
}
