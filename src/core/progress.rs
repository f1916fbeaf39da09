//! The progress file's contents: each level's best result, and the versions of the script that got them.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::core::judge::LevelResult;
use crate::core::pack::Level;
use crate::core::script::Script;

pub const FORMAT: u64 = 1;

/// Results on a level's earlier revisions are kept, in case the edit is undone, but not for ever.
const REVISIONS_KEPT: usize = 16;

/// One revision of one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelKey {
    pub pack: String,
    pub level: String,
    /// Of everything but the script that decides the result.
    pub checksum: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Achievement {
    pub cleared: bool,
    pub star: bool,
    pub win_rate: f64,
    pub mean_score: f64,
    pub mean_rounds: f64,
}

impl Achievement {
    /// Nothing for a result that is not worth keeping.
    pub fn of(level: &Level, result: &LevelResult) -> Option<Self> {
        let (verdict, tally) = (result.verdict(level), &result.tally);
        let got_somewhere = result.fault().is_none() && tally.win_rate() > 0.0;
        (verdict.cleared || got_somewhere).then(|| Self {
            cleared: verdict.cleared,
            star: verdict.star,
            win_rate: tally.win_rate(),
            mean_score: tally.mean_score(),
            mean_rounds: tally.mean_rounds(),
        })
    }

    /// Of two results, the better has the greater rank at the first place where they differ.
    pub fn rank(&self) -> [i64; 5] {
        // Losing sooner is no merit.
        let speed = if self.cleared { -self.mean_rounds } else { 0.0 };
        // Reading a figure back from JSON may change its last digit.
        let round = |figure: f64| (figure * 1e6).round() as i64;
        [self.cleared.into(), self.star.into(), round(self.win_rate), round(self.mean_score), round(speed)]
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub key: LevelKey,
    pub result: Achievement,
    /// The checksum of the script.
    pub version: String,
    /// How many levels that version cleared in the same run.
    levels_cleared: usize,
}

/// The script itself comes first in a version, and then its imports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFile {
    /// Relative to the script's folder.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    format: u64,
    /// Oldest first.
    bests: Vec<Best>,
    versions: BTreeMap<String, Vec<SavedFile>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    Newer,
    Damaged,
}

impl Default for Progress {
    fn default() -> Self {
        Self { format: FORMAT, bests: Vec::new(), versions: BTreeMap::new() }
    }
}

impl Progress {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        match serde_json::from_str(text) {
            Ok(Header { format: FORMAT }) => {}
            Ok(Header { format }) if format > FORMAT => return Err(Unreadable::Newer),
            _ => return Err(Unreadable::Damaged),
        }
        let progress: Self = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
        let whole = progress.bests.iter().all(|best| !progress.files(best).is_empty());
        if whole { Ok(progress) } else { Err(Unreadable::Damaged) }
    }

    pub fn best(&self, key: &LevelKey) -> Option<&Best> {
        self.bests.iter().find(|best| best.key == *key)
    }

    pub fn files(&self, best: &Best) -> &[SavedFile] {
        self.versions.get(&best.version).map_or(&[], Vec::as_slice)
    }

    /// Of equal results, the version that clears more levels is kept, and then the newer: it holds more work.
    pub fn enter(&mut self, script: &Script, results: &[(LevelKey, Achievement)]) {
        // What `--set` made of a script was never saved, and the script itself has not earned its results.
        if !script.settings.is_empty() {
            return;
        }
        let version = script.checksum().to_string();
        let levels_cleared = results.iter().filter(|(_, result)| result.cleared).count();
        for (key, result) in results {
            let best = Best { key: key.clone(), result: *result, version: version.clone(), levels_cleared };
            self.offer(best, Ordering::is_ge);
        }
        let files =
            script.files.iter().map(|file| SavedFile { name: file.name.clone(), text: file.text.clone() });
        self.versions.insert(version, files.collect());
        self.drop_unused_versions();
    }

    /// Takes in whatever `other` has that is better.
    pub fn merge(&mut self, other: Self) {
        other.bests.into_iter().for_each(|best| self.offer(best, Ordering::is_gt));
        self.versions.extend(other.versions);
        self.drop_unused_versions();
    }

    fn offer(&mut self, best: Best, replaces: fn(Ordering) -> bool) {
        let Some(old) = self.bests.iter_mut().find(|old| old.key == best.key) else {
            return self.add_revision(best);
        };
        if replaces(best.result.compare(&old.result).then(best.levels_cleared.cmp(&old.levels_cleared))) {
            *old = best;
        }
    }

    fn drop_unused_versions(&mut self) {
        let used: HashSet<&String> = self.bests.iter().map(|best| &best.version).collect();
        self.versions.retain(|version, _| used.contains(version));
    }

    fn add_revision(&mut self, best: Best) {
        let same_level = |old: &Best| old.key.level == best.key.level && old.key.pack == best.key.pack;
        let revisions: Vec<usize> = (0..self.bests.len()).filter(|&at| same_level(&self.bests[at])).collect();
        if revisions.len() >= REVISIONS_KEPT {
            self.bests.remove(revisions[0]);
        }
        self.bests.push(best);
    }
}
