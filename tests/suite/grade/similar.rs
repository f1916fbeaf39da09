//! `rhaid similar`.

use super::*;
use crate::common::shipped;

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
    shipped(&format!("scripts/dungeon/{name}.rhai"))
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
fn what_most_of_the_class_shares_makes_no_pair() {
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

/// `text` with `padding` after each line that ends a statement or opens a block of statements.
fn padded(text: &str, padding: &str) -> String {
    let pad = |(number, line): (usize, &str)| {
        let code = line.split("//").next().unwrap().trim_end();
        let opens = code.ends_with('{') && !code.ends_with("#{") && !code.contains("switch ");
        let padding =
            if code.ends_with(';') || opens { padding.replace('@', &number.to_string()) } else { "".into() };
        format!("{line}\n{padding}\n")
    };
    text.lines().enumerate().map(pad).collect()
}

#[test]
fn dead_code_hides_no_copy() {
    let paddings = [
        "let unused@ = @;",
        "let a@ = [@]; let b@ = a@.len() * 2; a@.push(b@);",
        "if false { return wait(); }",
        "let off@ = 1 > 2; while off@ { throw \"never\"; }",
        "for i in 0..3 { print(i + @); }",
    ];
    for name in ["astar", "fsm", "goap", "utility"] {
        let sandbox = classroom();
        for (number, padding) in paddings.iter().enumerate() {
            sandbox.write(&format!("class/{number}.rhai"), padded(&bot(name), padding));
        }
        let uncalled = bot("veteran").replace("fn ", "fn never_");
        sandbox.write("class/uncalled.rhai", bot(name) + uncalled.as_str());
        let found = rows(&similar(&sandbox, "")["sources"], &["b", "score", "without_dead_code"]);
        assert_eq!(found, vec![format!("built-in:{name}|1.0|true"); paddings.len() + 1]);
    }
    let sandbox = classroom();
    sandbox.write("class/ada.rhai", ORIGINAL).write("class/bo.rhai", padded(ORIGINAL, paddings[0]));
    assert_eq!(rows(&similar(&sandbox, "")["pairs"], &["a", "b", "score"]), ["ada|bo|1.0"]);
}

#[test]
fn copied_code_counts_even_if_it_is_never_called() {
    let sandbox = classroom();
    let misspelt = ORIGINAL.replace("fn turn(", "fn trun(");
    sandbox.write("class/ada.rhai", ORIGINAL).write("class/bo.rhai", misspelt);
    assert_eq!(rows(&similar(&sandbox, "")["pairs"], &["a", "b", "score"]), ["ada|bo|1.0"]);
}

#[test]
fn one_script_passed_round_a_small_class_is_a_group() {
    let sandbox = classroom();
    for (student, text) in [("ada", ORIGINAL), ("bo", ORIGINAL), ("cy", DISGUISED), ("di", ORIGINAL)] {
        sandbox.write(&format!("class/{student}.rhai"), text);
    }
    for student in ["eli", "fay", "gus"] {
        sandbox.write(&format!("class/{student}.rhai"), IDLE);
    }
    let four = serde_json::json!(["ada", "bo", "cy", "di"]);
    let report = similar(&sandbox, "");
    assert_eq!(
        (&report["groups"][0]["students"], &report["groups"][0]["closest"]["score"]),
        (&four, &1.0.into())
    );
    sandbox.run("similar class --pack maze").says("4 students have the same script:\nada, bo, cy and di.");
    sandbox.run("grade class --pack maze --out marks").exits(0).says("1 similar group");
    assert!(sandbox.read("marks/report.html").contains("4 students have the same script"));

    sandbox.write(
        "class/eli.rhai",
        ORIGINAL.replace("    wait()", "    if me.health < 5 { rest() } else { wait() }"),
    );
    let group = similar(&sandbox, "")["groups"][0].take();
    assert_eq!((group["students"].as_array().unwrap().len(), &group["identical"][0]), (5, &four));
}

#[test]
fn the_all_clear_claims_only_what_was_checked() {
    let sandbox = classroom();
    let all_clear = "No submission looks like another";
    sandbox.write("class/ada.rhai", ORIGINAL);
    sandbox.run("similar class --pack maze").says(all_clear);
    sandbox.write(
        "class/bo.rhai",
        ORIGINAL.replace("    wait()", "    if me.health < 5 { rest() } else { wait() }"),
    );
    sandbox.run("similar class --pack maze --threshold 0.99").says("No submission scores 0.99 or more");
    sandbox.write("class/bo.rhai", IDLE).write("class/cy.rhai", IDLE);
    sandbox.write("class/di/one.rhai", ORIGINAL).write("class/di/two.rhai", DISGUISED);
    let ran =
        sandbox.run("similar class --pack maze --html similar.html").says("bo and cy").says("counts: di");
    assert!(!ran.stdout.contains(all_clear) && !sandbox.read("similar.html").contains(all_clear));
    assert_eq!(similar(&sandbox, "")["too_short"], serde_json::json!(["bo", "cy"]));
}

#[test]
fn the_page_leads_to_every_passage_and_keeps_names_in_order() {
    let Some(mut browser) = crate::browser::Browser::start() else { return };
    let sandbox = classroom();
    let spaced = ["astar", "fsm", "goap"].map(bot).concat().replace("\nfn ", "\n\n\nfn ");
    sandbox.write("class/אדם.rhai", &spaced).write("class/בת.rhai", format!("{spaced}// <b>the end</b>\n"));
    let more = similar(&sandbox, "")["pairs"][0]["more_passages"].as_u64().unwrap();
    sandbox.run("similar class --pack maze --html similar.html").exits(0);
    browser.open(&sandbox.path("similar.html"));
    browser.click(".pair > summary");
    assert_eq!(
        browser.text(".pair .more"),
        format!("These are the 8 longest of {} passages that match.", 8 + more)
    );
    browser.click(".whole > summary");
    assert!(browser.text(".whole").contains("// <b>the end</b>") && browser.count(".whole mark") > 100);
    for caption in [".pair > summary", "figcaption"] {
        let names = format!("document.querySelector('{caption}').querySelectorAll('bdi')");
        let in_order =
            format!("{names}[0].getBoundingClientRect().right <= {names}[1].getBoundingClientRect().left");
        assert_eq!(browser.eval(&in_order), true, "{caption}");
    }
    browser.resize(360, 640);
    assert_eq!(
        browser.eval("document.documentElement.scrollWidth <= document.documentElement.clientWidth"),
        true
    );
    assert_eq!(browser.problems(), [""; 0]);
}
