//! Plays `strategy.rhai` in a stock Rhai engine, with no limits, records or workers, and with no more of
//! the dungeon than that script needs. Prints the turns played.
//!
//! Usage: bare LEVEL MATCHES

use std::rc::Rc;

use rhai::{Array, CallFnOptions, Dynamic, Engine, ImmutableString, Module, Scope};

const DIRECTIONS: [&str; 4] = ["right", "down", "left", "up"];
const MAX_HEALTH: i64 = 20;

#[derive(Clone, Copy, PartialEq)]
struct Position(i64, i64);

impl Position {
    fn step(self, direction: &str) -> Self {
        match direction {
            "right" => Self(self.0 + 1, self.1),
            "down" => Self(self.0, self.1 + 1),
            "left" => Self(self.0 - 1, self.1),
            _ => Self(self.0, self.1 - 1),
        }
    }
}

#[derive(Clone)]
struct World {
    at: Position,
    exit: Position,
    health: i64,
    slimes: Vec<(Position, i64)>,
}

#[derive(Clone)]
struct Tile {
    is_enemy: bool,
}

#[derive(Clone)]
enum Action {
    Heal,
    Move(ImmutableString),
    Attack(ImmutableString),
}

impl World {
    fn read(map: &str) -> Self {
        let cells = (0..)
            .zip(map.lines())
            .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, at)| (Position(x, y), at)));
        let find = |symbol| cells.clone().filter(move |cell| cell.1 == symbol).map(|cell| cell.0);
        let (at, exit) = find('@').zip(find('>')).next().expect("a spawn and an exit");
        Self { at, exit, health: MAX_HEALTH, slimes: find('s').map(|at| (at, 12)).collect() }
    }

    fn play(&mut self, action: Action) {
        match action {
            Action::Heal => self.health = MAX_HEALTH.min(self.health + 2),
            Action::Move(direction) => self.at = self.at.step(&direction),
            Action::Attack(direction) => {
                let target = self.at.step(&direction);
                self.slimes.iter_mut().filter(|slime| slime.0 == target).for_each(|slime| slime.1 -= 5);
                self.slimes.retain(|slime| slime.1 > 0);
            }
        }
        let beside =
            self.slimes.iter().filter(|(at, _)| (at.0 - self.at.0).abs() + (at.1 - self.at.1).abs() == 1);
        self.health -= 3 * beside.count() as i64;
    }
}

fn engine() -> Engine {
    type Me = Rc<World>;
    let mut engine = Engine::new();
    let mut constants = Module::new();
    constants.set_var("DIRECTIONS", DIRECTIONS.into_iter().map(Dynamic::from).collect::<Array>());
    engine
        .register_global_module(constants.into())
        .register_get("health", |me: &mut Me| me.health)
        .register_get("max_health", |_: &mut Me| MAX_HEALTH)
        .register_get("is_enemy", |tile: &mut Tile| tile.is_enemy)
        .register_fn("feel", |me: &mut Me, direction: &str| {
            let there = me.at.step(direction);
            Tile { is_enemy: me.slimes.iter().any(|slime| slime.0 == there) }
        })
        .register_fn("find_exit", |me: &mut Me| me.exit)
        .register_fn("direction_of", |me: &mut Me, to: Position| match (to.0 - me.at.0, to.1 - me.at.1) {
            (x, y) if x.abs() > y.abs() => DIRECTIONS[if x > 0 { 0 } else { 2 }],
            (_, y) => DIRECTIONS[if y > 0 { 1 } else { 3 }],
        })
        .register_fn("heal", || Action::Heal)
        .register_fn("move", Action::Move)
        .register_fn("attack", Action::Attack);
    engine
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, id, matches] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bare LEVEL MATCHES".into());
    };
    let pack: serde_json::Value = serde_json::from_str(include_str!("pack.json"))?;
    let level = pack["levels"].as_array().into_iter().flatten().find(|level| level["id"] == **id);
    let start = World::read(level.and_then(|level| level["setup"]["map"].as_str()).ok_or("no such level")?);

    let engine = engine();
    let script = engine.compile(include_str!("strategy.rhai"))?;
    let (mut scope, mut turns) = (Scope::new(), 0_u64);
    for _ in 0..matches.parse::<u32>()? {
        let mut world = Rc::new(start.clone());
        while world.at != world.exit {
            let options = CallFnOptions::new().eval_ast(false);
            let action =
                engine.call_fn_with_options(options, &mut scope, &script, "turn", (Rc::clone(&world),))?;
            Rc::make_mut(&mut world).play(action);
            assert!(world.health > 0, "the warrior lost the {id}");
            turns += 1;
        }
    }
    println!("{turns}");
    Ok(())
}
