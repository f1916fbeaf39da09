//! What a script sees: `me`, its tiles and its history, all handles into the match_history.

use std::cell::{Ref, RefCell};
use std::fmt;
use std::rc::Rc;

use super::action::Action;
use super::geometry::{Direction, Position};
use super::level::{Ground, Level, Relation, Roster};
use super::match_history::{MatchHistory, Moment};
use super::rules::World;
use super::unit::{Item, Profile, Unit, UnitId};
use crate::core::engine::{Word, words};
use crate::core::text;

words! {
    /// The first of these that applies to a tile.
    pub enum Kind: "kind" {
        Wall = "wall",
        Enemy = "enemy",
        Ally = "ally",
        Captive = "captive",
        Exit = "exit",
        Item = "item",
        Spawn = "spawn",
        Empty = "empty",
    }
}

/// What all the views of one match share.
pub struct Archive {
    roster: Roster,
    pub match_history: RefCell<MatchHistory>,
}

impl Archive {
    pub fn new(world: &World) -> Rc<Self> {
        Rc::new(Self {
            roster: world.roster().clone(),
            match_history: RefCell::new(MatchHistory::new(world)),
        })
    }
}

/// One unit's knowledge at one moment.
#[derive(Clone)]
pub struct View {
    archive: Rc<Archive>,
    id: UnitId,
    moment: Moment,
    /// How many turns it had played by then.
    turns: u32,
    pub round: u32,
}

impl View {
    pub fn now(archive: &Rc<Archive>, id: UnitId, round: u32) -> Self {
        let match_history = archive.match_history.borrow();
        let turns = match_history.turns(id).len() as u32;
        Self { archive: Rc::clone(archive), id, moment: match_history.now(), turns, round }
    }

    #[inline]
    fn match_history(&self) -> Ref<'_, MatchHistory> {
        self.archive.match_history.borrow()
    }

    pub fn level(&self) -> &Level {
        &self.archive.roster.level
    }

    pub fn profile(&self) -> &Profile {
        self.archive.roster.profile(self.id)
    }

    #[inline]
    pub fn unit(&self) -> Unit {
        *self.match_history().unit(self.id, self.moment)
    }

    #[inline]
    pub fn position(&self) -> Position {
        self.unit().position
    }

    /// In the order they were got. The oldest potion is drunk first.
    pub fn inventory(&self) -> Vec<Item> {
        let mut items = self.profile().items.clone();
        items.extend(self.match_history().pickups(self.id, self.moment));
        let potions = items.iter().filter(|&&item| item == Item::Potion).count();
        let mut drunk = potions - self.unit().potions as usize;
        items.retain(|&item| {
            let is_gone = item == Item::Potion && drunk > 0;
            drunk -= usize::from(is_gone);
            !is_gone
        });
        items
    }

    /// What it did in this turn, once it has.
    pub fn action(&self) -> Option<Action> {
        let turn = self.match_history().turns(self.id).get(self.turns as usize).copied();
        turn.filter(|turn| turn.moment == self.moment).map(|turn| turn.action)
    }

    pub fn visits(&self, position: Position) -> usize {
        self.match_history().visits(self.id, position, self.moment)
    }

    pub fn history(&self) -> History {
        History(self.clone())
    }

    #[inline]
    fn tile(&self, position: Position) -> Tile {
        Tile { view: self.clone(), position }
    }

    #[inline]
    pub fn feel(&self, direction: Direction) -> Tile {
        self.tile(self.position().step(direction))
    }

    pub fn look_down(&self) -> Tile {
        self.tile(self.position())
    }

    /// Up to and including the first wall.
    pub fn look(&self, direction: Direction) -> impl Iterator<Item = Tile> {
        let from = self.position();
        let open = self.level().line(from, direction).count();
        from.ray(direction).take(open + 1).map(|position| self.tile(position))
    }

    /// The other units' tiles, in the order of play.
    pub fn listen(&self) -> impl Iterator<Item = Tile> {
        let others = self.archive.roster.ids().filter(|&id| id != self.id);
        let units = others.map(|id| *self.match_history().unit(id, self.moment));
        units.filter(Unit::is_present).map(|unit| self.tile(unit.position))
    }

    /// What lies each way, with runs of plain floor counted.
    pub fn sight(&self) -> String {
        let mut lines = vec![format!("{self}, on {}", self.look_down().contents())];
        for &direction in Direction::ALL {
            let contents: Vec<String> = self.look(direction).map(|tile| tile.contents()).collect();
            let mut runs: Vec<String> = contents
                .chunk_by(|a, b| a == b)
                .map(|run| if run.len() > 1 { format!("{} ×{}", run[0], run.len()) } else { run[0].clone() })
                .collect();
            if runs.len() > MAX_RUNS_SHOWN {
                runs.splice(MAX_RUNS_SHOWN - 1.., ["…".to_owned()]);
            }
            lines.push(format!("{direction}: {}", runs.join(", ")));
        }
        lines.join("\n")
    }
}

const MAX_RUNS_SHOWN: usize = 6;

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, profile) = (self.unit(), self.profile());
        write!(f, "{} at {}, health {}/{}", profile.name, unit.position, unit.health, profile.max_health)
    }
}

/// One tile as a view saw it. The viewer is never on it.
#[derive(Clone)]
pub struct Tile {
    view: View,
    pub position: Position,
}

impl Tile {
    #[inline]
    fn occupant(&self) -> Option<UnitId> {
        self.view.match_history().unit_at(self.position, self.view.moment).filter(|&id| id != self.view.id)
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        let roster = &self.view.archive.roster;
        if let Some(other) = self.occupant() {
            return match roster.relation(self.view.id, other) {
                Relation::Enemy => Kind::Enemy,
                Relation::Ally => Kind::Ally,
                Relation::Captive => Kind::Captive,
            };
        }
        match roster.level.ground_at(self.position) {
            Ground::Wall => Kind::Wall,
            Ground::Exit => Kind::Exit,
            Ground::Spawn => Kind::Spawn,
            Ground::Loot(_) if self.item().is_some() => Kind::Item,
            Ground::Loot(_) | Ground::Floor => Kind::Empty,
        }
    }

    #[inline]
    pub fn is_free(&self) -> bool {
        self.view.level().ground_at(self.position).is_open() && self.occupant().is_none()
    }

    pub fn unit(&self) -> Option<Unit> {
        self.occupant().map(|id| *self.view.match_history().unit(id, self.view.moment))
    }

    pub fn unit_name(&self) -> Option<&str> {
        self.occupant().map(|id| self.view.archive.roster.profile(id).name.as_str())
    }

    pub fn item(&self) -> Option<Item> {
        self.view.match_history().item_at(&self.view.archive.roster, self.position, self.view.moment)
    }

    /// `wall`, `sword`, `guard (health 7, bound)`.
    fn contents(&self) -> String {
        let (Some(name), Some(unit)) = (self.unit_name(), self.unit()) else {
            return self.item().map_or(self.kind().name(), Item::name).to_owned();
        };
        let bound = if unit.is_bound { ", bound" } else { "" };
        let ticking = if unit.ticking > 0 { format!(", ticking {}", unit.ticking) } else { String::new() };
        format!("{name} (health {}{bound}{ticking})", unit.health)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.contents(), self.position)
    }
}

/// The turns before a view's own.
#[derive(Clone)]
pub struct History(View);

impl History {
    pub fn len(&self) -> usize {
        self.0.turns as usize
    }

    pub fn get(&self, index: usize) -> Option<View> {
        let turn = *self.0.match_history().turns(self.0.id)[..self.len()].get(index)?;
        Some(View { moment: turn.moment, turns: index as u32, round: turn.round, ..self.0.clone() })
    }
}

impl IntoIterator for History {
    type Item = View;
    type IntoIter = Box<dyn Iterator<Item = View>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..).map_while(move |index| self.get(index)))
    }
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "history of {}", text::count(self.len(), "turn"))
    }
}
