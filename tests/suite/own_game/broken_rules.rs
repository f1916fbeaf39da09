//! Rules that loop, throw or return nonsense give `review` at their line, and cost no student a mark.

use super::{FIRST_MOVE, NIM, NIM_WINNER, against_random, game, matches, message, nim_with, run};
use crate::common::repository;

/// A function that replaces Nim's, its line, and a part of the message.
const MISTAKES: &[(&str, u64, &str)] = &[
    ("fn start(setup, seats) { loop {} }", 1, "`start`"),
    ("fn start(setup, seats) { let state = 1; }", 1, "`start` returned nothing"),
    ("fn start(setup) { 1 }", 1, "must take 2 parameters"),
    ("fn start(setup, seats) { #{next: 0, sticks: rand(5, 9)} }", 1, "rules have no `rand`"),
    ("fn start(setup, seats) { #{next: 0, sticks: [5, 9].pick()} }", 1, "rules have no `pick`"),
    ("fn start(setup, seats) { #{next: 0, sticks: 9, helper: || 1} }", 1, "holds a function"),
    (
        "fn start(setup, seats) { let deep = []; for i in 0..99 { deep = [deep]; } deep }",
        1,
        "nested more than",
    ),
    ("fn start(setup, seats) { let many = []; many.pad(200_000, 0); many }", 1, "more than 100,000 values"),
    ("fn to_move(state) { 2 }", 2, "must say who moves: it returned 2; return a seat from 0 to 1"),
    ("fn to_move(state) { [0, 0] }", 2, "must say who moves"),
    ("fn to_move(state) { [] }", 2, "must say who moves"),
    ("fn to_move(state) { \"chance\" }", 2, "the rules have no `fn chances(state)`"),
    ("fn moves(state, seat) { [] }", 3, "gave seat 0 no move"),
    ("fn moves(state, seat) { 0..3 }", 3, "must list the legal moves"),
    ("fn moves(state, seat) { [[1, 2]] }", 3, "not a move: [1, 2]"),
    ("fn moves(state, seat) { [1, 2].fliter(|it| true) }", 3, "`filter`"),
    ("fn after(state, take) { throw \"no way\" }", 4, "no way"),
    ("fn after(state, take) { state.sticks -= take; }", 4, "`after` returned nothing"),
    ("fn after(state, take) { after(state, take) }", 4, "more than 200 deep"),
    ("fn after(state, take) { let text = \"x\"; loop { text += text; } }", 4, "MiB"),
    ("fn result(state) { [1] }", 5, "a whole number for each seat: it returned [1]"),
    ("fn result(state) { [1.0, 0.0] }", 5, "a whole number for each seat"),
    ("fn result(state) { state.sticks == 0 }", 5, "a whole number for each seat"),
    ("fn result(state) { if }", 5, "the game's rules failed"),
    ("fn view(state) { 1 }", 6, "must take 2 parameters"),
    ("fn draw(view, seat) { #{bord: []} }", 6, "can't be drawn"),
    ("fn draw(view, seat) { loop {} }", 6, "`draw`"),
];

#[test]
fn each_mistake_is_reported_at_its_line() {
    for &(function, line, words) in MISTAKES {
        let played = against_random(&nim_with(function), FIRST_MOVE);
        let error = &played["error"];
        assert!(played["outcome"] == "review" && error["kind"] == "rules", "{function}\n{played}");
        assert!(
            error["file"].as_str().unwrap().ends_with("rules.rhai") && error["line"] == line,
            "{function}\n{error}"
        );
        assert!(message(&played).contains(words), "{function}\n{error}");
    }
}

#[test]
fn chance_must_have_outcomes_with_weights_and_come_to_an_end() {
    let rules = nim_with("fn to_move(state) { \"chance\" }").replace("sticks - take", "sticks");
    for (chances, words) in [
        ("[]", "must list outcomes"),
        ("[1, 2]", "must list outcomes"),
        ("[[1, 0]]", "must list outcomes"),
        ("[[1, -1], [2, 5]]", "must list outcomes"),
        ("[[1, 0.5]]", "must list outcomes"),
        ("[[1, 9223372036854775807], [2, 1]]", "must list outcomes"),
        ("[[1, 1]]", "1,000 times in a row"),
    ] {
        let played = against_random(&format!("{rules}fn chances(state) {{ {chances} }}"), FIRST_MOVE);
        assert!(played["outcome"] == "review" && message(&played).contains(words), "{chances}\n{played}");
    }
}

#[test]
fn a_mistake_that_only_looking_ahead_meets_is_still_the_rules_even_if_it_is_caught() {
    let bot = "fn turn(me) { try { me.after(3); } catch {} 1 }";
    for trap in ["loop {}", "throw 1", "let text = \"\"; text.pad(2_000_000_000, \"x\")"] {
        let after = format!("fn after(state, take) {{ if take == 3 {{ {trap} }} state.sticks -= 1; state }}");
        let played = against_random(&nim_with(&after), bot);
        assert!(played["outcome"] == "review" && played["error"]["line"] == 4, "{trap}\n{played}");
    }
}

/// Some of these end the worker, whose successor must blame the rules and not the player that called them.
#[test]
fn no_runaway_script_gets_past_being_the_rules() {
    let cases =
        std::fs::read_dir(repository("tests/cases/buggy")).unwrap().map(|entry| entry.unwrap().path());
    let wanted = ["cycle_to_json", "huge_blob", "replace_blowup", "loop_in_try"];
    let cases: Vec<_> =
        cases.filter(|path| wanted.iter().any(|name| path.ends_with(format!("{name}.rhai")))).collect();
    assert_eq!(cases.len(), wanted.len());
    for path in cases {
        let runaway = std::fs::read_to_string(&path).unwrap().replace("fn turn(me)", "fn run_away()");
        let runaway =
            runaway.replace("this.", "me.").replace("fn run_away() {", "fn run_away() { let me = #{};");
        let after = "fn after(state, take) { if take == 3 { run_away(); throw 0 } state.sticks -= 1; state }";
        let rules = format!("{}{runaway}", nim_with(after));
        for bot in ["fn turn(me) { 3 }", "fn turn(me) { me.after(3); 1 }"] {
            let played = against_random(&rules, bot);
            assert!(
                played["outcome"] == "review" && played["error"]["kind"] == "rules",
                "{path:?} {bot}\n{played}"
            );
        }
    }
}

#[test]
fn a_player_that_ends_its_worker_after_looking_ahead_is_the_one_to_blame() {
    let bot =
        "fn turn(me) { me.after(1); let text = \"\"; text.pad(40_000, \"x\"); text.replace(\"x\", text); 1 }";
    let played = against_random(NIM, bot);
    assert!(played["outcome"] == "error" && played["error"]["kind"] == "limit", "{played}");
}

#[test]
fn only_the_broken_level_waits_for_review_in_a_run_and_in_a_grade() {
    let sandbox = game(NIM, "", "opponents: [random], setup: {sticks: many}", NIM_WINNER);
    sandbox.write("pack.yaml", sandbox.read("pack.yaml") + "  - {id: two, opponents: [random]}\n");
    let levels = &run(&sandbox, "--json").exits(1).json()["scripts"][0]["levels"];
    assert_eq!([&levels[0]["matches"][0]["outcome"], &levels[1]["matches"][0]["outcome"]], ["review", "win"]);
    run(&sandbox, "").says("? review").says("rules.rhai:3").says("fn moves(state, seat)");

    sandbox.write("class/ann.rhai", NIM_WINNER);
    sandbox.run("grade class --pack . --out marks");
    let student = &serde_json::from_str::<serde_json::Value>(&sandbox.read("marks/grades.json")).unwrap()["students"]
        [0];
    assert!(student["status"] == "review" && student["points"] == 1.0, "{student}");
    assert!(sandbox.read("marks/feedback/ann.html").contains("not your mistake"));
}

#[test]
fn a_partial_level_names_the_rules_even_after_a_fault_of_the_player() {
    let rules = nim_with("fn after(state, take) { throw \"broken\" }");
    let bot = "fn turn(me) { if me.seat == 0 { 9 } else { 1 } }";
    let sandbox = game(&rules, "", "opponents: [random], matches: 4, partial: true, rotate_seats: true", bot);
    assert_eq!(
        matches(&sandbox, "").iter().map(|it| &it["outcome"]).collect::<Vec<_>>(),
        ["error", "review"]
    );
    run(&sandbox, "").says("the game's rules failed: broken");
}

#[test]
fn a_contest_stops_rather_than_rate_a_match_that_the_rules_spoiled() {
    let sandbox = game(&nim_with("fn after(state, take) { throw \"broken\" }"), "arena: one", "", FIRST_MOVE);
    sandbox
        .run("compare bot.rhai random --pack .")
        .exits(2)
        .says("rules.rhai:4")
        .says("No script is to blame");
    sandbox.run("tournament bot.rhai random --pack . --out cup").exits(2).says("No script is to blame");
}

#[test]
fn loading_listing_and_viewing_run_no_rules() {
    let sandbox = game(&format!("loop {{}}\n{NIM}"), "", "opponents: [random]", FIRST_MOVE);
    for line in [
        "pack build . --out own.zip",
        "pack add own.zip",
        "pack list",
        "api --pack own",
        "check bot.rhai --pack own",
    ] {
        assert!(!sandbox.run(line).exits(0).stderr.contains("rules failed"), "{line}");
    }
    run(&sandbox, "--replays out").exits(1).says("the game's rules failed");
    sandbox.run("replay out/bot-one-seed0.replay").exits(0);
}

#[test]
fn a_replay_that_could_not_be_drawn_to_its_end_is_not_saved_in_silence() {
    let rules = nim_with("fn draw(view, seat) { if view.sticks < 5 { throw \"too few\" } \"fine\" }");
    let sandbox = game(&rules, "", "opponents: [random]", NIM_WINNER);
    run(&sandbox, "--replays out")
        .exits(0)
        .says("1 replay is marked `review`")
        .says("too few")
        .says("rules.rhai:6");
}
