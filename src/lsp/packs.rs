//! The packs in use, each loaded again only when one of its files has changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::core::pack::archive::MANIFEST;
use crate::core::pack::{Pack, PackError};
use crate::core::script::Script;
use crate::host::packs;

/// Typing a pack's name tries one for each letter.
const MOST_KEPT: usize = 16;

/// When a file was changed, and its size; nothing if it is missing.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Packs(HashMap<Source, Loaded>);

#[derive(PartialEq, Eq, Hash)]
enum Source {
    /// A `// pack:` line, and the folder that a path in it starts from.
    Named(String, PathBuf),
    Manifest(PathBuf),
    Default,
}

struct Loaded {
    pack: Result<Arc<Pack>, Arc<PackError>>,
    inputs: Vec<(PathBuf, Stamp)>,
}

impl Packs {
    /// The pack that the script names, else the one whose folder it is in, else the default.
    pub fn for_script(&mut self, script: &Script, path: &Path) -> Result<Arc<Pack>, Arc<PackError>> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let source = match script.header("pack") {
            Some(name) => Source::Named(name.to_owned(), folder.to_owned()),
            None if folder.is_absolute() && folder.join(MANIFEST).is_file() => {
                Source::Manifest(folder.to_owned())
            }
            None => Source::Default,
        };
        let is_current = |loaded: &&Loaded| loaded.inputs.iter().all(|(path, then)| stamp(path) == *then);
        if let Some(loaded) = self.0.get(&source).filter(is_current) {
            return loaded.pack.clone();
        }
        let chosen = matches!(source, Source::Manifest(_)).then(|| folder.to_string_lossy());
        let pack = packs::for_script(chosen.as_deref(), script, path, &[]).map(Arc::new).map_err(Arc::new);
        let inputs = pack.as_ref().map_or_else(|error| &error.inputs, |pack| &pack.inputs);
        let inputs = inputs.iter().map(|path| (path.clone(), stamp(path))).collect();
        if self.0.len() >= MOST_KEPT {
            self.0.clear();
        }
        self.0.insert(source, Loaded { pack: pack.clone(), inputs });
        pack
    }

    /// A pack that was missing may have been installed since, in a place that no stamp covers.
    pub fn forget_failures(&mut self) {
        self.0.retain(|_, loaded| loaded.pack.is_ok());
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
