//! The folder that `run --replays` fills.

use std::ops::ControlFlow;
use std::path::Path;

use super::{EXTENSION, Replay};
use crate::engine::{Detail, Seed};
use crate::error::{Error, Result};
use crate::files::{self, Names, name_part};
use crate::pack::{Level, Pack};
use crate::runner::{Cancel, Runner, Trial};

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
        let (script, level) = (script_part(&shot.trial.script.path()), name_part(&shot.level.id));
        let path = folder
            .join(names.claim(&format!("{script}-{level}-seed{}", shot.seed)))
            .with_extension(EXTENSION);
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

/// A relative path keeps its last folder, which is what tells `ada/bot.rhai` from `bo/bot.rhai`.
fn script_part(path: &str) -> String {
    let path = Path::new(path);
    let folder = path.parent().filter(|_| path.is_relative()).and_then(Path::file_name);
    let names = folder.into_iter().chain(path.file_stem()).map(|name| name.to_string_lossy());
    name_part(&names.collect::<Vec<_>>().join("-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_named_with_its_last_folder() {
        assert_eq!(script_part("class/ada/bot.rhai"), "ada-bot");
        assert_eq!(script_part("../bot.rhai"), "bot");
    }
}
