//! The names that every game's scripts have, beside Rhai's standard library.

mod arrays;
mod asserts;
mod cells;
mod entries;
mod grid;
mod key;
mod nesting;
mod printing;
mod queue;
mod rank;
mod set;
mod table;

use rhai::{Array, Dynamic};

pub use self::grid::Grid;
pub use self::key::Key;
pub use self::queue::Queue;
pub use self::rank::orderable;
use self::set::Set;
use self::table::Table;
use crate::core::script::runtime::{meter, session};
use crate::core::script::{Api, ScriptResult, Scripted};

/// Everything that a game's scripts can call.
pub fn api_of<G: Scripted>() -> Api {
    let mut api = Api::of_game::<G>();
    let own = api.entries.len();
    declare::<G>(&mut api);
    api.entries[own..].iter_mut().for_each(|entry| entry.common = true);
    api
}

/// A set's keys, a table's `[key, value]` pairs or a grid's rows. Any other value gives nothing.
pub fn collection_as_array(value: &Dynamic) -> Option<ScriptResult<Array>> {
    (value.read_lock::<Set>().map(|set| set.to_array()))
        .or_else(|| value.read_lock::<Table>().map(|table| table.to_pairs()))
        .or_else(|| value.read_lock::<Grid>().map(|grid| grid.to_rows()))
}

fn declare<G: Scripted>(api: &mut Api) {
    chance(api);
    arrays::declare(api);
    queue::declare(api);
    set::declare(api);
    table::declare(api);
    grid::declare(api);
    api.declare(
        "ops_left() -> int",
        "The operations that this call may still use.",
        "if ops_left() < 1000 { print(\"hurry\"); }",
    )
    .query(|| Ok(session::ops_left()));
    api.declare(
        "match_ops_left() -> int",
        "The operations that this match may still use, this call's included.",
        "let allowance = min(ops_left(), match_ops_left() / 20);",
    )
    .function(session::match_ops_left);
    asserts::declare(api);

    let mut names: Vec<&str> = api.entries.iter().map(|entry| entry.signature.name).collect();
    names.push("can");
    api.declare(
        "me.can(name: string) -> bool",
        "Whether this level lets you use that API name.",
        "if me.can(\"listen\") { print(\"ears open\"); }",
    )
    .function(move |_: &mut G::View, name: &str| names.contains(&name) && session::can(name));
}

fn chance(api: &mut Api) {
    api.declare(
        "rand(low: int, high: int) -> int",
        "A random whole number from `low` to `high`, both included. The same seed gives the same numbers.",
        "let roll = rand(1, 6);",
    )
    .function(|low: i64, high: i64| -> ScriptResult<i64> {
        if low > high {
            return Err(format!(
                "`rand({low}, {high})` has nothing to choose from; put the lower number first"
            )
            .into());
        }
        Ok(session::random(|random| random.between(low, high)))
    });
    api.declare(
        "rand_float() -> float",
        "A random number from 0 up to, but not including, 1.",
        "let bold = rand_float() < 0.25;",
    )
    .function(|| session::random(|random| random.fraction()));
    api.declare(
        "array.shuffle()",
        "Puts the array's items in a random order, in place.",
        "let order = [1, 2, 3]; order.shuffle();",
    )
    .mutator(|items: &mut Array| -> ScriptResult<()> {
        meter::charge(items.len() / 4)?;
        session::random(|random| random.shuffle(items));
        Ok(())
    });
    api.declare(
        "array.pick() -> any",
        "One of the array's items, at random.",
        "let lucky = [1, 2, 3].pick();",
    )
    .function(|items: &mut Array| -> ScriptResult<Dynamic> {
        session::random(|random| random.pick(items).cloned()).ok_or_else(|| {
            "`pick` has nothing to choose from in an empty array; check `is_empty()` first".into()
        })
    });
}
