//! `rhaid similar`.

use super::*;
use crate::common::repository;

const ORIGINAL: &str = r#"// Keeps the wall on its right.
fn init(me) { this.heading = 0; this.trail = []; }

fn turned(heading, by) {
    let sum = heading + by + DIRECTIONS.len();
    return sum % DIRECTIONS.len();
}

fn turn(me) {
    this.trail.push(me.position);
    for by in [1, 0, -1, 2] {
        let heading = turned(this.heading, by);
        let tile = me.feel(DIRECTIONS[heading]);
        if tile.is_enemy { return attack(DIRECTIONS[heading]); }
        if tile.is_free {
            this.heading = heading;
            print("onwards");
            return move(DIRECTIONS[heading]);
        }
    }
    wait()
}
"#;

/// With other names, comments, layout and order.
const DISGUISED: &str = r#"fn turn(hero) { this.history.push(hero.position);
  for k in [1,0,-1,2,] { let h = rotate(this.facing, k); /* mine */ let health = hero.feel(DIRECTIONS[h]);
    if health.is_enemy
    {
        return attack(DIRECTIONS[h]);
    }
    if health.is_free { this.facing = h; print("here we go"); return move(DIRECTIONS[h]) } }
  wait() }
fn rotate(a, b) { let c = a + b + DIRECTIONS.len(); return c % DIRECTIONS.len(); }
// My own work.
fn init(hero) {
  this.facing = 0;
  this.history = [];
}
"#;

fn bot(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("scripts/dungeon/{name}.rhai"))).unwrap()
}

fn similar(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("similar class --pack maze --json {arguments}")).exits(0).json()
}

#[test]
fn a_disguised_copy_matches_and_other_work_does_not() {
    let sandbox = classroom();
    sandbox.write("class/ada.rhai", ORIGINAL).write("class/bo.rhai", DISGUISED);
    for name in ["astar", "fsm", "goap", "utility"] {
        sandbox.write(&format!("class/{name}.rhai"), bot(name));
    }
    let report = similar(&sandbox, "");
    assert_eq!(report["format"], 1);
    assert_eq!(rows(&report["pairs"], &["a", "b", "score"]), ["ada|bo|1.0"]);
    let passage = report["pairs"][0]["passages"].as_array().unwrap().last().unwrap();
    assert!(
        passage["a"]["first_line"].as_u64() >= Some(9) && passage["b"]["last_line"].as_u64() <= Some(8),
        "{passage}"
    );
    let sources = rows(&report["sources"], &["a", "b"]);
    assert!(sources.len() == 4 && sources.contains(&"fsm|built-in:fsm".to_owned()), "{sources:?}");

    sandbox
        .run("similar class --pack maze --html pairs.html")
        .exits(0)
        .says("evidence, not proof")
        .says("ada.rhai:");
    assert!(sandbox.read("pairs.html").contains("here we go"));
    let few = similar(&sandbox, "--limit 1");
    assert_eq!((few["sources"].as_array().unwrap().len(), &few["unlisted"]), (1, &3.into()));
}

#[test]
fn the_starter_and_empty_files_are_no_match() {
    let sandbox = classroom();
    sandbox.write("maze/bot.rhai", ORIGINAL).write("class/empty.rhai", "").write("class/void.rhai", "");
    sandbox.write("class/ada.rhai", ORIGINAL).write("class/bo.rhai", ORIGINAL);
    let lines: Vec<&str> = ORIGINAL.lines().collect();
    for cut in 0..lines.len() {
        let text = [&lines[..cut], &lines[cut + 1..]].concat().join("\n");
        sandbox.write(&format!("class/a{cut}.rhai"), &text).write(&format!("class/b{cut}.rhai"), &text);
    }
    assert_eq!(similar(&sandbox, "--threshold 0")["pairs"], serde_json::json!([]));
}

#[test]
fn what_most_of_the_class_shares_is_no_match() {
    let sandbox = classroom();
    for student in 0..6 {
        sandbox.write(&format!("class/{student}.rhai"), ORIGINAL);
    }
    for student in ["ada", "bo"] {
        sandbox.write(&format!("class/{student}.rhai"), format!("{ORIGINAL}{}", bot("astar")));
    }
    assert_eq!(rows(&similar(&sandbox, "")["pairs"], &["a", "b"]), ["ada|bo"]);
}

#[test]
fn solutions_and_earlier_classes_are_sources() {
    let sandbox = classroom();
    sandbox.write("class/ada.rhai", DISGUISED).write("old/zed.rhai", ORIGINAL);
    assert_eq!(rows(&similar(&sandbox, "")["sources"], &["b"]), [""; 0]);
    assert_eq!(rows(&similar(&sandbox, "--earlier old")["sources"], &["a", "b"]), ["ada|earlier:zed"]);
    sandbox.write("maze/key.rhai", ORIGINAL).write("maze/pack.yaml", format!("{PACK}solution: key.rhai\n"));
    assert_eq!(rows(&similar(&sandbox, "")["sources"], &["a", "b"]), ["ada|pack:key.rhai"]);
}

#[test]
fn a_source_that_most_of_the_class_copied_is_listed() {
    let sandbox = classroom();
    sandbox.write("class/ada.rhai", ORIGINAL).write("class/bo.rhai", IDLE);
    for student in 0..4 {
        sandbox.write(&format!("class/{student}.rhai"), bot("astar"));
    }
    assert_eq!(rows(&similar(&sandbox, "")["sources"], &["b", "score"]), ["built-in:astar|1.0"; 4]);
}

#[test]
fn the_page_replaces_only_a_page() {
    let sandbox = classroom();
    sandbox.write("class/ada.rhai", ORIGINAL).write("old.html", "");
    sandbox.run("similar class --pack maze --html class/ada.rhai").exits(2).says("is a script");
    assert_eq!(sandbox.read("class/ada.rhai"), ORIGINAL);
    sandbox.run("similar class --pack maze --html old.html").exits(0);
    assert!(sandbox.read("old.html").contains("Similar submissions"));
}
