//! What a `limit` fault says about where the operations went, and about how many more it would take.

use serde_json::Value;

use crate::common::Sandbox;

/// The first match, with 50,000 operations a call.
fn play(script: &str, flags: &str) -> Value {
    let sandbox = Sandbox::corridor();
    let flags = if flags.is_empty() { "--turn-ops 50000" } else { flags };
    let ran =
        sandbox.write("a.rhai", script).run(&format!("run a.rhai --pack pack.yaml --json --trace {flags}"));
    ran.first_match()
}

#[track_caller]
fn assert_fault(played: &Value, line: u32, words: &[&str]) {
    let error = &played["error"];
    assert_eq!(
        (error["kind"].as_str(), error["line"].as_u64()),
        (Some("limit"), Some(line.into())),
        "{error}"
    );
    words
        .iter()
        .for_each(|words| assert!(error["message"].as_str().unwrap().contains(words), "{words}: {error}"));
}

fn grouped(number: u64) -> String {
    format!("{},{:03}", number / 1000, number % 1000)
}

fn search(depth: u32) -> String {
    format!(
        "fn leaf() {{ 1 }}
         fn search(depth) {{
             if depth == 0 {{ return leaf(); }} let i = 0; while i < 2 {{ search(depth - 1); i += 1; }}
         }}
         fn turn(me) {{ if me.round == 2 {{ print(ops_left()); search({depth}); print(\"done\"); }} move(\"right\") }}"
    )
}

#[test]
fn a_search_that_is_a_little_too_large_is_told_exactly_what_it_needs() {
    let needed = play(&search(11), "--turn-ops 1000000")["peak_ops"].as_u64().unwrap();
    let played = play(&search(11), "");
    let needs = format!("went past 50,000 operations: it needs {} (", grouped(needed));
    assert_fault(&played, 3, &[&needs, "% of the work in `search`", "`--turn-ops`"]);
    assert!(!played["error"]["message"].as_str().unwrap().contains("never"));
    // Nothing else of the second try shows.
    assert_eq!(
        (played["peak_ops"].as_u64(), played["turns"][1]["prints"].as_array().unwrap().len()),
        (Some(50_000), 1)
    );
    assert_eq!(play(&search(11), &format!("--turn-ops {needed}"))["outcome"], "win");
    assert_fault(&play(&search(11), &format!("--turn-ops {}", needed - 1)), 5, &["(1% more)"]);
}

#[test]
fn a_search_that_is_far_too_large_is_not_called_endless() {
    assert_fault(
        &play(&search(40), ""),
        3,
        &["went past 50,000 operations: even 1,050,000 would not do", "`search`"],
    );
}

#[test]
fn the_second_try_sees_the_budget_of_the_first() {
    let script = "fn turn(me) { while ops_left() > 100 && match_ops_left() > 49950100 { }\nfor i in 0..1000 { } wait() }";
    assert_fault(&play(script, ""), 2, &["it needs 50,9"]);
}

#[test]
fn a_loop_that_never_stops_is_shown_and_not_the_helper_that_it_calls() {
    let helper = "fn count() { let n = 0; while n < 9 { n += 1; } }\n";
    let endless = play(&format!("{helper}fn turn(me) {{\nloop {{ count(); }} }}"), "");
    assert_fault(&endless, 3, &["the turn never ended", "no `break` or `return`", "in `count`"]);
    let stuck = format!(
        "{helper}fn spin(n) {{\nwhile n > 0 {{\ncount(); }} }}\nfn turn(me) {{ loop {{ spin(1); }} }}"
    );
    assert_fault(&play(&stuck, ""), 3, &["the turn never ended", "still going after"]);
    assert_fault(&play("\nloop { }\nfn turn(me) { wait() }", ""), 2, &["outside the functions never ended"]);
    let in_init = play("fn init(me) { [1].map(|n| {\nloop { } }) } fn turn(me) { wait() }", "");
    assert_fault(&in_init, 2, &["`init` never ended", "the closure on line 1"]);
}

const SEEN: &str = "fn turn(me) {
    let seen = []; seen.pad(300, -1);
    let p = 0;
    loop {
        p += 1;
        if p in seen { continue; }
        seen.push(p);
    }
}";

#[test]
fn an_endless_loop_that_searches_a_growing_list_gets_its_line_and_is_told_of_sets() {
    for budget in ["--turn-ops 50000", "--turn-ops 50300"] {
        assert_fault(&play(SEEN, budget), 4, &["never ended", "line 6", "a `set()` is quicker"]);
    }
    let mended = SEEN.replace("[]; seen.pad(300, -1)", "set()").replace("push", "add");
    assert!(!play(&mended, "")["error"]["message"].as_str().unwrap().contains("set()"));
}

#[test]
fn a_match_that_is_too_costly_is_told_what_it_needs() {
    let script = "fn think() {\nfor i in 0..3000 { } }\nfn turn(me) { think(); move(\"right\") }";
    let needed = grouped(play(script, "")["ops"].as_u64().unwrap());
    let needs = format!("the match's 10,000 operations: it needs {needed} (");
    assert_fault(&play(script, "--match-ops 10000"), 2, &[&needs, "`think`", "`--match-ops`"]);
}

#[test]
fn a_second_try_that_kills_its_worker_leaves_the_fault_as_it_was() {
    let script = "fn turn(me) {\nfor i in 0..60000 { } let text = \"a\"; loop { text += text + text + text + text + text + text; } }";
    assert_fault(&play(script, ""), 2, &["went past 50,000 operations"]);
}

#[test]
fn the_replay_of_an_explained_fault_verifies() {
    let sandbox = Sandbox::corridor();
    sandbox
        .write("a.rhai", search(11))
        .run("run a.rhai --pack pack.yaml --turn-ops 50000 --replays out")
        .exits(1);
    sandbox
        .run("replay out/a-hall-seed0.replay")
        .says("The script stops: the turn went past 50,000 operations: it needs");
    sandbox.run("replay out/a-hall-seed0.replay --verify").exits(0);
}

#[test]
fn grading_gives_the_loops_line_and_plays_no_hidden_level_again() {
    let sandbox = Sandbox::new();
    let pack = "{format: 1, name: p, game: dungeon, limits: {turn_ops: 50000}, levels: \
                [{id: open, setup: {map: \"@>\"}}, {id: secret, hidden: true, setup: {map: \"@.>\"}}]}";
    let on_secret = search(11).replace("me.round == 2", "me.round > 1");
    sandbox.write("pack.yaml", pack).write("class/ada.rhai", on_secret).write("class/bo.rhai", SEEN);
    sandbox.run("grade class --pack pack.yaml --out marks").exits(0);
    let report = sandbox.read("marks/report.html");
    assert!(
        report.contains("went past 50,000 operations (line 4") && !report.contains("it needs"),
        "{report}"
    );
    for entry in walkdir::WalkDir::new(sandbox.path("marks")).into_iter().map(Result::unwrap) {
        let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
        assert!(!text.contains("it needs"), "{}", entry.path().display());
    }
}

#[test]
fn a_loop_that_leaves_its_condition_alone_is_not_played_on_and_any_other_is() {
    let script = |looping: &str| {
        format!(
            "fn turn(me) {{ let n = 20000; let list = []; list.pad(n, 0); this.n = n;
             let f = || {{ n -= 1 }}; let all = set(); for i in 0..2000 {{ all.add(i); }} {looping} wait() }} \
             fn less() {{ this -= 1; }}"
        )
    };
    let stuck = play(&script("while !me.feel(\"right\").is_wall && n > 0 { list.push(me.round); }"), "");
    assert_fault(&stuck, 2, &["never ended"]);
    let after = stuck["error"]["message"].as_str().unwrap().split("still going after ").nth(1).unwrap();
    let passes: u32 = after.split(' ').next().unwrap().replace(',', "").parse().unwrap();
    assert!(passes < 5000, "{passes} passes are more than the limit allows");
    for looping in [
        "while n > 0 { n -= 1; }",
        "while n > 0 { n.less(); }",
        "while n > 0 { f.call(); }",
        "while this.n > 0 { this.n -= 1; }",
        "while list.len > 0 { list.pop(); }",
        "while list.len > 0 { pop(list); }",
        "while list.pop() == 0 { }",
        "while list[0] < 20000 { if true { list[0] += 1; } }",
        "while all.len < 20000 { all.add(all.len); }",
        "while me.round > 0 { n -= 1; if n == 0 { break; } }",
    ] {
        assert_fault(&play(&script(looping), ""), 2, &["it needs"]);
    }
}
