//! What a class is graded on.

use std::sync::Arc;

use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::core::files::InnerPath;
use crate::core::judge::{Accounting, Options, Trial};
use crate::core::pack::{Level, Pack, Points};
use crate::core::script::Script;

pub struct Assignment<'a> {
    pub pack: &'a Pack,
    pub levels: Vec<&'a Level>,
    /// Of the visible levels.
    pub seed: Seed,
    /// Needed only if a level is hidden.
    pub hidden_seed: Option<Seed>,
    /// In place of each level's own number.
    pub matches: Option<u32>,
    /// The maximum mark, in place of the levels' points.
    pub scale: Option<Points>,
}

impl Assignment<'_> {
    pub fn title(&self) -> &str {
        self.pack.title.as_deref().unwrap_or(&self.pack.name)
    }

    pub fn has_hidden_levels(&self) -> bool {
        self.levels.iter().any(|level| level.hidden)
    }

    /// Finds what would stop every student's run.
    pub fn check(&self) -> Result<()> {
        if self.scale.is_some() && self.level_points() == Points::ZERO {
            return Err(Error::input(
                "the levels are worth no points, so --scale has nothing to scale; give them `points`",
            ));
        }
        let nobody = Arc::new(Script::from_text("", ""));
        self.levels.iter().try_for_each(|level| Trial::new(level, &nobody, &Options::default()).map(drop))
    }

    pub fn trial(&self, level: &Level, script: &Arc<Script>) -> Result<Trial> {
        let seed = match self.hidden_seed {
            _ if !level.hidden => self.seed,
            Some(seed) => seed,
            None => return Err(Error::Internal("a hidden level has no seed".into())),
        };
        let accounting = Accounting::Counts;
        let trial = Trial::new(
            level,
            script,
            &Options { seed, matches: self.matches, accounting, ..Options::default() },
        )?;
        Ok(trial.with_own_rules(|own| {
            // The teacher sees everything, and `Feedback` masks the hidden levels.
            own.conceals = false;
            // Feedback names the file as it is in the pack, and not by the teacher's path to it.
            let inside =
                level.marker.iter().flat_map(|marker| &marker.files).next().map_or("", InnerPath::folder);
            for marker in [&mut own.judge, &mut own.tests].into_iter().flatten() {
                Arc::make_mut(marker).folder = format!("{}/{inside}", self.pack.name);
            }
        }))
    }

    /// What all the levels are worth, before any scaling.
    pub fn level_points(&self) -> Points {
        self.levels.iter().map(|level| level.points).sum()
    }

    pub fn max_mark(&self) -> Points {
        self.scale.unwrap_or_else(|| self.level_points())
    }

    /// The mark for some of the levels' points.
    pub fn mark(&self, earned: Points) -> Points {
        match self.scale {
            None => earned,
            Some(scale) if earned == self.level_points() => scale,
            Some(scale) => scale.short_of_full(earned.as_f64() / self.level_points().as_f64()),
        }
    }
}

/// A seed that nobody can guess, so far below the largest that each match's seed is valid too.
pub fn draw_seed() -> Result<Seed> {
    let drawn = getrandom::u64()
        .map_err(|error| Error::input(format!("can't draw a seed ({error}); give one with --hidden-seed")))?;
    Ok(Seed(drawn % (Seed::MAX.0 / 2)))
}
