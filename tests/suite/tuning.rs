//! `--set`.

use serde_json::{Value, json};

use crate::common::Sandbox;

const SCRIPT: &str = r#"import "util" as util;
const WAY = "left";
const RATE = 0.5; // a comment
const TABLE = [
    1, 2,
];
const DOUBLE = 2 * RATE;
fn turn(me) {
    const LOCAL = 1;
    print(`${WAY} ${3 / RATE} ${TABLE} ${DOUBLE} ${util::LOW}`);
    move(WAY)
}
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::corridor();
    sandbox.write("a.rhai", SCRIPT).write("util.rhai", "export const LOW = 8;\nconst WAY = 0;");
    sandbox
}

fn first_turn(script: &Value) -> &Value {
    &script["levels"][0]["matches"][0]["turns"][0]
}

#[test]
fn values_reach_the_script_and_its_imports_and_lines_keep_their_numbers() {
    let flags = "--set WAY=right --set RATE=2 --set TABLE=[] --set LOW=-1";
    let report =
        sandbox().run(&format!("run a.rhai --pack pack.yaml --json --trace {flags}")).exits(0).json();
    let script = &report["scripts"][0];
    assert_eq!(script["path"], "a.rhai");
    assert_eq!(script["set"], json!({"WAY": "right", "RATE": 2.0, "TABLE": [], "LOW": -1}));
    assert_eq!(
        (&first_turn(script)["prints"][0], &first_turn(script)["line"]),
        (&json!("right 1.5 [] 4.0 -1"), &json!(11))
    );
}

#[test]
fn repeating_a_name_plays_every_combination() {
    let sandbox = sandbox();
    let command =
        "run a.rhai --pack pack.yaml --set WAY=up --set LOW=1 --set WAY=right --set LOW=2 --set LOW=1";
    let report = sandbox.run(&format!("{command} --json")).exits(1).json();
    let played: Vec<Value> = report["scripts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["set"]["WAY"], it["set"]["LOW"], it["cleared"]]))
        .collect();
    assert_eq!(json!(played), json!([["up", 1, 0], ["up", 2, 0], ["right", 1, 1], ["right", 2, 1]]));
    sandbox.run(command).says("win rate").says("a.rhai WAY=\"right\" LOW=2");
    assert!(sandbox.run("run a.rhai --pack pack.yaml --json").json()["scripts"][0].get("set").is_none());
}

#[test]
fn what_cant_be_set_is_refused() {
    let sandbox = sandbox();
    let many: String = (0..11).map(|n| format!("--set WAY={n} --set RATE={n} --set LOW={n} ")).collect();
    for (command, said) in [
        (
            "run a.rhai --set rate=1",
            "a.rhai has no top-level constant `rate` for --set to change; did you mean `RATE`?",
        ),
        ("run a.rhai --set LOCAL=1", "has no top-level constant `LOCAL`"),
        ("run a.rhai --set RATE", "as in `--set DEPTH=4`"),
        ("run a.rhai --set RATE=1,2", "repeat the flag"),
        ("run a.rhai --set RATE=1;print(2)", "not one that a script could hold"),
        ("run a.rhai --set RATE=1//", "not one that a script could hold"),
        ("run a.rhai --set RATE=[1", "not one that a script could hold"),
        (&format!("run a.rhai {}", many.trim_end()), "more than 1,000 combinations"),
        ("watch a.rhai --set RATE=1 --set RATE=2", "only `rhaid run` can try"),
        ("compare a.rhai a.rhai --set RATE=1 --set RATE=2", "only `rhaid run` can try"),
    ] {
        sandbox.run(&format!("{command} --pack pack.yaml")).exits(2).says(said);
    }
}

#[test]
fn a_script_that_does_not_parse_gets_its_own_error() {
    let sandbox = sandbox();
    for (right, wrong) in [("1, 2,\n];", "1, 2,\n;"), ("0.5;", "0.5")] {
        sandbox.write("a.rhai", SCRIPT.replace(right, wrong));
        let report =
            sandbox.run("run a.rhai --pack pack.yaml --set RATE=1 --set TABLE=[] --json").exits(1).json();
        assert_eq!(report["scripts"][0]["levels"][0]["matches"][0]["error"]["kind"], "syntax", "{wrong}");
    }
}

#[test]
fn compare_changes_only_the_new_script() {
    let sandbox = sandbox();
    let ran = sandbox.run("compare a.rhai a.rhai --pack pack.yaml --set WAY=right").exits(0);
    ran.says("better: a.rhai WAY=\"right\" is stronger than a.rhai\n");
    let report = sandbox.run("compare a.rhai a.rhai --pack pack.yaml --set WAY=right --json").json();
    assert_eq!(report["set"], json!({"WAY": "right"}));
}

#[test]
fn a_replay_says_what_was_set() {
    let sandbox = sandbox();
    sandbox.run("run a.rhai --pack pack.yaml --set WAY=right --replays out").exits(0);
    let file = std::fs::read_dir(sandbox.path("out")).unwrap().next().unwrap().unwrap().file_name();
    let file = file.to_str().unwrap();
    assert!(file.starts_with("a-WAY-right-"), "{file}");
    sandbox.run(&format!("replay out/{file}")).exits(0).says("a WAY=\"right\"");
    sandbox.run(&format!("replay out/{file} --verify")).exits(0);
}
