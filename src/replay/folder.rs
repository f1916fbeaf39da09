//! The folder that `run --replays` fills.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::{EXTENSION, Replay};
use crate::engine::{Detail, Seed};
use crate::error::{Error, Result};
use crate::pack::{Level, Pack};
use crate::runner::{Cancel, Runner, Trial};
use crate::{files, text};

/// Two such parts and a seed stay well inside every file system's limit on a name.
const PART_BYTES: usize = 64;

/// One match to film.
pub struct Shot<'a> {
    pub level: &'a Level,
    pub trial: &'a Trial,
    pub seed: Seed,
}

/// Plays each match again, on film, and gives it a file of its own. An earlier run's files are replaced.
pub fn save_all(
    runner: &Runner,
    pack: &Pack,
    shots: &[Shot<'_>],
    folder: &Path,
    progress: impl Fn(),
) -> Result<()> {
    let mut names = Names::default();
    // Named here, in order, since they finish in any.
    let trials = shots.iter().map(|shot| {
        let (script, level) = (script_part(&shot.trial.script.path()), part(&shot.level.id));
        let path = folder.join(names.claim(&format!("{script}-{level}-seed{}", shot.seed)));
        (shot.trial.only(shot.seed, Detail::Film), (shot, path, None))
    });
    runner.play(
        trials,
        &Cancel::default(),
        |(_, _, filmed), record| {
            *filmed = Some(record);
            ControlFlow::Continue(())
        },
        |(shot, path, filmed)| {
            let record = filmed.ok_or_else(|| Error::Internal("a worker gave no film".into()))?;
            let bytes = Replay::new(pack, shot.level, shot.trial, record).to_bytes();
            let bytes =
                bytes.map_err(|error| Error::input(format!("the replay {} {error}", path.display())))?;
            files::write_atomically(&path, bytes).map_err(|error| Error::writing(&path, error))?;
            progress();
            Ok(ControlFlow::Continue(()))
        },
    )
}

#[derive(Default)]
struct Names {
    /// In lower case, as some file systems ignore case.
    taken: HashSet<String>,
}

impl Names {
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
        let mut taken = Names::default();
        let names = ["bot", "Bot", "bot-2", "bot"].map(|stem| taken.claim(stem));
        assert_eq!(names, ["bot.replay", "Bot-2.replay", "bot-2-2.replay", "bot-3.replay"]);
    }
}
