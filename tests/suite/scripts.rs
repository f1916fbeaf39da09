//! The script model: what a right script may rely on.

use serde_json::{Value, json};

use crate::common::{Sandbox, WALKER};

fn play(sandbox: &Sandbox, script: &str) -> Value {
    sandbox.run(&format!("run {script} --pack pack.yaml --trace --json")).json()["scripts"][0].take()
}

fn first_match(sandbox: &Sandbox, script: &str) -> Value {
    play(sandbox, script)["levels"][0]["matches"][0].take()
}

/// Each block of code, run in the first turn beside `outside`, gives its text. None draws a warning.
#[track_caller]
fn assert_values_in(sandbox: &Sandbox, outside: &str, cases: &[(&str, &str)]) {
    let prints: String = cases.iter().map(|(code, _)| format!("print({{ {code} }});\n")).collect();
    sandbox.write(
        "a.rhai",
        format!("{outside}\nfn turn(me) {{ if me.round == 1 {{\n{prints}}} move(\"right\") }}"),
    );
    let script = play(sandbox, "a.rhai");
    let played = &script["levels"][0]["matches"][0];
    assert_eq!((&played["error"], &script["warnings"]), (&Value::Null, &json!([])));
    for (index, (code, expected)) in cases.iter().enumerate() {
        assert_eq!(played["turns"][0]["prints"][index], *expected, "{code}");
    }
}

#[track_caller]
fn assert_values(outside: &str, cases: &[(&str, &str)]) {
    assert_values_in(&Sandbox::corridor(), outside, cases);
}

#[test]
fn constants_are_seen_everywhere_and_copies_of_them_can_change() {
    assert_values(
        "const LOW = 3; const ROWS = [[1], [2]]; const ADD = |x| x + LOW; let two = 2; const SIX = two * low();
         fn low() { LOW } fn same(LOW) { LOW } fn grown(list) { list.push(0); list }",
        &[
            ("SIX", "6"),
            ("[1].map(|x| x + LOW)", "[4]"),
            ("ADD.call(1)", "4"),
            ("same(9)", "9"),
            ("ROWS.map(|row| ROWS.len)", "[2, 2]"),
            ("let rows = ROWS; rows[0].push(5); [rows, ROWS]", "[[[1, 5], [2]], [[1], [2]]]"),
            ("grown(ROWS).len + ROWS.len", "5"),
            ("let list = [LOW]; list[0] += 1; list", "[4]"),
            ("DIRECTIONS.extract(0, 1)", r#"["right"]"#),
        ],
    );
}

#[test]
fn closures_use_what_their_own_chain_starts_from() {
    assert_values(
        "fn init(me) { this.seen = [1, 2]; this.open = [1, 2, 3]; }
         fn total(worth) { let sum = 0; for item in this { sum += worth.call(item); } sum }
         fn cost(me) { 1 }",
        &[
            (r#"me.look("right").filter(|tile| me.distance_to(tile.position) < 3).len"#, "2"),
            (r#"me.look("right").drain(|tile| me.distance_to(tile.position) < 3).len"#, "2"),
            (r#"me.look("right").total(|tile| me.distance_to(tile.position))"#, "15"),
            (
                r#"me.look("right").map(|a| me.look("right").filter(|b| b.position.x < a.position.x * me.round).len)"#,
                "[0, 1, 2, 3, 4]",
            ),
            (
                r#"let far = |tile| me.distance_to(tile.position); me.look("right").map(far)"#,
                "[1, 2, 3, 4, 5]",
            ),
            (
                r#"let far = |it| me.distance_to(it.position); me.look("right").order(|a, b| far.call(b) - far.call(a))[0].position"#,
                "5,0",
            ),
            ("let seen = this.seen; this.open.retain(|x| x !in seen); this.open", "[3]"),
            ("let list = [1, 2, 3]; list.retain(|x| x < list.len); list", "[1, 2]"),
            ("let list = [1, 2]; list.total(|x| x * list.len)", "6"),
            (
                "let it = #{ ids: [0, 1], cost: [9, 5] }; it.ids.sort(|a, b| it.cost[a] - it.cost[b]); it.ids",
                "[1, 0]",
            ),
            ("let it = #{ list: [1, 2], sum: 0 }; it.list.map(|x| it.sum += x); it.sum", "3"),
            ("let sum = 0; let list = [1, 2]; list.for_each(|| sum += this); sum", "3"),
            ("let cost = [7]; [0].map(|i| cost[i])", "[7]"),
        ],
    );
}

#[test]
fn a_scripts_own_names_win_over_the_apis() {
    assert_values(
        "const DIRECTIONS = [\"mine\"]; fn rand(low, high) { 42 } fn twice(x) { 2 * x }",
        &[
            ("DIRECTIONS[0]", "mine"),
            ("rand(1, 2)", "42"),
            ("let wait = 1; [0].map(|x| wait)", "[1]"),
            ("[1].map(twice) + [2].map(Fn(\"twice\"))", "[2, 4]"),
        ],
    );
}

#[test]
fn the_common_library_works() {
    assert_values(
        "",
        &[
            (
                "let q = queue(); q.push(2, 'c'); q.push(1, 'a'); q.push(1.0, 'b'); `${q.len}${q.pop()}${q.pop()}${q.pop()}${q.is_empty}`",
                "3abctrue",
            ),
            ("let list = [1.5, 1.25, 1.0]; list.sort(|a, b| (a - b) / 2.0); list", "[1.0, 1.25, 1.5]"),
            (
                "let rolls = []; for i in 0..50 { rolls.push(rand(1, 3)); } rolls.sort(); rolls.dedup(); rolls",
                "[1, 2, 3]",
            ),
            (
                "let list = [1, 2, 3]; list.shuffle(); [list.order(), list.pick() in list, rand_float() < 1.0]",
                "[[1, 2, 3], true, true]",
            ),
            ("let before = ops_left(); for i in 0..100 { } before - ops_left() in 100..400", "true"),
            (
                "let said = \"\"; try { assert(false, \"no\"); } catch (error) { said = error; } said",
                "assertion failed: no",
            ),
            (
                "[move(\"up\"), move(\"up\") == move(\"up\"), move(\"up\") == wait()]",
                "[move up, true, false]",
            ),
            ("[me.can(\"feel\"), me.can(\"listen\"), me.health == me.health()]", "[true, false, true]"),
            ("parse_json(#{ a: [1, 2.5, ()] }.to_json())", r#"#{"a": [1, 2.5, ()]}"#),
            ("[2 ** 10, 4.0 ** 0.5]", "[1024, 2.0]"),
        ],
    );
}

#[test]
fn honest_heavy_work_is_never_refused() {
    let branches: String = (0..300).map(|n| format!("if n == {n} {{ {n} }} else ")).collect();
    let outside = format!(
        "fn down(n) {{ if n == 0 {{ 0 }} else {{ 1 + down(n - 1) }} }}
         fn branch(n) {{ {branches} {{ -1 }} }}
         fn numbers() {{ let list = []; for i in 0..30000 {{ list.push(i * 7919 % 30000); }} list }}"
    );
    let sandbox = Sandbox::corridor();
    for case in [
        ("[down(150), down(198), branch(299)]", "[150, 198, 299]"),
        ("let list = numbers(); list.sort(); list[12345]", "12345"),
        ("let list = numbers(); list.sort(|a, b| b - a); list[0]", "29999"),
        ("let text = \"\"; for i in 0..100000 { text += \"x\"; } text.len", "100000"),
        (
            "this.seen = #{}; for i in 0..20000 { let key = `${i % 10000}`; if key !in this.seen { this.seen[key] = i; } } this.seen.len()",
            "10000",
        ),
        ("let open = numbers(); let sum = 0; for i in 0..5000 { sum += open.shift(); } open.len", "25000"),
    ] {
        assert_values_in(&sandbox, &outside, &[case]);
    }
}

#[test]
fn imports_keep_their_own_names_and_work_in_every_function() {
    let sandbox = Sandbox::corridor();
    sandbox.write("lib/deep.rhai", "export const STEP = 10;");
    sandbox.write(
        "lib/util.rhai",
        "import \"deep\" as deep; const OWN = 1; export const SHARED = 2;
         fn larger(a, b) { max(a, b) } fn raised(list) { list.map(|x| x + OWN + deep::STEP) }",
    );
    assert_values_in(
        &sandbox,
        "import \"lib/util\" as util; const OWN = 100; fn max(a, b) { 0 } fn helper() { util::SHARED }",
        &[
            ("helper()", "2"),
            ("util::larger(1, 5)", "5"),
            ("util::raised([1])", "[12]"),
            ("[3].map(|x| util::larger(x, OWN))", "[100]"),
        ],
    );
}

#[test]
fn an_import_gives_its_methods_for_one_type_to_every_file_that_imports_it() {
    let sandbox = Sandbox::corridor();
    sandbox.write("deep.rhai", "fn array.top() { this[-1] }").write(
        "numbers.rhai",
        "import \"deep\"; const FACTOR = 2;
         fn int.twice() { this * FACTOR } fn int.bump(by) { this += by; } fn int.len() { 1 }
         fn len() { \"for any type\" } private fn int.hidden() { 0 }",
    );
    sandbox.write(
        "words.rhai",
        "import \"numbers\"; fn string.twice() { this + this } fn both() { [2.twice(), \"a\".twice()] }",
    );
    sandbox
        .write("rival.rhai", "private fn unused() { } fn own() { 1.twice() } private fn int.twice() { 7 }");
    let imports =
        r#"import "numbers"; import "words" as words; import "rival" as rival; fn bool.twice() { 0 }"#;
    assert_values_in(
        &sandbox,
        imports,
        &[
            (
                r#"[21.twice(), "ab".twice(), true.twice(), [1].map(|n| n.twice())]"#,
                r#"[42, "abab", 0, [2]]"#,
            ),
            ("let n = 1; n.bump(2); n", "3"),
            ("[[1, 5].top(), [1, 5].len(), 9.len()]", "[5, 2, 1]"),
            ("[words::both(), rival::own()]", r#"[[4, "aa"], 7]"#),
        ],
    );
    for call in ["1.hidden()", "1.5.twice()", "twice(1)"] {
        sandbox.write("a.rhai", format!("{imports} fn turn(me) {{ {call}; wait() }}"));
        assert_eq!(first_match(&sandbox, "a.rhai")["error"]["kind"], "runtime", "{call}");
    }
}

#[test]
fn a_fault_in_an_import_shows_the_line_that_led_there() {
    let sandbox = Sandbox::corridor();
    sandbox.write("util.rhai", "fn share(n) {\n    10 / n\n}");
    sandbox.write("a.rhai", "import \"util\" as util;\n\nfn turn(me) {\n    util::share(0)\n}");
    let called = "inside `share`, called at a.rhai:4:";
    let ran = sandbox.run("run a.rhai --pack pack.yaml --replays out").says(called);
    ran.says("(line 2 of util.rhai, reached from line 4, round 1)");
    sandbox.run("replay out/a-hall-seed0.replay").says("util.rhai:2:8: division by zero").says(called);

    sandbox.write("util.rhai", "\nimport \"table\";").write("table.rhai", "const BAD = [][0];");
    let ran = sandbox.run("run a.rhai --pack pack.yaml").says("(line 1 of table.rhai, reached from line 1)");
    ran.says("inside an imported file, imported at util.rhai:2:1").says("imported at a.rhai:1:1");
}

#[test]
fn an_order_that_the_game_listed_points_at_the_line_that_returned_it() {
    let sandbox = Sandbox::new();
    sandbox.write("idle.rhai", "fn turn(me) { hold() }");
    sandbox.write(
        "pack.yaml",
        "{format: 1, name: field, game: hex, levels: [{id: field, max_rounds: 7, opponents: [idle.rhai]}]}",
    );
    let script = "fn turn(me) {
        let home = me.moves().filter(|step| step.to <= 1)[0];
        let built = hold();
        if me.round == 1 { return home; }
        for step in [home] { if me.round == 2 { return step; } }
        if me.round == 3 { built }
        else if me.round == 4 { [home] }
        else { switch me.round {
            5 => home,
            6 => { let copy = home;
                copy }
            _ => [home].pick(),
        } }
    }";
    let played = first_match(sandbox.write("a.rhai", script), "a.rhai");
    let lines: Vec<&Value> = played["turns"].as_array().unwrap().iter().map(|turn| &turn["line"]).collect();
    assert_eq!(lines, [4, 5, 3, 7, 9, 11, 12], "{played}");
}

#[test]
fn whole_numbers_past_32_bits_give_what_they_give_on_a_64_bit_machine() {
    let sandbox = Sandbox::corridor();
    let files = crate::common::repository("tests/cases/wide").read_dir().unwrap();
    let paths = files.map(|entry| entry.unwrap().path().display().to_string());
    let scripts: Vec<String> = paths.filter(|path| path.ends_with(".rhai")).collect();
    assert!(scripts.len() >= 4);
    for script in scripts {
        sandbox.run_args(&["run", &script, "--pack", "pack.yaml"]).exits(0);
    }
}

#[test]
fn nothing_outside_the_scripts_folder_can_be_imported() {
    let sandbox = Sandbox::corridor();
    sandbox.write("secret.rhai", "export const ANSWER = 42;").write("home/circle.rhai", "import \"a\" as a;");
    let absolute = sandbox.path("secret").display().to_string();
    #[cfg(unix)]
    std::os::unix::fs::symlink(sandbox.path("secret.rhai"), sandbox.path("home/link.rhai")).unwrap();
    for path in ["../secret", &absolute, "circle"].into_iter().chain(cfg!(unix).then_some("link")) {
        sandbox.write("home/a.rhai", format!("import {path:?} as other;\n{WALKER}"));
        let error = &first_match(&sandbox, "home/a.rhai")["error"];
        assert_eq!((&error["kind"], &error["line"]), (&json!("syntax"), &json!(1)), "{path}");
        assert!(error["message"].as_str().unwrap().starts_with("can't import"), "{error}");
    }
}

#[test]
fn every_encoding_and_line_end_gives_the_same_match() {
    let text = "// pack: pack.yaml\nfn turn(me) {\n    print(\"é€\");\n    move(\"right\")\n}\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 6] = [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    let sandbox = Sandbox::corridor();
    for bytes in saved {
        let report = sandbox.write("a.rhai", bytes).run("run a.rhai --trace --json").exits(0).json();
        let turn = &report["scripts"][0]["levels"][0]["matches"][0]["turns"][0];
        assert_eq!(*turn, json!({"round": 1, "action": "move right", "line": 4, "ops": 9, "prints": ["é€"]}));
    }
}

#[test]
fn prints_past_the_limit_are_dropped_with_a_note() {
    let sandbox = Sandbox::corridor();
    sandbox.write("a.rhai", "fn turn(me) { for i in 0..1000 { print(\"12345678\"); } move(\"right\") }");
    let played = first_match(&sandbox, "a.rhai");
    let prints = played["turns"][3]["prints"].as_array().unwrap();
    assert_eq!((&played["outcome"], prints.len()), (&json!("win"), 4096 / 8 + 1));
    assert_eq!(prints[512], "(the rest is dropped: a turn keeps 4 KiB of prints)");
}

#[test]
fn the_prints_of_a_turn_that_faults_are_kept_past_the_matchs_limit() {
    let sandbox = Sandbox::corridor();
    for mistake in ["throw 1", "return shoot(\"up\")", "loop { }"] {
        let script = format!(
            "fn turn(me) {{ let line = `${{me.round}}`; line.pad(4000, '.'); print(line);
             if me.round == 100 {{ {mistake} }} wait() }}"
        );
        let played = first_match(sandbox.write("a.rhai", script), "a.rhai");
        let prints = |round: usize| played["turns"][round - 1]["prints"].as_array().unwrap();
        assert_eq!(prints(66)[1], "(the rest is dropped: a match keeps 256 KiB of prints)");
        assert!(prints(99).is_empty());
        assert_eq!(prints(100)[0], "(34 earlier prints dropped: a match keeps 256 KiB of prints)");
        assert!(prints(100)[1].as_str().unwrap().starts_with("100..."), "{mistake}");
    }
}

#[test]
fn the_manuals_examples_play_without_a_finding() {
    let manual = crate::common::shipped("docs/scripts.md");
    let examples = crate::markdown::listings(&manual, "rhai");
    let (libraries, scripts): (Vec<&str>, Vec<&str>) =
        examples.iter().partition(|it| it.starts_with("// util.rhai"));
    let sandbox = Sandbox::corridor();
    sandbox.write("util.rhai", libraries[0]);
    assert!(scripts.len() >= 3);
    for code in scripts {
        let script = play(sandbox.write("a.rhai", code), "a.rhai");
        assert_eq!((&script["cleared"], &script["warnings"]), (&json!(1), &json!([])), "{code}");
    }
}

#[test]
fn reading_methods_work_on_constants_of_every_kind() {
    assert_values(
        r#"const LOW = 1..4; const DICE = 1..=6; const TEXT = "a b"; const BYTES = blob(2, 7);
           const COSTS = #{ a: 1, span: 0..2 }; const OPEN = queue(); const STEP = move("up");
           const LIST = [1, 2]; fn is_odd(n) { n % 2 == 1 }"#,
        &[
            (
                "[3 in LOW, 4 !in LOW, LOW.contains(0), 6 in DICE, 1 in COSTS.span]",
                "[true, true, false, true, true]",
            ),
            (
                "[TEXT.split(' ').len, TEXT.index_of('b'), BYTES.extract(1).len, COSTS.get(\"a\")]",
                "[2, 2, 1, 1]",
            ),
            (r#"[LIST.map("is_odd"), LIST.filter("is_odd")]"#, "[[true, false], [1]]"),
            ("[OPEN.len, OPEN.is_empty(), STEP == wait()]", "[0, true, false]"),
            ("[DIRECTIONS.get(0) in DIRECTIONS, DIRECTIONS.pick() in DIRECTIONS.order()]", "[true, true]"),
        ],
    );
    let sandbox = Sandbox::new();
    sandbox.write("pack.yaml", "{format: 1, name: dice, game: yatzy, levels: [{id: game}]}");
    sandbox.write(
        "a.rhai",
        "fn turn(me) { print(BOXES.extract(0..2) + [BOXES.get(-1) in BOXES]); score(me.open[0]) }",
    );
    assert_eq!(first_match(&sandbox, "a.rhai")["turns"][0]["prints"][0], r#"["ones", "twos", true]"#);
}

#[test]
fn a_script_can_build_on_the_api_constant_that_it_hides() {
    assert_values("const DIRECTIONS = DIRECTIONS + [\"none\"];", &[("DIRECTIONS.len", "5")]);
    assert_values(
        "const DIRECTIONS = #{ all: [0].map(|i| DIRECTIONS[i]) };",
        &[("DIRECTIONS.all", r#"["right"]"#)],
    );
    assert_values(
        "let DIRECTIONS = DIRECTIONS + [\"none\"]; const COUNT = DIRECTIONS.len;",
        &[("COUNT", "5")],
    );
}

#[test]
fn call_and_curry_pass_copies_of_constants_at_no_extra_charge() {
    assert_values(
        "const LIST = [1]; fn grown(list) { list.push(2); list }",
        &[
            ("[call(grown, LIST), LIST]", "[[1, 2], [1]]"),
            ("let f = curry(grown, LIST); [f.call(), f.call()]", "[[1, 2], [1, 2]]"),
            (
                "let list = [1]; let a = ops_left(); call(grown, list); let b = ops_left(); call(grown, LIST);
                 let c = ops_left(); (a - b) - (b - c)",
                "0",
            ),
        ],
    );
}

#[test]
fn a_callback_without_parameters_has_the_item_as_this() {
    assert_values("fn init(me) { this.cost = 1; }", &[("[#{ cost: 2 }].map(|| this.cost)", "[2]")]);
}

#[test]
fn a_pack_line_may_end_in_a_comment() {
    let sandbox = Sandbox::corridor();
    sandbox
        .write("a.rhai", format!("// pack: .//pack.yaml // the first course\n{WALKER}"))
        .run("run a.rhai")
        .exits(0);
}
