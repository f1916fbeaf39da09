//! The dungeon's packs, bots and manual, through the real binary.

use serde_json::{Value, json};

use crate::common::{Sandbox, repository, shipped};

/// Independent of the base seeds on which `pack check` plays the solutions.
const FRESH_SEED: &str = "5000000";

fn bot(name: &str) -> String {
    shipped(&format!("scripts/dungeon/{name}.rhai"))
}

/// A bot with one piece of its text replaced.
fn altered(name: &str, from: &str, to: &str) -> String {
    let script = bot(name);
    assert!(script.contains(from), "{name} has no {from:?}");
    script.replacen(from, to, 1)
}

/// The report of each level played. No script may fault: a level must be lost fairly.
#[track_caller]
fn play(script: &str, pack: &str, options: &[&str]) -> Vec<Value> {
    let sandbox = Sandbox::new();
    sandbox.write("script.rhai", script);
    let ran = sandbox.run_args(&[&["run", "script.rhai", "--json", "--pack", pack], options].concat());
    let levels = ran.levels();
    for played in levels.iter().flat_map(|level| level["matches"].as_array().unwrap()) {
        assert_eq!((&played["error"], &played["opponent_errors"]), (&Value::Null, &Value::Null));
    }
    levels
}

fn ids(levels: &[Value], cleared: bool) -> Vec<&str> {
    levels
        .iter()
        .filter(|level| level["cleared"] == cleared)
        .map(|level| level["id"].as_str().unwrap())
        .collect()
}

#[track_caller]
fn clears(script: &str, pack: &str, level: &str) -> bool {
    play(script, pack, &["--level", level, "--seed", FRESH_SEED])[0]["cleared"] == true
}

/// The names in `scripts/dungeon/steps`, in order: `01-corridor`.
fn steps() -> Vec<String> {
    let files = repository("scripts/dungeon/steps").read_dir().unwrap();
    let mut names: Vec<String> =
        files.map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

#[test]
fn the_walkthrough_has_exactly_the_recorded_matches() {
    let expected: Value = serde_json::from_str(&shipped("tests/cases/walkthrough/expected.json")).unwrap();
    let pack = repository("tests/cases/walkthrough");
    let mut compared = 0;
    for name in ["explore", "fight", "survive", "finish"] {
        let script = shipped(&format!("tests/cases/walkthrough/{name}.rhai"));
        for level in play(&script, pack.to_str().unwrap(), &["--trace"]) {
            let (id, played) = (level["id"].as_str().unwrap(), &level["matches"][0]);
            let Some(recorded) = expected[id].get(name) else { continue };
            let actions: Vec<&Value> =
                played["turns"].as_array().unwrap().iter().map(|turn| &turn["action"]).collect();
            let got = json!({
                "outcome": played["outcome"], "reason": played["reason"], "rounds": played["rounds"], "actions": actions,
            });
            assert_eq!(&got, recorded, "{name} on {id}");
            compared += 1;
        }
    }
    let recorded = expected.as_object().unwrap().values().map(|scripts| scripts.as_object().unwrap().len());
    assert_eq!(compared, recorded.sum::<usize>());
}

#[test]
fn each_step_clears_one_more_level_than_the_last() {
    let steps = steps();
    let course: Vec<&str> = steps.iter().map(|step| &step["01-".len()..]).collect();
    assert_eq!(ids(&play(&bot("starter"), "dungeon", &[]), false), course);
    for (index, step) in steps.iter().enumerate() {
        let levels = play(&bot(&format!("steps/{step}")), "dungeon", &[]);
        assert_eq!(ids(&levels, true), course[..=index], "{step}");
    }
}

#[test]
fn the_solver_proves_every_level_of_the_course() {
    let report = Sandbox::new().run("pack check dungeon --json").exits(0).json();
    let fewest: Vec<&Value> =
        report["levels"].as_array().unwrap().iter().map(|level| &level["fewest_rounds"]).collect();
    assert_eq!(json!(fewest), json!([6, 12, 1, 4, 24, 16, 14, 16, 27, 20, 17, 24, 26, 72]));
}

#[test]
fn each_technique_clears_the_levels_that_the_manual_says() {
    let table: [(&str, &str, &[&str]); 4] = [
        ("fsm", "dungeon", &[]),
        ("utility", "dungeon", &[]),
        ("astar", "wilds", &[]),
        ("goap", "tower", &["ambush", "giant", "gauntlet", "powder", "warden"]),
    ];
    for (name, pack, failed) in table {
        assert_eq!(ids(&play(&bot(name), pack, &["--seed", FRESH_SEED]), false), failed, "{name}");
    }
}

#[test]
fn each_floor_of_the_tower_needs_its_idea() {
    let table: [(&[&str], &str, &str); 16] = [
        (&["cloister"], "me.path_to(goal).get(0) ?? \"right\"", "me.direction_of(goal)"),
        (&["cellar"], "{ attack(dir) }", "{ move(dir) }"),
        (&["drains"], "?? rest(me)", ""),
        (&["gallery"], "shoot_back(me)\n", "()\n"),
        (&["cell"], "rescue(dir)", "attack(dir)"),
        (&["oubliette"], "?? nearest_captive(me)", ""),
        (&["barracks", "kennels"], "nearest_enemy(me) ?? me.find_exit()", "me.find_exit() ?? me.position"),
        (&["study"], "{ shoot(dir) }", "{ move(dir) }"),
        (&["hostage"], "find(|tile| tile.unit != \"\")", "find(|tile| tile.is_enemy)"),
        (&["backstairs"], "if should_turn(me, dir)", "if false"),
        (&["ambush"], "?? bind_spare(threats, way)", ""),
        (&["giant", "warden"], "?? breather(me, threats)", ""),
        (&["fuse"], "bomb(me) ?? ", ""),
        (&["gauntlet"], "?? hurry(me, way)", ""),
        (&["powder"], "?? blast(me, threats)", ""),
        (&["alcove", "sapper"], "&& !harms_captive(caught) && !sets_off_bomb(caught)", ""),
    ];
    for (levels, idea, without) in table {
        for level in levels {
            assert!(!clears(&altered("climber", idea, without), "tower", level), "{level}");
        }
    }
}

#[test]
fn the_wilds_are_lost_without_a_map() {
    assert_eq!(ids(&play(&bot("compass"), "wilds", &["--seed", FRESH_SEED]), true), [""; 0]);
    assert!(!clears(&bot("steps/14-keep"), "wilds", "ruins"));
    assert!(!clears(&altered("astar", "COST_PER_HEALTH = 2", "COST_PER_HEALTH = 0"), "wilds", "squatters"));
}

#[test]
fn the_wilds_admit_a_textbook_search_on_every_turn() {
    let levels = play(&shipped("tests/cases/wilds/textbook.rhai"), "wilds", &["--matches", "1"]);
    // It never heals, so the hunting ground may kill it.
    assert!(levels.iter().all(|level| level["wins"] == 1 || level["id"] == "hunting-ground"));
}

#[test]
fn each_level_of_the_pit_needs_its_idea() {
    let table = [
        ("race", bot("wanderer")),
        ("shortcut", bot("sprinter")),
        ("shield-wall", bot("sprinter")),
        ("first-blood", bot("brawler")),
        ("free-for-all", bot("brawler")),
        ("arena", bot("brawler")),
    ];
    assert_eq!(ids(&play(&bot("gladiator"), "pit", &["--seed", FRESH_SEED]), false), [""; 0]);
    for (level, script) in table {
        assert!(!clears(&script, "pit", level), "{level}");
    }
}

/// A sandbox whose `pack.yaml` has one level, with these keys.
fn with_level(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("pack.yaml", format!("format: 1\nname: one\ngame: dungeon\nlevels: [{{id: one, {keys}}}]\n"));
    sandbox
}

#[test]
fn the_way_is_found_to_the_nearest_exit() {
    let table = [
        (">..@.>", r#"5,0 ["right", "right"]"#),
        (">.@.>", r#"0,0 ["left", "left"]"#),
        (r"@#>\n.d.", r#"2,0 ["down", "right", "right", "up"]"#),
        (">#@...>", "0,0 []"),
        ("@.", "none"),
    ];
    let script = r#"fn turn(me) {
        let exit = me.find_exit();
        print(if exit == () { "none" } else { `${exit} ${me.path_to(exit)}` });
        wait()
    }"#;
    for (map, expected) in table {
        let sandbox =
            with_level(&format!("max_rounds: 1, extras: [find_exit, path_to], setup: {{map: \"{map}\"}}"));
        let levels = play(script, sandbox.path("pack.yaml").to_str().unwrap(), &["--trace"]);
        assert_eq!(levels[0]["matches"][0]["turns"][0]["prints"], json!([expected]), "{map}");
    }
}

#[test]
fn each_scripted_unit_has_its_own_memory_and_waits_after_a_fault() {
    let sandbox = with_level(
        "max_rounds: 6, setup: {map: 'B@B', legend: {B: {name: boss, script: boss.rhai, extras: [listen]}}}",
    );
    let boss = r#"fn turn(me) {
        this.turns = (this.turns ?? 0) + 1;
        assert(this.turns <= 3, `${me.name} is tired`);
        attack(me.direction_of(me.listen().find(|tile| tile.is_enemy).position))
    }"#;
    sandbox.write("boss.rhai", boss).write("me.rhai", "fn turn(me) { print(me.health); wait() }");
    let report =
        sandbox.run("run me.rhai --pack pack.yaml --json --trace").exits(1).says("boss is tired").json();
    let turns = report["scripts"][0]["levels"][0]["matches"][0]["turns"].as_array().unwrap();
    let healths: Vec<&str> = turns.iter().map(|turn| turn["prints"][0].as_str().unwrap()).collect();
    assert_eq!(healths, ["10", "8", "6", "4", "4", "4"]);
}

#[test]
fn a_long_match_may_keep_and_read_its_whole_history() {
    let sandbox = with_level("max_rounds: 30000, setup: {map: '@.>'}");
    let script = r#"
        fn init(me) { this.kept = []; }
        fn turn(me) {
            this.kept.push(me.history);
            if me.round > 2 {
                let half = me.history[me.round / 2];
                assert(half.visits(half.position) == (half.round + 1) / 2, "visits as they were");
                assert(me.history[-2].position == me.position, "two turns ago");
            }
            move(if me.position.x == 0 || me.round == 30000 { "right" } else { "left" })
        }"#;
    let levels = play(script, sandbox.path("pack.yaml").to_str().unwrap(), &[]);
    assert_eq!((&levels[0]["wins"], &levels[0]["mean_rounds"].as_f64()), (&json!(1), &Some(30000.0)));
}
