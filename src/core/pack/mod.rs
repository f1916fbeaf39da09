//! Level packs: reading, checking and building them.

pub mod archive;
mod bots;
mod build;
pub mod builtin;
mod copy;
mod error;
mod file;
mod goal;
mod heading;
mod level;
mod load;
mod open;
mod own_rules;
mod points;
mod scripts;
mod starter;
pub mod template;
#[cfg(test)]
mod tests;
pub mod yaml;

use std::path::PathBuf;
use std::sync::Arc;

pub use build::{Audience, Built};
pub use error::PackError;
pub use goal::{Achieved, Goal};
pub use level::{Entrant, Level, Rules};
pub use load::{MAX_MATCHES, MAX_PROBLEMS, is_name};
pub use open::Opener;
pub use own_rules::{OwnRules, stated_rule};
pub use points::Points;

use crate::core::checksum::Checksum;
use crate::core::error::{Error, Result};
use crate::core::files::Folder;
use crate::core::games::GameId;
pub use crate::core::problem::Problem;
use crate::core::script::Rulebook;
use crate::core::text;

/// The newest `format` that this release reads.
pub const FORMAT: u32 = 1;

#[derive(Clone)]
pub struct Pack {
    pub name: String,
    pub game: GameId,
    /// Present if the pack brings its own game.
    pub rulebook: Option<Arc<Rulebook>>,
    /// The files that the rulebook was read from.
    pub rules_file: Option<Entrant>,
    pub title: Option<String>,
    pub version: Option<String>,
    pub description: Option<String>,
    pub starter: Option<Entrant>,
    /// Of the levels that name none of their own.
    pub solution: Option<Entrant>,
    /// An index into `levels`.
    pub arena: Option<usize>,
    pub levels: Vec<Level>,
    /// Mistakes that don't stop the pack being played, for `pack check`.
    pub flaws: Vec<Problem>,
    /// Every file on disk that was read or looked for.
    pub inputs: Vec<PathBuf>,
    pub document: Arc<yaml::Document>,
    folder: Arc<dyn Folder>,
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pack").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Pack {
    /// The levels that `ids` name, in the pack's order; all of them if there are none.
    pub fn select(&self, ids: &[String]) -> Result<Vec<&Level>> {
        ids.iter().try_for_each(|id| self.level(id).map(drop))?;
        Ok(self.levels.iter().filter(|level| ids.is_empty() || ids.contains(&level.id)).collect())
    }

    pub fn level(&self, id: &str) -> Result<&Level> {
        self.levels.iter().find(|level| level.id == id).ok_or_else(|| {
            let ids = || self.levels.iter().map(|level| level.id.as_str());
            let more = if self.levels.len() > 40 { ", among others" } else { "" };
            let (guess, all) = (text::suggestion(id, ids()), text::list(ids().take(40), "and"));
            Error::input(format!("the pack `{}` has no level `{id}`; {guess}it has {all}{more}", self.name))
        })
    }

    /// The player's functions that its exercises call.
    pub fn tested_functions(&self) -> Vec<String> {
        let tests = self.levels.iter().filter_map(|level| level.rules.own.tests.as_ref());
        let names: std::collections::BTreeSet<String> =
            tests.flat_map(|tests| tests.calls_of_player()).collect();
        names.into_iter().collect()
    }

    /// Of all that decides a verdict or a mark: rewording a hint leaves it the same.
    pub fn checksum(&self) -> Checksum {
        let levels = self.levels.iter().map(|level| {
            let marking = format!("{} {} {} {}", level.id, level.points, level.hidden, level.checksum());
            Checksum::of(marking)
        });
        Checksum::of_parts(levels)
    }
}
