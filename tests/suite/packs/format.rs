//! Format 1 stays as it was released, and the JSON Schema describes it.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};

use super::{BUILT_IN, GAMES, pack_with, pack_with_setup};
use crate::common::{Sandbox, repository};

/// In the order of [`GAMES`], each with a script that plays it.
const FIXTURES: [(&str, &str); 5] = [
    ("dungeon/pack.yaml", "dungeon/solution.rhai"),
    ("duel.yaml", "duel.rhai"),
    ("hex.json", "hex.rhai"),
    ("yatzy.yaml", "yatzy.rhai"),
    ("war.yaml", "war.rhai"),
];

fn fixture(name: &str) -> String {
    repository(&format!("tests/fixtures/packs/{name}")).display().to_string()
}

fn as_json(yaml: &str) -> Value {
    let from_yaml = |_| serde_json::to_value(serde_yaml::from_str::<serde_yaml::Value>(yaml).unwrap());
    serde_json::from_str(yaml).or_else(from_yaml).unwrap()
}

fn read(path: impl AsRef<std::path::Path>) -> Value {
    as_json(&std::fs::read_to_string(path).unwrap())
}

fn schema(game: &str) -> Value {
    Sandbox::new().run(&format!("pack schema --game {game}")).exits(0).json()
}

/// The keys at any depth; with `under`, only those whose parent has that name.
fn keys(value: &Value, under: Option<&str>, name: &str) -> BTreeSet<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| keys(item, under, "")).collect(),
        Value::Object(fields) => {
            let own = fields.keys().filter(|_| under.is_none_or(|under| under == name)).cloned();
            own.chain(fields.iter().flat_map(|(name, value)| keys(value, under, name))).collect()
        }
        _ => BTreeSet::new(),
    }
}

#[test]
fn the_frozen_packs_give_their_frozen_results() {
    let (sandbox, expected) = (Sandbox::new(), read(fixture("results.json")));
    for (game, (pack, script)) in GAMES.into_iter().zip(FIXTURES) {
        let report = sandbox.run_args(&["run", &fixture(script), "--pack", &fixture(pack), "--json"]).json();
        let levels = report["scripts"][0]["levels"].as_array().unwrap().iter();
        let facts =
            ["id", "cleared", "star", "points", "matches_played", "wins", "mean_score", "mean_rounds"];
        let results: Value = levels.map(|level| json!(facts.map(|fact| &level[fact]))).collect();
        assert_eq!(results, expected[game], "{game}");
    }
    sandbox.run_args(&["pack", "check", &fixture("dungeon")]).exits(0).says("0 errors, 0 warnings");
}

#[test]
fn the_frozen_packs_use_every_key() {
    let mut general = keys(&read(fixture(FIXTURES[0].0)), None, "");
    // A key that is added after a release gets a pack of its own, since the released ones never change.
    for pack in std::fs::read_dir(fixture("later")).unwrap().map(|entry| entry.unwrap().path()) {
        Sandbox::new().run_args(&["new", "a.rhai", "--pack", pack.to_str().unwrap()]).exits(0);
        general.extend(keys(&read(if pack.is_dir() { pack.join("pack.yaml") } else { pack }), None, ""));
    }
    for (game, (pack, _)) in GAMES.into_iter().zip(FIXTURES) {
        let used = &general | &keys(&read(fixture(pack)), None, "");
        let known = keys(&schema(game), Some("properties"), "");
        assert!(known.contains("rotate_seats"));
        assert_eq!(&known - &used, BTreeSet::new(), "{game}");
    }
}

#[test]
fn the_schema_accepts_sound_packs_and_rejects_mistakes() {
    let ajv = repository("web/node_modules/ajv");
    if !ajv.exists() || Command::new("node").arg("--version").output().is_err() {
        return crate::common::skip("Node.js or its JSON Schema validator is missing");
    }
    let built_in = BUILT_IN.map(|name| read(repository(&format!("levels/{name}/pack.yaml"))));
    let sound = [&built_in[..], &FIXTURES.map(|(pack, _)| read(fixture(pack)))].concat();
    let mistakes = [
        (pack_with("titel: Crypt", ""), "additionalProperties"),
        (pack_with("", "matches: 0"), "minimum"),
        (pack_with("limits: {memory_mb: 513}", ""), "maximum"),
        (pack_with("", "hints: Walk."), "type"),
        (pack_with("", "extras: [lissen]"), "enum"),
        (pack_with("", "").replace("id:", "title:"), "required"),
        (pack_with_setup("decks: 2"), "additionalProperties"),
    ];
    let packs: Vec<Value> =
        sound.iter().cloned().chain(mistakes.iter().map(|(yaml, _)| as_json(yaml))).collect();
    let schemas: Value = GAMES.into_iter().chain(["custom"]).map(|game| (game, schema(game))).collect();

    let sandbox = Sandbox::new();
    sandbox.write("cases.json", json!({"schemas": schemas, "packs": packs}).to_string());
    let validate = "const [Ajv, {schemas, packs}] = process.argv.slice(1).map((path) => require(path));
        const ajv = new Ajv({strictKeywords: true});
        const errors = (pack) => ajv.validate(schemas[pack.game] ?? schemas.custom, pack) ? null : ajv.errors;
        console.log(JSON.stringify(packs.map(errors)));";
    let ran =
        Command::new("node").args(["-e", validate]).args([ajv, sandbox.path("cases.json")]).output().unwrap();
    let errors: Vec<Value> = serde_json::from_slice(&ran.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&ran.stderr)));
    assert_eq!(errors[..sound.len()], vec![Value::Null; sound.len()]);
    let broken: Vec<&Value> = errors[sound.len()..].iter().map(|errors| &errors[0]["keyword"]).collect();
    assert_eq!(broken, mistakes.map(|(_, keyword)| keyword));
}
