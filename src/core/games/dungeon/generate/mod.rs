//! Maps drawn from a seed. Marks depend on them, so what a seed gives must never change.

mod carve;
mod scout;

use std::cmp::Reverse;
use std::rc::Rc;

use super::flood::Flood;
use super::geometry::{Direction, Grid, Position};
use super::level::{Conditions, Level, Win};
use super::map::Mark;
use super::setup::Style;
use super::unit::RANGE;
use crate::core::engine::{Random, Seed, Word};

/// Tries on the first map with the units anywhere.
const FREE_TRIES: usize = 16;
/// Tries on each map with the units kept off the way to the exit.
const GUARDED_TRIES: usize = 4;
/// Maps tried for one seed.
const MAPS: usize = 16;

#[derive(Clone)]
pub struct Recipe {
    pub style: Style,
    pub width: i32,
    pub height: i32,
    pub spawns: usize,
    pub items: Vec<Mark>,
    pub units: Vec<Mark>,
}

impl Recipe {
    /// How many things fit, beside the exit and one spawn.
    pub fn room(&self) -> usize {
        ((self.width - 2) * (self.height - 2) - 2) as usize
    }

    /// How many spawns would fit beside its things.
    pub fn room_for_spawns(&self) -> usize {
        self.room() + 1 - self.items.len() - self.units.len()
    }

    /// With a spawn for every seat. A seed that gives no level gets that of seed 0, which a pack must
    /// have to load; only more seats than the recipe's own spawns can then leave the units out.
    pub fn level(&self, conditions: &Rc<Conditions>, seats: usize, seed: Seed) -> Rc<Level> {
        let recipe = Self { spawns: self.spawns.max(seats), ..self.clone() };
        let drawn = recipe.draw(conditions, seed).or_else(|| recipe.draw(conditions, Seed(0)));
        drawn.unwrap_or_else(|| Self { units: Vec::new(), ..recipe }.level(conditions, seats, seed))
    }

    /// A level that a warrior alone has won by the real rules, from each spawn.
    ///
    /// After a map that the warrior loses however the units stand, the next has a shorter way to the exit.
    pub fn draw(&self, conditions: &Rc<Conditions>, seed: Seed) -> Option<Rc<Level>> {
        let mut random = Random::for_game(seed);
        let needed = 1 + self.spawns + self.items.len() + self.units.len();
        // Leaves half the rounds to spare.
        let mut furthest = conditions.max_rounds.div_ceil(2);
        for maps in 0..MAPS {
            let mut map = carve::carve(self.style, self.width, self.height, needed, &mut random);
            let floor = floor_of(&map);
            let anchor = floor[random.below(floor.len())];
            let route = match conditions.win {
                Win::LastStanding => self.spread_spawns(&mut map, anchor),
                _ => self.add_exit_and_spawns(&mut map, anchor, furthest),
            };
            let exposure = exposure(&map, &route);
            let mut free = floor_of(&map);
            let free_tries = if maps == 0 { FREE_TRIES } else { 0 };
            for tried in 0..free_tries + GUARDED_TRIES {
                random.shuffle(&mut free);
                if tried >= free_tries {
                    free.sort_by_key(|&tile| exposure[tile]);
                }
                if tried >= free_tries + GUARDED_TRIES / 2 {
                    self.bring_bombs_close(&mut free, &map, conditions);
                }
                let mut filled = map.clone();
                for (&tile, &mark) in free.iter().zip(self.units.iter().chain(&self.items)) {
                    filled[tile] = mark;
                }
                if self.units.is_empty() || scout::wins_from_every_spawn(&filled, conditions) {
                    return Some(Rc::new(Level::new(&filled, conditions)));
                }
            }
            furthest = (furthest.min((route.len() / self.spawns) as u32) * 2 / 3).max(1);
        }
        None
    }

    /// Reorders the tiles that the units will take, so that ticking ones get those nearest a spawn.
    fn bring_bombs_close(&self, free: &mut [Position], map: &Grid<Mark>, conditions: &Conditions) {
        let ticks = |mark| matches!(mark, Mark::Unit(glyph) if conditions.legend.profile(glyph).ticking > 0);
        let bombs = (0..self.units.len()).filter(|&unit| ticks(self.units[unit]));
        let spawns: Vec<Position> = map.positions().filter(|&tile| map[tile] == Mark::Spawn).collect();
        let nearest =
            Flood::over(map, is_open, &spawns).reached.into_iter().filter(|&tile| map[tile] == Mark::Floor);
        for (bomb, tile) in bombs.zip(nearest) {
            free.swap(bomb, free.iter().position(|&other| other == tile).unwrap_or(bomb));
        }
    }

    /// Puts the spawns as far from the exit as they can be, up to `furthest`. Returns the ways between.
    fn add_exit_and_spawns(&self, map: &mut Grid<Mark>, exit: Position, furthest: u32) -> Vec<Position> {
        map[exit] = Mark::Exit;
        let flood = Flood::over(map, is_open, &[exit]);
        let mut spawns = flood.reached[1..].to_vec();
        spawns.sort_by_key(|&tile| {
            let distance = flood.distance(tile).unwrap_or(0);
            (distance.saturating_sub(furthest), Reverse(distance))
        });
        spawns.truncate(self.spawns);
        spawns.iter().for_each(|&spawn| map[spawn] = Mark::Spawn);
        spawns.iter().flat_map(|&spawn| flood.way_from(spawn).map(|(_, tile)| tile).chain([spawn])).collect()
    }

    /// Puts each spawn as far as it can be from the earlier ones. Returns them.
    fn spread_spawns(&self, map: &mut Grid<Mark>, anchor: Position) -> Vec<Position> {
        let mut spawns = Vec::new();
        while spawns.len() < self.spawns {
            let sources = if spawns.is_empty() { &[anchor][..] } else { &spawns };
            let furthest = Flood::over(map, is_open, sources).reached.pop().unwrap_or(anchor);
            map[furthest] = Mark::Spawn;
            spawns.push(furthest);
        }
        spawns
    }
}

/// How much a unit on each tile would trouble a warrior who keeps to `route`.
fn exposure(map: &Grid<Mark>, route: &[Position]) -> Grid<Exposure> {
    let mut exposure = map.filled_with(Exposure::Hidden);
    for &tile in route {
        exposure[tile] = Exposure::OnTheWay;
        for &direction in Direction::ALL {
            for seen in tile.ray(direction).take(RANGE).take_while(|&seen| is_open(&map[seen])) {
                exposure[seen] = exposure[seen].max(Exposure::InRange);
            }
        }
    }
    exposure
}

fn floor_of(map: &Grid<Mark>) -> Vec<Position> {
    map.positions().filter(|&tile| map[tile] == Mark::Floor).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exposure {
    Hidden,
    InRange,
    OnTheWay,
}

fn is_open(mark: &Mark) -> bool {
    *mark != Mark::Wall
}
