//! The commands of an author, a learner and a teacher, with a pack that brings its own game.

use super::{FIRST_MOVE, NIM, NIM_WINNER, game, nim_with, run};
use crate::common::Sandbox;

#[test]
fn a_new_pack_passes_its_check_and_goes_all_the_way_to_marks() {
    let sandbox = Sandbox::new();
    sandbox.run("pack new sticks --game custom").exits(0);
    sandbox.run("pack check sticks").exits(0).says("random matches").says("0 errors, 0 warnings");
    sandbox.run("fmt --check sticks/rules.rhai sticks/starter.rhai sticks/solution.rhai").exits(0);
    sandbox.run("pack build sticks --student --out handout.zip").exits(0).says("rules.rhai");
    sandbox.run("api --pack handout.zip").exits(0).says("Whoever takes the last one wins").says("me.after(");
    sandbox.run("new class/bea.rhai --pack handout.zip").exits(0);
    sandbox.run("new class/ann.rhai --pack sticks --from solution").exits(0);
    sandbox.run("run class/ann.rhai --pack handout.zip").exits(0);
    sandbox.run("grade class --pack sticks --out marks").exits(0);
    let grades: serde_json::Value = serde_json::from_str(&sandbox.read("marks/grades.json")).unwrap();
    assert_eq!([&grades["students"][0]["points"], &grades["students"][1]["points"]], [2.0, 0.0]);
    sandbox
        .run("tournament class/ann.rhai class/bea.rhai random --pack sticks --matches 10 --out cup")
        .exits(0);
}

#[test]
fn a_replay_opens_and_verifies_without_its_pack() {
    let rules = format!(
        "import \"lib/count\" as count;\n{}",
        nim_with("fn to_move(state) { print(\"asked\"); count::next(state) }")
    );
    let sandbox = game(&rules, "", "opponents: [random], setup: {sticks: 6}", NIM_WINNER);
    sandbox.write("lib/count.rhai", "fn next(state) { state.next }");
    run(&sandbox, "--replays out").exits(0);
    for file in ["pack.yaml", "rules.rhai", "lib/count.rhai"] {
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    sandbox
        .run("replay out/bot-one-seed0.replay")
        .exits(0)
        .says("Seat 0 plays 2.")
        .says("The rules print: asked");
    sandbox.run("replay out/bot-one-seed0.replay --verify").exits(0).says("verifies");
    sandbox.run("replay out/bot-one-seed0.replay --html match.html").exits(0);
}

#[test]
fn the_keys_game_and_seats_say_what_is_wrong() {
    for (game_key, seats, words) in [
        ("custom", "", "`game: rules.rhai`"),
        ("rules", "", "`game: rules.rhai`"),
        ("missing.rhai", "", "missing.rhai does not exist"),
        ("../rules.rhai", "", "leads outside"),
        ("rules.rhai", "seats: 0", "from 1 to 16"),
        ("rules.rhai", "seats: [2, 99]", "from 1 to 16"),
        ("rules.rhai", "seats: [4, 2]", "write `[2, 4]`"),
        ("rules.rhai", "seats: two", "such as [2, 4]"),
        ("rules.rhai", "seats: 1", "room for 0 opponents"),
        ("duel", "seats: 2", "remove it"),
    ] {
        let sandbox = game(NIM, seats, "opponents: [random]", FIRST_MOVE);
        sandbox.write("pack.yaml", sandbox.read("pack.yaml").replace("rules.rhai", game_key));
        run(&sandbox, "").exits(2).says(words);
    }
}

#[test]
fn a_slip_in_seats_or_in_a_number_is_reported_once_at_its_line() {
    for (keys, level, line, message) in [
        ("seats: 2-3", "", 4, "the least and the most"),
        ("seats: [1, 2, 3]", "", 4, "the least and the most"),
        ("", "setup: {sticks: 1,000}", 6, "at its comma"),
        ("", "goal: {mean_ops: 2,500}", 6, "at its comma"),
        ("", "points: 2,5", 6, "at its comma"),
    ] {
        let report = game(NIM, keys, level, FIRST_MOVE).run("pack check . --json").exits(1).json();
        let errors = report["errors"].as_array().unwrap();
        let found: Vec<_> =
            errors.iter().filter(|it| it["message"].as_str().unwrap().contains(message)).collect();
        assert!(found.len() == 1 && found[0]["line"] == line, "{keys}{level}: {report}");
    }
}

#[test]
fn a_built_in_pack_is_named_to_api_as_a_game_is() {
    let [short, long] =
        ["api pig", "api --pack pig"].map(|line| Sandbox::new().run(line).exits(0).says("The rules of pig"));
    assert_eq!(short.stdout, long.stdout);
}

#[test]
fn the_check_finds_what_only_random_play_meets() {
    let impure = "const COUNTER = { let count = 0; || { count += 1; count } };
        fn after(state, take) { #{sticks: state.sticks - take, next: 1 - state.next, serial: COUNTER.call()} }";
    for (rules, words) in [
        (
            nim_with(
                "fn moves(state, seat) { if state.sticks == 9 { [] } else { [1, 2, 3].filter(|n| n <= state.sticks) } }",
            ),
            "no move",
        ),
        (
            nim_with(
                "fn draw(view, seat) { if view.sticks == 0 && seat == 1 { #{dice: 5} } else { \"ok\" } }",
            ),
            "can't be drawn",
        ),
        (nim_with("fn result(state) {}").replace("sticks - take", "sticks"), "none of 40 random matches"),
        (NIM.replace("fn after(", "fn unused(") + impure, "two different states"),
        (nim_with("fn helper(state) { state.sticks + missing }"), "`missing`"),
        (NIM.replace("fn result", "fn results"), "fn result(state)"),
    ] {
        let sandbox = game(&rules, "solution: bot.rhai", "opponents: [bot.rhai], max_rounds: 30", NIM_WINNER);
        sandbox.run("pack check .").exits(1).says(words);
    }
}

#[test]
fn the_rules_are_checked_as_rules_and_a_player_as_a_player() {
    let sandbox = game(NIM, "", "opponents: [random]", "fn turn(me) { me.mvoes()[0] }");
    sandbox.run("check rules.rhai --pack .").exits(0).says("no mistakes found");
    sandbox.run("check bot.rhai --pack .").exits(1).says("`moves`");
    // A view may have any key, even one that looks like a slip for a name of the API.
    sandbox
        .write("bot.rhai", "fn turn(me) { let view = me.view; view.heights[view.scored[[0, 1]]] }")
        .run("check bot.rhai --pack .")
        .exits(0)
        .says("no mistakes found");
}

#[test]
fn a_packs_own_opponent_can_be_asked_for_by_name() {
    let sandbox = game(NIM, "", "opponents: [bots/sage.rhai]", FIRST_MOVE);
    sandbox.write("bots/sage.rhai", NIM_WINNER);
    run(&sandbox, "--vs sage").exits(1).says("seat 1, won");
    run(&sandbox, "--vs sgae").exits(2).says("did you mean `sage`?");
}

#[test]
fn changed_rules_are_not_graded_from_saved_results() {
    let sandbox = game(NIM, "", "opponents: [random]", NIM_WINNER);
    sandbox.write("class/ann.rhai", NIM_WINNER);
    let points = || {
        sandbox.run("grade class --pack . --out marks --regrade").exits(0);
        serde_json::from_str::<serde_json::Value>(&sandbox.read("marks/grades.json")).unwrap()["students"][0]
            ["points"]
            .clone()
    };
    assert_eq!(points(), 1.0);
    sandbox.write("rules.rhai", NIM.replace("state.next == 0", "state.next == 1"));
    assert_eq!(points(), 0.0);
}
