//! `pack new` and `pack check`.

use serde_json::json;

use super::{BUILT_IN, GAMES, HEADING, IDLER, expect, pack_with, wording, workshop};
use crate::common::Sandbox;

const CAST: &str = "starter: idler.rhai\nsolution: walker.rhai";

/// Marks the level as the place of a problem.
fn at_level(yaml: &str) -> String {
    yaml.replace("- id", "- →id")
}

#[track_caller]
fn passes(sandbox: &Sandbox, pack: &str) {
    sandbox.run(&format!("pack check {pack}")).exits(0).says("passes its check: 0 errors, 0 warnings");
}

#[test]
fn every_built_in_pack_passes() {
    let sandbox = Sandbox::new();
    let listing = sandbox.run("pack list").exits(0).stdout;
    let listed: Vec<&str> = listing.lines().skip(1).filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(listed, BUILT_IN);
    BUILT_IN.iter().for_each(|pack| passes(&sandbox, pack));
}

#[test]
fn a_new_pack_of_any_game_passes() {
    let sandbox = Sandbox::new();
    for game in GAMES {
        sandbox.run(&format!("pack new my-{game} --game {game}")).exits(0);
        passes(&sandbox, &format!("my-{game}"));
        sandbox.run(&format!("run my-{game}/solution.rhai")).exits(0);
        sandbox.run(&format!("run my-{game}/starter.rhai")).exits(1);
    }
}

#[test]
fn a_new_pack_takes_any_folder_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    for (folder, name) in [("Week 1: maps", "Week-1--maps"), ("a/b/2024", "2024"), ("null", "null")] {
        sandbox.run_args(&["pack", "new", folder]).exits(0);
        sandbox
            .run_args(&["pack", "check", folder])
            .exits(0)
            .says(&format!("{name} 0.1.0 (dungeon, 1 level)"));
    }
    sandbox.write("mine/solution.rhai", IDLER).run("pack new mine").exits(2).says("already exists");
    assert_eq!(sandbox.read("mine/solution.rhai"), IDLER);
    assert!(!sandbox.path("mine/pack.yaml").exists());
}

#[test]
fn a_sound_pack_reports_each_levels_fewest_rounds() {
    let sandbox = workshop();
    let race = "  - {id: race, opponents: [idler.rhai], setup: {map: \"@.>\\n@..\"}}\n";
    sandbox.write("pack.yaml", pack_with(CAST, "par: {mean_rounds: 4}") + race);
    let levels = json!([{"id": "hall", "fewest_rounds": 4}, {"id": "race", "fewest_rounds": null}]);
    let report = sandbox.run("pack check . --json").exits(0).json();
    assert_eq!(report, json!({"format": 1, "errors": [], "warnings": [], "levels": levels}));
    sandbox.run("pack check .").says("hall  can be won in 4 rounds").says("race  fewest rounds unknown");
}

#[test]
fn each_kind_of_error_is_found() {
    let sandbox = workshop();
    sandbox.write(
        "gambler.rhai",
        "fn turn(me) { if me.round > 4 || rand(0, 3) == 0 { wait() } else { move(\"right\") } }",
    );
    sandbox.write("slow.rhai", "fn turn(me) { if me.round < 3 { wait() } else { move(\"right\") } }");
    let race = |top, level| pack_with(top, level).replace("@...>", "@...>\\n@....");
    let duel = "format: 1\nname: ring\ngame: duel\nlevels:\n  - id: a\n";
    for (yaml, message) in [
        (
            at_level(&pack_with("solution: idler.rhai", "")),
            "the solution idler.rhai does not clear level `hall`",
        ),
        (at_level(&pack_with(CAST, "solution: idler.rhai")), "the solution idler.rhai does not clear"),
        (at_level(&pack_with("solution: gambler.rhai", "")), "does not clear level `hall` with --seed"),
        (at_level(&pack_with("starter: walker.rhai", "")), "the starter clears level `hall`"),
        (
            at_level(&pack_with("starter: slow.rhai", "partial: true\ngoal: {mean_rounds: 4}")),
            "the starter earns 0.67 of the points",
        ),
        (
            pack_with(CAST, "→par: {mean_rounds: 3}"),
            "nobody can reach the par of level `hall`; it takes at least 4",
        ),
        (pack_with(CAST, "→par: {mean_score: 9}"), "the solution misses the par"),
        (
            pack_with("", "").replace("@...>", "@.#.>").replace("setup", "→setup"),
            "can't be won in 500 rounds",
        ),
        (pack_with("", "max_rounds: 3").replace("setup", "→setup"), "can't be won in 3 rounds"),
        (pack_with(CAST, "teaches: [move, →atack]"), "`atack` is not in the API; did you mean `attack`?"),
        (race(CAST, "opponents: [→idler]"), "for the pack's own file, write `idler.rhai`"),
        (race(CAST, "opponents: [→gone.rhai]"), "gone.rhai does not exist"),
        (pack_with("starter: →gone.rhai", ""), "gone.rhai does not exist"),
        (pack_with("", "solution: →gone.rhai"), "gone.rhai does not exist"),
        (format!("{duel}    opponents: [→stricker]"), "did you mean `striker`?"),
        (at_level(duel), "level `a` needs 1 opponent"),
    ] {
        expect(&sandbox, "errors", &yaml, &[message]);
    }
}

#[test]
fn a_warning_does_not_fail_the_check() {
    let sandbox = workshop();
    sandbox.write("slow.rhai", "fn turn(me) { if me.round < 3 { wait() } else { move(\"right\") } }");
    for (yaml, message) in [
        (
            at_level(&pack_with("", "")) + "  - {id: b, setup: {map: '@>'}}",
            "no solution proves level `hall` and 1 more",
        ),
        (
            pack_with(CAST, "title: Hall  # real\nbrief: Room →#1 is dark."),
            "the rest of this line as a comment",
        ),
        (
            pack_with(CAST, "hints:\n  - 'A # is a wall.'\n  - A →# is a wall."),
            "the rest of this line as a comment",
        ),
        (pack_with(CAST, "teaches: [→shoot]"), "`shoot` is taught here but switched off"),
        (pack_with("solution: slow.rhai", "→par: {mean_rounds: 4}"), "the solution misses the par"),
    ] {
        expect(&sandbox, "warnings", &yaml, &[message]);
    }
    sandbox.write("idler.rhai", "fn turn(me) {").write("pack.yaml", pack_with(CAST, ""));
    sandbox.run("pack check .").exits(0).says("warning: the starter does not run").says("idler.rhai:1:");
}

#[test]
fn a_fault_in_a_packs_script_is_reported_once_in_that_script() {
    let sandbox = workshop();
    let (late, broken) = ("fn turn(me) {\n if me.round == 2 { throw 7 } wait() }", "\nfn turn(me) { ) }");
    for (script, keys, who) in [
        (
            late,
            "opponents: [bad.rhai], setup: {map: \"@...>\\n@\"}",
            "an opponent of level `a` faults on seed 0",
        ),
        (broken, "opponents: [bad.rhai], setup: {map: \"@...>\\n@\"}", "an opponent of level `a` faults"),
        (
            late,
            "setup: {map: 'B@...>', legend: {B: {script: bad.rhai}}}",
            "a scripted unit of level `a` faults",
        ),
        (late, "solution: bad.rhai, setup: {map: '@...>'}", "the solution bad.rhai does not clear level `a`"),
    ] {
        let levels = format!("levels: [{{id: a, {keys}}}, {{id: b, {keys}}}]");
        sandbox
            .write("bad.rhai", script)
            .write("pack.yaml", format!("{HEADING}solution: walker.rhai\n{levels}"));
        let report = sandbox.run("pack check pack.yaml --json").exits(1).json();
        let [error] = &report["errors"].as_array().unwrap()[..] else { panic!("{report:#}") };
        assert!(error["file"] == "bad.rhai" && error["line"] == 2 && wording(error).contains(who), "{error}");
    }
}

#[test]
fn an_opponents_fault_is_not_blamed_on_the_starter_or_the_solution() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.rhai", "fn turn(me) { throw 7 }").write("idler.rhai", "fn turn(me) { guard() }");
    for keys in ["", "partial: true", "goal: {mean_score: 999}", "par: {mean_score: 999}"] {
        let cast = "starter: idler.rhai, solution: idler.rhai";
        let level = format!("{{id: a, opponents: [bad.rhai], {keys}}}");
        sandbox
            .write("pack.yaml", format!("{{format: 1, name: ring, game: duel, {cast}, levels: [{level}]}}"));
        let report = sandbox.run("pack check pack.yaml --json").exits(1).json();
        let [error] = &report["errors"].as_array().unwrap()[..] else { panic!("{report:#}") };
        assert!(wording(error).contains("an opponent of level `a` faults"), "{error}");
    }
}

#[test]
fn every_problem_is_reported_at_once_even_if_the_pack_does_not_load() {
    let yaml = format!(
        "{HEADING}{CAST}
levels:
  - id: typed
    →hint: Walk.
    matches: →many
    setup:
      map: |
        @.→X.>
  - id: cast
    teaches: [→mvoe]
    opponents: [→nobody.rhai]
    setup: {{map: '@@>'}}
  - →id: backwards
    setup: {{map: '>.@'}}
  - id: fine
    setup: {{map: '@>'}}
"
    );
    let messages =
        ["`hint`", "whole number", "symbol `X`", "`mvoe`", "nobody.rhai", "not clear level `backwards`"];
    expect(&workshop(), "errors", &yaml, &messages);
}

#[test]
fn a_top_level_typo_stops_the_levels_check_only_if_they_inherit_the_key() {
    let sandbox = workshop();
    let harmless = at_level(&pack_with("→titel: Maze\nsolution: idler.rhai", ""));
    expect(&sandbox, "errors", &harmless, &["did you mean `title`?", "does not clear level `hall`"]);
    let inherited = pack_with("→extra: [shoot]\nsolution: idler.rhai", "");
    expect(&sandbox, "errors", &inherited, &["did you mean `extras`?"]);
}
