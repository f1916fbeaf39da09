//! What rhaid says about wrong scripts, and that it says nothing about right ones.

mod journeys;

use std::fmt::Write;

use serde_json::Value;

use crate::common::{GAMES, Sandbox, WALKER, repository, shipped};
use crate::course::Course;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn placed(fault: &Value) -> String {
    format!("{}:{} {}", fault["line"], fault["column"], fault["message"].as_str().unwrap())
}

/// Writes out the scripts of a file in `tests/cases/mistakes`, and gives their names.
fn write_cases(sandbox: &Sandbox, file: &str) -> String {
    let cases = shipped(&format!("tests/cases/mistakes/{file}.txt"));
    let mut names = String::new();
    for case in format!("\n{cases}").split("\n=== ").skip(1) {
        let (name, code) = case.split_once('\n').unwrap_or((case, ""));
        sandbox.write(&format!("{name}.rhai"), code);
        write!(names, " {name}.rhai").unwrap();
    }
    names
}

/// What `check` and `run` say about each script of such a file.
fn transcript(sandbox: &Sandbox, file: &str) -> String {
    let names = write_cases(sandbox, file);
    let checked = sandbox.run(&format!("check --pack pack.yaml --json {names}")).exits(1).json();
    let played = sandbox.run(&format!("run --pack pack.yaml --json {names}")).exits(1).json();

    let mut transcript = String::new();
    for (checked, played) in list(&checked["scripts"]).iter().zip(list(&played["scripts"])) {
        let path = checked["path"].as_str().unwrap();
        let fault = Some(&played["levels"][0]["matches"][0]["error"]).filter(|fault| !fault.is_null());
        let foreseen: Vec<String> = list(&checked["errors"]).iter().map(placed).collect();
        let mut lines: Vec<String> = foreseen.iter().map(|error| format!("error {error}")).collect();
        lines.extend(list(&checked["warnings"]).iter().map(|warning| format!("warning {}", placed(warning))));
        match fault {
            Some(fault) if foreseen.is_empty() => {
                lines.push(format!(
                    "{} in round {} at {}",
                    fault["kind"].as_str().unwrap(),
                    fault["round"],
                    placed(fault)
                ));
            }
            Some(fault) => {
                assert!(foreseen.contains(&placed(fault)), "{path}: run says {fault}, check {foreseen:?}")
            }
            None => assert_eq!(list(&played["warnings"]).len(), lines.len(), "{path}"),
        }
        assert!(!lines.is_empty(), "nothing is said about {path}");
        writeln!(transcript, "{path}\n    {}", lines.join("\n    ")).unwrap();
    }
    transcript
}

#[test]
fn beginners_slips() {
    insta::assert_snapshot!(transcript(&Sandbox::corridor(), "beginners"));
}

#[test]
fn quiet_slips() {
    insta::assert_snapshot!(transcript(&Sandbox::corridor(), "slips"));
}

#[test]
fn a_correct_script_that_looks_like_a_slip_gets_no_finding() {
    let sandbox = Sandbox::corridor();
    let names = write_cases(&sandbox, "correct");
    assert_eq!(sandbox.run(&format!("run --pack pack.yaml {names}")).exits(0).stderr, "");
}

#[test]
fn an_import_without_a_name_is_told_to_take_one() {
    let sandbox = Sandbox::corridor();
    sandbox.write("lib.rhai", "export const WAY = \"right\"; fn step_on() { move(WAY) }");
    for (code, advice) in [
        ("step_on()", "`lib::step_on()`"),
        ("lib::step_on()", "`lib::…`"),
        ("lib.step_on()", "`lib::name()`"),
        ("move(WAY)", "`lib::WAY`"),
    ] {
        sandbox.write("a.rhai", format!("import \"lib\"; fn turn(me) {{ {code} }}"));
        sandbox.run("run a.rhai --pack pack.yaml").exits(1).says("`import \"lib\" as lib;`").says(advice);
    }
}

#[test]
fn a_starter_lists_its_packs_extras() {
    let sandbox = Sandbox::new();
    for pack in ["tower", "wilds", "dungeon"] {
        sandbox.run(&format!("new {pack}.rhai --pack {pack}")).exits(0);
    }
    let lists = |pack: &str| {
        ["shoot(dir)", "me.listen()"].map(|it| sandbox.read(&format!("{pack}.rhai")).contains(it))
    };
    assert_eq!(["tower", "wilds", "dungeon"].map(lists), [[true, true], [false, true], [false, false]]);
    assert_eq!(sandbox.run("check tower.rhai").exits(0).stderr, "");
}

#[test]
fn python_habits() {
    insta::assert_snapshot!(transcript(&Sandbox::corridor(), "python"));
}

#[test]
fn javascript_habits() {
    insta::assert_snapshot!(transcript(&Sandbox::corridor(), "javascript"));
}

#[test]
fn yatzy_slips() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.yaml", "{format: 1, name: dice, game: yatzy, levels: [{id: game}]}");
    insta::assert_snapshot!(transcript(&sandbox, "yatzy"));
}

#[test]
fn no_shipped_script_has_a_finding() {
    let sandbox = Sandbox::new();
    let assert_clean = |folder: &std::path::Path, options: &[&str]| {
        let files = walkdir::WalkDir::new(folder)
            .into_iter()
            .map(|entry| entry.unwrap().path().display().to_string());
        let scripts: Vec<String> = files.filter(|path| path.ends_with(".rhai")).collect();
        let arguments = ["check"].iter().chain(options).copied().chain(scripts.iter().map(String::as_str));
        if !scripts.is_empty() {
            assert_eq!(sandbox.run_args(&arguments.collect::<Vec<_>>()).exits(0).stderr, "");
        }
        scripts.len()
    };
    assert!(
        GAMES.iter().map(|game| assert_clean(&repository(&format!("scripts/{game}")), &[])).sum::<usize>()
            > 50
    );
    // These play any pack's own game, and so name no pack.
    sandbox.run("pack new own --game custom").exits(0);
    assert!(assert_clean(&repository("scripts/custom"), &["--pack", "./own"]) > 1);
    for pack in repository("levels").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        assert_clean(&pack, &["--pack", pack.to_str().unwrap()]);
    }
}

#[test]
fn a_fault_in_an_import_shows_its_line_its_round_and_the_calls() {
    let sandbox = Sandbox::corridor();
    sandbox.write("lib/util.rhai", "fn share(n) {\n    10 / n\n}\n");
    let script = "import \"lib/util\" as util;\n\nfn plan(me) { util::share(3 - me.round) }\n\n\
                  fn turn(me) {\n    plan(me);\n    move(\"right\")\n}\n";
    sandbox.write("a.rhai", script);
    insta::assert_snapshot!(sandbox.run("run a.rhai --pack pack.yaml").exits(1).stderr, @r"
    error: division by zero: `n` is 0
     --> lib/util.rhai:2:8
      |
    2 |     10 / n
      |        ^ in round 3
      |
      = note: inside `share`, called at a.rhai:3:21
      = note: inside `plan`, called at a.rhai:6:5
      = help: test for 0 before dividing
    ");
}

#[test]
fn check_fails_for_errors_and_not_for_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("good.rhai", WALKER).write("typo.rhai", "fn turn(me) { mvoe(\"up\") }");
    sandbox.write("odd.rhai", "fn turn(me) { heal(); wait() }");
    let ran = sandbox.run("check good.rhai odd.rhai").exits(0).says("warning: this action is thrown away");
    assert_eq!(ran.stdout, "good.rhai: no mistakes found\nodd.rhai: 1 warning\n");
    sandbox.run("check good.rhai typo.rhai").exits(1).says("typo.rhai:1:15").says("typo.rhai: 1 error");
    sandbox.run("check absent.rhai").exits(2).says("absent.rhai");
    let error = serde_json::json!({
        "kind": "runtime", "message": "there is no function `mvoe`; did you mean `move`?",
        "file": "typo.rhai", "line": 1, "column": 15, "round": null,
    });
    assert_eq!(
        sandbox.run("check typo.rhai --json").exits(1).json(),
        serde_json::json!({"format": 1, "scripts": [{"path": "typo.rhai", "errors": [error], "warnings": []}]})
    );
}

#[test]
fn a_script_need_only_have_the_functions_of_some_levels() {
    let sandbox = Sandbox::new();
    let bot = "fn turn(me) { score(me.open[0]) }\n";
    sandbox
        .write("bot.rhai", bot)
        .write("half.rhai", format!("{bot}fn points(dice) {{ 0 }}"))
        .write("none.rhai", "");
    sandbox.run("check bot.rhai --pack yatzy").exits(0);
    sandbox.run("check half.rhai --pack yatzy").exits(1).says("`points` must take 2 parameters");
    sandbox
        .run("check none.rhai --pack yatzy")
        .exits(1)
        .says("no `fn turn(me)`")
        .says("no `fn points(box, dice)`");
}

#[test]
fn control_codes_never_reach_the_terminal() {
    let sandbox = Sandbox::corridor();
    let nasty = "\x1b]0;x\x07\x1b[2J\u{9b}\u{202e}\x08";
    sandbox
        .write("print.rhai", format!("fn turn(me) {{ print(\"{nasty}\"); throw \"{nasty}\" }} // {nasty}"));
    sandbox.write("word.rhai", format!("fn turn(me) {{ move(\"{nasty}\") }}"));
    sandbox.write("value.rhai", format!("fn turn(me) {{ #{{ \"{nasty}\": \"{nasty}\" }} }}"));
    sandbox.write("import.rhai", format!("import \"{nasty}\" as a;")).write("bare.rhai", nasty);
    sandbox.write("header.rhai", format!("// pack: {nasty}\n"));
    let scripts = "print.rhai word.rhai value.rhai import.rhai bare.rhai --pack pack.yaml";
    let commands =
        ["run --trace", "run --trace --json", "check", "check --json"].map(|it| format!("{it} {scripts}"));
    for line in commands.iter().map(String::as_str).chain(["check header.rhai"]) {
        // With colour on, nothing is stripped on the way out.
        let arguments: Vec<&str> = line.split(' ').collect();
        let output =
            sandbox.command(&arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_colour =
            |rest: &str| rest.trim_start_matches(|it| "[;0123456789".contains(it)).starts_with('m');
        assert!(shown.contains("[2J") && shown.split('\x1b').skip(1).all(is_colour), "{line}: {shown:?}");
        assert!(!shown.contains(['\x07', '\x08', '\u{9b}', '\u{202e}']), "{line}: {shown:?}");
    }
}

#[test]
fn advice_fits_the_mistake_and_never_shows_a_rust_path() {
    let sandbox = Sandbox::corridor();
    for (code, said) in [
        ("let a = [1, 2, 3]; a[1..3]", "`1..3` is a range"),
        ("let a = [1, 2, 3]; a[1..=2]", "`list.extract(start..end)`"),
        ("let a = [1]; a[\"a\".chars()]", "is a range"),
        ("let a = #{}; a[[1, me.position][1]]", "is a position"),
        ("let a = \"ab\"; a[0] = [1, me][1]; a", "a character is needed here, not `me`"),
        ("let f = |x| x; f[1]", "write `f.call(1)`"),
        ("(0..=3).len", "`(0..=3)` is a range, which has no `len`"),
        ("((me.round + 1) * 2).abs", "write `((me.round + 1) * 2).abs()`"),
    ] {
        sandbox.write("a.rhai", format!("fn turn(me) {{ {code} }}"));
        let ran = sandbox.run("run a.rhai --pack pack.yaml").exits(1).says(said);
        assert!(!ran.stderr.contains("::"), "{ran:?}");
    }
}

#[test]
fn a_top_level_let_hides_the_apis_constant_from_functions() {
    let sandbox = Sandbox::corridor();
    sandbox.write("a.rhai", "let DIRECTIONS = [\"up\"]; fn turn(me) { move(DIRECTIONS[0]) }");
    for command in ["check", "run"] {
        sandbox
            .run(&format!("{command} a.rhai --pack pack.yaml"))
            .exits(1)
            .says("functions don't see `DIRECTIONS`");
    }
}

#[test]
fn an_endless_loop_inside_try_is_reported_at_the_loop() {
    let sandbox = Sandbox::corridor();
    for code in [
        "fn turn(me) { try {\nloop { }\n} catch (e) { print(e); } wait() }",
        "fn turn(me) { try {\nloop { }\n} catch { } }",
        "fn count() { let n = 0; while n < 3 { n += 1; } } fn spin() {\nloop { count(); }\n}
         fn turn(me) { count(); try { spin(); } catch (e) { print(e); } wait() }",
    ] {
        let report = sandbox.write("a.rhai", code).run("run a.rhai --pack pack.yaml --json").exits(1).json();
        let error = &report["scripts"][0]["levels"][0]["matches"][0]["error"];
        assert!(placed(error).starts_with("2:1 the turn never ended"), "{code}: {error}");
    }
}

#[test]
fn a_kata_asks_for_points_and_not_for_an_action() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("a.rhai", "").run("run a.rhai --pack yatzy --level upper").exits(1);
    assert!(!ran.says("write `fn points(box, dice) { … }`").stderr.contains("score("));
}

#[test]
fn new_offers_only_bots_to_copy() {
    let ran = Sandbox::new().run("new y.rhai --from bom.rhai").exits(2).says("`--from` takes one of these");
    assert!(!ran.stderr.contains("name a .rhai file"));
}

#[test]
fn the_dungeons_star_hints_earn_the_stars() {
    let course = Course::of("dungeon");
    let in_sight = "DIRECTIONS.some(|dir| me.look(dir).some(|tile| tile.is_enemy))";
    for step in ["09-rats", "10-guard", "11-sword", "12-potion", "13-troll", "14-keep"] {
        let before = shipped(&format!("scripts/dungeon/steps/{step}.rhai"));
        let mut after = before.replace("< me.max_health", &format!("< me.max_health && {in_sight}"));
        if step == "14-keep" {
            after = after.replace("\"exit\"]", "\"exit\", \"enemy\"]");
            after = after.replace("me.health <= 3 ||", "me.feel(dir).health > me.damage &&");
        }
        let star = |script: String| {
            course.play_source(&script, &format!("--level {}", &step[3..]))[0]["star"] == true
        };
        assert_eq!([before, after].map(star), [false, true], "{step}");
    }
}
