//! The level that scripts meet on, and how they are seated there.

use std::sync::Arc;

use crate::core::engine::{Detail, Seat, Seed};
use crate::core::error::{Error, Result};
use crate::core::judge::{Accounting, Seating, Trial};
use crate::core::pack::{Level, Pack};
use crate::core::script::guard::Scrutiny;
use crate::core::script::{Budget, Script};
use crate::core::text;

#[derive(Clone, Copy)]
pub struct TournamentLevel<'a> {
    pub pack: &'a Pack,
    pub definition: &'a Level,
    /// How many seats the scripts being rated fill. A pair takes them in turn.
    pub seats: usize,
    /// A player's, unless a tournament's organiser is asking.
    pub scrutiny: Scrutiny,
}

impl<'a> TournamentLevel<'a> {
    /// The level that `ids` names, else the pack's arena, else its only level.
    pub fn choose(pack: &'a Pack, ids: &[String], seats: Option<usize>) -> Result<Self> {
        let level = match (ids, pack.arena, &pack.levels[..]) {
            ([id], ..) => pack.level(id)?,
            ([], Some(arena), levels) => &levels[arena],
            ([], None, [only]) => only,
            ([], None, levels) => {
                let ids = text::list(levels.iter().take(40).map(|level| &level.id), "or");
                let name = &pack.name;
                return Err(Error::input(format!(
                    "the pack `{name}` names no `arena`; choose a level with --level: {ids}"
                )));
            }
            _ => return Err(Error::input("ratings belong to one level; give --level once")),
        };
        if let Some(why) = level.why_unrated() {
            return Err(Error::input(format!("{why}; choose another level with --level")));
        }
        // Allies can't be rated against each other, so each plays with the level's own.
        let allowed = if level.outline.team { 1..=1 } else { level.outline.seats.clone() };
        let usual =
            if level.opponents.is_empty() { level.outline.usual_seats } else { level.opponents.len() + 1 };
        let seats = seats.unwrap_or(usual.min(*allowed.end()));
        if !allowed.contains(&seats) {
            let most = text::count(*allowed.end(), "seat");
            let range = if allowed.start() == allowed.end() {
                most
            } else {
                format!("{} to {most}", allowed.start())
            };
            return Err(Error::input(format!(
                "level `{}` has {range} for rivals, not {seats}; change --seats",
                level.id
            )));
        }
        Ok(Self { pack, definition: level, seats, scrutiny: Scrutiny::Player })
    }

    /// Whether each script plays alone, to be compared by score.
    pub fn is_solitaire(&self) -> bool {
        self.seats == 1
    }

    /// `first` has the even seats and `second` the odd ones.
    pub fn trial(
        &self,
        first: &Arc<Script>,
        second: Option<&Arc<Script>>,
        seed: Seed,
        matches: u32,
    ) -> Trial {
        let opponents = match second {
            Some(second) => [second, first].into_iter().cycle().take(self.seats - 1).cloned().collect(),
            None => self.allies().cloned().collect(),
        };
        Trial {
            rules: Arc::clone(&self.definition.rules),
            script: Arc::clone(first),
            opponents,
            seating: Seating::Fixed(Seat(0)),
            seed,
            matches,
            detail: Detail::Result,
            scrutiny: self.scrutiny,
            budget: Budget::default(),
            accounting: Accounting::Counts,
        }
        .with_own_rules(|own| own.binds_every_seat = second.is_some())
    }

    pub fn allies(&self) -> impl Iterator<Item = &'a Arc<Script>> {
        let level = self.definition;
        level.opponents.iter().filter(|_| level.outline.team).map(|ally| &ally.script)
    }

    /// Such as `duel / arena`, with any control codes made visible.
    pub fn name(&self) -> String {
        text::printable_line(&format!("{} / {}", self.pack.name, self.definition.id))
    }
}
