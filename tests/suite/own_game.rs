//! Games whose rules are a Rhai file of their pack.

mod bots;
mod broken_rules;
mod commands;
mod playing;
mod search_packs;
mod secrets;

use serde_json::Value;

use crate::common::{Ran, Sandbox};

/// One function a line, so that a test can replace one and know its line.
const NIM: &str = "fn start(setup, seats) { #{sticks: setup.sticks ?? 10, next: 0} }
fn to_move(state) { state.next }
fn moves(state, seat) { [1, 2, 3].filter(|take| take <= state.sticks) }
fn after(state, take) { #{sticks: state.sticks - take, next: 1 - state.next} }
fn result(state) { if state.sticks == 0 { if state.next == 0 { [0, 1] } else { [1, 0] } } }
";
const NIM_WINNER: &str = "fn turn(me) { max(me.view.sticks % 4, 1) }";
const FIRST_MOVE: &str = "fn turn(me) { me.moves()[0] }";

/// Nim with `function` in place of the one of that name, or else after the rest, on line 6.
fn nim_with(function: &str) -> String {
    let head = function.split_inclusive('(').next().unwrap();
    match NIM.lines().find(|line| line.starts_with(head)) {
        Some(old) => NIM.replace(old, function),
        None => format!("{NIM}{function}\n"),
    }
}

/// A folder with the pack, and `bot.rhai` for it. `keys` are the pack's, and `level` those of its one level.
fn game(rules: &str, keys: &str, level: &str, bot: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let pack = format!("format: 1\nname: own\ngame: rules.rhai\n{keys}\nlevels:\n  - {{id: one, {level}}}\n");
    sandbox.write("pack.yaml", pack).write("rules.rhai", rules).write("bot.rhai", format!("{bot}\n"));
    sandbox
}

fn run(sandbox: &Sandbox, flags: &str) -> Ran {
    sandbox.run(&format!("run bot.rhai --pack . {flags}"))
}

/// The matches of the first level.
fn matches(sandbox: &Sandbox, flags: &str) -> Vec<Value> {
    let report = run(sandbox, &format!("--json {flags}")).json();
    report["scripts"][0]["levels"][0]["matches"].as_array().unwrap().clone()
}

/// The one match of `bot` against `random`.
fn against_random(rules: &str, bot: &str) -> Value {
    matches(&game(rules, "", "opponents: [random]", bot), "").remove(0)
}

fn message(played: &Value) -> &str {
    played["error"]["message"].as_str().unwrap_or_else(|| panic!("no fault in {played}"))
}
