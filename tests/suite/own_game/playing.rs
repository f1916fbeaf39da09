//! Turns, chance, moves made at once, and who wins.

use serde_json::json;

use super::{FIRST_MOVE, NIM, NIM_WINNER, against_random, game, matches, message, nim_with, run};

/// Each seat names a number, all at once, and scores it.
const BIDS: &str = "fn start(setup, seats) { #{seats: seats, bids: ()} }
fn to_move(state) { let all = []; for seat in 0..state.seats { all.push(seat); } all }
fn moves(state, seat) { [0, 1, 2] }
fn after(state, bids) { state.bids = bids; state }
fn result(state) { state.bids }";

#[test]
fn the_right_play_wins_every_match_and_the_wrong_one_is_explained() {
    let sandbox = game(NIM, "", "opponents: [random], matches: 20", NIM_WINNER);
    run(&sandbox, "").exits(0);
    sandbox.write("bot.rhai", FIRST_MOVE).write("winner.rhai", NIM_WINNER);
    run(&sandbox, "--vs winner.rhai --matches 1")
        .exits(1)
        .says("an opponent, seat 1, won after 6 rounds, with a score of 1 to 0");
}

#[test]
fn anything_but_a_legal_move_is_illegal_and_lists_the_legal_ones() {
    for answer in ["4", "\"1\"", "1.0", "[1]", "()", "true", "me", "'x'"] {
        let played = against_random(NIM, &format!("fn turn(me) {{ {answer} }}"));
        assert_eq!((&played["outcome"], &played["error"]["kind"]), (&json!("error"), &json!("illegal")));
        assert!(message(&played).contains("the legal moves are 1, 2 and 3"), "{played}");
    }
}

#[test]
fn the_highest_score_wins_and_equal_highest_draw() {
    for (own, others, outcome) in
        [(2, [1, 0], "win"), (2, [2, 0], "draw"), (1, [2, 2], "loss"), (0, [0, 0], "draw")]
    {
        let sandbox =
            game(BIDS, "seats: [1, 3]", "opponents: [a.rhai, b.rhai]", &format!("fn turn(me) {{ {own} }}"));
        for (file, bid) in ["a.rhai", "b.rhai"].into_iter().zip(others) {
            sandbox.write(file, format!("fn turn(me) {{ {bid} }}"));
        }
        let played = &matches(&sandbox, "")[0];
        assert_eq!(
            [&played["outcome"], &played["score"], &played["rounds"]],
            [&json!(outcome), &json!(own), &json!(1)]
        );
    }
    for (own, outcome) in [(1, "win"), (0, "loss")] {
        let sandbox = game(BIDS, "seats: [1, 3]", "", &format!("fn turn(me) {{ {own} }}"));
        assert_eq!(matches(&sandbox, "")[0]["outcome"], outcome);
    }
}

#[test]
fn the_others_play_on_when_one_of_three_faults_and_it_cannot_beat_them() {
    let sandbox = game(BIDS, "seats: 3", "opponents: [a.rhai, b.rhai], matches: 12", "fn turn(me) { 1 }");
    sandbox.write("a.rhai", "fn turn(me) { throw 1 }").write("b.rhai", "fn turn(me) { 0 }");
    let played = matches(&sandbox, "");
    assert!(
        played.len() == 12 && played.iter().all(|it| it["outcome"] == "win" && it["reason"] == "game_over")
    );
}

#[test]
fn reaching_the_round_limit_is_a_draw_in_the_match_and_ahead_of_it() {
    let endless = nim_with("fn after(state, take) { state.next = 1 - state.next; state }");
    let played = against_random(&endless, FIRST_MOVE);
    assert_eq!(
        [&played["outcome"], &played["reason"], &played["rounds"]],
        [&json!("draw"), &json!("round_limit"), &json!(1000)]
    );
    let bot =
        "fn turn(me) { let end = me.after(1).after(1); throw `${end.outcome} ${end.scores} ${end.moves()}` }";
    let sandbox = game(&endless, "", "opponents: [random], max_rounds: 2", bot);
    assert_eq!(message(&matches(&sandbox, "")[0]), "draw [0, 0] []");
}

#[test]
fn chance_follows_its_weights_takes_no_round_and_repeats_for_any_number_of_jobs() {
    let rules = "fn start(setup, seats) { #{face: (), done: false} }
        fn to_move(state) { if state.face == () { \"chance\" } else { 0 } }
        fn chances(state) { [[#{pips: 1}, 1], [#{pips: 2}, 3], [#{pips: 3}, 0]] }
        fn moves(state, seat) { [\"end\"] }
        fn after(state, move) { if state.face == () { state.face = move.pips } else { state.done = true } state }
        fn result(state) { if state.done { [state.face] } }";
    let sandbox = game(rules, "seats: 1", "matches: 400", FIRST_MOVE);
    let played = matches(&sandbox, "--jobs 1");
    let count = |score| played.iter().filter(|it| it["score"] == score && it["rounds"] == 1).count();
    assert!((70..130).contains(&count(1)) && count(1) + count(2) == 400, "{}", count(1));
    assert_eq!(played, matches(&sandbox, "--jobs 3"));
}

#[test]
fn a_missed_score_is_not_explained_by_who_won() {
    let sandbox = game(
        NIM,
        "",
        "opponents: [bot.rhai], goal: {mean_score: 1}, matches: 2, rotate_seats: false",
        FIRST_MOVE,
    );
    assert_eq!(run(&sandbox, "--json").json()["scripts"][0]["levels"][0]["why"], "mean score 0, needs 1");
}

#[test]
fn a_level_that_is_cleared_by_draws_says_so() {
    let sandbox =
        game(NIM, "", "opponents: [bot.rhai], goal: {win_rate: 0.5}, matches: 2, max_rounds: 2", FIRST_MOVE);
    run(&sandbox, "").exits(0).says("won 0 and drew 2 of 2 matches");
}

#[test]
fn a_setup_is_any_yaml() {
    let rules = nim_with("fn start(setup, seats) { #{sticks: 3, next: 0, setup: setup} }");
    let level = "opponents: [random], setup: [1, 2.5, text, true, null, {7: [x]}]";
    let played = &matches(&game(&rules, "", level, "fn turn(me) { throw `${me.view.setup}` }"), "")[0];
    assert_eq!(message(played), "[1, 2.5, \"text\", true, (), #{\"7\": [\"x\"]}]");
}

#[test]
fn a_player_pays_for_looking_ahead_and_not_for_the_real_moves() {
    let costly = nim_with(
        "fn after(state, take) { for i in 0..5000 {} #{sticks: state.sticks - take, next: 1 - state.next} }",
    );
    let level = "opponents: [random], limits: {turn_ops: 1000}";
    run(&game(&costly, "", level, NIM_WINNER), "").exits(0);
    let played = &matches(&game(&costly, "", level, "fn turn(me) { me.after(1); 1 }"), "")[0];
    assert_eq!(
        [&played["outcome"], &played["error"]["kind"], &played["error"]["file"]],
        ["error", "limit", "bot.rhai"]
    );
}

#[test]
fn a_player_pays_for_the_memory_of_the_positions_that_it_keeps() {
    let large = nim_with(
        "fn after(state, take) { let text = \"\"; text.pad(1_000_000, \"x\"); state.text = text; state }",
    );
    let hoarder = "fn turn(me) { let kept = []; loop { kept.push(me.after(1)); } }";
    let played = &matches(
        &game(&large, "", "opponents: [random], limits: {memory_mb: 4, turn_ops: 9000000}", hoarder),
        "",
    )[0];
    assert!(played["outcome"] == "error" && message(played).contains("4 MiB"), "{played}");
}

#[test]
fn no_player_can_make_the_rules_fail_or_change_the_real_game() {
    for choice in ["9", "\"x\"", "[1]", "()", "|| 1"] {
        let played = against_random(NIM, &format!("fn turn(me) {{ me.after({choice}); 1 }}"));
        assert!(
            played["outcome"] == "error" && message(&played).contains("the legal moves are 1, 2 and 3"),
            "{played}"
        );
    }
    let played = against_random(NIM, "fn turn(me) { loop { me = me.after(1); } }");
    assert!(message(&played).contains("finished game"), "{played}");
    let meddler = "fn turn(me) { let view = me.view; view.sticks = 1; throw `${me.view.sticks}` }";
    assert_eq!(message(&against_random(NIM, meddler)), "10");
}

#[test]
fn a_function_that_changes_its_state_changes_only_its_own_copy() {
    let helpers = "fn get(n) { this.sticks = n } fn reach() { state.sticks = 1 }";
    for scribble in [
        "state.sticks = 1",
        "state[\"sticks\"] -= 9",
        "state = #{}",
        "state.clear()",
        "clear(state)",
        "state.get(1)",
        "reach!()",
        "call(|| state.sticks = 1)",
        "switch seat { 0..2 => state.remove(\"sticks\") }",
        "try { throw 1 } catch { do { `${state.set(\"sticks\", 1)}` } while false; }",
    ] {
        let rules = nim_with(&format!("fn moves(state, seat) {{ {scribble}; [1] }}")) + helpers;
        let played = against_random(&rules, "fn turn(me) { throw `${me.view.sticks}` }");
        assert_eq!(message(&played), "10", "{scribble}");
    }
}
