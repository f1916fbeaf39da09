//! Proves a generated map winnable by winning it: a plain warrior who knows the map plays the real rules.

use std::rc::Rc;

use super::super::action::{Action, Extra, Verb};
use super::super::flood::Flood;
use super::super::geometry::{Direction, Grid, Position};
use super::super::level::{Conditions, Ground, Level, Relation, Roster, Win};
use super::super::map::Mark;
use super::super::rules::World;
use super::super::unit::{Instinct, Item, RANGE, UnitId};
use crate::core::engine::{Log, Word};

const SCOUT: UnitId = UnitId(0);

/// Scripted units are taken to act like the built-in ones that they are based on.
pub fn wins_from_every_spawn(map: &Grid<Mark>, conditions: &Rc<Conditions>) -> bool {
    map.positions().filter(|&tile| map[tile] == Mark::Spawn).all(|spawn| {
        let mut level = Level::new(map, conditions);
        level.spawns = vec![spawn];
        let roster = Roster { level: Rc::new(level), seats: 1 };
        Tactic::worth_trying(&roster.level).any(|tactic| {
            Scout { world: World::new(roster.clone()), tactic, ahead: Vec::new(), behind: Vec::new() }.wins()
        })
    })
}

/// The detours that a scout makes, beyond what winning asks for.
#[derive(Clone, Copy)]
struct Tactic {
    fetches_items: bool,
    stops_bombs: bool,
}

impl Tactic {
    fn worth_trying(level: &Level) -> impl Iterator<Item = Self> {
        let choices = |has_any: bool| [false].into_iter().chain(has_any.then_some(true));
        let has_bombs = level.residents.iter().any(|resident| resident.profile.ticking > 0);
        choices(!level.items.is_empty()).flat_map(move |fetches_items| {
            choices(has_bombs).map(move |stops_bombs| Self { fetches_items, stops_bombs })
        })
    }
}

struct Scout {
    world: World,
    tactic: Tactic,
    /// The way to the next goal, last tile first.
    ahead: Vec<Position>,
    /// The way it came, for retreats.
    behind: Vec<Position>,
}

impl Scout {
    fn wins(mut self) -> bool {
        while self.world.ending().is_none() {
            let action = match self.world.waiting_for() {
                Some(SCOUT) => self.choose(),
                Some(other) => Some(self.world.instinct(other)),
                None => None,
            };
            if action.is_none() {
                return false;
            }
            self.world.play(action, &mut Log::silent());
        }
        self.world.has_won(SCOUT)
    }

    /// None if it sees no way on.
    fn choose(&mut self) -> Option<Action> {
        let (me, roster) = (*self.world.unit(SCOUT), self.world.roster());
        let (here, profile) = (me.position, roster.profile(SCOUT));
        let danger = self.danger_at(here);
        // A potion that is the only healing is kept until all of it is needed.
        let least_wound = if profile.healing > 0 { 1 } else { profile.healing_of(&me) };
        if danger == 0 && (1..=profile.max_health - me.health).contains(&least_wound) {
            return Some(Action::Heal);
        }
        if let Some(action) = Direction::ALL.iter().find_map(|&direction| self.answer_to_threat(direction)) {
            return Some(action);
        }
        if me.health > danger && self.wants_item_at(here) {
            return Some(Action::Pickup);
        }
        if self.ahead.is_empty() {
            self.ahead = self.way_to_next_goal();
        }
        let next = *self.ahead.last()?;
        let direction = here.direction_of(next);
        match self.world.unit_at(next) {
            Some(other) if me.health > danger => Some(Action::Aimed(self.verb_for(other), direction)),
            None if me.health > self.danger_at(next) => {
                self.ahead.pop();
                self.behind.push(here);
                Some(Action::Aimed(Verb::Move, direction))
            }
            _ => {
                let back = self.behind.pop().filter(|&back| self.world.is_free(back))?;
                self.ahead.push(here);
                (me.health < self.world.roster().profile(SCOUT).max_health)
                    .then(|| Action::Aimed(Verb::Move, here.direction_of(back)))
            }
        }
    }

    /// Deals with what can't be walked away from: a hound at its heels, or a shooter in range.
    fn answer_to_threat(&self, direction: Direction) -> Option<Action> {
        let (here, roster) = (self.world.unit(SCOUT).position, self.world.roster());
        let other = self.world.first_in_line(here, direction, RANGE)?;
        let is_adjacent = self.world.unit(other).position.distance(here) == 1;
        match roster.profile(other).instinct {
            Instinct::Hunt if is_adjacent => Some(Action::Aimed(Verb::Attack, direction)),
            Instinct::Shoot if self.can(Extra::Shoot) => Some(Action::Aimed(Verb::Shoot, direction)),
            _ => None,
        }
    }

    fn wants_item_at(&self, tile: Position) -> bool {
        let me = self.world.unit(SCOUT);
        self.tactic.fetches_items
            && self.world.item_at(tile).is_some_and(|(_, item)| match item {
                Item::Sword => !me.has_sword,
                Item::Potion => me.potions == 0,
            })
    }

    fn verb_for(&self, other: UnitId) -> Verb {
        let is_captive = self.world.roster().profile(other).is_captive();
        if is_captive && self.can(Extra::Rescue) { Verb::Rescue } else { Verb::Attack }
    }

    fn can(&self, extra: Extra) -> bool {
        self.world.roster().profile(SCOUT).extras.has(extra)
    }

    /// The damage that a round spent on `tile` would bring.
    fn danger_at(&self, tile: Position) -> i32 {
        let roster = self.world.roster();
        let from = |&direction| {
            let mut units =
                roster.level.line(tile, direction).take(RANGE).filter_map(|at| self.world.unit_at(at));
            let id = units.find(|&id| id != SCOUT)?;
            let (unit, profile) = (self.world.unit(id), roster.profile(id));
            let reaches = match profile.instinct {
                Instinct::Wait => false,
                Instinct::Strike | Instinct::Hunt => unit.position.distance(tile) == 1,
                Instinct::Shoot => true,
            };
            reaches.then(|| profile.damage_of(unit))
        };
        Direction::ALL.iter().filter_map(from).sum()
    }

    /// To the nearest item that it wants, or else the nearest unit that has to go, or else to the exit.
    fn way_to_next_goal(&self) -> Vec<Position> {
        let (here, roster) = (self.world.unit(SCOUT).position, self.world.roster());
        let must_go = |id: UnitId| {
            let relation = roster.relation(SCOUT, id);
            let unit = self.world.unit(id);
            self.tactic.stops_bombs && unit.ticking > 0
                || unit.is_present()
                    && match roster.level.conditions.win {
                        Win::Exit => false,
                        Win::Clear => relation != Relation::Ally,
                        Win::Rescue => relation == Relation::Captive,
                        Win::LastStanding => relation == Relation::Enemy,
                    }
        };
        let has_work = roster.ids().any(must_go);
        let has_errand = roster.level.items.iter().any(|&(tile, _)| self.wants_item_at(tile));
        let is_goal = |tile| match has_work {
            _ if has_errand => self.wants_item_at(tile),
            true => self.world.unit_at(tile).is_some_and(must_go),
            false => roster.level.ground_at(tile) == Ground::Exit,
        };
        let flood = Flood::until(&roster.level.ground, Ground::is_open, &[here], is_goal);
        let Some(&goal) = flood.reached.last() else { return Vec::new() };
        let way = [goal].into_iter().chain(flood.way_from(goal).map(|(_, tile)| tile));
        way.take_while(|&tile| tile != here).collect()
    }
}
