//! A folder that nothing can read outside of. It may be in memory, or the host may keep it on a disk.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

/// A path that stays inside its folder: relative, with `/` between its parts and no `..` left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InnerPath(String);

impl InnerPath {
    pub fn new(path: &str) -> Result<Self, ReadError> {
        let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        if path.starts_with(['/', '\\']) || has_drive {
            return Err(ReadError::Outside);
        }
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or(ReadError::Outside)?),
                _ => parts.push(part),
            }
        }
        if parts.is_empty() || path.contains('\0') {
            return Err(ReadError::Missing);
        }
        Ok(Self(parts.join("/")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Everything up to and including the last `/`; empty at the top.
    pub fn folder(&self) -> &str {
        &self.0[..self.0.len() - self.file_name().len()]
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }
}

impl fmt::Display for InnerPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Reads as the end of a sentence that starts with the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("does not exist")]
    Missing,
    #[error("leads outside its folder")]
    Outside,
    #[error("is not a plain file")]
    NotAFile,
    #[error("is too large")]
    TooLarge,
    #[error("can't be read: {0}")]
    Unreadable(String),
}

pub trait Folder: Send + Sync {
    /// The whole file, unless it has more than `limit` bytes.
    fn read(&self, path: &InnerPath, limit: usize) -> Result<Vec<u8>, ReadError>;

    /// The file that `watch` should follow for `path`, whether or not it exists.
    fn on_disk(&self, _path: &InnerPath) -> Option<PathBuf> {
        None
    }
}

#[derive(Clone, Debug, Default)]
pub struct MemoryFolder(pub BTreeMap<InnerPath, Vec<u8>>);

impl Folder for MemoryFolder {
    fn read(&self, path: &InnerPath, limit: usize) -> Result<Vec<u8>, ReadError> {
        within(self.0.get(path).ok_or(ReadError::Missing)?, limit)
    }
}

fn within(bytes: &[u8], limit: usize) -> Result<Vec<u8>, ReadError> {
    if bytes.len() > limit { Err(ReadError::TooLarge) } else { Ok(bytes.to_vec()) }
}

impl Folder for &'static include_dir::Dir<'static> {
    fn read(&self, path: &InnerPath, limit: usize) -> Result<Vec<u8>, ReadError> {
        within(self.get_file(self.path().join(path.as_str())).ok_or(ReadError::Missing)?.contents(), limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_tidied_and_kept_inside() {
        assert_eq!(InnerPath::new("./a\\b/../c.rhai").unwrap().as_str(), "a/c.rhai");
        for path in ["../a", "a/../../b", "/etc/passwd", "\\a", "C:\\a", "c:a"] {
            assert_eq!(InnerPath::new(path), Err(ReadError::Outside), "{path}");
        }
    }
}
