//! The Hex pack as a course, and its bots against each other.

use serde_json::Value;

use crate::common::{Sandbox, repository};

/// Each level, its solution, and the best idea before it, which must not be enough.
const COURSE: [(&str, &str, &str); 17] = [
    ("attack", "steps/01-attack", "starter"),
    ("approach", "steps/02-approach", "steps/01-attack"),
    ("counters", "steps/03-counter", "steps/02-approach"),
    ("match-up", "steps/04-match-up", "steps/03-counter"),
    ("join", "steps/05-join", "steps/04-match-up"),
    ("recruit", "steps/06-recruit", "steps/05-join"),
    ("foresee", "steps/07-foresee", "steps/06-recruit"),
    ("harvest", "steps/08-harvest", "steps/07-foresee"),
    ("split", "steps/09-split", "steps/08-harvest"),
    ("frontier", "steps/10-frontier", "steps/09-split"),
    ("random", "hexbot", "steps/10-frontier"),
    ("ambush", "steps/12-wary", "hexbot"),
    ("race", "grabber", "hexbot"),
    ("hexbot", "steps/14-answer", "grabber"),
    ("grabber", "minimax", "steps/14-answer"),
    ("continent", "minimax", "steps/14-answer"),
    ("arena", "minimax", "grabber"),
];

/// The report's levels, for a script of `scripts/hex/`.
fn play(sandbox: &Sandbox, script: &str, flags: &str) -> Vec<Value> {
    let path = repository(&format!("scripts/hex/{script}.rhai"));
    let mut arguments = vec!["run", path.to_str().unwrap(), "--json"];
    arguments.extend(flags.split_whitespace());
    sandbox.run_args(&arguments).json()["scripts"][0]["levels"].as_array().unwrap().clone()
}

/// Neither side faulted in any match of the level.
#[track_caller]
fn assert_sound(level: &Value) {
    for played in level["matches"].as_array().unwrap() {
        let reason = played["reason"].as_str().unwrap();
        assert!(["eliminated", "round_limit"].contains(&reason), "{}: {played}", level["id"]);
    }
}

#[test]
fn the_starter_earns_nothing_on_any_level() {
    let levels = play(&Sandbox::new(), "starter", "--matches 2");
    let ids: Vec<_> = levels.iter().map(|level| level["id"].as_str().unwrap()).collect();
    assert_eq!(ids, COURSE.map(|(id, ..)| id));
    for level in &levels {
        assert_sound(level);
        assert_eq!(level["wins"], 0, "{}", level["id"]);
    }
}

/// `pack check` plays the solutions on three other base seeds.
#[test]
fn each_level_needs_its_own_idea() {
    let sandbox = Sandbox::new();
    for (id, solution, earlier) in COURSE {
        let cleared = |script, seed| {
            let level = play(&sandbox, script, &format!("--level {id} --seed {seed}")).remove(0);
            level["cleared"] == true
        };
        assert!(cleared(solution, 5_000), "{solution} fails {id}");
        for seed in [0, 5_000] {
            assert!(!cleared(earlier, seed), "{earlier} clears {id} on seed {seed}");
        }
    }
}

#[test]
fn one_script_can_clear_every_puzzle() {
    let puzzles = COURSE[..12].iter().filter(|&&(id, ..)| id != "random");
    let flags: String = puzzles.map(|(id, ..)| format!("--level {id} ")).collect();
    for level in play(&Sandbox::new(), "minimax", &flags) {
        assert_eq!(level["cleared"], true, "{}", level["id"]);
    }
}

#[test]
fn each_bot_beats_those_below_it() {
    // The level `random` has the classic rules.
    let rungs = [
        ("hexbot", "random", "random", 0.60),
        ("grabber", "hexbot", "arena", 0.55),
        ("minimax", "hexbot", "arena", 0.85),
        ("minimax", "grabber", "arena", 0.70),
    ];
    for (bot, rival, level, least) in rungs {
        let level =
            play(&Sandbox::new(), bot, &format!("--level {level} --vs {rival} --matches 40")).remove(0);
        assert_sound(&level);
        assert!(level["win_rate"].as_f64().unwrap() >= least, "{bot} against {rival}: {}", level["win_rate"]);
    }
}

#[test]
fn no_bot_faults_on_an_extreme_board() {
    let stacks = |hexes: std::ops::Range<u32>| {
        hexes.map(|hex| format!("{hex}: [{}, 3, 2]", hex % 7)).collect::<Vec<_>>().join(", ")
    };
    let rich = "{gold: 100000, wood: 100000, metal: 100000}";
    let setups = [
        "board: {radius: 1}".to_owned(),
        "board: {radius: 12}".to_owned(),
        "resources: {}, stocks: [{}, {}], armies: [{0: [0, 0, 1]}, {1: [0, 0, 1]}]".to_owned(),
        "resources: {0: gold, 17: wood}, stocks: [{}, {}], armies: [{0: [0, 1, 0]}, {17: [0, 0, 1]}]"
            .to_owned(),
        format!("stocks: [{rich}, {rich}], armies: [{{4: [1, 0, 0]}}, {{9: [100000, 100000, 100000]}}]"),
        format!(
            "board: {{radius: 12}}, stocks: [{rich}, {rich}], resources: {{234: gold, 0: wood, 468: metal}}, \
             armies: [{{{}}}, {{{}}}]",
            stacks(0..234),
            stacks(235..469)
        ),
    ];
    let mut pack = "format: 1\nname: extremes\ngame: hex\nlevels:\n".to_owned();
    for (index, setup) in setups.iter().enumerate() {
        for income in ["once", "every_turn"] {
            pack += &format!(
                "  - {{id: {income}-{index}, matches: 2, rotate_seats: true, max_rounds: 4, opponents: [random], \
                 setup: {{income: {income}, {setup}}}}}\n"
            );
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("pack.yaml", pack);
    for (bot, rival) in [("minimax", "grabber"), ("hexbot", "random")] {
        let levels = play(&sandbox, bot, &format!("--pack pack.yaml --vs {rival}"));
        assert_eq!(levels.len(), 2 * setups.len());
        levels.iter().for_each(assert_sound);
    }
}

#[test]
fn minimax_keeps_within_a_small_budget_and_a_long_match() {
    let sandbox = Sandbox::new();
    sandbox.write("still.rhai", "fn turn(me) { hold() }").write(
        "pack.yaml",
        "format: 1
name: budgets
game: hex
levels:
  - {id: small, opponents: [still.rhai], limits: {turn_ops: 5000}, setup: {income: every_turn}}
  - id: long
    opponents: [still.rhai]
    max_rounds: 100000
    setup: {resources: {}, stocks: [{}, {}], armies: [{0: [1, 0, 0]}, {17: [50, 0, 0]}]}
",
    );
    let levels = play(&sandbox, "minimax", "--pack pack.yaml");
    levels.iter().for_each(assert_sound);
    assert_eq!(levels[1]["matches"][0]["rounds"], 100_000);
}

#[test]
fn an_illegal_order_is_blamed_on_the_line_that_built_it() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.rhai", "fn turn(me) {\n  [\n    buy(\"knights\"),\n    march(8, 9),\n  ]\n}\n");
    let report = sandbox.run("run bot.rhai --pack hex --level attack --json").exits(1).json();
    let error = &report["scripts"][0]["levels"][0]["matches"][0]["error"];
    assert_eq!((&error["kind"], &error["line"]), (&"illegal".into(), &3.into()));
    assert!(error["message"].as_str().unwrap().contains("a lot of knights costs 20 gold"), "{error}");
}

#[test]
fn the_examples_of_the_manual_play() {
    let page = std::fs::read_to_string(repository("docs/games/hex.md")).unwrap();
    let blocks = |language: &str| -> Vec<String> {
        let fence = format!("```{language}\n");
        page.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
    };
    let sandbox = Sandbox::new();
    sandbox.write("pack.yaml", &blocks("yaml")[0]);
    assert_eq!(blocks("rhai").len(), 2);
    for script in blocks("rhai") {
        let report = sandbox.write("bot.rhai", script).run("run bot.rhai --pack pack.yaml --json").json();
        assert_sound(&report["scripts"][0]["levels"][0]);
    }
}
