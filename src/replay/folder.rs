//! The folder that `run --replays` fills.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::{EXTENSION, Replay};
use crate::error::{Error, Result};
use crate::{files, text};

/// Two such parts and a seed stay well inside every file system's limit on a name.
const PART_BYTES: usize = 64;

/// Gives each replay of one run a name of its own. Those of an earlier run are replaced.
pub struct ReplayFolder {
    path: PathBuf,
    /// In lower case, as some file systems ignore case.
    taken: HashSet<String>,
}

impl ReplayFolder {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), taken: HashSet::new() }
    }

    pub fn save(&mut self, replay: &Replay) -> Result<()> {
        let record = &replay.record;
        let script = replay.script.as_ref().map_or_else(String::new, |script| script.path());
        let name =
            self.claim(&format!("{}-{}-seed{}", script_part(&script), part(&replay.level), record.seed));
        let path = self.path.join(name);
        let bytes = replay
            .to_bytes()
            .map_err(|error| Error::input(format!("the replay {} {error}", path.display())))?;
        files::write_atomically(&path, bytes).map_err(|error| Error::writing(&path, error))
    }

    fn claim(&mut self, stem: &str) -> String {
        let mut name = format!("{stem}.{EXTENSION}");
        let mut copy = 1;
        while !self.taken.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{stem}-{copy}.{EXTENSION}");
        }
        name
    }
}

/// A relative path keeps its last folder, which is what tells `ada/bot.rhai` from `bo/bot.rhai`.
fn script_part(path: &str) -> String {
    let path = Path::new(path);
    let folder = path.parent().filter(|_| path.is_relative()).and_then(Path::file_name);
    let names = folder.into_iter().chain(path.file_stem()).map(|name| name.to_string_lossy());
    part(&names.collect::<Vec<_>>().join("-"))
}

/// Letters, digits and `_`, with one `-` for each run of anything else.
fn part(name: &str) -> String {
    let name: String = name.nfc().collect();
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if joined.is_empty() { "unnamed".to_owned() } else { text::prefix(&joined, PART_BYTES).to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_on_every_system() {
        assert_eq!(script_part("class/ada/bot.rhai"), "ada-bot");
        assert_eq!(script_part("../bot.rhai"), "bot");
        assert_eq!(part("../..\\a: b*\n"), "a-b");
        assert_eq!(part("Jose\u{301}"), "José");
        assert_eq!(part("--"), "unnamed");
        assert_eq!(part(&"é".repeat(300)).len(), PART_BYTES);
    }

    #[test]
    fn names_differ_by_more_than_case() {
        let mut folder = ReplayFolder::new("replays");
        let names = ["bot", "Bot", "bot-2", "bot"].map(|stem| folder.claim(stem));
        assert_eq!(names, ["bot.replay", "Bot-2.replay", "bot-2-2.replay", "bot-3.replay"]);
    }
}
