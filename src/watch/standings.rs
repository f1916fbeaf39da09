//! Which levels are cleared, and what the latest save gained or broke.

use std::collections::HashMap;

use super::Snapshot;
use crate::core::engine::FaultKind;
use crate::core::judge::{Change, LevelResult, Marks};
use crate::core::pack::Level;

/// By level id. A save that doesn't compile changes nothing: the next one is compared with the last that did.
#[derive(Default)]
pub struct Standings {
    pack: String,
    before: HashMap<String, Marks>,
    now: HashMap<String, Marks>,
}

impl Standings {
    pub fn begin(&mut self, snapshot: &Snapshot) {
        if self.pack != snapshot.pack.name {
            *self = Self { pack: snapshot.pack.name.clone(), ..Self::default() };
        }
        self.before.clone_from(&self.now);
    }

    pub fn enter(&mut self, level: &Level, result: &LevelResult) {
        if result.fault().is_none_or(|fault| fault.kind != FaultKind::Syntax) {
            self.now.insert(level.id.clone(), result.verdict(level).into());
        }
    }

    pub fn is_cleared(&self, level: &Level) -> bool {
        self.now.get(&level.id).is_some_and(|marks| marks.cleared)
    }

    pub fn change(&self, level: &Level) -> Option<Change> {
        Change::between(*self.before.get(&level.id)?, *self.now.get(&level.id)?)
    }

    /// Each kind of change that happened, with the ids of its levels.
    pub fn changes<'a>(&self, levels: &'a [Level]) -> Vec<(Change, Vec<&'a str>)> {
        let ids = |change| {
            let changed = levels.iter().filter(|level| self.change(level) == Some(change));
            (change, changed.map(|level| level.id.as_str()).collect::<Vec<_>>())
        };
        Change::ALL.into_iter().map(ids).filter(|(_, ids)| !ids.is_empty()).collect()
    }
}
