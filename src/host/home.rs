//! Where rhaid keeps its own files: the platform's folders, or `$RHAID_HOME`.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

pub fn packs() -> Option<PathBuf> {
    chosen().or_else(|| platform(ProjectDirs::data_dir)).map(|home| home.join("packs"))
}

pub fn cache() -> Option<PathBuf> {
    chosen().map(|home| home.join("cache")).or_else(|| platform(ProjectDirs::cache_dir))
}

fn chosen() -> Option<PathBuf> {
    std::env::var_os("RHAID_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

fn platform(folder: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
    ProjectDirs::from("", "", "rhaid").map(|folders| folder(&folders).to_owned())
}
