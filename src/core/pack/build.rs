//! A pack as a zip that is the same, byte for byte, every time it is built.

use std::collections::{BTreeMap, BTreeSet};

use super::archive::{self, MANIFEST};
use super::{Entrant, Level, Pack};
use crate::core::checksum::Checksum;
use crate::core::engine::KeyPath;
use crate::core::error::{Error, Result};
use crate::core::files::{InnerPath, ReadError};

/// Beside the scripts that a pack names, only these are shipped: a stray draft may hold a solution.
const NOTICES: [&str; 10] = [
    "README",
    "README.md",
    "README.txt",
    "LICENSE",
    "LICENSE.md",
    "LICENSE.txt",
    "LICENSE-MIT",
    "LICENSE-APACHE",
    "LICENCE",
    "COPYING",
];

/// Whom a pack is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// With everything that the pack names.
    Author,
    /// Without solutions, hidden levels and comments.
    Student,
}

pub struct Built {
    pub zip: Vec<u8>,
    /// The zip, opened again.
    pub pack: Pack,
    /// All but `pack.yaml`.
    pub files: Vec<InnerPath>,
    /// Solutions that a student build holds anyway, because something else needs the file.
    pub leaked_solutions: Vec<InnerPath>,
    /// Likewise, the judges and tests of hidden levels.
    pub leaked_markers: Vec<InnerPath>,
}

impl Built {
    pub fn checksum(&self) -> Checksum {
        Checksum::of(&self.zip)
    }
}

impl Pack {
    pub fn build(&self, audience: Audience) -> Result<Built> {
        let levels = || self.levels.iter().filter(|level| audience == Audience::Author || !level.hidden);
        if levels().next().is_none() {
            return Err(Error::input(
                "every level is hidden, so students would get none; make at least one visible",
            ));
        }
        let solutions =
            || self.levels.iter().filter_map(|level| level.solution.as_ref()).chain(&self.solution);
        let played =
            levels().flat_map(|level| level.opponents.iter().chain(&level.units).chain(&level.marker));
        let played = played.chain(&self.rules_file);
        let shipped =
            self.starter.iter().chain(played).chain(solutions().filter(|_| audience == Audience::Author));
        let scripts: BTreeSet<&InnerPath> = shipped.flat_map(|entrant| &entrant.files).collect();

        let mut files = BTreeMap::new();
        let mut room = archive::MAX_BYTES;
        for &path in &scripts {
            let content = self.folder.read(path, room).map_err(|error| match error {
                ReadError::TooLarge => Error::input(archive::too_large(&format!("with {path}, the pack"))),
                _ => Error::input(format!("{path} {error}; check the pack's folder")),
            })?;
            room -= content.len();
            files.insert(path.clone(), content);
        }
        for path in NOTICES.iter().filter_map(|name| InnerPath::new(name).ok()) {
            files.extend(self.folder.read(&path, 1 << 20).ok().map(|content| (path, content)));
        }
        let manifest = match audience {
            Audience::Author => self.document.text.to_string(),
            Audience::Student => {
                self.document.without(&self.secrets()).map_err(|error| Error::Internal(error.to_string()))?
            }
        };
        let entries = files.iter().map(|(path, content)| (path.as_str(), &content[..]));
        let zip = archive::zip([(MANIFEST, manifest.as_bytes())].into_iter().chain(entries))
            .map_err(|error| Error::Internal(error.to_string()))?;
        let is_shipped = |path: &&InnerPath| audience == Audience::Student && scripts.contains(path);
        let leaked: BTreeSet<_> =
            solutions().filter_map(|solution: &Entrant| solution.files.first()).filter(is_shipped).collect();
        let hidden = self.levels.iter().filter(|level| level.hidden);
        let leaked_markers: BTreeSet<_> =
            hidden.filter_map(|level| level.marker.as_ref()?.files.first()).filter(is_shipped).collect();
        Ok(Built {
            pack: Self::from_zip(&zip, &format!("{}.zip", self.name))?,
            zip,
            files: files.into_keys().collect(),
            leaked_solutions: leaked.into_iter().cloned().collect(),
            leaked_markers: leaked_markers.into_iter().cloned().collect(),
        })
    }

    /// The keys that students must not see.
    fn secrets(&self) -> Vec<KeyPath> {
        let of_level =
            |level: &Level| if level.hidden { level.key.clone() } else { level.key.key("solution") };
        let hidden_arena =
            self.arena.filter(|&arena| self.levels[arena].hidden).map(|_| KeyPath::of("arena"));
        self.levels.iter().map(of_level).chain(hidden_arena).chain([KeyPath::of("solution")]).collect()
    }
}
