//! The functions that a pack's rules define, and the interpreter that runs them.

use std::rc::Rc;

use rhai::{Array, Dynamic, FuncRegistration};

use crate::core::engine::Decision;
use crate::core::script::{Api, Interpreter, Limits, ScriptResult};

pub const START: Decision = required("start", &["setup", "seats"]);
pub const TO_MOVE: Decision = required("to_move", &["state"]);
pub const MOVES: Decision = required("moves", &["state", "seat"]);
pub const AFTER: Decision = required("after", &["state", "move"]);
pub const RESULT: Decision = required("result", &["state"]);
pub const CHANCES: Decision = optional("chances", &["state"]);
pub const VIEW: Decision = optional("view", &["state", "seat"]);
pub const DRAW: Decision = optional("draw", &["view", "seat"]);

pub const ALL: &[Decision] = &[START, TO_MOVE, MOVES, AFTER, RESULT, CHANCES, VIEW, DRAW];

/// The rules' own budgets, whatever the pack gives its players. One step of the game counts as a call.
pub const LIMITS: Limits = Limits { match_ops: 200_000_000, ..Limits::DEFAULT };

const DOCS: [(Decision, &str); 8] = [
    (START, "The first state: any data. `setup` is the level's, and `seats` the number of players."),
    (TO_MOVE, "A seat; an array of seats that move at once, in secret; or `\"chance\"`."),
    (MOVES, "The legal moves, each a whole number or a string. Never empty: a pass is a move."),
    (
        AFTER,
        "The next state. For several seats, `move` is the array of their moves; for chance, the outcome.",
    ),
    (RESULT, "`()` while the game goes on, and then an array with each seat's score. The highest wins."),
    (CHANCES, "Optional. What chance may do here, as `[[outcome, weight], …]`, with whole weights."),
    (VIEW, "Optional. What that seat may know. Defining it makes the game one of secrets."),
    (DRAW, "Optional. What the game looks like from that seat: boards, dice, cards, meters and tables."),
];

const fn required(name: &'static str, parameters: &'static [&'static str]) -> Decision {
    Decision { name, parameters, optional: false }
}

const fn optional(name: &'static str, parameters: &'static [&'static str]) -> Decision {
    Decision { name, parameters, optional: true }
}

/// The interpreter of rules, which is built once for each worker. `players` makes the players' API.
pub fn interpreter(players: fn() -> Api) -> Rc<Interpreter> {
    thread_local! {
        static BUILT: std::cell::OnceCell<Rc<Interpreter>> = const { std::cell::OnceCell::new() };
    }
    BUILT.with(|built| Rc::clone(built.get_or_init(|| Interpreter::of(for_rules(players())).into())))
}

/// Rules have what every script has, but for `me` and for chance.
fn for_rules(mut api: Api) -> Api {
    const RANDOM: [&str; 4] = ["rand", "rand_float", "shuffle", "pick"];
    api.decisions.clear();
    DOCS.into_iter().for_each(|(function, doc)| api.decision(function, doc));
    api.entries.retain(|entry| {
        entry.common && entry.signature.owner != Some("me") && !RANDOM.contains(&entry.signature.name)
    });
    fn refuse(name: &str) -> ScriptResult<Dynamic> {
        let help = "have `to_move` return \"chance\", and list the outcomes in `fn chances(state)`";
        Err(format!("rules have no `{name}`, so that a bot can reason about chance; {help}").into())
    }
    let module = &mut api.module;
    FuncRegistration::new("rand").set_into_module(module, |_: i64, _: i64| refuse("rand"));
    FuncRegistration::new("rand_float").set_into_module(module, || refuse("rand_float"));
    for name in ["shuffle", "pick"] {
        FuncRegistration::new(name).set_into_module(module, move |_: &mut Array| refuse(name));
    }
    api
}
