//! From what a user typed to a pack: a path, an installed pack's name or a built-in one's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{self, MANIFEST};
use super::{Pack, PackError, builtin, load, yaml};
use crate::files::{self, DiskFolder, Folder, InnerPath, ReadError};
use crate::games::GameId;
use crate::script::Script;
use crate::{home, text};

impl Pack {
    /// A relative path starts from the current folder.
    pub fn find(reference: &str) -> Result<Self, PackError> {
        Self::find_from(Path::new(""), reference)
    }

    /// The pack given on the command line, else the one that the script at `path` names, else the default.
    pub fn for_script(chosen: Option<&str>, script: &Script, path: &Path) -> Result<Self, PackError> {
        match (chosen, script.header("pack")) {
            (Some(reference), _) => Self::find(reference),
            (None, Some(reference)) => Self::find_from(path.parent().unwrap_or(Path::new("")), reference),
            (None, None) => Self::find(GameId::DEFAULT.name()),
        }
    }

    pub fn built_in(name: &str) -> Option<Result<Self, PackError>> {
        builtin::pack(name).map(|folder| Self::in_folder(Arc::new(folder), &format!("{name}/")))
    }

    /// A folder with `pack.yaml`, a YAML file or a zip.
    pub fn open(path: &Path) -> Result<Self, PackError> {
        let file = if path.is_dir() { path.join(MANIFEST) } else { path.to_owned() };
        let opened = if path.is_dir() {
            let shown = file.to_string_lossy();
            Self::in_folder(Arc::new(DiskFolder::new(path)), shown.strip_suffix(MANIFEST).unwrap_or_default())
        } else {
            Self::in_file(path)
        };
        with_input(opened, [file])
    }

    /// What `--pack` takes to find it again.
    pub fn reference(&self) -> String {
        let path = self.inputs.last().filter(|&path| Some(path) != installed_path(&self.name).as_ref());
        path.map_or_else(|| self.name.clone(), |path| path.display().to_string())
    }

    /// `shown` names the zip in messages.
    pub fn from_zip(bytes: &[u8], shown: &str) -> Result<Self, PackError> {
        let files = archive::unzip(bytes).map_err(|message| PackError::in_file(shown, &message))?;
        Self::in_folder(Arc::new(files), &format!("{shown}/"))
    }

    fn find_from(base: &Path, reference: &str) -> Result<Self, PackError> {
        let path = base.join(reference);
        if is_pack_path(&path) {
            return Self::open(&path);
        }
        if let Some(zip) = installed_path(reference).filter(|zip| zip.is_file()) {
            return Self::open(&zip);
        }
        Self::built_in(reference).unwrap_or_else(|| {
            let error = PackError::not_found(&not_found(&path, reference));
            with_input(Err(error), [path.join(MANIFEST), path])
        })
    }

    fn in_file(path: &Path) -> Result<Self, PackError> {
        let shown = path.to_string_lossy();
        let bytes =
            files::read_file(path, archive::MAX_ZIP_BYTES).map_err(|error| unreadable(&shown, &error))?;
        if archive::is_zip(&bytes)
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        {
            return Self::from_zip(&bytes, &shown);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = DiskFolder::new(path.parent().unwrap_or(Path::new("")));
        Self::from_yaml(Arc::new(folder), shown.strip_suffix(&*name).unwrap_or_default(), &shown, &bytes)
    }

    pub(super) fn in_folder(folder: Arc<dyn Folder>, shown_as: &str) -> Result<Self, PackError> {
        let file = format!("{shown_as}{MANIFEST}");
        let bytes = InnerPath::new(MANIFEST).and_then(|path| folder.read(&path, 2 * yaml::MAX_BYTES + 2));
        Self::from_yaml(folder, shown_as, &file, &bytes.map_err(|error| unreadable(&file, &error))?)
    }

    fn from_yaml(
        folder: Arc<dyn Folder>,
        shown_as: &str,
        file: &str,
        bytes: &[u8],
    ) -> Result<Self, PackError> {
        let text = files::decode(bytes);
        if text.len() > yaml::MAX_BYTES {
            return Err(unreadable(file, &ReadError::TooLarge));
        }
        load::load(yaml::Document::parse(file, &text)?, folder, shown_as)
    }
}

/// The script under a `// pack:` line, in place of any that it has.
pub fn headed(script: &Script, pack: &str) -> String {
    let mut lines: Vec<&str> = script.text().lines().collect();
    if let Some((old, _)) = script.header_line("pack") {
        lines.remove(old);
    }
    let header = format!("// pack: {pack}");
    // A `#!` line is valid only as the first.
    lines.insert(script.text().starts_with("#!").into(), &header);
    lines.join("\n") + "\n"
}

pub fn is_pack_path(path: &Path) -> bool {
    path.is_file() || path.join(MANIFEST).symlink_metadata().is_ok()
}

/// Where a pack of this name is, or would be, installed.
pub(super) fn installed_path(name: &str) -> Option<PathBuf> {
    home::packs().filter(|_| load::is_name(name)).map(|packs| packs.join(format!("{name}.zip")))
}

pub(super) fn installed_names() -> Vec<String> {
    let entries = home::packs().and_then(|packs| packs.read_dir().ok()).into_iter().flatten().flatten();
    let names =
        entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".zip")?.to_owned()));
    let mut names: Vec<String> = names.filter(|name| load::is_name(name)).collect();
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

fn unreadable(file: &str, error: &ReadError) -> PackError {
    let message = match error {
        ReadError::TooLarge => format!(
            "the pack is too large; it may have {} MiB of YAML, and {} MiB in all",
            yaml::MAX_BYTES >> 20,
            archive::MAX_BYTES >> 20
        ),
        _ => format!("{file} {error}; check the path and its permissions"),
    };
    PackError {
        found: matches!(error, ReadError::TooLarge | ReadError::Outside),
        ..PackError::in_file(file, &message)
    }
}
