//! The ways into a pack: a folder, a zip, a YAML file's bytes or a built-in name.

use std::sync::Arc;

use super::archive::{self, MANIFEST};
use super::{Pack, PackError, builtin, load, yaml};
use crate::core::files::{self, Folder, InnerPath, ReadError};

/// Opens a pack of which only some levels may be played.
///
/// Every level is read and checked, but the slow checks, such as drawing a generated map, are left out for
/// the levels that are not wanted. The default wants them all.
#[derive(Clone, Copy, Default)]
pub struct Opener<'a> {
    /// Level ids, or none for every level.
    pub wanted: &'a [String],
}

impl Pack {
    pub fn built_in(name: &str) -> Option<Result<Self, PackError>> {
        Opener::default().built_in(name)
    }

    pub fn from_zip(bytes: &[u8], shown: &str) -> Result<Self, PackError> {
        Opener::default().zip(bytes, shown)
    }
}

impl Opener<'_> {
    pub fn built_in(self, name: &str) -> Option<Result<Pack, PackError>> {
        builtin::pack(name).map(|folder| self.folder(Arc::new(folder), &format!("{name}/")))
    }

    /// `shown` names the zip in messages.
    pub fn zip(self, bytes: &[u8], shown: &str) -> Result<Pack, PackError> {
        let files = archive::unzip(bytes).map_err(|message| PackError::in_file(shown, &message))?;
        self.folder(Arc::new(files), &format!("{shown}/"))
    }

    /// Messages call the folder `shown_as`, which ends in `/` or is empty.
    pub fn folder(self, folder: Arc<dyn Folder>, shown_as: &str) -> Result<Pack, PackError> {
        let file = format!("{shown_as}{MANIFEST}");
        let bytes = InnerPath::new(MANIFEST).and_then(|path| folder.read(&path, 2 * yaml::MAX_BYTES + 2));
        self.yaml(folder, shown_as, &file, &bytes.map_err(|error| PackError::unreadable(&file, &error))?)
    }

    /// The scripts that the YAML names are read from `folder`.
    pub fn yaml(
        self,
        folder: Arc<dyn Folder>,
        shown_as: &str,
        file: &str,
        bytes: &[u8],
    ) -> Result<Pack, PackError> {
        let text = files::decode(bytes);
        if text.len() > yaml::MAX_BYTES {
            return Err(PackError::unreadable(file, &ReadError::TooLarge));
        }
        load::load(yaml::Document::parse(file, &text)?, folder, shown_as, self.wanted)
    }
}

impl PackError {
    pub fn unreadable(file: &str, error: &ReadError) -> Self {
        let message = match error {
            ReadError::TooLarge => format!(
                "the pack is too large; it may have {} MiB of YAML, and {} MiB in all",
                yaml::MAX_BYTES >> 20,
                archive::MAX_BYTES >> 20
            ),
            _ => format!("{file} {error}; check the path and its permissions"),
        };
        Self {
            found: matches!(error, ReadError::TooLarge | ReadError::Outside),
            ..Self::in_file(file, &message)
        }
    }
}
