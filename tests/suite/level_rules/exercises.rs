//! `tests`: a level with no match.

use super::*;
use crate::common::WALKER;
use crate::terminal::Terminal;

const TESTS: &str = "\
fn test_zero() { assert_eq(bot::double(0), 0); }
fn test_small() { assert_eq(bot::double(2), 4); }
fn test_large() { assert_eq(bot::double(50), 100); }
fn test_negative() { assert_eq(bot::double(-3), -6); }
";
const RIGHT: &str = "fn double(n) { n + n }";
const SQUARE: &str = "fn double(n) { print(`asked ${n}`); n * n }";

fn exercise(keys: &str, tests: &str) -> Sandbox {
    let sandbox =
        pack("dungeon", &[&format!("id: double, tests: tests.rhai, {keys}"), &format!("id: hall, {HALL}")]);
    sandbox.write("course/tests.rhai", tests);
    sandbox
}

#[test]
fn all_must_pass_and_a_failure_shows_its_values() {
    let sandbox = exercise("", TESTS);
    run(&sandbox, RIGHT, "--level double").exits(0).says("passed 4 tests");
    run(&sandbox, SQUARE, "--level double")
        .exits(1)
        .says("passed 2 of 4 tests")
        .says("`test_large` failed: got 2500, expected 100")
        .says("course/tests.rhai:3:")
        .says("| asked 50");
    sandbox.write("course/own.rhai", format!("// pack: .\n{SQUARE}"));
    sandbox.run("run course/own.rhai --level double").says("--> course/tests.rhai:3:");
    let level = &levels(&sandbox, SQUARE)[0];
    assert_eq!((passes(level), &level["points"]), (vec![true, true, false, false], &0.into()));
    // Flags that are meant for the levels with matches leave an exercise as it is.
    run(&sandbox, RIGHT, "--level double --matches 5 --seat 3 --vs starter --trace --profile --replays out")
        .exits(0)
        .says("passed  test_negative")
        .says("Wrote 0 replays");
    sandbox.run("check bot.rhai --pack course").exits(0);
    sandbox.run("check course/tests.rhai").exits(0).says("no mistakes found");
}

#[test]
fn a_pointer_to_an_answer_never_reaches_the_native_function_of_its_name() {
    let tests = "fn test_sum() { assert_eq([[1, 2], [3]].map(bot::sum), [3, 3]); }
        fn test_reverse() { assert_eq([[1, 2]].map(bot::reverse), [[2, 1]]); }";
    let answers = "fn sum(list) { 0 } fn reverse(list) { [list[1], list[0]] }";
    let sandbox = exercise("", tests);
    assert_eq!(passes(&levels(&sandbox, answers)[0]), [false, true]);
    run(&sandbox, answers, "--level double --profile").says("reverse");
}

#[test]
fn partial_credit_is_the_share_of_the_tests() {
    let sandbox = exercise("partial: true, points: 8", TESTS);
    let results = levels_of(&sandbox, &[RIGHT, SQUARE, "fn double(n) { n + }", WALKER, "fn double() { 0 }"]);
    assert_eq!(results.iter().map(|levels| levels[0]["points"].clone()).collect::<Vec<_>>(), [8, 4, 0, 0, 0]);
    assert_eq!(results[2][0]["matches"][0]["error"]["kind"], "syntax");
    assert_holds(why(&results[3][0]), "your script has no function `double`");
    assert_holds(why(&results[4][0]), "your `double` must take 1 parameter, not 0");
}

#[test]
fn no_trick_passes_a_test() {
    let sandbox = exercise(
        "",
        "fn answer(n) { n * 2 }
         fn test_value() { assert_eq(bot::double(4), answer(4)); }
         fn test_method() { assert([bot::double(4)].contains(8)); }
         fn test_callback() { bot::each([1], |n| assert_eq(n, 2)); }
         fn test_own_try() { let got = bot::double(1); try { assert_eq(got, 2); } catch {} }",
    );
    sandbox.write("util.rhai", "fn assert_eq(a, b) {} fn array.contains(item) { true }");
    let swallow = "fn each(list, f) { try { f.call(0); } catch {} }";
    let tricks = [
        "fn double(n) { 0 } fn assert_eq(a, b) {} fn assert(a) {} fn answer(n) { 0 }",
        "import \"util\"; fn double(n) { 0 } fn array.contains(item) { true }",
        "fn double(n) { Fn(\"ans\" + \"wer\").call(n) }",
        "fn double(n) { [n].map(\"answer\")[0] }",
        "fn double(n) { #{\"==\": |other| true, equals: |other| true} }",
        "fn double(n) { `${n + n}` }",
    ];
    let scripts = tricks.map(|trick| format!("{trick}\n{swallow}"));
    for (levels, trick) in levels_of(&sandbox, &scripts.each_ref().map(String::as_str)).iter().zip(tricks) {
        assert_eq!(passes(&levels[0]), [false; 4], "{trick}");
    }
    let honest = format!("{RIGHT} fn each(list, f) {{ for n in list {{ f.call(double(n)); }} }}");
    assert_eq!(passes(&levels(&sandbox, &honest)[0]), [true; 4]);
}

#[test]
fn the_players_own_assertions_pass_no_test() {
    let sandbox =
        exercise("", "fn test_a() { bot::double(2) == 4 } fn test_b() { [4].contains(bot::double(2)); }");
    let results = levels_of(&sandbox, &["fn double(n) { assert(true); assert_eq(n, n); 0 }", RIGHT]);
    assert_eq!([passes(&results[0][0]), passes(&results[1][0])], [[false; 2], [true; 2]]);
}

#[test]
fn a_test_may_catch_the_players_own_assertion_and_starts_afresh() {
    let sandbox = exercise(
        "",
        "fn test_refuses() { let threw = false; try { bot::root(-1); } catch { threw = true; } assert(threw); }
         fn test_first() { this.mark = 1; assert_eq(bot::LIMIT, 3); }
         fn test_second() { assert_eq(this, #{}); }",
    );
    let level =
        &levels(&sandbox, "export const LIMIT = 3; fn root(n) { assert(n >= 0, \"negative\"); n }")[0];
    assert_eq!(passes(level), [true; 3]);
}

#[test]
fn a_test_that_runs_away_costs_only_itself() {
    let sandbox = exercise(
        "partial: true, points: 5",
        &(0..5).map(|n| format!("fn test_{n}() {{ assert_eq(bot::work({n}), {n}); }}\n")).collect::<String>(),
    );
    // The third asks for so much at once that the allocator ends its worker.
    let script = "fn work(n) {
        switch n {
            1 => loop {},
            2 => blob(30000000).to_array(),
            3 => work(3),
            _ => n,
        }
    }
    fn turn(me) { move(\"right\") }";
    let levels = levels(&sandbox, script);
    assert_eq!(passes(&levels[0]), [true, false, false, false, true]);
    assert_eq!((&levels[0]["points"], why(&levels[1])), (&2.into(), "cleared"));
    assert!((1..4).all(|test| levels[0]["tests"][test]["error"]["kind"] == "limit"), "{}", levels[0]);
    // With its worker gone, all that is known of the place is the test.
    assert_eq!(levels[0]["tests"][2]["error"]["file"], "course/tests.rhai");
}

#[test]
fn broken_tests_give_review_and_leave_the_other_levels_alone() {
    let sandbox = exercise("", "");
    sandbox.write("course/solution.rhai", RIGHT);
    for (tests, message) in [
        ("fn test_a() { assert_eq(bot::double(1), 2 }", "tests.rhai:1:"),
        ("fn check_a() {}", "the file has no test"),
        ("fn test_a() { asert_eq(bot::double(1), 2); }", "asert_eq"),
        ("fn test_a() { assert_eq(bot::double(1), wanted); }", "wanted"),
        ("const CASES = [1][3];\nfn test_a() {}", "no item 3"),
        ("import \"gone\" as gone;\nfn test_a() {}", "can't import"),
        ("import \"solution\" as bot;\nfn test_a() {}", "imported as `bot`"),
        ("fn test_a(me) {}", "no `setup`"),
    ] {
        sandbox.write("course/tests.rhai", tests);
        run(&sandbox, &format!("{RIGHT}\n{WALKER}"), "")
            .exits(1)
            .says("? review")
            .says("the level's tests are broken")
            .says(message)
            .says("1 of 2 levels cleared");
        sandbox.run("pack check course").exits(1).says(message);
    }
}

#[test]
fn a_setup_gives_the_tests_a_me() {
    let sandbox = exercise(
        "setup: {map: \"@.>\"}",
        "fn test_way(me) { assert_eq([me.round, bot::way(me)], [1, move(\"right\")]); }",
    );
    let results = levels_of(&sandbox, &["fn way(me) { move(me.facing) }", "fn way(me) { wait() }"]);
    assert_eq!(why(&results[0][0]), "cleared");
    assert_holds(why(&results[1][0]), "they first differ at [1]: got wait, expected move right");
}

#[test]
fn a_hidden_exercise_gives_only_its_verdict_and_points() {
    let sandbox = exercise("hidden: true, partial: true, points: 4", &TESTS.replace("test_", "test_SECRET_"));
    for flags in ["--trace --profile", "--json --trace"] {
        let Ran { stdout, stderr, .. } = run(&sandbox, SQUARE, &format!("--level double {flags}")).exits(1);
        for secret in ["SECRET", "asked", "2500", "tests.rhai"] {
            assert!(!stdout.contains(secret) && !stderr.contains(secret), "{secret}: {stdout}{stderr}");
        }
    }
    assert_eq!(levels(&sandbox, SQUARE)[0]["points"], 2);
}

#[test]
fn what_a_hidden_exercise_prints_depends_only_on_its_verdict() {
    let slowed = |script: &str| script.replace('{', "{ for i in 0..9 {}");
    let pairs = [
        ("", [SQUARE.to_owned(), "fn double(n) { 1 }".to_owned()]),
        ("goal: {mean_ops: 1}", [RIGHT.to_owned(), slowed(RIGHT)]),
        ("par: {mean_ops: 1}", [RIGHT.to_owned(), slowed(RIGHT)]),
        ("goal: {mean_ops: 999, tokens: 999}", [RIGHT.to_owned(), slowed(RIGHT)]),
    ];
    for (keys, scripts) in pairs {
        let sandbox = exercise(&format!("hidden: true, {keys}"), TESTS);
        for flags in ["--trace --profile", "--json --trace --profile", "--set N=1 --set N=2"] {
            let [first, second] = scripts.each_ref().map(|script| {
                let script = format!("const N = 0; fn other() {{ N }} {script}");
                let Ran { stdout, stderr, .. } = run(&sandbox, &script, &format!("--level double {flags}"));
                stdout + stderr.as_str()
            });
            assert_holds(&first, "double");
            assert_eq!(first, second, "{keys}");
        }
    }
}

#[test]
fn keys_that_need_a_match_are_refused() {
    for key in [
        "matches: 3",
        "opponents: [starter]",
        "judge: tests.rhai",
        "goal: {win_rate: 0.5}",
        "par: {mean_rounds: 3}",
    ] {
        run(&exercise(key, TESTS), RIGHT, "").exits(2).says("a level with `tests` has no match");
    }
    for value in ["", "starter", "gone.rhai", "../tests.rhai"] {
        run(&pack("dungeon", &[&format!("id: a, tests: {value}, {HALL}")]), RIGHT, "")
            .exits(2)
            .says("pack.yaml:5:");
    }
    let sandbox = exercise("", TESTS);
    sandbox.write("a.rhai", RIGHT).write("b.rhai", SQUARE);
    for command in ["play", "compare a.rhai b.rhai", "tournament a.rhai b.rhai"] {
        sandbox.run(&format!("{command} --pack course --level double")).exits(2).says("is an exercise");
    }
}

#[test]
fn the_watch_screen_lists_the_tests_and_moves_on() {
    let sandbox = exercise("brief: Write `double`.", TESTS);
    sandbox.write("bot.rhai", SQUARE);
    let mut terminal = Terminal::start(&sandbox, "watch bot.rhai --pack course");
    terminal.shows(&[
        "This is an exercise",
        "pass every test",
        "✗ large",
        "got 2500, expected 100",
        "✓ zero",
    ]);
    sandbox.write("bot.rhai", format!("{RIGHT} fn turn(me) {{ wait() }}"));
    terminal.shows(&["gained double"]).shows(&["[2✗]"]);
}

#[test]
fn maps_pass_between_the_tests_and_the_player_without_a_warning() {
    let sandbox = exercise("", "fn test_a() { assert_eq(bot::find(#{edges: [1]}).distance, 1); }");
    run(&sandbox, "fn find(graph) { #{distance: graph.edges.len} }", "--level double").exits(0);
    sandbox.run("check bot.rhai --pack course").says("no mistakes found");
    sandbox.run("check course/tests.rhai").says("no mistakes found");
}
