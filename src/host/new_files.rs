//! Writing files that must not exist yet, such as a starter script with its imports: all of them or none.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::disk;
use crate::core::error::{Error, Result};

pub struct NewFile {
    pub path: PathBuf,
    pub text: String,
}

/// The first file is the main one, which needs the others. It is put in place last, and one of the
/// others that is already there with the same text is no obstacle, so a kill never blocks a retry.
pub fn create(files: &[NewFile]) -> Result<()> {
    let Some((main, others)) = files.split_first() else { return Ok(()) };
    let is_there = |file: &NewFile| {
        disk::read_file(&file.path, file.text.len()).is_ok_and(|old| old == file.text.as_bytes())
    };
    let wanted: Vec<&NewFile> = others.iter().filter(|file| !is_there(file)).chain([main]).collect();
    if let Some(taken) = wanted.iter().rfind(|file| file.path.symlink_metadata().is_ok()) {
        return Err(already_exists(&taken.path));
    }
    let folders = wanted.iter().flat_map(|file| file.path.ancestors().skip(1));
    let mut new_folders: Vec<&Path> = folders.filter(|folder| folder.symlink_metadata().is_err()).collect();
    new_folders.sort();
    for (done, file) in wanted.iter().enumerate() {
        if let Err(error) = create_one(file) {
            wanted[..done].iter().for_each(|file| _ = fs::remove_file(&file.path));
            new_folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
            let was_taken = error.kind() == ErrorKind::AlreadyExists && file.path.exists();
            return Err(if was_taken {
                already_exists(&file.path)
            } else {
                Error::writing(&file.path, error)
            });
        }
    }
    Ok(())
}

fn create_one(file: &NewFile) -> io::Result<()> {
    match disk::write_beside(&file.path, file.text.as_bytes())?.persist_noclobber(&file.path) {
        // Some drives can't rename on the condition that the name is free.
        Err(failure) if file.path.symlink_metadata().is_err() => Ok(failure.path.persist(&file.path)?),
        placed => Ok(placed?),
    }
}

fn already_exists(path: &Path) -> Error {
    let help = "choose another name or folder";
    Error::input(format!("{} already exists, and was left as it is; {help}", path.display()))
}
