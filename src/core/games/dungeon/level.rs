//! What stays the same throughout a match: the ground, who starts where, and how it is won.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::geometry::{Direction, Grid, Position};
use super::map::{Legend, Mark};
use super::unit::{Item, Profile, UnitId};
use crate::core::engine::{Actor, Seat, words};

words! {
    /// What a player must do to win.
    #[derive(Default)]
    pub enum Win: "win condition" {
        /// Step on an exit.
        #[default]
        Exit = "exit",
        /// Be on an exit once no enemy or captive remains.
        Clear = "clear",
        /// Be on an exit once every captive is rescued.
        Rescue = "rescue",
        /// Outlive every enemy.
        LastStanding = "last_standing",
    }
}

/// The part of a level that is the same on every map drawn for it.
#[derive(Debug)]
pub struct Conditions {
    pub warrior: Profile,
    pub legend: Legend,
    pub win: Win,
    pub team: bool,
    pub time_bonus: u32,
    pub max_rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Wall,
    Floor,
    Exit,
    Spawn,
    /// Floor on which an item starts, by its place in [`Level::items`].
    Loot(u16),
}

impl Ground {
    pub fn is_open(&self) -> bool {
        *self != Self::Wall
    }
}

/// A unit that is not a player.
#[derive(Debug)]
pub struct Resident {
    pub start: Position,
    pub profile: Rc<Profile>,
}

/// One map, ready to play. Every list is in reading order.
#[derive(Debug)]
pub struct Level {
    pub conditions: Rc<Conditions>,
    pub ground: Grid<Ground>,
    pub spawns: Vec<Position>,
    pub exits: Vec<Position>,
    pub items: Vec<(Position, Item)>,
    pub residents: Vec<Resident>,
    /// The places in `residents` of those that scripts play.
    pub scripted: Vec<usize>,
    drawing: OnceCell<Arc<[String]>>,
}

impl Level {
    pub fn new(map: &Grid<Mark>, conditions: &Rc<Conditions>) -> Self {
        let mut level = Self {
            conditions: Rc::clone(conditions),
            ground: map.filled_with(Ground::Floor),
            spawns: Vec::new(),
            exits: Vec::new(),
            items: Vec::new(),
            residents: Vec::new(),
            scripted: Vec::new(),
            drawing: OnceCell::new(),
        };
        for position in map.positions() {
            level.ground[position] = level.add(position, map[position]);
        }
        level
    }

    fn add(&mut self, position: Position, mark: Mark) -> Ground {
        match mark {
            Mark::Wall => Ground::Wall,
            Mark::Floor => Ground::Floor,
            Mark::Exit => {
                self.exits.push(position);
                Ground::Exit
            }
            Mark::Spawn => {
                self.spawns.push(position);
                Ground::Spawn
            }
            Mark::Item(item) => {
                self.items.push((position, item));
                Ground::Loot((self.items.len() - 1) as u16)
            }
            Mark::Unit(glyph) => {
                let profile = Rc::clone(self.conditions.legend.profile(glyph));
                self.scripted.extend(profile.script.map(|_| self.residents.len()));
                self.residents.push(Resident { start: position, profile });
                Ground::Floor
            }
        }
    }

    /// Everything off the map is wall.
    #[inline]
    pub fn ground_at(&self, position: Position) -> Ground {
        self.ground.get(position).copied().unwrap_or(Ground::Wall)
    }

    /// The open tiles that way, from the adjacent one up to the first wall.
    #[inline]
    pub fn line(&self, from: Position, direction: Direction) -> impl Iterator<Item = Position> {
        from.ray(direction).take_while(|&position| self.ground_at(position).is_open())
    }

    /// The walls and floor, for scenes.
    pub fn drawing(&self) -> Arc<[String]> {
        let draw = || self.ground.draw(|ground| if ground.is_open() { '.' } else { '#' }).collect();
        Arc::clone(self.drawing.get_or_init(draw))
    }
}

/// What one unit is to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Enemy,
    Ally,
    Captive,
}

/// A level with its seats taken: who each unit is.
#[derive(Clone, Debug)]
pub struct Roster {
    pub level: Rc<Level>,
    pub seats: usize,
}

impl Roster {
    pub fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..(self.seats + self.level.residents.len()) as u16).map(UnitId)
    }

    pub fn players(&self) -> impl Iterator<Item = UnitId> + use<> {
        self.ids().take(self.seats)
    }

    #[inline]
    pub fn is_player(&self, id: UnitId) -> bool {
        id.index() < self.seats
    }

    pub fn has_rivals(&self) -> bool {
        self.seats > 1 && !self.level.conditions.team
    }

    #[inline]
    fn resident(&self, id: UnitId) -> Option<&Resident> {
        id.index().checked_sub(self.seats).map(|index| &self.level.residents[index])
    }

    #[inline]
    pub fn profile(&self, id: UnitId) -> &Profile {
        self.resident(id).map_or(&self.level.conditions.warrior, |resident| &resident.profile)
    }

    pub fn start(&self, id: UnitId) -> Position {
        self.resident(id).map_or_else(|| self.level.spawns[id.index()], |resident| resident.start)
    }

    pub fn unit_of(&self, actor: Actor) -> UnitId {
        UnitId(match actor {
            Actor::Seat(seat) => seat.0,
            Actor::Unit(number) => self.seats + self.level.scripted[number],
        } as u16)
    }

    /// None for a unit that no script plays.
    pub fn actor_of(&self, id: UnitId) -> Option<Actor> {
        match id.index().checked_sub(self.seats) {
            None => Some(Actor::Seat(Seat(id.index()))),
            Some(index) => self.level.scripted.binary_search(&index).ok().map(Actor::Unit),
        }
    }

    #[inline]
    pub fn relation(&self, viewer: UnitId, other: UnitId) -> Relation {
        match (self.is_player(viewer), self.is_player(other)) {
            (_, false) if self.profile(other).is_captive() => Relation::Captive,
            (true, true) if self.level.conditions.team || viewer == other => Relation::Ally,
            (false, false) => Relation::Ally,
            _ => Relation::Enemy,
        }
    }

    /// `the guard`; with several seats, `warrior 1`.
    pub fn title(&self, id: UnitId) -> String {
        if self.is_player(id) && self.seats > 1 {
            format!("warrior {}", id.0)
        } else {
            format!("the {}", self.profile(id).name)
        }
    }
}
