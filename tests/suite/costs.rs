//! No script or level makes rhaid work much harder than the budgets say.
//!
//! These tests compare verdicts and sizes. `tests/bench/stalls.sh` times the same cases.

use serde_json::Value;

use crate::common::{Sandbox, WALKER};

const LARGE: &str = "fn large() { let list = []; list.pad(200000, 0); list }";

/// The first match of a script whose first turn runs `code`.
fn play(code: &str) -> Value {
    let sandbox = Sandbox::corridor();
    sandbox
        .write("a.rhai", format!("{LARGE} fn turn(me) {{ if me.round == 1 {{ {code} }} move(\"right\") }}"));
    sandbox.run("run a.rhai --pack pack.yaml --json").first_match()
}

#[track_caller]
fn assert_limit(code: &str, words: &str) {
    let played = play(code);
    assert_eq!(played["outcome"], "error", "{code}: {played}");
    assert!(played["error"]["message"].as_str().unwrap().contains(words), "{code}: {played}");
}

#[test]
fn pushing_what_was_just_taken_costs_the_same_however_large_it_is() {
    for code in [
        "let stack = [large()]; loop { stack.push(stack.pop()); }",
        "this.a = [large()]; this.b = []; loop { this.b.push(this.a.shift()); this.a.push(this.b.remove(0)); }",
        "let open = queue(); open.push(1, large()); loop { open.push(1, open.pop()); }",
    ] {
        assert_limit(code, "past 1,000,000 operations");
    }
    let round_trip = "let from = #{ it: large() }; let to = []; to.push(from.remove(\"it\"));
        assert(to[0].len == 200000 && from.is_empty(), \"it arrives whole\");";
    assert_eq!(play(round_trip)["outcome"], "win");
}

#[test]
fn a_maps_own_push_gets_the_item_itself() {
    for own in
        ["#{ push: |item| item.len }", "#{}; own.push = |item| item.len", "#{}; own[\"push\"] = |it| it.len"]
    {
        let code =
            format!("let own = {own}; let all = [large()]; assert(own.push(all.pop()) == 200000, \"\");");
        assert_eq!(play(&code)["outcome"], "win", "{own}");
    }
}

#[test]
fn moving_a_large_value_round_and_round_in_any_other_way_meets_a_limit() {
    for code in [
        "let it = #{ a: large() }; loop { it.a = it.remove(\"a\"); }",
        "let it = [large()]; loop { it = [it.pop()]; }",
        "let it = [large()]; loop { it.insert(0, it.shift()); }",
        "let it = large(); loop { it = it.split(0); }",
        "let it = [large()]; loop { it = it.drain(0..1); }",
        "let it = [large()]; loop { it = it.retain(|| false); }",
        "let it = #{ a: large() }; loop { it = it.drain(|key| true); }",
        "let it = queue(); it.push(1, large()); loop { it.push(1, { it.pop() }); }",
        "let it = Fn(\"abs\").curry(large()); loop { it = [it.take()].pop(); }",
    ] {
        assert_limit(code, "moved more than 64,000,000 values in one turn");
    }
}

#[test]
fn what_once_took_quadratic_time_is_left_to_the_operation_count() {
    let long = "let long = \"ab\"; for i in 0..22 { long += long; } let short = \"b\";";
    for code in [
        "let list = []; list.pad(3000000, 0); list.retain(|| false);".to_owned(),
        "let list = []; list.pad(3000000, 0); list.drain(|| true);".to_owned(),
        format!("{long} loop {{ short.index_of(long); }}"),
        format!("{long} loop {{ short.remove(long); }}"),
        format!("{long} loop {{ short.replace(long, \"\"); }}"),
    ] {
        assert_limit(&code, "past 1,000,000 operations");
    }
}

#[test]
fn thousands_of_closures_get_one_verdict() {
    let sandbox = Sandbox::corridor();
    let script = |count: usize, closure: &str| {
        let lines: String = (0..count).map(|number| format!("let f{number}={closure};\n")).collect();
        format!("fn turn(me) {{ let a = 1;\n{lines} move(\"right\") }}")
    };
    sandbox.write("a.rhai", script(13_700, "|x|x+a"));
    let refusal = "the file has 13,701 functions and closures, and the limit is 12,000";
    sandbox.run("run a.rhai --pack pack.yaml --json").exits(1).says(refusal).says(r#""kind":"limit""#);
    sandbox.run("check a.rhai --pack pack.yaml").exits(1).says(refusal);
    // These are quick to read, whatever their number.
    sandbox.write("a.rhai", script(13_700, "|x|1")).run("run a.rhai --pack pack.yaml").exits(0);
}

#[test]
fn only_the_levels_that_are_played_have_their_maps_drawn() {
    // Drawing the second level's map is the only way to find that it can't be won.
    let sandbox = Sandbox::new();
    let hopeless =
        "{generate: {style: maze, width: 5, height: 5, place: {o: 3}}, warrior: {health: 1}, win: clear}";
    let levels = format!("{{id: hall, setup: {{map: \"@...>\"}}}}, {{id: hopeless, setup: {hopeless}}}");
    sandbox.write("pack.yaml", format!("{{format: 1, name: halls, game: dungeon, levels: [{levels}]}}"));
    sandbox.write("class/ada.rhai", WALKER).write("a.rhai", format!("// pack: pack.yaml\n{WALKER}"));
    for command in ["run a.rhai", "run a.rhai --pack pack.yaml", "grade class --pack pack.yaml --out marks"] {
        sandbox.run(&format!("{command} --level hall")).exits(0);
        sandbox.run(&format!("{command} --level hopeless")).exits(2).says("no map was found");
        sandbox.run(command).exits(2).says("no map was found");
    }
    sandbox.run("pack check pack.yaml").says("no map was found");
}

/// A level of 500 rounds on an open map, with 299 units that run `unit`.
fn crowded(unit: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let rows: Vec<String> = [format!("@{}", ".".repeat(99)), ".".repeat(99) + ">", "U".repeat(99) + "."]
        .into_iter()
        .chain(std::iter::repeat_n("U".repeat(100), 2))
        .collect();
    let setup = format!("{{map: {:?}, legend: {{U: {{unit: dummy, script: unit.rhai}}}}}}", rows.join("\n"));
    sandbox.write("unit.rhai", format!("fn turn(me) {{ {unit} wait() }}"));
    sandbox.write(
        "pack.yaml",
        format!("{{format: 1, name: crowd, game: dungeon, levels: [{{id: crowd, setup: {setup}}}]}}"),
    );
    sandbox
}

#[test]
fn a_match_too_large_to_record_keeps_its_start_and_its_fault_and_says_so() {
    let sandbox = crowded("");
    let script = "fn turn(me) { print(`at ${me.round}`); if me.round == 200 { throw \"late\" } wait() }";
    let ran = sandbox.write("a.rhai", script).run("run a.rhai --pack pack.yaml --replays out").exits(1);
    ran.says("a-crowd-seed0.replay skips from the first rounds to the end");

    let ran = sandbox.run("replay out/a-crowd-seed0.replay").exits(0).says("| at 5\n").says("| at 200\n");
    let ran = ran
        .says("too large to record in full, so the replay skips from round")
        .says("The script stops: late");
    let rounds = ran.stdout.lines().filter(|line| line.starts_with("Round ")).count();
    assert!((20..100).contains(&rounds), "{rounds} rounds were kept");
    sandbox.run("replay out/a-crowd-seed0.replay --verify").exits(1).says("the rest can't be checked");
}

#[test]
fn scripted_units_share_one_budget_for_prints() {
    let sandbox = crowded("let line = \"\"; line.pad(4000, '~'); print(line);");
    sandbox.write("a.rhai", "fn turn(me) { if me.round == 4 { throw 1 } wait() }");
    sandbox.run("run a.rhai --pack pack.yaml --replays out").exits(1);
    let transcript =
        sandbox.run("replay out/a-crowd-seed0.replay").says("a match keeps 256 KiB of prints").stdout;
    assert_eq!(transcript.matches('~').count(), 256 << 10);
}

#[test]
fn a_long_ordinary_match_is_recorded_whole() {
    let sandbox = Sandbox::new();
    let level = "{id: hall, max_rounds: 40000, setup: {map: \"@....>\"}}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: hall, game: dungeon, levels: [{level}]}}"));
    sandbox.write("a.rhai", "fn turn(me) { move(if me.round % 2 == 1 { \"right\" } else { \"left\" }) }");
    sandbox.run("run a.rhai --pack pack.yaml --replays out").exits(1);
    sandbox.run("replay out/a-hall-seed0.replay --verify").exits(0);
}

/// The linker writes plain constants in as literals, unless a function is called above them.
#[test]
fn a_constant_does_and_costs_the_same_whether_or_not_its_value_is_known_early() {
    let constants = r#"const N = 3; const TWICE = 2 * N; const HALF = 0.5; const YES = true; const NAME = "same";
        fn same(x) { x } fn changed(x) { x += 1; x } fn early() { return N; }"#;
    let uses = [
        "N + TWICE * -N - HALF",
        "let x = N; x += TWICE; x = x % N; x",
        "let list = []; list.push(N); list += N; list[0] += 1; list[1] += 2; list",
        "[[N, HALF], #{a: N}, `${N}`, [1, 2, 3, 4][N], NAME[0..N], NAME[N]]",
        "let sum = 0; for i in 0..N { sum += N; } for i in N..=TWICE { N; } sum",
        "let x = 0; while YES { x += 1; if x == N { break; } } x",
        "switch N { 3 if YES => TWICE, _ => N }",
        "if YES { changed(N) + early() + max(N, TWICE) } else { N }",
        "[Fn(NAME).call(N), call(same, N), same.curry(N).call(), is_shared(N), type_of(NAME)]",
        "let text = NAME; text += NAME; pad(NAME, 9, NAME); [text, NAME, \"a\" in NAME, N in [3], NAME.len]",
        "[1, 2].map(|x| x * N) + [YES && !YES, () ?? N]",
    ];
    let measure = |first_line: &str| {
        let sandbox = Sandbox::corridor();
        let functions = uses.iter().enumerate().map(|(at, code)| format!("fn use_{at}() {{ {code} }}\n"));
        let calls = (0..uses.len()).map(|at| format!("print(`${{use_{at}()}} ${{ops_left()}}`);"));
        let (functions, calls): (String, String) = (functions.collect(), calls.collect());
        sandbox
            .write("a.rhai", format!("{first_line}{constants}{functions}fn turn(me) {{ {calls} wait() }}"));
        let mut report = sandbox.run("run a.rhai --pack pack.yaml --json --trace").json();
        report["scripts"][0]["levels"][0]["matches"][0]["turns"][0]["prints"].take()
    };
    let known_early = measure("");
    assert_eq!(known_early.as_array().map(Vec::len), Some(uses.len()), "{known_early}");
    assert_eq!(known_early, measure("const FIRST = abs(1);"));
}
