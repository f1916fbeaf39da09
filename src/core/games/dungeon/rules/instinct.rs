//! How the built-in units behave.

use super::super::action::{Action, Verb};
use super::super::geometry::Direction;
use super::super::unit::{Instinct, RANGE, UnitId};
use super::World;

const SEARCH_ORDER: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

impl World {
    #[inline]
    pub fn instinct(&self, id: UnitId) -> Action {
        let towards_player = |verb, range| self.player_in_line(id, range).map(|way| Action::Aimed(verb, way));
        let action = match self.roster.profile(id).instinct {
            Instinct::Wait => None,
            Instinct::Strike => towards_player(Verb::Attack, 1),
            Instinct::Shoot => towards_player(Verb::Shoot, RANGE),
            Instinct::Hunt => {
                towards_player(Verb::Attack, 1).or_else(|| towards_player(Verb::Move, usize::MAX))
            }
        };
        action.unwrap_or(Action::Wait)
    }

    #[inline]
    fn player_in_line(&self, id: UnitId, range: usize) -> Option<Direction> {
        let from = self.unit(id).position;
        // On most turns a lone player is nowhere near, which spares looking four ways.
        if self.roster.seats == 1 && from.distance(self.state.units[0].position) as usize > range {
            return None;
        }
        let sees_player = |&direction: &Direction| {
            self.first_in_line(from, direction, range).is_some_and(|seen| self.roster.is_player(seen))
        };
        SEARCH_ORDER.into_iter().find(sees_player)
    }
}
