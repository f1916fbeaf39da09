//! Random levels and random play, for the tests that every game passes.

use serde_json::{Value, json};

use super::super::Dungeon;
use super::super::action::{Action, Extra, Verb};
use super::super::geometry::Direction;
use super::super::level::Win;
use super::super::setup::{Setup, Style};
use crate::core::engine::{Ask, Game, Random, Seed, Terms, Word};
use crate::core::games::testing::{self, RandomPlay};

#[test]
fn random_levels_play_soundly() {
    testing::plays_soundly::<Dungeon>();
}

#[test]
fn a_match_reads_as_a_story() {
    let plan = super::plan("c/g|.@.|h!>", "warrior: {health: 30}", &super::terms(16));
    insta::assert_snapshot!(testing::transcript::<Dungeon>(&plan, 1, Seed(1)));
}

pub fn any<W: Word>(random: &mut Random) -> W {
    W::ALL[random.below(W::ALL.len())]
}

pub fn some_extras(random: &mut Random) -> Vec<String> {
    Extra::ALL.iter().filter(|_| random.below(2) == 0).map(ToString::to_string).collect()
}

/// A map of `symbols` drawn at random, with each of `sure` on it once.
pub fn random_map(random: &mut Random, (width, height): (usize, usize), symbols: &str, sure: &str) -> String {
    let symbols: Vec<char> = symbols.chars().collect();
    let mut tiles: Vec<char> = sure.chars().collect();
    tiles.resize_with(width * height, || symbols[random.below(symbols.len())]);
    random.shuffle(&mut tiles);
    tiles.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

fn random_ground(random: &mut Random) -> (&'static str, Value) {
    if random.below(5) == 0 {
        let place = json!({"@": random.between(1, 2), "d": random.below(2), "!": random.below(3)});
        return ("generate", json!({"style": any::<Style>(random), "width": 7, "height": 6, "place": place}));
    }
    ("map", random_map(random, (6, 4), "....................####@>//!!dgGsoawhhccBBT", "@").into())
}

impl RandomPlay for Dungeon {
    fn random_level(random: &mut Random) -> (Setup, Terms) {
        let (key, ground) = random_ground(random);
        let setup = json!({
            key: ground,
            "vary": key == "map" && random.below(2) == 0,
            "legend": {
                "B": {"name": "boss", "health": 9, "damage": 2, "healing": 1, "items": ["potion"],
                      "script": "boss.rhai", "extras": some_extras(random)},
                "T": {"unit": "captive", "ticking": random.between(5, 60)},
            },
            "warrior": {"health": random.between(5, 40), "damage": 2, "healing": 2, "items": ["potion"]},
            "win": any::<Win>(random),
            "team": random.below(2) == 0,
            "time_bonus": random.below(50),
        });
        (serde_json::from_value(setup).unwrap(), Terms { max_rounds: Some(40), extras: some_extras(random) })
    }

    fn random_action(&self, ask: Ask, random: &mut Random) -> Action {
        let legal: Vec<Action> = Action::all().filter(|action| self.check(ask, action).is_ok()).collect();
        let walk = Action::Aimed(Verb::Move, any::<Direction>(random));
        if random.below(3) == 0 { walk } else { legal[random.below(legal.len())] }
    }

    /// Units stand apart on open ground, and the match_history agrees with the world.
    fn audit(&self, _: &Self) -> Result<(), String> {
        let (world, match_history) = (&self.world, self.archive.match_history.borrow());
        let (roster, now) = (world.roster(), match_history.now());
        for id in roster.ids() {
            let unit = world.unit(id);
            let stands =
                world.unit_at(unit.position) == Some(id) && roster.level.ground_at(unit.position).is_open();
            let is_healthy = (0..=roster.profile(id).max_health).contains(&unit.health);
            if stands != unit.is_present() || !is_healthy || match_history.unit(id, now) != unit {
                return Err(format!("{id:?} is {unit:?}"));
            }
        }
        let differs = |&tile: &_| {
            match_history.unit_at(tile, now) != world.unit_at(tile)
                || match_history.item_at(roster, tile, now) != world.item_at(tile).map(|(_, item)| item)
        };
        roster
            .level
            .ground
            .positions()
            .find(differs)
            .map_or(Ok(()), |tile| Err(format!("{tile} is misrecorded")))
    }
}
