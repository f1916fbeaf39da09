//! The Hex pack as a course, and its bots against each other.

use serde_json::Value;

use crate::common::{Sandbox, repository, shipped};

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
    sandbox.run_args(&arguments).levels()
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
    let page = shipped("docs/games/hex.md");
    let blocks = |language| crate::markdown::listings(&page, language);
    let sandbox = Sandbox::new();
    sandbox.write("pack.yaml", blocks("yaml")[0]);
    assert_eq!(blocks("rhai").len(), 2);
    for script in blocks("rhai") {
        let report = sandbox.write("bot.rhai", script).run("run bot.rhai --pack pack.yaml --json").json();
        assert_sound(&report["scripts"][0]["levels"][0]);
    }
}

/// A level whose opponent holds until it gives up in round 3, so that a test sees a few turns of a long match.
fn short_match(keys: &str, script: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox
        .write("quitter.rhai", "fn turn(me) { if me.round == 3 { throw \"enough\" } hold() }")
        .write("a.rhai", script);
    let level = format!("{{id: a, opponents: [quitter.rhai], matches: 1, {keys}}}");
    sandbox.write("pack.yaml", format!("{{format: 1, name: short, game: hex, levels: [{level}]}}"));
    let played = sandbox.run("run a.rhai --pack pack.yaml --json --trace").json()["scripts"][0]["levels"][0]
        ["matches"][0]
        .take();
    assert!(played["error"].is_null(), "{keys}: {}", played["error"]);
    played
}

fn mcts() -> String {
    shipped("scripts/hex/mcts.rhai")
}

#[test]
fn mcts_makes_a_thousand_playouts_a_turn_on_a_share_of_the_default_budget() {
    // The playouts are counted where they are made, and not by the bot's own sum.
    let counting = mcts().replace(
        "position.playout(PLAYOUT_TURNS);",
        "position.playout(PLAYOUT_TURNS); if position.outcome == \"\" { print(\"\"); }",
    );
    let rich = "{gold: 60, wood: 60, metal: 60}";
    let crowded = format!(
        "income: every_turn, stocks: [{rich}, {rich}], armies: [{{0: [9, 0, 0], 1: [5, 5, 0], 4: [20, 0, 5], 7: [3, 0, 0], 8: [9, 9, 0]}}, \
         {{17: [9, 0, 0], 16: [5, 5, 0], 13: [20, 0, 5], 10: [3, 0, 0], 9: [9, 9, 0]}}]"
    );
    for setup in ["", &crowded] {
        let played = short_match(&format!("max_rounds: 100, setup: {{{setup}}}"), &counting);
        for turn in &played["turns"].as_array().unwrap()[..2] {
            assert!(
                turn["prints"].as_array().unwrap().len() > 1000,
                "{setup}: {}",
                turn["prints"].as_array().unwrap().len()
            );
            assert!(turn["ops"].as_u64().unwrap() <= 50_000_000 / 100 + 5_000, "{}", turn["ops"]);
        }
    }
}

#[test]
fn mcts_keeps_within_small_budgets_and_copes_with_extreme_boards() {
    let stacks = |hexes: std::ops::Range<u32>| {
        hexes.map(|hex| format!("{hex}: [3, 3, 2]")).collect::<Vec<_>>().join(", ")
    };
    // A lone guard never marches, so here every node has one child and the tree is one long line.
    let guards = "income: every_turn, resources: {0: wood, 17: wood}, stocks: [{}, {}], armies: [{0: [1, 0, 0]}, {17: [1, 0, 0]}]";
    for keys in [
        "limits: {turn_ops: 1000}".to_owned(),
        "limits: {turn_ops: 5000}".to_owned(),
        "limits: {match_ops: 100000}".to_owned(),
        "max_rounds: 100000, limits: {turn_ops: 50000}, setup: {board: {radius: 1}}".to_owned(),
        format!("max_rounds: 500, setup: {{{guards}}}"),
        format!(
            "setup: {{board: {{radius: 12}}, armies: [{{{}}}, {{{}}}]}}",
            stacks(0..234),
            stacks(235..469)
        ),
    ] {
        short_match(&keys, &mcts());
    }
}

#[test]
fn a_key_stands_for_a_position_and_orders_show_their_parts() {
    let script = r#"fn turn(me) {
        assert(me.after(hold()).after(hold()).key != me.key, "the round counts");
        let one = me.after(march(0, 1)).after(hold()).after(march(1, 0));
        let other = me.after(march(0, 4)).after(hold()).after(march(4, 0));
        assert(set([one.key, other.key]).len == 1, "two ways lead to one position");
        assert(me.after(buy("swordsmen")).key != me.after(hold()).key, "the bank counts");
        assert(buy("archers", 2).army == army(0, 20, 0) && march(0, 1).army == () && hold().hex == (), "parts");
        print(me.enemy_orders);
        hold()
    }"#;
    let sandbox = Sandbox::new();
    let rival = "fn turn(me) { if me.round == 1 { [buy(\"swordsmen\"), hold(), march(17, 13, army(3, 0, 0))] } else { hold() } }";
    sandbox.write("a.rhai", script).write("rival.rhai", rival).write(
        "pack.yaml",
        "{format: 1, name: keys, game: hex, levels: [{id: a, opponents: [rival.rhai], matches: 1, max_rounds: 9, setup: {resources: {}}}]}",
    );
    let report = sandbox.run("run a.rhai --pack pack.yaml --json --trace").json();
    let turns = report["scripts"][0]["levels"][0]["matches"][0]["turns"].as_array().unwrap();
    let seen: Vec<&Value> = turns[..3].iter().map(|turn| &turn["prints"][0]).collect();
    assert_eq!(seen, ["[]", "[buy swordsmen, march 17 13 3/0/0]", "[]"]);
}

#[test]
fn a_playout_is_as_random_as_the_bot_and_uses_the_players_own_stream() {
    // From the corner there are two marches, and 10 gold and 10 metal buy only swordsmen.
    let script = r#"fn turn(me) {
        let ends = table();
        for n in 0..400 { let key = me.playout(1).key; ends[key] = (ends[key] ?? 0) + 1; }
        for step in me.moves() {
            let count = ends[me.after([buy("swordsmen"), deploy(0, army(10, 0, 0)), step]).key];
            assert(count in 160..240, `${step} came ${count} times`);
        }
        assert(ends.len == 2 && me.playout(5).round == me.round + 2 && me.playout(999).outcome != "", "its length");
        print(rand(0, 1000000));
        hold()
    }"#;
    let drawn = |script: &str| short_match("setup: {resources: {}}", script)["turns"][0]["prints"][0].take();
    assert_eq!(drawn(script), drawn(script));
    assert_ne!(drawn(script), drawn("fn turn(me) { print(rand(0, 1000000)); hold() }"));
}
