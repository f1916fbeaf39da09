//! The script and its pack as they stood at one save.

use std::sync::Arc;

use crate::core::checksum::Checksum;
use crate::core::error::Result;
use crate::core::judge::{LevelResult, Listing, Options, Trial};
use crate::core::pack::{Level, Pack};
use crate::core::progress::{Achievement, LevelKey};
use crate::core::report::Played;
use crate::core::script::Script;
use crate::host::run::Run;

pub struct Snapshot {
    pub script: Arc<Script>,
    pub pack: Pack,
    /// Those being played. Levels are numbered by their place here.
    pub levels: Vec<Level>,
    /// By level.
    pub trials: Vec<Trial>,
    pub options: Options,
}

impl Snapshot {
    /// With no `level_ids`, every level is played.
    pub fn new(script: Arc<Script>, pack: Pack, level_ids: &[String], options: Options) -> Result<Self> {
        let levels: Vec<Level> = pack.select(level_ids)?.into_iter().cloned().collect();
        let trials =
            levels.iter().map(|level| Trial::new(level, &script, &options)).collect::<Result<_>>()?;
        Ok(Self { script, pack, levels, trials, options })
    }

    pub fn run(&self, first: Option<usize>) -> Run<'_> {
        Run {
            pack: &self.pack,
            levels: self.levels.iter().collect(),
            scripts: vec![Arc::clone(&self.script)],
            options: self.options.clone(),
            listing: Listing::FirstThousand,
            first,
        }
    }

    /// What runs the script's own tests, if it or its imports have any.
    pub fn tests(&self) -> Option<Trial> {
        let level = Trial::level_for_tests(&self.levels);
        self.script.has_tests().then(|| Trial::for_tests(level, &self.script, &self.options))
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.levels.iter().position(|level| level.id == id)
    }

    pub fn played(&self, level: usize, result: &LevelResult) -> Played<'_> {
        Played { level: &self.levels[level], trial: self.trials[level].clone(), result: result.clone() }
    }

    /// A result on other seeds or against other opponents is not a result on the same level.
    pub fn key(&self, level: usize) -> LevelKey {
        let (level, trial) = (&self.levels[level], &self.trials[level]);
        let terms = serde_json::json!([trial.seating, trial.seed, trial.matches]).to_string();
        let opponents = trial.opponents.iter().map(|script| script.checksum());
        let checksum =
            Checksum::of_parts([level.checksum(), Checksum::of(terms)].into_iter().chain(opponents));
        LevelKey { pack: self.pack.name.clone(), level: level.id.clone(), checksum: checksum.to_string() }
    }

    /// None if there is nothing in the result that anyone would want back, or it had other limits than the pack's.
    pub fn achievement(&self, level: usize, result: &LevelResult) -> Option<Achievement> {
        Achievement::of(&self.levels[level], result).filter(|_| !self.options.budget.is_set())
    }
}
