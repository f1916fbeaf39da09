mod random_play;
mod rules;
mod setup;

use serde_json::Value;

use super::Hex;
use crate::core::engine::{Answer, Ask, Game, Log, Seed, Terms};
use crate::core::games::testing;

fn start(setup: Value, max_rounds: u32) -> Hex {
    let terms = Terms { max_rounds: Some(max_rounds), ..Terms::default() };
    Hex::start(&testing::plan::<Hex>(setup, &terms), 2, Seed(0))
}

/// Plays a turn as the match loop does, and returns its log or why it is illegal.
fn play(game: &mut Hex, orders: &str) -> Result<Vec<String>, String> {
    let (ask, action) = (Ask::turn(game.position.mover), orders.parse()?);
    game.check(ask, &action)?;
    let mut log = Log::new(true);
    game.step(&[Answer { ask, action }], &mut log);
    Ok(log.take().into_iter().map(|line| line.text).collect())
}
