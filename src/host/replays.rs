//! Replays on disk: opening one, and filling the folder of `run --replays`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::batch::Batch;
use super::disk;
use super::output::Kind;
use crate::core::engine::{Detail, Fault, FaultKind, Recording, Seed};
use crate::core::error::{Error, Result};
use crate::core::files::{Names, ReadError, name_part};
use crate::core::judge::{LevelResult, Trial};
use crate::core::pack::{Level, Pack};
use crate::core::replay::{EXTENSION, FileError, MOST_BYTES, Replay};
use crate::core::text;
use crate::host::runner::{Cancel, Runner};

/// The most of a file's name that a script and its settings may take.
const NAME_BYTES: usize = 120;

pub fn open(path: &Path) -> Result<Replay, FileError> {
    match disk::read_file(path, MOST_BYTES) {
        Ok(bytes) => Replay::from_bytes(&bytes),
        Err(ReadError::TooLarge) => Err(FileError::TooLarge),
        Err(error) => Err(FileError::Unreadable(error)),
    }
}

/// One match to record.
pub struct RecordingRequest<'a> {
    pub level: &'a Level,
    pub trial: &'a Trial,
    /// Of all the trial's matches.
    pub result: &'a LevelResult,
    pub seed: Seed,
}

/// What the user should know about the files that were saved.
#[derive(Default)]
pub struct Saved {
    /// Those whose matches were too large to record in full.
    pub shortened: Vec<PathBuf>,
    /// Those that stop early, because the rules of the pack's game could not draw a position.
    pub undrawable: Vec<(PathBuf, Fault)>,
}

/// Plays each match again to record it, and gives it a file of its own. An earlier run's files are replaced
/// all together, at the end.
pub fn save_all(
    runner: &Runner,
    pack: &Pack,
    requests: &[RecordingRequest<'_>],
    folder: &Path,
    progress: impl Fn(),
) -> Result<Saved> {
    let (mut names, mut saved) = (Names::default(), Saved::default());
    // The files are named before the matches are played, because those finish in no fixed order.
    let name = |request: &RecordingRequest<'_>| {
        let (script, level) = (&request.trial.script, name_part(&request.level.id));
        let settings = script.settings.iter().map(|it| name_part(&format!("{}-{}", it.name, it.value)));
        let script = [script_part(&script.path())].into_iter().chain(settings).collect::<Vec<_>>().join("-");
        let script = text::prefix(&script, NAME_BYTES);
        format!("{}.{EXTENSION}", names.claim(&format!("{script}-{level}-seed{}", request.seed)))
    };
    let names: Vec<String> = requests.iter().map(name).collect();
    names.iter().try_for_each(|name| Kind::Replay.may_replace(&folder.join(name)))?;
    let batch = Batch::begin(folder)?;
    let trials = requests
        .iter()
        .zip(names)
        .map(|(request, name)| (request.trial.only(request.seed, Detail::Recording), (request, name, None)));
    runner.play(
        trials,
        &Cancel::default(),
        |(_, _, recorded), record| {
            *recorded = Some(record);
            ControlFlow::Continue(())
        },
        |(request, name, recorded)| {
            let path = folder.join(&name);
            let record = recorded.ok_or_else(|| Error::Internal("a worker gave no recording".into()))?;
            if record.recording.as_ref().is_some_and(Recording::is_shortened) {
                saved.shortened.push(path.clone());
            }
            let is_new = |fault: &&Fault| fault.kind == FaultKind::Rules && !request.result.is_review();
            saved.undrawable.extend(record.fault().filter(is_new).map(|fault| (path.clone(), fault.clone())));
            let replay = Replay::new(pack, request.level, request.trial, record);
            let bytes = replay.with_level_result(request.level, request.trial, request.result).to_bytes();
            let bytes =
                bytes.map_err(|error| Error::input(format!("the replay {} {error}", path.display())))?;
            batch.write(name, bytes)?;
            progress();
            Ok(ControlFlow::Continue(()))
        },
    )?;
    batch.commit()?;
    saved.shortened.sort();
    saved.undrawable.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(saved)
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
