//! `rhaid test`, `assert` and `assert_eq`, and a script's tests in `watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Sandbox, WALKER};
use crate::terminal::Terminal;

fn tests_of(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let report = sandbox.run(&format!("test {arguments} --json")).json();
    assert_eq!(report["format"], 1);
    report["tests"].as_array().unwrap().clone()
}

/// The message of each body as a test, or "passed".
fn messages(bodies: &[&str]) -> Vec<String> {
    let sandbox = Sandbox::new();
    let tests = bodies.iter().enumerate().map(|(number, body)| format!("fn test_{number}() {{ {body} }}\n"));
    sandbox
        .write("a.rhai", "fn refuse() { assert(false); }\n".to_owned() + tests.collect::<String>().as_str());
    let message = |test: &Value| test["error"]["message"].as_str().unwrap_or("passed").to_owned();
    tests_of(&sandbox, "a.rhai").iter().map(message).collect()
}

#[test]
fn it_runs_each_test_and_says_how_it_went() {
    let sandbox = Sandbox::new();
    sandbox.write("util.rhai", "fn double(n) { n * 2 }\nfn test_imported() { assert(false); }");
    sandbox.write(
        "a.rhai",
        "import \"util\" as util;
fn test_good() { this.n = 1; print(\"hello\"); assert_eq(util::double(2), 4); }
fn test_bad() { assert(this.n == 1); }
fn test_helper(a, b) {}",
    );
    sandbox
        .run("test a.rhai")
        .exits(1)
        .says("1 of 2 tests passed")
        .says("a.rhai:3:17")
        .says("`test_helper` is not run");
    let tests = tests_of(&sandbox, "a.rhai");
    let fields = |test: &Value| {
        json!([test["name"], test["file"], test["passed"], test["error"]["line"], test["prints"]])
    };
    assert_eq!(
        tests.iter().map(fields).collect::<Vec<_>>(),
        [json!(["test_good", "a.rhai", true, null, ["hello"]]), json!(["test_bad", "a.rhai", false, 3, []])]
    );
    assert_eq!(tests_of(&sandbox, "a.rhai util.rhai").len(), 3);
    sandbox.run("check a.rhai").exits(0);
}

#[test]
fn the_status_tells_passing_failing_and_absent_tests_apart() {
    let sandbox = Sandbox::new();
    sandbox
        .write("good.rhai", "fn test_a() {}")
        .write("none.rhai", WALKER)
        .write("broken.rhai", "fn test_a() { let }");
    sandbox.write("quote.rhai", "const A = \"open;\nfn nothing() {}");
    sandbox.run("test good.rhai none.rhai").exits(0);
    sandbox.run("test none.rhai --json").exits(2).says("there is no test in none.rhai");
    sandbox.run("test good.rhai broken.rhai").exits(1).says("broken.rhai:1:").says("no test could run");
    sandbox.run("test good.rhai quote.rhai --json").exits(1).says("quote.rhai:1:");
    assert_eq!(tests_of(&sandbox, "broken.rhai")[0]["error"]["kind"], "syntax");
    sandbox.run("test gone.rhai").exits(2);
    sandbox.run("test good.rhai --level nowhere").exits(2);
}

#[test]
fn assert_eq_shows_both_values_and_where_they_first_differ() {
    let cases = [
        ("assert_eq([1, #{a: 2.0}], [1.0, #{a: 2}])", "passed"),
        ("assert_eq(set([1, 2]), set([1, 2])); assert_eq(pos(1, 2), pos(1, 2))", "passed"),
        ("assert_eq((), 0)", "got (), expected 0"),
        ("assert_eq(\"1\", 1, \"the digit\")", "the digit: got \"1\", expected 1"),
        (
            "assert_eq([1, 2], [1, 3])",
            "got [1, 2], expected [1, 3]; they first differ at [1]: got 2, expected 3",
        ),
        ("assert_eq([1], [1, 3])", "got [1], expected [1, 3]; they first differ at [1]: 3 is missing"),
        (
            "assert_eq([#{a: 1, b: 2}], [#{a: 1}])",
            "got [#{\"a\": 1, \"b\": 2}], expected [#{\"a\": 1}]; they first differ at [0][\"b\"]: 2 should not be there",
        ),
        (
            "assert_eq(\"breadth first\", \"breadth-first\")",
            "got \"breadth first\", expected \"breadth-first\"; the strings first differ at character 7",
        ),
        ("assert_eq(pos(1, 2), [1, 2])", "got 1,2, expected [1, 2]"),
        (
            "assert_eq(queue(), queue())",
            "`assert_eq` can't compare values of type queue; compare what they hold",
        ),
    ];
    assert_eq!(messages(&cases.map(|(body, _)| body)), cases.map(|(_, message)| message));
    let long = "let a = []; a.pad(3000, 0); let b = a; b[2999] = 1; assert_eq(a, b)";
    let message = &messages(&[long])[0];
    assert!(message.len() < 800 && message.ends_with("at [2999]: got 0, expected 1"), "{message}");
}

#[test]
fn a_test_cannot_pass_by_accident() {
    let got = messages(&[
        "try { assert(false); } catch {}",
        "1 == 2",
        "assert(true); 1 == 2",
        "assert(true); [1].contains(2)",
        "assert(true); if 1 < 2 { return false; } assert(true);",
        "try { refuse(); } catch {} [1].contains(2);",
        "try { refuse(); } catch {}",
        "assert(true); let seen = set([1]); `${seen}`.contains(\"2\");",
    ]);
    assert_eq!(got[0], "assertion failed");
    assert!(got[1..6].iter().all(|message| message.starts_with("the test returned false")), "{got:?}");
    assert_eq!(got[6..], ["passed", "passed"]);
}

#[test]
fn each_test_has_one_calls_budget() {
    let sandbox = Sandbox::new();
    let work = "{ for i in 0..300 {} }";
    sandbox.write(
        "a.rhai",
        format!("fn test_a() {work} fn test_b() {{ loop {{}} }} fn test_c() {work} fn test_d() {work}"),
    );
    let tests = tests_of(&sandbox, "a.rhai --turn-ops 1000 --match-ops 1000");
    assert_eq!(
        tests.iter().map(|test| test["passed"] == true).collect::<Vec<_>>(),
        [true, false, true, true]
    );
    sandbox
        .run("test a.rhai --turn-ops 100")
        .exits(1)
        .says("0 of 4")
        .says("the test went past 100")
        .says("Not the pack's limits");
}

#[test]
fn a_test_gets_me_as_the_first_match_begins_in_every_game() {
    let sandbox = Sandbox::new();
    for (pack, check) in [
        ("dungeon", "me.round == 1 && me.feel(\"right\").is_free"),
        ("yatzy --level showdown", "me.dice.len == 5 && me.rolls_left == 2"),
        ("hex --level arena", "me.moves().len > 0"),
        ("duel", "me.budget >= 0"),
        ("war", "me.count > 0"),
    ] {
        sandbox.write("a.rhai", format!("fn test_me(me) {{ assert({check}); }}"));
        sandbox.run(&format!("test a.rhai --pack {pack}")).exits(0);
    }
}

#[test]
fn watch_runs_them_on_each_save() {
    let sandbox = Sandbox::corridor();
    let script = format!("// pack: pack.yaml\nimport \"util\" as util;\n{WALKER}fn test_own() {{}}");
    let util =
        |factor| format!("fn double(n) {{ n * {factor} }} fn test_double() {{ assert_eq(double(2), 4); }}");
    sandbox.write("a.rhai", script).write("util.rhai", util(2));

    let mut child = sandbox.command(&["watch", "a.rhai", "--json"]).stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    let report: Value = serde_json::from_str(&first).unwrap();
    assert_eq!(report["scripts"][0]["tests"][1]["file"], "util.rhai");

    let mut terminal = Terminal::start(&sandbox, "watch a.rhai");
    terminal.shows(&["tests 2/2", "1 of 1 cleared"]);
    sandbox.write("util.rhai", util(3));
    terminal.shows(&["tests 1/2", "got 6, expected 4"]);
    sandbox.write("a.rhai", format!("// pack: pack.yaml\n{WALKER}"));
    terminal.shows(&["Goal: win"]).lacks("tests");
}
