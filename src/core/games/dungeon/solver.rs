//! The fewest rounds in which a lone warrior can win: A* over the real rules.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use super::action::{Action, Extra, Verb};
use super::flood::Flood;
use super::geometry::Direction;
use super::level::{Ground, Relation, Roster, Win};
use super::rules::{SHOT_DAMAGE, State, World};
use super::unit::{Instinct, Item, Profile, RANGE, SWORD_DAMAGE, Unit, UnitId};
use crate::core::engine::{Log, Winnability, Word};

const WARRIOR: UnitId = UnitId(0);
/// Each action tried costs one for every unit and item, and [`OVERHEAD`]. This bounds time and memory.
const BUDGET: usize = 20_000_000;
const OVERHEAD: usize = 8;

pub fn solve(roster: Roster) -> Winnability {
    if roster.seats > 1 || !roster.level.scripted.is_empty() {
        return Winnability::Unknown;
    }
    if has_impossible_task(&roster) {
        return Winnability::Unwinnable;
    }
    Search::new(World::new(roster)).run()
}

/// Whether a unit that has to go never can. A search would spend its whole budget to find that out.
fn has_impossible_task(roster: &Roster) -> bool {
    let (level, extras) = (&roster.level, roster.profile(WARRIOR).extras);
    let reach = Flood::over(&level.ground, Ground::is_open, &[roster.start(WARRIOR)]);
    roster.ids().any(|id| {
        let is_walled_in = reach.distance(roster.start(id)).is_none();
        match (level.conditions.win, roster.relation(WARRIOR, id)) {
            (Win::Rescue, Relation::Captive) => is_walled_in || !extras.has(Extra::Rescue),
            // Only a blast goes through a wall.
            (Win::Clear, Relation::Captive | Relation::Enemy) | (Win::LastStanding, Relation::Enemy) => {
                is_walled_in && !extras.has(Extra::Detonate)
            }
            _ => false,
        }
    })
}

/// Whether the units do nothing but stand in the way to the exit, and every blow is like any other.
fn has_only_obstacles(roster: &Roster) -> bool {
    let (level, extras) = (&roster.level, roster.profile(WARRIOR).extras);
    let is_idle = |profile: &Profile| profile.instinct == Instinct::Wait && profile.ticking == 0;
    level.conditions.win == Win::Exit
        && level.items.is_empty()
        && Action::all().all(|action| action.extra().is_none() || !extras.allow(action))
        && roster.ids().all(|id| is_idle(roster.profile(id)))
}

/// Everything but the warrior, by its place in [`Search::surroundings`]. Many nodes share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SurroundingsId(u32);

/// A position at the start of the warrior's turn.
#[derive(Clone, Copy)]
struct Node {
    warrior: Unit,
    surroundings: SurroundingsId,
    rounds_played: u32,
}

impl Node {
    /// Of two nodes with the same key, one that is no later and no less healthy is at least as good.
    fn key(&self) -> (Unit, SurroundingsId) {
        (Unit { health: 0, ..self.warrior }, self.surroundings)
    }
}

struct Search {
    world: World,
    bound: LowerBound,
    /// Stands in for the warrior in each of `surroundings`.
    placeholder: Unit,
    surroundings: Vec<Rc<State>>,
    surroundings_ids: HashMap<Rc<State>, SurroundingsId>,
    nodes: Vec<Node>,
    /// The least total of rounds, then the healthiest, then the place in `nodes`.
    open: BinaryHeap<(Reverse<u32>, i32, usize)>,
    /// The most health with which each key has been expanded. Equal keys leave `open` earliest first.
    healthiest: HashMap<(Unit, SurroundingsId), i32>,
}

impl Search {
    fn new(world: World) -> Self {
        Self {
            bound: LowerBound::new(world.roster()),
            placeholder: *world.unit(WARRIOR),
            world,
            surroundings: Vec::new(),
            surroundings_ids: HashMap::new(),
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            healthiest: HashMap::new(),
        }
    }

    fn run(mut self) -> Winnability {
        let extras = self.world.roster().profile(WARRIOR).extras;
        let allowed: Vec<Action> = Action::all().filter(|&action| extras.allow(action)).collect();
        let only_obstacles = has_only_obstacles(self.world.roster());
        let mut state = self.world.state().clone();
        let mut tries_left = BUDGET / (state.units.len() + state.taken.len() + OVERHEAD);
        self.add_node(None, 0);
        while let Some((_, _, index)) = self.open.pop() {
            let node = self.nodes[index];
            if self.is_beaten(&node) {
                continue;
            }
            self.healthiest.insert(node.key(), node.warrior.health);
            state.clone_from(&self.surroundings[node.surroundings.0 as usize]);
            state.units[0] = node.warrior;
            let round = node.rounds_played + 1;
            self.world.rewind(&state, round);
            // Leaving an obstacle half broken never helps, and there are very many ways to do so.
            let actions: Vec<Action> = match only_obstacles.then(|| self.wounded_neighbour()).flatten() {
                Some(direction) => vec![Action::Aimed(Verb::Attack, direction)],
                None => allowed.iter().copied().filter(|&action| self.is_distinct(action)).collect(),
            };
            let Some(left) = tries_left.checked_sub(actions.len()) else { return Winnability::Unknown };
            tries_left = left;
            for action in actions {
                self.world.rewind(&state, round);
                self.world.play(Some(action), &mut Log::silent());
                // The bound is never below one round, so no open node can win sooner.
                if self.world.has_won(WARRIOR) {
                    return Winnability::Fewest { rounds: round };
                }
                if self.world.ending().is_none() {
                    self.add_node(Some(node.surroundings), round);
                }
            }
        }
        Winnability::Unwinnable
    }

    /// False for an action that would only do what waiting does.
    fn is_distinct(&self, action: Action) -> bool {
        let (world, me) = (&self.world, self.world.unit(WARRIOR));
        match action {
            Action::Wait | Action::Aimed(Verb::Detonate, _) => true,
            Action::Heal => me.health < world.roster().profile(WARRIOR).max_health,
            Action::Pickup => world.item_at(me.position).is_some(),
            Action::Aimed(Verb::Move, direction) => world.is_free(me.position.step(direction)),
            Action::Aimed(Verb::Pivot, direction) => direction != me.facing,
            Action::Aimed(Verb::Shoot, direction) => {
                world.first_in_line(me.position, direction, RANGE).is_some()
            }
            Action::Aimed(Verb::Attack | Verb::Rescue | Verb::Bind, direction) => {
                world.unit_at(me.position.step(direction)).is_some()
            }
        }
    }

    fn wounded_neighbour(&self) -> Option<Direction> {
        let (world, position) = (&self.world, self.world.unit(WARRIOR).position);
        let is_wounded = |id| world.unit(id).health < world.roster().profile(id).max_health;
        Direction::ALL.iter().copied().find(|&way| world.unit_at(position.step(way)).is_some_and(is_wounded))
    }

    fn is_beaten(&self, node: &Node) -> bool {
        self.healthiest.get(&node.key()).is_some_and(|&health| health >= node.warrior.health)
    }

    /// Queues the world's position, unless it is hopeless or no better than one already expanded.
    fn add_node(&mut self, parent: Option<SurroundingsId>, rounds_played: u32) {
        let Some(total) = self.bound.rounds_left(&self.world).map(|left| left.saturating_add(rounds_played))
        else {
            return;
        };
        if total > self.world.roster().level.conditions.max_rounds {
            return;
        }
        let surroundings = parent.filter(|&id| self.still_has(id)).unwrap_or_else(|| self.intern());
        let node = Node { warrior: *self.world.unit(WARRIOR), surroundings, rounds_played };
        if !self.is_beaten(&node) {
            self.open.push((Reverse(total), node.warrior.health, self.nodes.len()));
            self.nodes.push(node);
        }
    }

    fn still_has(&self, id: SurroundingsId) -> bool {
        let (old, new) = (&self.surroundings[id.0 as usize], self.world.state());
        old.units[1..] == new.units[1..] && old.taken == new.taken
    }

    fn intern(&mut self) -> SurroundingsId {
        let mut state = self.world.state().clone();
        state.units[0] = self.placeholder;
        let next = SurroundingsId(self.surroundings.len() as u32);
        *self.surroundings_ids.entry(Rc::new(state)).or_insert_with_key(|state| {
            self.surroundings.push(Rc::clone(state));
            next
        })
    }
}

/// Rounds that a win needs at least. It falls by at most one a round, which keeps A* exact.
struct LowerBound {
    to_exit: Flood,
    /// The most that one action can take from one enemy; None if it can hurt several.
    best_blow: Option<u32>,
}

impl LowerBound {
    fn new(roster: &Roster) -> Self {
        let (level, Profile { damage, items, extras, .. }) = (&roster.level, roster.profile(WARRIOR));
        let has_sword =
            items.iter().chain(level.items.iter().map(|(_, item)| item)).any(|&item| item == Item::Sword);
        let blow = damage + if has_sword { SWORD_DAMAGE } else { 0 };
        let shot = if extras.has(Extra::Shoot) { SHOT_DAMAGE } else { 0 };
        Self {
            to_exit: Flood::over(&level.ground, Ground::is_open, &level.exits),
            best_blow: (!extras.has(Extra::Detonate)).then_some(blow.max(shot).max(1) as u32),
        }
    }

    /// None if no win is possible any more.
    fn rounds_left(&self, world: &World) -> Option<u32> {
        let walk = || self.to_exit.distance(world.unit(WARRIOR).position);
        let captives = || world.remaining(WARRIOR, Relation::Captive).count() as u32;
        let blows = || {
            let enemies = world.remaining(WARRIOR, Relation::Enemy).map(|id| world.unit(id).health as u32);
            self.best_blow.map_or(0, |blow| enemies.map(|health| health.div_ceil(blow)).sum())
        };
        let rounds = match world.roster().level.conditions.win {
            Win::Exit => walk()?,
            Win::Clear => walk()? + blows() + self.best_blow.map_or(0, |_| captives()),
            Win::Rescue if world.state().captives_killed > 0 => return None,
            Win::Rescue => walk()? + captives(),
            Win::LastStanding => blows(),
        };
        Some(rounds.max(1))
    }
}
