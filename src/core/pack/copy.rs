//! A pack's files under a new name, for its next author to adapt.

use std::collections::BTreeMap;

use super::archive::{self, MANIFEST};
use super::template::{self, NewFile, SCHEMA_FILE};
use super::{Audience, Entrant, Pack};
use crate::core::engine::KeyPath;
use crate::core::error::{Error, Result};
use crate::core::files;

impl Pack {
    /// All that [`build`](Self::build) would ship, and a schema. A starter or solution that is a built-in script
    /// becomes a file, so that it can be changed along with the levels.
    pub fn copied(&self, folder_name: &str) -> Result<Vec<NewFile>> {
        let shipped = archive::unzip(&self.build(Audience::Author)?.zip).map_err(Error::Internal)?;
        let mut texts: BTreeMap<String, String> =
            shipped.0.iter().map(|(path, bytes)| (path.to_string(), files::decode(bytes))).collect();
        let name = template::name_for(folder_name);
        // Students must be able to tell the copy from the original.
        let title = self.title.iter().map(|title| (KeyPath::of("title"), format!("{title} ({name})")));
        let mut changes: Vec<_> = title.chain([(KeyPath::of("name"), name.clone())]).collect();
        let mut exported: BTreeMap<&str, String> = BTreeMap::new();
        for (key, entrant) in self.players_scripts() {
            let path = match entrant.files.first() {
                Some(path) => path.to_string(),
                None => {
                    let path =
                        exported.entry(&entrant.name).or_insert_with(|| free_name(&key, entrant, &texts));
                    changes.push((key, path.clone()));
                    path.clone()
                }
            };
            // Its `// pack:` line would otherwise go on naming the original.
            let up = vec![".."; path.matches('/').count()].join("/");
            texts.insert(path, entrant.script.text_for_pack(if up.is_empty() { "." } else { &up }));
        }
        let mut manifest = self.document.with_values(&changes);
        if !manifest.contains("yaml-language-server:") {
            manifest.insert_str(0, &format!("# yaml-language-server: $schema={SCHEMA_FILE}\n"));
        }
        texts.insert(MANIFEST.to_owned(), manifest);
        texts.insert(SCHEMA_FILE.to_owned(), template::schema(self.game));
        Ok(texts.into_iter().map(|(name, text)| NewFile { name, text }).collect())
    }

    /// The starter and the solutions, each with the key that names it.
    fn players_scripts(&self) -> impl Iterator<Item = (KeyPath, &Entrant)> {
        let of_pack = [(KeyPath::of("starter"), &self.starter), (KeyPath::of("solution"), &self.solution)];
        let of_levels = self.levels.iter().map(|level| (level.key.key("solution"), &level.solution));
        let named =
            of_pack.into_iter().chain(of_levels).filter(|(key, _)| self.document.scalar(key).is_some());
        named.filter_map(|(key, entrant)| Some((key, entrant.as_ref()?)))
    }
}

/// A path for a built-in script that no file has yet, even on a drive that ignores case.
fn free_name(key: &KeyPath, entrant: &Entrant, taken: &BTreeMap<String, String>) -> String {
    let mut stem = match key.0.len() {
        1 if *key == KeyPath::of("starter") => "starter".to_owned(),
        1 => "solution".to_owned(),
        _ => format!("solutions/{}", entrant.name.rsplit('/').next().unwrap_or_default()),
    };
    while taken.keys().any(|path| path.eq_ignore_ascii_case(&format!("{stem}.rhai"))) {
        stem.push_str("-copy");
    }
    format!("{stem}.rhai")
}
