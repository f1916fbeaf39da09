//! The scripts that a pack names, each read once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Entrant, archive, builtin, heading};
use crate::core::files::{Folder, InnerPath, ReadError};
use crate::core::games::GameId;
use crate::core::script::{Limits, Script};

pub struct Scripts<'a> {
    game: GameId,
    folder: &'a dyn Folder,
    shown_as: &'a str,
    /// By reference.
    known: HashMap<String, Result<Entrant, String>>,
    bytes: usize,
    /// Every file on disk that was read or looked for.
    pub inputs: Vec<PathBuf>,
}

impl<'a> Scripts<'a> {
    pub fn new(game: GameId, folder: &'a dyn Folder, shown_as: &'a str) -> Self {
        Self { game, folder, shown_as, known: HashMap::new(), bytes: 0, inputs: Vec::new() }
    }

    /// A `.rhai` file of the pack, or else a built-in script.
    pub fn get(&mut self, reference: &str) -> Result<Entrant, String> {
        if !self.known.contains_key(reference) {
            let found =
                if heading::is_file(reference) { self.read(reference) } else { self.built_in(reference) };
            self.known.insert(reference.to_owned(), found);
        }
        self.known[reference].clone()
    }

    pub fn leads_outside(&self, reference: &str) -> bool {
        InnerPath::new(reference).and_then(|path| self.folder.read(&path, 0)) == Err(ReadError::Outside)
    }

    fn built_in(&self, name: &str) -> Result<Entrant, String> {
        builtin::script(self.game, name).map_err(|message| {
            match InnerPath::new(&format!("{name}.rhai")).and_then(|path| self.folder.read(&path, 0)) {
                Ok(_) | Err(ReadError::TooLarge) => {
                    format!("`{name}` is not a built-in script; for the pack's own file, write `{name}.rhai`")
                }
                Err(_) => message,
            }
        })
    }

    fn read(&mut self, reference: &str) -> Result<Entrant, String> {
        let unreadable = |error| format!("{reference} {error}; name a file in the pack's folder or below it");
        let path = InnerPath::new(reference).map_err(unreadable)?;
        if self.is_past_limit() {
            return Err(archive::too_large("with this script, the pack"));
        }
        self.inputs.extend(self.folder.on_disk(&path));
        let script = Script::load(self.folder, &path, self.shown_as).map_err(unreadable)?;
        self.inputs.extend(script.inputs.iter().skip(1).cloned());
        // One that is too large was read, though its text is not kept.
        self.bytes += match script.problem {
            Some(_) => Limits::SOURCE_BYTES,
            None => script.files.iter().map(|file| file.text.len()).sum(),
        };
        let files = script.files.iter().map(|file| format!("{}{}", path.folder(), file.name));
        let files = files.filter_map(|name| InnerPath::new(&name).ok()).collect();
        Ok(Entrant { name: reference.to_owned(), files, script: Arc::new(script) })
    }

    pub fn is_past_limit(&self) -> bool {
        self.bytes > archive::MAX_BYTES || self.known.len() > archive::MAX_FILES
    }
}
