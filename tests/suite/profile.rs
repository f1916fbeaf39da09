//! A profile changes nothing about a run, and accounts for every operation of it.

use serde_json::{Value, json};

use crate::common::{GAMES, Sandbox, repository, shipped};

fn items<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    value[key].as_array().unwrap().iter()
}

fn ops<'a>(entries: impl Iterator<Item = &'a Value>) -> Vec<u64> {
    entries.map(|entry| entry["ops"].as_u64().unwrap()).collect()
}

/// Plays with and without `--profile`, checks that the two agree, and returns each script's profile.
#[track_caller]
fn profiles(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let plain = sandbox.run(&format!("run {arguments} --json --trace")).json();
    let mut profiled = sandbox.run(&format!("run {arguments} --json --trace --profile")).json();
    let scripts = profiled["scripts"].as_array_mut().unwrap().iter_mut();
    let take = |script: &mut Value| script.as_object_mut().unwrap().shift_remove("profile").unwrap();
    let profiles: Vec<Value> = scripts.map(take).collect();
    for ((plain, profiled), profile) in
        items(&plain, "scripts").zip(items(&profiled, "scripts")).zip(&profiles)
    {
        assert_eq!(plain, profiled, "{arguments}");
        let total: u64 = ops(items(plain, "levels").flat_map(|level| items(level, "matches"))).iter().sum();
        assert_eq!(profile["ops"], total, "{}", plain["path"]);
        for list in ["functions", "lines"] {
            let ops = ops(items(profile, list));
            assert_eq!(ops.iter().sum::<u64>(), total, "the {list} of {}", plain["path"]);
            assert!(ops.is_sorted_by(|a, b| a >= b), "{ops:?}");
        }
    }
    profiles
}

#[test]
fn the_profile_of_each_games_solution_adds_up_to_the_plain_runs_counts() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        let pack = shipped(&format!("levels/{game}/pack.yaml"));
        let solution = pack.lines().find_map(|line| line.strip_prefix("solution: ")).unwrap();
        sandbox.run(&format!("new a.rhai --pack {game} --from {solution}")).exits(0);
        let profile = &profiles(&sandbox, "a.rhai --matches 1 --match-ops 150000")[0];
        assert!(profile["ops"].as_u64().unwrap() > 0, "{game}");
    }
}

#[test]
fn every_construct_and_native_function_costs_the_same_in_a_profile() {
    let golden =
        |name: &str| std::fs::read_to_string(repository("tests/fixtures/golden").join(name)).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("util.rhai", golden("util.rhai"));
    let counts = golden("counts.txt");
    let first_section = counts.split("\n[").nth(1).unwrap();
    let pack = repository(&format!("tests/fixtures/api/{}.yaml", first_section.split(']').next().unwrap()));
    let cases: Vec<&str> = first_section.lines().filter_map(|line| Some(line.split_once(" | ")?.1)).collect();
    assert!(cases.len() > 100);
    let functions: String =
        cases.iter().enumerate().map(|(n, case)| format!("fn case{n}(me) {{ {case} }}\n")).collect();
    let calls: String =
        (0..cases.len()).map(|n| format!("this.case{n}(me); left.push(ops_left());\n")).collect();
    let turn = format!("fn turn(me) {{ let left = []; {calls} print(left); throw \"the end\" }}");
    sandbox.write("a.rhai", format!("{}\n{functions}{turn}", golden("prelude.rhai")));
    let profile = &profiles(&sandbox, &format!("a.rhai --turn-ops 5000000 --pack {}", pack.display()))[0];
    assert!(items(profile, "functions").any(|it| it["name"] == format!("case{}", cases.len() - 1)));
}

const UTIL: &str = "export const SQUARES = [1, 2, 3].map(|n| n * n);
fn sum_to(n) {
    let sum = 0;
    for i in 0..n { sum += i; }
    sum
}";

const BOT: &str = "import \"util\" as util;
fn init(me) { this.list = []; this.list.pad(4096, 0); }
fn cheap() { 1 }
fn turn(me) {
    let sums = util::SQUARES.map(|n|
        util::sum_to(n));
    let n = 0;
    while n < 100 {
        n += cheap();
    }
    let kind = switch n {
        1 => cheap(),
        _ => n + n + n,
    };
    if cheap() == 1 && { this.list.shuffle(); true } { () }
    this.list.extract(cheap() - 1).shuffle();
    move(\"right\")
}";

#[test]
fn operations_go_to_the_function_and_the_line_that_used_them() {
    let sandbox = Sandbox::corridor();
    sandbox.write("util.rhai", UTIL).write("a.rhai", BOT);
    let profile = &profiles(&sandbox, "a.rhai --pack pack.yaml")[0];
    let mut functions: Vec<Value> = items(profile, "functions")
        .map(|it| json!([it["file"], it["line"], it["name"], it["calls"]]))
        .collect();
    functions.sort_by_key(Value::to_string);
    let expected = json!([
        ["a.rhai", 2, "init", 1],
        ["a.rhai", 3, "cheap", 408],
        ["a.rhai", 4, "turn", 4],
        ["a.rhai", 6, "a closure", 12],
        ["util.rhai", 1, "a closure", 3],
        ["util.rhai", 1, "the top level", 1],
        ["util.rhai", 2, "sum_to", 12],
    ]);
    assert_eq!(Value::from(functions), expected);

    let line =
        |line: u32| ops(items(profile, "lines").filter(|it| it["file"] == "a.rhai" && it["line"] == line));
    // `cheap` is a statement and a number, and what follows a call of it is the caller's again.
    assert_eq!(line(3), [2 * 408]);
    // Shuffling is charged as a quarter of an operation for each item.
    assert!([15, 16].iter().all(|&shuffling| line(shuffling)[0] > 4 * 1024), "{profile}");
    // The `while` has its own operation, and three for each test of its condition.
    assert_eq!(line(8), [4 * (1 + 3 * 101)]);
    assert_eq!((line(12), line(13)), (vec![], vec![4 * 6]));

    let ran = sandbox.run("run a.rhai --pack pack.yaml --profile").exits(0).says("Profile of a.rhai: ");
    ran.says("util.rhai:4").says("for i in 0..n { sum += i; }").says("408  cheap");
}

#[test]
fn a_faulted_match_adds_up_too() {
    let sandbox = Sandbox::corridor();
    let scripts = [
        "fn turn(me) { let n = 0; loop { n += 1; } }",
        "fn f(n) { f(n + 1) } fn turn(me) { f(0) }",
        "fn turn(me) { [1, 0].map(|n| 1 / n) }",
        "fn turn(me) { try { [1].map(|n| { throw n }) } catch { } 7 }",
        "fn turn(me) { let list = [0]; loop { list += list; } }",
        "fn turn(me) { let list = []; list.pad(50000, 0); loop { 1 in list; } }",
        "fn turn(me) { let list = []; list.pad(50000, 0); list.shuffle(); list.shuffle(); }",
        "let n = 0; while true { n += 1; } fn turn(me) { wait() }",
        "fn turn(me) { for i in 0..1000 { } wait() }",
        "fn turn(me) { move(",
    ];
    let names: Vec<String> = (0..scripts.len()).map(|number| format!("{number}.rhai")).collect();
    names.iter().zip(scripts).for_each(|(name, script)| _ = sandbox.write(name, script));
    let flags = "--pack pack.yaml --turn-ops 20000 --match-ops 30000 --memory-mb 2";
    let totals = ops(profiles(&sandbox, &format!("{} {flags}", names.join(" "))).iter());
    assert_eq!([totals[0], totals[8], totals[9]], [20_000, 30_000, 0]);
    // Going over another limit is not counted as using up the operations.
    assert!(totals[1] < 5000 && totals[4] < 5000, "{totals:?}");
}

#[test]
fn a_profile_runs_out_of_operations_exactly_when_the_plain_run_does() {
    let sandbox = Sandbox::corridor();
    let script = "fn f(n) { switch n { 0 => \"ab\"[0..1], _ => if n > 1 { 2 } else { 3 } } }
        fn turn(me) { let n = 0; do { f(n); n += 1; } while n < 2; switch n { 2 => move(\"right\") } }";
    sandbox.write("a.rhai", script);
    let peak = |flags: &str| {
        let report = sandbox.run(&format!("run a.rhai --pack pack.yaml --json {flags}")).json();
        report["scripts"][0]["levels"][0]["matches"][0]["peak_ops"].as_u64().unwrap()
    };
    let needed = peak("");
    let levels: Vec<String> = (1..=needed + 3)
        .map(|ops| format!("{{id: l{ops}, limits: {{turn_ops: {ops}}}, setup: {{map: \"@>\"}}}}"))
        .collect();
    sandbox.write(
        "all.yaml",
        format!("{{format: 1, name: all, game: dungeon, levels: [{}]}}", levels.join(", ")),
    );
    profiles(&sandbox, "a.rhai --pack all.yaml");
    sandbox.run("run a.rhai --pack all.yaml").exits(1).says("✓ cleared");
}

#[test]
fn looking_ahead_in_a_packs_own_game_is_paid_for_by_the_line_that_does_it() {
    let sandbox = Sandbox::new();
    let rules = "fn start(setup, seats) { 3 }
        fn to_move(left) { 0 }
        fn moves(left, seat) { [1] }
        fn after(left, take) { for i in 0..1000 { } left - take }
        fn result(left) { if left == 0 { [1, 0] } }";
    sandbox.write("rules.rhai", rules);
    sandbox.write(
        "pack.yaml",
        "{format: 1, name: own, game: rules.rhai, levels: [{id: one, matches: 1, opponents: [random]}]}",
    );
    sandbox.write("a.rhai", "fn one() { 1 }\nfn turn(me) {\nlet next = me.after(one());\n1\n}");
    let costliest = profiles(&sandbox, "a.rhai --pack pack.yaml").remove(0)["lines"][0].take();
    assert!(costliest["line"] == 3 && costliest["ops"].as_u64().unwrap() > 3000, "{costliest}");
    profiles(&sandbox, "a.rhai --pack pack.yaml --turn-ops 500");
    sandbox.run("run a.rhai --pack pack.yaml --turn-ops 500").says("it needs 1,0").says("(line 3");
}
