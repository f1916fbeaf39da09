//! When a match is decided, and how each player fared.

use super::super::geometry::Position;
use super::super::level::{Ground, Relation, Win};
use super::super::unit::UnitId;
use super::World;
use crate::core::engine::scene::Tone;
use crate::core::engine::{Log, Outcome, Reason, Standing};

const EXIT: Reason = Reason::new("exit");
const LAST_STANDING: Reason = Reason::new("last_standing");
const DIED: Reason = Reason::new("died");
const OUTRUN: Reason = Reason::new("outrun");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won { by: UnitId },
    AllDead,
    OutOfRounds,
}

/// Why a unit left the map.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Blow { by: UnitId, from: Position },
    Bomb { carrier: UnitId, at: Position },
    Rescue,
    Fault,
}

#[derive(Clone, Copy, Debug)]
pub struct Death {
    pub cause: Cause,
    pub round: u32,
}

impl World {
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn death(&self, player: UnitId) -> Option<Death> {
        self.deaths[player.index()]
    }

    /// The units still on the map that are `relation` to `viewer`.
    pub fn remaining(&self, viewer: UnitId, relation: Relation) -> impl Iterator<Item = UnitId> {
        let counts =
            move |&id: &UnitId| self.unit(id).is_present() && self.roster.relation(viewer, id) == relation;
        self.roster.ids().filter(counts)
    }

    pub fn has_won(&self, player: UnitId) -> bool {
        matches!(self.ending, Some(Ending::Won { by }) if by == player || self.roster.level.conditions.team)
    }

    pub fn standing(&self, player: UnitId) -> Standing {
        let (outcome, reason) = match self.ending {
            _ if self.has_won(player) => {
                let by_survival = self.roster.level.conditions.win == Win::LastStanding;
                (Outcome::Win, if by_survival { LAST_STANDING } else { EXIT })
            }
            _ if self.death(player).is_some() => (Outcome::Loss, DIED),
            Some(Ending::Won { .. }) => (Outcome::Loss, OUTRUN),
            _ if self.roster.has_rivals() => (Outcome::Draw, Reason::ROUND_LIMIT),
            _ => (Outcome::Loss, Reason::ROUND_LIMIT),
        };
        Standing { outcome, reason, score: self.score(player) }
    }

    pub fn score(&self, player: UnitId) -> i64 {
        let points = self.points[player.index()];
        if !self.has_won(player) {
            return points;
        }
        let total = points + i64::from(self.roster.level.conditions.time_bonus.saturating_sub(self.round));
        total + if self.is_cleared(player) { (total + 2).div_euclid(5) } else { 0 }
    }

    /// Ends the match if it is decided. If several players meet the goal at once, `actor` comes first.
    pub(super) fn judge(&mut self, actor: UnitId, log: &mut Log) {
        let mut winner = None;
        let mut anyone_lives = false;
        for player in self.roster.players().filter(|&player| self.unit(player).is_present()) {
            anyone_lives = true;
            if (winner.is_none() || player == actor) && self.meets_goal(player) {
                winner = Some(player);
            }
        }
        if let Some(by) = winner {
            let by_survival = self.roster.level.conditions.win == Win::LastStanding;
            let feat = if by_survival { "has no enemy left" } else { "leaves by the exit" };
            self.tell(log, Tone::Good, by, || feat.to_owned());
            self.ending = Some(Ending::Won { by });
        } else if !anyone_lives {
            self.ending = Some(Ending::AllDead);
        }
    }

    fn meets_goal(&self, player: UnitId) -> bool {
        let on_exit = self.roster.level.ground_at(self.unit(player).position) == Ground::Exit;
        match self.roster.level.conditions.win {
            Win::Exit => on_exit,
            Win::Clear => on_exit && self.is_cleared(player),
            Win::Rescue => {
                on_exit && self.state.captives_killed == 0 && self.has_none(player, Relation::Captive)
            }
            Win::LastStanding => self.has_none(player, Relation::Enemy),
        }
    }

    fn is_cleared(&self, player: UnitId) -> bool {
        self.has_none(player, Relation::Enemy) && self.has_none(player, Relation::Captive)
    }

    fn has_none(&self, player: UnitId, relation: Relation) -> bool {
        self.remaining(player, relation).next().is_none()
    }
}
