//! `rhaid run` and `rhaid new`, and what all commands share.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Ran, Sandbox, WALKER};

const IDLER: &str = "fn turn(me) { wait() }\n";

fn with_levels(game: &str, levels: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let levels: String = levels.iter().map(|level| format!("  - {{{level}}}\n")).collect();
    sandbox.write(
        "pack.yaml",
        format!("format: 1\nname: trial\nversion: 1.10\ngame: {game}\nlevels:\n{levels}"),
    );
    sandbox
}

fn run(sandbox: &Sandbox, script: &str, flags: &str) -> Ran {
    sandbox.write("bot.rhai", script).run(&format!("run bot.rhai --pack pack.yaml {flags}"))
}

fn levels(sandbox: &Sandbox, script: &str, flags: &str) -> Value {
    run(sandbox, script, &format!("--json {flags}")).json()["scripts"][0]["levels"].take()
}

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn the_report_has_exactly_the_documented_shape() {
    let sandbox = with_levels("dungeon", &["id: hall, par: {mean_rounds: 2}, setup: {map: \"@.>\"}"]);
    let turn = |round| json!({"round": round, "action": "move right", "line": 3, "ops": 12, "prints": [format!("{round}")]});
    let expected = json!({"format": 1, "rhaid": env!("CARGO_PKG_VERSION"), "seed": 7,
        "pack": {"name": "trial", "version": "1.10", "game": "dungeon"},
        "scripts": [{"path": "bot.rhai", "cleared": 1, "points": 1, "max_points": 1, "warnings": [],
            "levels": [{"id": "hall", "cleared": true, "star": true, "points": 1, "max_points": 1,
                "matches_played": 1, "wins": 1, "draws": 0, "losses": 0, "win_rate": 1.0, "mean_score": 0.0,
                "mean_rounds": 2.0, "matches": [{"seed": 7, "seat": 0, "outcome": "win", "reason": "exit",
                    "rounds": 2, "score": 0, "ops": 24, "peak_ops": 12, "error": null,
                    "turns": [turn(1), turn(2)]}]}]}]});
    let script = "fn turn(me) {\n    print(me.round);\n    move(\"right\")\n}";
    assert_eq!(run(&sandbox, script, "--json --trace --seed 7").exits(0).json(), expected);
}

#[test]
fn the_table_gives_the_reason_for_each_failure() {
    let sandbox = Sandbox::corridor();
    sandbox
        .write("good.rhai", WALKER)
        .write("idle.rhai", IDLER)
        .write("bad.rhai", "fn turn(me) { throw \"oops\" }");
    let ran = sandbox.run("run good.rhai idle.rhai bad.rhai --pack pack.yaml").exits(1);
    assert!(!ran.stdout.contains('\x1b') && ran.stderr.contains("bad.rhai:1:"), "{ran:?}");
    ran.says("good.rhai").says("oops (line 1, round 1)").says("0,0");
}

#[test]
fn a_fault_stops_its_level_and_no_other() {
    let long = "id: long, matches: 5, setup: {map: \"@...>\"}";
    let sandbox = with_levels("dungeon", &[long, "id: short, matches: 5, setup: {map: \"@>\"}"]);
    let levels = levels(&sandbox, "fn turn(me) { if me.round < 3 { move(\"right\") } }", "--trace");
    assert_eq!(
        (each(&levels, "cleared"), each(&levels, "matches_played")),
        (json!([false, true]), json!([1, 5]))
    );
    let faulted = &levels[0]["matches"][0];
    assert_eq!((&faulted["error"]["kind"], &faulted["error"]["round"]), (&json!("illegal"), &json!(3)));
    assert_eq!(each(&faulted["turns"], "action"), json!(["move right", "move right", null]));
}

#[test]
fn a_script_that_does_not_compile_has_one_match_in_every_level() {
    let level = |id| format!("id: {id}, partial: true, matches: 9, setup: {{map: \"@>\"}}");
    let levels = levels(&with_levels("dungeon", &[&level("a"), &level("b")]), "fn turn(me) {", "");
    for level in levels.as_array().unwrap() {
        assert_eq!((&level["points"], each(&level["matches"], "outcome")), (&json!(0), json!(["error"])));
        assert_eq!(level["matches"][0]["error"]["kind"], "syntax");
    }
}

#[test]
fn a_partial_level_plays_on_and_earns_its_lowest_share() {
    let level = |id, goal| {
        format!(
            "id: {id}, partial: true, points: 10, max_rounds: 9, goal: {goal}, setup: {{map: \"@>\", vary: true}}"
        )
    };
    let sandbox =
        with_levels("dungeon", &[&level("wins", "{win_rate: 0.75}"), &level("quick", "{mean_rounds: 1}")]);
    // The exit is on the right in two of the eight turns and mirrorings.
    let script = "fn turn(me) { assert(me.feel(\"right\").is_exit, \"lost\"); move(\"right\") }";
    let played = levels(&sandbox, script, "");
    assert_eq!((each(&played, "wins"), each(&played, "points")), (json!([2, 2]), json!([3.33, 1.43])));
    let runaway = &levels(&sandbox, "fn turn(me) { loop {} }", "--level wins")[0];
    assert_eq!((&runaway["matches_played"], &runaway["losses"]), (&json!(3), &json!(8)));
}

#[test]
fn seats_follow_the_seed_unless_one_is_chosen() {
    let sandbox = with_levels("duel", &["id: ring, opponents: [striker], rotate_seats: true, matches: 3"]);
    let seats = |flags| each(&levels(&sandbox, "fn turn(me) { heavy() }", flags)[0]["matches"], "seat");
    assert_eq!(
        [seats(""), seats("--seed 5"), seats("--seat 1")],
        [json!([0, 1, 0]), json!([1, 0, 1]), json!([1, 1, 1])]
    );
    run(&sandbox, IDLER, "--seat 2").exits(2).says("has no seat 2");
    run(&sandbox, IDLER, "--vs random --vs random").exits(2).says("takes 1 opponent, not 2");
}

#[test]
fn an_opponent_that_faults_forfeits() {
    let sandbox = with_levels("duel", &["id: ring, opponents: [striker]"]);
    sandbox.write("rival.rhai", "fn turn(me) { 1 / 0 }");
    let played = &levels(&sandbox, "fn turn(me) { guard() }", "--vs rival.rhai")[0]["matches"][0];
    assert_eq!((&played["outcome"], &played["reason"]), (&json!("win"), &json!("forfeit")));
    assert_eq!(played["opponent_errors"][0]["error"]["file"], "rival.rhai");
}

#[test]
fn reports_are_the_same_for_any_jobs_and_any_match_replays_alone() {
    let sandbox = with_levels("duel", &["id: ring, opponents: [random], rotate_seats: true, matches: 1200"]);
    let script = "fn turn(me) { stance(STANCES.pick()) }";
    let [one, four] = [1, 4].map(|jobs| run(&sandbox, script, &format!("--json --jobs {jobs}")));
    assert_eq!(one.stdout, four.stdout);
    let level = &one.json()["scripts"][0]["levels"][0];
    assert_eq!((level["matches"].as_array().unwrap().len(), &level["matches_played"]), (1000, &json!(1200)));
    assert_eq!(levels(&sandbox, script, "--seed 777 --matches 1")[0]["matches"][0], level["matches"][777]);
    assert_eq!(levels(&sandbox, script, "--all-matches")[0]["matches"][1199]["seed"], 1199);
}

#[test]
fn a_scripts_header_names_its_pack_from_its_own_folder() {
    let sandbox = Sandbox::corridor();
    sandbox.run("new deep/bot.rhai --pack pack.yaml").exits(0);
    assert!(sandbox.read("deep/bot.rhai").starts_with("// pack: ../pack.yaml\n"));
    assert_eq!(sandbox.run("run deep/bot.rhai --json").json()["pack"]["name"], "corridor");
    sandbox.write("plain.rhai", WALKER);
    assert_eq!(sandbox.run("run plain.rhai --json").json()["pack"]["name"], "dungeon");
}

#[test]
fn new_copies_a_bot_and_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.run("new --from hexbot").exits(0);
    let written = sandbox.read("warrior.rhai");
    assert!(written.starts_with("// pack: hex\n") && written.contains("fn turn"), "{written}");
    sandbox.run("new").exits(2).says("already exists");
    assert_eq!(sandbox.read("warrior.rhai"), written);
    sandbox.run("new other.rhai --pack hex --from hexbt").exits(2).says("did you mean `hexbot`?");
    assert!(!sandbox.path("other.rhai").exists());
}

#[test]
fn what_cannot_be_carried_out_exits_2_and_says_why() {
    let sandbox = Sandbox::corridor();
    sandbox.write("bot.rhai", WALKER).write("broken.yaml", "format: 1\nname: [");
    for (line, cause) in [
        ("gone.rhai", "rhaid new gone.rhai"),
        (".", "name a .rhai script"),
        ("bot.rhai --pack dungon", "did you mean `dungeon`?"),
        ("bot.rhai --pack broken.yaml", "broken.yaml:"),
        ("bot.rhai --pack pack.yaml --level hal", "did you mean `hall`?"),
        ("bot.rhai --seed 9007199254740993", "a seed is a whole number"),
        ("bot.rhai --matches 0", "--matches"),
        ("bot.rhai --jobs 0", "--jobs"),
    ] {
        assert_eq!(sandbox.run(&format!("run {line}")).exits(2).says(cause).stdout, "");
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let sandbox = Sandbox::corridor();
    sandbox.write("bot.rhai", WALKER);
    for line in [
        "run bot.rhai --pack pack.yaml --json",
        "run bot.rhai --pack pack.yaml --trace",
        "api",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[test]
fn the_library_reports_what_the_command_does() {
    let sandbox = Sandbox::new();
    let script = sandbox.write("bot.rhai", WALKER).path("bot.rhai");
    let pack = rhaid::Pack::find("dungeon").unwrap();
    let mut options = rhaid::RunOptions::default();
    (options.seed, options.levels) = (3, pack.level_ids().take(2).map(str::to_owned).collect());
    let report = rhaid::Runner::new(crate::common::RHAID).run(&pack, &[&script], &options).unwrap();
    let [first, second] = &options.levels[..] else { panic!("{options:?}") };
    let flags = ["--json", "--seed", "3", "--level", first, "--level", second];
    let printed = sandbox.run_args(&[&["run", script.to_str().unwrap()], &flags[..]].concat());
    assert_eq!(serde_json::to_value(&report).unwrap(), printed.json());

    let error = rhaid::Runner::new(sandbox.path("gone")).run(&pack, &[&script], &options).unwrap_err();
    assert!(error.to_string().contains("gone"), "{error}");
}

#[test]
fn a_printed_command_can_be_pasted_into_this_systems_shell() {
    let sandbox = Sandbox::new();
    let said = sandbox.run_args(&["pack", "new", "Ada's packs & maps (1)/crypt"]).exits(0).stdout;
    let command = said.split('`').nth(1).unwrap();
    let (script, shell) =
        if cfg!(windows) { ("paste.bat", ["cmd", "/c"]) } else { ("paste.sh", ["sh", "-e"]) };
    sandbox.write(script, command.replacen("rhaid", &format!("\"{}\"", crate::common::RHAID), 1));
    let mut pasted = std::process::Command::new(shell[0]);
    pasted.args([shell[1], script]).current_dir(sandbox.path("")).env("RHAID_HOME", ".home");
    crate::common::Ran::of(&mut pasted).exits(0).says("passes its check");
    sandbox.run_args(&["new", "my bot.rhai"]).exits(0).says("`rhaid watch \"my bot.rhai\"`");
}
