//! No script can hurt the host, another script or a later match.

use serde_json::{Value, json};

use crate::common::{Sandbox, WALKER, repository};

/// Asks for so much at once that the allocator ends the worker.
const FATAL: &str = "blob(30000000).to_array();";

fn matches(report: &Value, script: usize) -> &[Value] {
    report["scripts"][script]["levels"][0]["matches"].as_array().unwrap()
}

/// A corridor whose level has these further keys.
fn corridor_with(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let level = format!("{{id: hall, setup: {{map: \"@...>\"}}, {keys}}}");
    sandbox.write("pack.yaml", format!("{{format: 1, name: hall, game: dungeon, levels: [{level}]}}"));
    sandbox
}

#[test]
fn every_buggy_script_gets_its_verdict_and_a_good_one_beside_them_wins() {
    let sandbox = Sandbox::corridor();
    sandbox.write("good.rhai", WALKER);
    let files = repository("tests/cases/buggy").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut cases: Vec<String> =
        files.map(|path| path.display().to_string()).filter(|it| it.ends_with(".rhai")).collect();
    cases.sort();
    let scripts = cases.iter().map(String::as_str).chain(["good.rhai"]);
    let arguments: Vec<&str> = ["run", "--pack", "pack.yaml", "--json"].into_iter().chain(scripts).collect();
    let report = sandbox.run_args(&arguments).exits(1).json();

    assert!(cases.len() >= 25);
    for (index, case) in cases.iter().enumerate() {
        let (text, played) = (std::fs::read_to_string(case).unwrap(), &matches(&report, index)[0]);
        let expected = text.lines().next().unwrap().strip_prefix("// expect: ").unwrap();
        let verdict =
            if played["outcome"] == "error" { &played["error"]["kind"] } else { &played["outcome"] };
        assert!(expected.split(" or ").any(|allowed| verdict == allowed), "{case}: {played}");
        assert!(played["outcome"] == "win" || played["error"]["line"].is_u64(), "{case}: {played}");
    }
    assert_eq!(matches(&report, cases.len())[0]["outcome"], "win");
}

#[test]
fn a_call_that_kills_its_worker_keeps_the_turns_before_it() {
    let sandbox = Sandbox::corridor();
    sandbox.write(
        "a.rhai",
        format!("fn turn(me) {{ print(me.round); if me.round == 3 {{ {FATAL} }} move(\"right\") }}"),
    );
    let report = sandbox.run("run a.rhai --pack pack.yaml --trace --json").exits(1).json();
    let played = &matches(&report, 0)[0];
    assert_eq!((&played["error"]["kind"], &played["error"]["round"]), (&json!("limit"), &json!(3)));
    assert_eq!(
        played["turns"][1],
        json!({"round": 2, "action": "move right", "line": 1, "ops": 18, "prints": ["2"]})
    );
    assert_eq!(played["turns"][2]["action"], Value::Null);
}

#[test]
fn a_fault_is_charged_to_the_script_that_caused_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack.yaml",
        "{format: 1, name: ring, game: duel, levels: [{id: ring, opponents: [striker]}]}",
    );
    sandbox.write("good.rhai", "fn turn(me) { strike() }");
    let hoard = "let all = []; loop { all.push(blob(1000000)); }";
    for (misdeed, kind) in
        [(FATAL, "limit"), (hoard, "limit"), ("loop { }", "limit"), ("throw 1;", "runtime")]
    {
        sandbox.write("bad.rhai", format!("fn turn(me) {{ if me.round == 2 {{ {misdeed} }} strike() }}"));
        for seat in 0..2 {
            let line = format!("run good.rhai --vs bad.rhai --seat {seat} --pack pack.yaml --json");
            let report = sandbox.run(&line).exits(0).json();
            let played = &matches(&report, 0)[0];
            assert_eq!((&played["reason"], &played["error"]), (&json!("forfeit"), &Value::Null), "{misdeed}");
            let theirs = &played["opponent_errors"][0];
            assert_eq!(theirs["seat"], 1 - seat);
            assert_eq!([&theirs["error"]["kind"], &theirs["error"]["file"]], [kind, "bad.rhai"]);
        }
        let report = sandbox.run("run bad.rhai --vs good.rhai --pack pack.yaml --json").exits(1).json();
        assert_eq!(matches(&report, 0)[0]["error"]["kind"], kind);
    }
}

#[test]
fn players_share_no_memory_budget_or_dice() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack.yaml",
        "{format: 1, name: ring, game: duel, levels: [{id: ring, opponents: [striker]}]}",
    );
    // Two of these together hold more than one player may.
    let holder = |extra: &str| {
        format!(
            "fn init(me) {{ this.hoard = blob(40000000); this.turns = 0; }}
             fn turn(me) {{ {extra} this.turns += 1; print([this.turns, rand(0, 999), ops_left()]); strike() }}"
        )
    };
    sandbox
        .write("a.rhai", holder(""))
        .write("busy.rhai", holder("for i in 0..999 { this.turns += rand(1, 6); }"));
    let against = |opponent: &str| {
        let report =
            sandbox.run(&format!("run a.rhai --vs {opponent} --pack pack.yaml --trace --json")).json();
        matches(&report, 0)[0].clone()
    };
    let alone = against("striker");
    assert!(alone["error"].is_null() && alone["rounds"].as_u64() > Some(1), "{alone}");
    assert_eq!(against("a.rhai"), alone);
    assert_eq!(against("busy.rhai"), alone);
}

#[test]
fn nothing_carries_over_to_a_later_match() {
    let sandbox = corridor_with("matches: 12, limits: {memory_mb: 8}");
    // The closure holds itself, so each match leaks most of what it may use.
    let script = "let count = 0; const NEXT = || { count += 1; count };
        fn turn(me) {
            if me.round == 1 { let own = #{ load: blob(6000000) }; own.again = || own; }
            this.turns = (this.turns ?? 0) + 1;
            print([this.turns, NEXT.call(), ops_left()]);
            move(\"right\")
        }";
    let report = sandbox
        .write("a.rhai", script)
        .run("run a.rhai --pack pack.yaml --jobs 1 --trace --json")
        .exits(0)
        .json();
    let played = matches(&report, 0);
    assert_eq!(played.len(), 12);
    assert!(played[0]["turns"][3]["prints"][0].as_str().unwrap().starts_with("[4, 4, "));
    assert!(played.iter().all(|later| later["turns"] == played[0]["turns"]));
}

#[test]
fn each_budget_says_which_it_is() {
    let sandbox = corridor_with("limits: {turn_ops: 20000, match_ops: 30000, memory_mb: 2}");
    for (work, round, words) in [
        ("for i in 0..30000 { }", 1, "past 20,000 operations"),
        ("for i in 0..12000 { }", 3, "the match's 30,000 operations"),
        ("this[`${me.round}`] = blob(800000);", 3, "its 2 MiB of memory"),
        ("let big = blob(500000); for i in 0..600 { let copy = big; }", 1, "more than 256 MiB in one turn"),
        ("try { this.turn(me) } catch { }", 1, "more than 200 deep"),
    ] {
        sandbox.write("a.rhai", format!("fn turn(me) {{ {work} move(\"right\") }}"));
        let report = sandbox.run("run a.rhai --pack pack.yaml --json").exits(1).says(words).json();
        let error = &matches(&report, 0)[0]["error"];
        assert_eq!((&error["kind"], &error["round"]), (&json!("limit"), &json!(round)), "{work}");
    }
}

#[test]
fn what_only_the_clock_stops_is_left_for_review() {
    let sandbox = Sandbox::new();
    let levels = ["first", "second"].map(|id| format!("{{id: {id}, setup: {{map: \"@...>\"}}}}")).join(", ");
    sandbox.write("pack.yaml", format!("{{format: 1, name: halls, game: dungeon, levels: [{levels}]}}"));
    // Each comparison is one operation, allocates nothing and reads 32 MB.
    let slow = "let a = \"ab\"; let b = \"ab\"; for i in 0..23 { a += a; b += b; } while a == b { }";
    sandbox.write("slow.rhai", format!("fn turn(me) {{ if me.round == 2 {{ {slow} }} move(\"right\") }}"));
    let report = sandbox
        .write("good.rhai", WALKER)
        .run("run slow.rhai good.rhai --pack pack.yaml --jobs 1 --json")
        .exits(1)
        .json();
    let played = &matches(&report, 0)[0];
    assert_eq!((&played["outcome"], &played["error"]["round"]), (&json!("review"), &json!(2)));
    assert_eq!(report["scripts"][0]["levels"][1]["matches"][0]["outcome"], "review");
    assert_eq!(report["scripts"][1]["cleared"], 2);
}

#[test]
fn source_that_is_too_deep_or_too_large_is_the_scripts_fault() {
    let sandbox = Sandbox::corridor();
    for (piece, times, kind) in [
        ("(", 20_000, "syntax"),
        ("|| ", 20_000, "syntax"),
        ("`${", 20_000, "syntax"),
        ("me.", 20_000, "syntax"),
        ("if false { } else ", 5_000, "syntax"),
        (" ", 300_000, "limit"),
    ] {
        sandbox.write("a.rhai", format!("fn turn(me) {{ {} wait() }}", piece.repeat(times)));
        let report = sandbox.run("run a.rhai --pack pack.yaml --json").exits(1).json();
        assert_eq!(matches(&report, 0)[0]["error"]["kind"], kind, "{piece}");
    }
}
