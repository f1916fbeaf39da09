//! The built-in bots that search, in each kind of game and on small budgets.

use serde_json::Value;

use super::{NIM, game, matches, message};
use crate::common::{Sandbox, shipped};

const SEARCHERS: [&str; 2] = ["minimax", "mcts"];

/// One choice among three lotteries. The first wins 2 times in 10, the second 7, and the third, with the
/// most winning outcomes, 3.
const LOTTERY: &str = r#"fn start(setup, seats) { #{ticket: (), won: ()} }
fn to_move(state) { if state.ticket == () { 0 } else { "chance" } }
fn moves(state, seat) { [0, 1, 2] }
fn chances(state) { [[[1, 2], [0, 8]], [[1, 7], [0, 3]], [[1, 1], [2, 1], [3, 1], [0, 7]]][state.ticket] }
fn after(state, x) { if state.ticket == () { state.ticket = x; } else { state.won = sign(x); } state }
fn result(state) { if state.won != () { [state.won, 1 - state.won] } }
"#;

/// All name a number at once, twice over, and the highest total wins.
const AUCTION: &str = "fn start(setup, seats) { let sums = []; sums.pad(seats, 0); #{sums: sums, left: 2} }
fn to_move(state) { state.sums.map(|sum, seat| seat) }
fn moves(state, seat) { if seat == 1 { [0, 1, 4] } else { [0, 3] } }
fn after(state, bids) { #{sums: state.sums.zip(bids, |sum, bid| sum + bid), left: state.left - 1} }
fn result(state) { if state.left == 0 { state.sums } }
";

/// A lone player writes three digits, and scores the number that they make.
const DIGITS: &str = "fn start(setup, seats) { [] }
fn to_move(state) { 0 }
fn moves(state, seat) { [1, 2, 3] }
fn after(state, digit) { state + [digit] }
fn result(state) { if state.len == 3 { [state[0] * 100 + state[1] * 10 + state[2]] } }
";

/// It never ends, and goes through turns, chance and moves made at once.
const ENDLESS: &str = r#"fn start(setup, seats) { 0 }
fn to_move(state) { [0, "chance", 1, [0, 1]][state % 4] }
fn moves(state, seat) { [0, 1, 2, 3] }
fn chances(state) { [[0, 1], [1, 1]] }
fn after(state, x) { (state + 1 + 4 * (if type_of(x) == "array" { x[0] + x[1] } else { x })) % 4000 }
fn result(state) { () }
"#;

fn source(bot: &str) -> String {
    shipped(&format!("scripts/custom/{bot}.rhai"))
}

fn play(bot: &str, rules: &str, keys: &str, level: &str) -> Vec<Value> {
    matches(&game(rules, keys, level, &source(bot)), "--trace")
}

#[test]
fn both_find_the_winning_line_in_a_game_of_turns() {
    for bot in SEARCHERS {
        let level = "setup: {sticks: 7}, opponents: [minimax], matches: 3";
        for played in play(bot, NIM, "limits: {turn_ops: 300000}", level) {
            assert_eq!(played["outcome"], "win", "{bot}: {played}");
        }
    }
}

#[test]
fn both_weigh_chance() {
    for bot in SEARCHERS {
        for played in play(bot, LOTTERY, "limits: {turn_ops: 200000}", "opponents: [random], matches: 4") {
            assert_eq!(played["turns"][0]["action"], "1", "{bot}: {played}");
        }
    }
}

#[test]
fn both_beat_two_rivals_who_move_at_the_same_time() {
    for bot in SEARCHERS {
        let rules = game(
            AUCTION,
            "seats: 3\nlimits: {turn_ops: 300000}",
            "opponents: [minimax, mcts], matches: 2",
            &source(bot),
        );
        for played in matches(&rules, "--seat 1") {
            assert_eq!(played["outcome"], "win", "{bot}: {played}");
        }
    }
}

#[test]
fn a_lone_player_seeks_the_highest_score() {
    for bot in SEARCHERS {
        for played in play(bot, DIGITS, "seats: 1\nlimits: {turn_ops: 200000}", "matches: 2") {
            assert_eq!(played["score"], 333, "{bot}: {played}");
        }
    }
}

#[test]
fn neither_runs_out_of_operations_in_a_thousand_rounds() {
    let budgets = [(1_000_000, 1_000_000), (20_000, 600_000), (3_000, 500_000), (300, 150_000)];
    for bot in SEARCHERS {
        for (turn_ops, match_ops) in budgets {
            let limits = format!("limits: {{turn_ops: {turn_ops}, match_ops: {match_ops}}}");
            let played = matches(&game(ENDLESS, &limits, "opponents: [random]", &source(bot)), "").remove(0);
            assert_eq!(played["reason"], "round_limit", "{bot}, {limits}: {played}");
            assert_eq!(played["rounds"], 1000);
        }
    }
}

#[test]
fn both_say_that_they_can_not_play_a_game_of_secrets() {
    let rules = format!("{NIM}fn view(state, seat) {{ state.next }}");
    for bot in SEARCHERS {
        let played = play(bot, &rules, "", "opponents: [random]").remove(0);
        assert!(message(&played).contains(&format!("{bot} has to look ahead")), "{played}");
    }
}

/// The second player has the harder task, and a rival that searches finds any fork that it allows.
#[test]
fn minimax_never_loses_at_tic_tac_toe() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.rhai", source("minimax"));
    let rules = shipped("levels/tictactoe/rules.rhai");
    let pack =
        "{format: 1, name: own, game: rules.rhai, levels: [{id: one, opponents: [minimax], matches: 6}]}";
    sandbox.write("rules.rhai", rules).write("pack.yaml", pack);
    for played in matches(&sandbox, "") {
        assert_eq!(played["outcome"], "draw", "{played}");
    }
}
