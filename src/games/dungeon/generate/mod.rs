//! Maps drawn from a seed. Marks depend on them, so what a seed gives must never change.

mod carve;
mod scout;

use std::cmp::Reverse;
use std::rc::Rc;

use super::flood::Flood;
use super::geometry::{Direction, Grid, Position};
use super::level::{Conditions, Level};
use super::map::Mark;
use super::setup::Style;
use super::unit::RANGE;
use crate::engine::{Random, Seed, Word};

/// Tries with the units anywhere, before they are kept off the way to the exit.
const FREE_TRIES: usize = 16;
/// Tries with all of the units, before each further one leaves out half.
const FULL_TRIES: usize = 32;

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
        ((self.width - 2) * (self.height - 2) / 4) as usize
    }

    /// A level that a warrior alone has won by the real rules, from each spawn.
    pub fn level(&self, conditions: &Rc<Conditions>, seed: Seed) -> Rc<Level> {
        let mut random = Random::for_game(seed);
        let floor = 1 + self.spawns + self.items.len() + self.units.len();
        let mut map = carve::carve(self.style, self.width, self.height, floor, &mut random);
        let route = self.add_exit_and_spawns(&mut map, conditions.max_rounds, &mut random);
        let mut free: Vec<Position> = map.positions().filter(|&tile| map[tile] == Mark::Floor).collect();
        let mut units = self.units.clone();
        let mut tries = 0;
        loop {
            random.shuffle(&mut free);
            if tries >= FREE_TRIES {
                free.sort_by_key(|&tile| route[tile]);
            }
            if tries >= FULL_TRIES {
                random.shuffle(&mut units);
                units.truncate(units.len() / 2);
            }
            let mut filled = map.clone();
            for (&tile, &mark) in free.iter().zip(units.iter().chain(&self.items)) {
                filled[tile] = mark;
            }
            if units.is_empty() || scout::wins_from_every_spawn(&filled, conditions) {
                return Rc::new(Level::new(&filled, conditions));
            }
            tries += 1;
        }
    }

    /// Puts the spawns as far from the exit as leaves half the rounds to spare.
    /// Returns how exposed the way between them is to each tile.
    fn add_exit_and_spawns(
        &self,
        map: &mut Grid<Mark>,
        max_rounds: u32,
        random: &mut Random,
    ) -> Grid<Exposure> {
        let floor: Vec<Position> = map.positions().filter(|&tile| is_open(&map[tile])).collect();
        let exit = floor[random.below(floor.len())];
        map[exit] = Mark::Exit;
        let flood = Flood::over(map, is_open, &[exit]);
        let furthest = max_rounds.div_ceil(2);
        let mut spawns = flood.reached[1..].to_vec();
        spawns.sort_by_key(|&tile| {
            let distance = flood.distance(tile).unwrap_or(0);
            (distance.saturating_sub(furthest), Reverse(distance))
        });
        let mut exposure = map.filled_with(Exposure::Hidden);
        for &spawn in &spawns[..self.spawns] {
            map[spawn] = Mark::Spawn;
            for tile in flood.way_from(spawn).map(|(_, tile)| tile).chain([spawn]) {
                exposure[tile] = Exposure::OnTheWay;
                for &direction in Direction::ALL {
                    for seen in tile.ray(direction).take(RANGE).take_while(|&seen| is_open(&map[seen])) {
                        exposure[seen] = exposure[seen].max(Exposure::InRange);
                    }
                }
            }
        }
        exposure
    }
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
