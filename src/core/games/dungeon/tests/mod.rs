mod explain;
mod generate;
mod random_play;
mod rules;
mod senses;
mod setup;
mod solver;

use super::Dungeon;
use super::level::Ground;
use super::plan::Plan;
use super::setup::Setup;
use crate::core::engine::{Answer, Game, Log, Seed, Terms};

/// Every extra is on but `pivot`, which changes what an attack does.
fn terms(max_rounds: u32) -> Terms {
    let extras = Dungeon::EXTRAS.iter().filter(|&&extra| extra != "pivot").map(ToString::to_string);
    Terms { max_rounds: Some(max_rounds), extras: extras.collect() }
}

/// `|` parts the rows of `map`, and `more` holds the other keys of the setup, as YAML.
fn plan(map: &str, more: &str, terms: &Terms) -> Plan {
    let setup: Setup = serde_yaml::from_str(&format!("{{{more}}}")).unwrap();
    let map = (!map.is_empty()).then(|| map.replace('|', "\n"));
    Dungeon::plan(Setup { map, ..setup }, terms).unwrap_or_else(|errors| panic!("{errors:?}"))
}

/// With a player on every spawn.
fn start(map: &str, more: &str, terms: &Terms) -> Dungeon {
    let plan = plan(map, more, terms);
    Dungeon::start(&plan, *Dungeon::outline(&plan).seats.end(), Seed(0))
}

/// Gives each action of `move right, 3 wait` to whoever is asked next, player or scripted unit.
fn play(game: &mut Dungeon, actions: &str) {
    for text in actions.split(", ").filter(|text| !text.is_empty()) {
        let counted = text.split_once(' ').and_then(|(times, rest)| Some((times.parse().ok()?, rest)));
        let (times, text) = counted.unwrap_or((1, text));
        for _ in 0..times {
            let mut asks = Vec::new();
            game.asks(&mut asks);
            assert!(!game.is_over(), "the match ends before the last of: {actions}");
            let answer = Answer { ask: asks[0], action: text.parse().unwrap() };
            game.check(answer.ask, &answer.action).unwrap();
            game.step(&[answer], &mut Log::silent());
            while !game.is_over() && game.world.waiting_for().is_none() {
                game.step(&[], &mut Log::silent());
            }
        }
    }
}

fn after(map: &str, more: &str, actions: &str) -> Dungeon {
    let mut game = start(map, more, &terms(30));
    play(&mut game, actions);
    game
}

/// The map as it now stands, written as for [`plan`].
fn picture(game: &Dungeon) -> String {
    let (world, level) = (&game.world, &game.world.roster().level);
    let glyph = |position| match (world.unit_at(position), world.item_at(position)) {
        (Some(id), _) => world.roster().profile(id).glyph,
        (None, Some((_, item))) => item.glyph(),
        (None, None) => match level.ground_at(position) {
            Ground::Wall => '#',
            Ground::Exit => '>',
            Ground::Floor | Ground::Spawn | Ground::Loot(_) => '.',
        },
    };
    let glyphs: Vec<char> = level.ground.positions().map(glyph).collect();
    glyphs.chunks(level.ground.width() as usize).map(String::from_iter).collect::<Vec<_>>().join("|")
}
