//! The shared log of changes that every `me`, tile and history entry reads from.
//!
//! It only grows, and each fact carries the moment it became true. So a view of any moment is a
//! handle, and a turn costs the same however long the match has run.

use std::collections::BTreeMap;

use super::action::Action;
use super::geometry::{Grid, Position};
use super::level::{Ground, Roster};
use super::rules::{Event, World};
use super::unit::{Item, Unit, UnitId};

/// Counts the steps of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u32);

/// Things that happened, oldest first.
#[derive(Clone, Debug)]
struct Timeline<T>(Vec<(Moment, T)>);

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Timeline<T> {
    #[inline]
    fn until(&self, moment: Moment) -> &[(Moment, T)] {
        // Nearly every question is about the present.
        if self.0.last().is_none_or(|(latest, _)| *latest <= moment) {
            return &self.0;
        }
        // The rest are mostly about the last few turns, so the search widens from the end.
        let mut span = 2;
        while span < self.0.len() && self.0[self.0.len() - span].0 > moment {
            span *= 2;
        }
        let start = self.0.len().saturating_sub(span);
        &self.0[..start + self.0[start..].partition_point(|(when, _)| *when <= moment)]
    }

    #[inline]
    fn latest(&self, moment: Moment) -> Option<&T> {
        self.until(moment).last().map(|(_, value)| value)
    }
}

/// A turn that a script has played.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// When it began.
    pub moment: Moment,
    pub round: u32,
    pub action: Action,
}

#[derive(Debug)]
struct Life {
    start: Unit,
    states: Timeline<Unit>,
    pickups: Timeline<Item>,
    turns: Vec<Turn>,
    /// Kept only for units that scripts play.
    arrivals: Option<BTreeMap<Position, Timeline<()>>>,
}

#[derive(Debug)]
pub struct MatchHistory {
    now: Moment,
    lives: Vec<Life>,
    /// Who stepped on each tile. The latest may have left since.
    comers: Grid<Timeline<UnitId>>,
    /// By place in the level's items.
    taken: Vec<Option<Moment>>,
}

impl MatchHistory {
    pub fn new(world: &World) -> Self {
        let roster = world.roster();
        let life = |id| Life {
            start: *world.unit(id),
            states: Timeline::default(),
            pickups: Timeline::default(),
            turns: Vec::new(),
            arrivals: roster.actor_of(id).map(|_| BTreeMap::new()),
        };
        let mut match_history = Self {
            now: Moment::default(),
            lives: roster.ids().map(life).collect(),
            comers: roster.level.ground.filled_with(Timeline::default()),
            taken: vec![None; roster.level.items.len()],
        };
        roster.ids().for_each(|id| match_history.arrive(id, roster.start(id)));
        match_history
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// Notes what a unit is about to do.
    pub fn record_turn(&mut self, id: UnitId, round: u32, action: Action) {
        self.lives[id.index()].turns.push(Turn { moment: self.now, round, action });
    }

    /// Takes in the world's latest step.
    pub fn follow(&mut self, world: &World) {
        self.now.0 += 1;
        for &event in world.events() {
            match event {
                Event::Changed(id) => {
                    let (old, new) = (*self.unit(id, self.now), *world.unit(id));
                    if new != old {
                        self.lives[id.index()].states.0.push((self.now, new));
                    }
                    if new.position != old.position {
                        self.arrive(id, new.position);
                    }
                }
                Event::PickedUp { by, loot } => {
                    let (_, item) = world.roster().level.items[usize::from(loot)];
                    self.taken[usize::from(loot)] = Some(self.now);
                    self.lives[by.index()].pickups.0.push((self.now, item));
                }
            }
        }
    }

    fn arrive(&mut self, id: UnitId, position: Position) {
        self.comers[position].0.push((self.now, id));
        if let Some(arrivals) = &mut self.lives[id.index()].arrivals {
            arrivals.entry(position).or_default().0.push((self.now, ()));
        }
    }

    #[inline]
    pub fn unit(&self, id: UnitId, moment: Moment) -> &Unit {
        let life = &self.lives[id.index()];
        life.states.latest(moment).unwrap_or(&life.start)
    }

    #[inline]
    pub fn unit_at(&self, position: Position, moment: Moment) -> Option<UnitId> {
        let &id = self.comers.get(position)?.latest(moment)?;
        let unit = self.unit(id, moment);
        (unit.is_present() && unit.position == position).then_some(id)
    }

    #[inline]
    pub fn item_at(&self, roster: &Roster, position: Position, moment: Moment) -> Option<Item> {
        let Ground::Loot(loot) = roster.level.ground_at(position) else { return None };
        let is_there = self.taken[usize::from(loot)].is_none_or(|taken| taken > moment);
        is_there.then(|| roster.level.items[usize::from(loot)].1)
    }

    pub fn visits(&self, id: UnitId, position: Position, moment: Moment) -> usize {
        let arrivals = self.lives[id.index()].arrivals.as_ref().and_then(|arrivals| arrivals.get(&position));
        arrivals.map_or(0, |arrivals| arrivals.until(moment).len())
    }

    pub fn turns(&self, id: UnitId) -> &[Turn] {
        &self.lives[id.index()].turns
    }

    /// Oldest first, whether or not they have been used up.
    pub fn pickups(&self, id: UnitId, moment: Moment) -> impl Iterator<Item = Item> {
        self.lives[id.index()].pickups.until(moment).iter().map(|&(_, item)| item)
    }
}
