//! `mean_ops` and `tokens`.

use super::*;
use crate::common::WALKER;

#[test]
fn tokens_count_code_and_imports_but_not_comments_or_layout() {
    let sandbox = pack("dungeon", &[&format!("id: short, goal: {{tokens: 11}}, {HALL}")]);
    sandbox.write("util.rhai", "fn walk() { move(\"right\") }");
    let counts = [
        (WALKER, 11),
        ("#!/usr/bin/env rhaid\n/// Walks.\nfn turn( me )\n{ /* east */ move ( \"right\" ) // on\n}", 11),
        ("import \"util\" as u; fn turn(me) { u::walk( ) }", 17 + 10),
        ("fn turn(me) { \"if a { b(c) } else { d }\"; move(\"right\") }", 11 + 1 + 12),
        ("fn turn(me) { \"rrrrrrrrrrrrrrrrdddddddddddddddduu\"; move(\"right\") }", 11 + 1 + 3),
    ];
    let results = levels_of(&sandbox, &counts.map(|(script, _)| script));
    for (levels, (script, count)) in results.iter().zip(counts) {
        assert_eq!(
            (&levels[0]["tokens"], &levels[0]["cleared"]),
            (&count.into(), &(count == 11).into()),
            "{script}"
        );
    }
    assert_eq!(why(&results[2][0]), "27 tokens, needs 11 or fewer");
    sandbox.run("pack show course").says("Goal: win, 11 tokens or fewer");
}

#[test]
fn mean_ops_is_the_matches_own_count_to_the_last_operation() {
    let level = |keys: &str| pack("dungeon", &[&format!("id: lean, matches: 3, {keys}, {HALL}")]);
    let ops = levels(&level("points: 1"), WALKER)[0]["matches"][0]["ops"].as_u64().unwrap();
    let sandbox = level(&format!("goal: {{mean_ops: {ops}}}, par: {{mean_ops: {}}}", ops - 1));
    run(&sandbox, WALKER, "--replays out")
        .exits(0)
        .says(&format!("for a star: mean operations {ops}, needs {} or fewer", ops - 1));
    sandbox.run("replay out/bot-lean-seed0.replay").says(&format!("with {ops} operations a match or fewer"));
    let halved = level(&format!("partial: true, points: 10, goal: {{mean_ops: {}}}", ops as f64 / 2.0));
    assert_eq!(levels(&halved, WALKER)[0]["points"], 5);
    for key in ["mean_ops: 0", "mean_ops: .nan", "tokens: 0"] {
        run(&level(&format!("goal: {{{key}}}")), WALKER, "").exits(2).says("out of range");
    }
}

#[test]
fn an_exercise_is_measured_by_the_test() {
    let sandbox = pack("dungeon", &["id: sum, tests: tests.rhai, par: {mean_ops: 100, tokens: 30}"]);
    sandbox.write(
        "course/tests.rhai",
        "fn test_a() { assert_eq(bot::total(200), 20100); } fn test_b() { assert_eq(bot::total(1), 1); }",
    );
    let slow = "fn total(n) { let sum = 0; for i in 0..=n { sum += i; } sum }";
    let results = levels_of(&sandbox, &["fn total(n) { n * (n + 1) / 2 }", slow]);
    assert_eq!(
        [&results[0][0]["star"], &results[1][0]["star"], &results[1][0]["cleared"]],
        [true, false, true]
    );
    run(&sandbox, slow, "--profile").says("total");
    sandbox.write("course/pack.yaml", sandbox.read("course/pack.yaml").replace("par:", "goal:"));
    run(&sandbox, slow, "").exits(1).says("passed every test, but: mean operations");
}
