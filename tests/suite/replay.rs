//! `run --replays` and `rhaid replay`.

mod page;

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use sha2::{Digest, Sha256};

use crate::common::{Sandbox, WALKER, repository, shipped};

const GAMES: [&str; 5] = ["dungeon", "hex", "duel", "yatzy", "war"];

/// With each game's fixture as `<game>.replay`.
fn with_fixtures() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in GAMES.map(|game| format!("{game}.replay")) {
        sandbox.write(&name, std::fs::read(repository("tests/fixtures/replays").join(&name)).unwrap());
    }
    sandbox
}

fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_run_writes_one_replay_a_match_that_needs_nothing_else() {
    let sandbox = Sandbox::corridor();
    sandbox.write("ada/bot.rhai", WALKER).write("bo/bot.rhai", "fn turn(me) {");
    sandbox
        .run("run ada/bot.rhai bo/bot.rhai ada/bot.rhai --pack pack.yaml --seed 5 --matches 2 --replays out")
        .exits(1);
    let names = [
        "ada-bot-hall-seed5-2",
        "ada-bot-hall-seed5",
        "ada-bot-hall-seed6-2",
        "ada-bot-hall-seed6",
        "bo-bot-hall-seed5",
    ];
    assert_eq!(names_in(&sandbox, "out"), names.map(|name| format!("{name}.replay")));

    for input in ["pack.yaml", "ada/bot.rhai", "bo/bot.rhai"] {
        std::fs::remove_file(sandbox.path(input)).unwrap();
    }
    let cleared = "replay out/ada-bot-hall-seed6.replay";
    sandbox.run(cleared).exits(0).says("Round 4\n  bot: move right  (line 1)  5 ops\n");
    sandbox.run(&format!("{cleared} --verify")).exits(0).says("verifies. Won in 4 rounds (exit)");
    sandbox
        .run("replay out/bo-bot-hall-seed5.replay --verify")
        .exits(0)
        .says("a fault before the first round");
}

#[test]
fn matches_with_every_kind_of_fault_verify() {
    let sandbox = Sandbox::new();
    let level = "{id: crowd, max_rounds: 30, limits: {turn_ops: 5000}, opponents: [plain, late.rhai]}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: faults, game: war, levels: [{level}]}}"));
    let from_round = |round, deed| {
        format!("fn turn(me) {{ if me.round > {round} {{ {deed} }} else {{ stack(me.won) }} }}")
    };
    sandbox.write("late.rhai", from_round(3, "throw 1"));
    for (name, deed) in
        [("sound", "stack(me.won)"), ("illegal", "stack([])"), ("nothing", "7"), ("endless", "loop {}")]
    {
        sandbox.write(&format!("{name}.rhai"), from_round(5, deed));
        sandbox.run(&format!("run {name}.rhai --pack pack.yaml --seat 1 --matches 1 --replays ."));
        let replay = format!("replay {name}-crowd-seed0.replay");
        let shown =
            sandbox.run(&replay).says(&format!("plain v {name} v late")).says("late (seat 2): a fault");
        assert_eq!(shown.stdout.contains("Stopped by a fault in round"), name != "sound", "{}", shown.stdout);
        sandbox.run(&format!("{replay} --verify")).exits(0);
    }
}

#[test]
fn the_fixtures_read_as_they_did_when_recorded_and_verify() {
    let sandbox = with_fixtures();
    for game in GAMES {
        let expected = shipped(&format!("tests/fixtures/replays/{game}.txt"));
        assert_eq!(sandbox.run(&format!("replay {game}.replay")).exits(0).stdout, expected);
        sandbox.run(&format!("replay {game}.replay --verify")).exits(0);
    }
}

#[test]
fn a_replay_that_does_not_verify_is_a_verdict_of_no() {
    let sandbox = Sandbox::corridor();
    sandbox.write("bot.rhai", WALKER).run("run bot.rhai --pack pack.yaml --replays .").exits(0);

    // Forged by the manual's description of the file.
    let file = std::fs::read(sandbox.path("bot-hall-seed0.replay")).unwrap();
    let mut contents = Vec::new();
    DeflateDecoder::new(&file[51..]).read_to_end(&mut contents).unwrap();
    let map = contents.windows(5).position(|bytes| bytes == b"@...>").unwrap();
    contents[map + 3] = b'#';
    // The release comes first, after its length.
    contents[1] = b'9';
    let mut packed = Vec::new();
    DeflateEncoder::new(&contents[..], Compression::fast()).read_to_end(&mut packed).unwrap();
    let length = (packed.len() as u32).to_le_bytes();
    sandbox.write("forged.replay", [&file[..15], &length, &Sha256::digest(&packed), &packed].concat());

    let ran = sandbox.run("replay forged.replay --verify --html page.html").exits(1);
    ran.says("forged.replay does not verify: before the first round, what bot sees is ").says("(rhaid 9.");
    assert!(!sandbox.path("page.html").exists());
    sandbox.run("replay forged.replay").exits(0);
}

#[test]
fn a_file_that_does_not_open_says_why() {
    let sandbox = with_fixtures();
    let whole = std::fs::read(sandbox.path("hex.replay")).unwrap();
    sandbox.write("cut", &whole[..100]).write("longer", [&whole[..], b"\n"].concat()).write("script", WALKER);
    sandbox
        .write("newer", b"rhaid replay\n\x04\0")
        .write("as-text", [b"rhaid replay\r", &whole[12..]].concat());
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len(129 << 20).unwrap();
    for (name, why) in [
        ("cut", "is cut short after 100 bytes"),
        ("longer", "was altered"),
        ("as-text", "was altered"),
        ("script", "is not a replay"),
        ("newer", "is a replay of format 4, and this rhaid reads up to format 3; install a newer rhaid"),
        ("huge", "is larger than the 128 MiB"),
        ("absent", "does not exist"),
        (".", "is not a plain file"),
    ] {
        sandbox.run(&format!("replay {name} --verify")).exits(2).says(&format!("{name} {why}"));
    }
}

#[test]
fn a_page_never_replaces_a_replay_or_a_script() {
    let sandbox = with_fixtures();
    sandbox.write("bot.rhai", WALKER);
    sandbox.run("replay --html duel.replay hex.replay").exits(2).says("duel.replay is a replay");
    sandbox.run("replay hex.replay --html bot.rhai").exits(2).says("bot.rhai is a script");
    sandbox.run("replay duel.replay").exits(0);
    assert_eq!(sandbox.read("bot.rhai"), WALKER);
}

#[test]
fn a_result_is_told_against_the_levels_goal() {
    let sandbox = Sandbox::new();
    for (bot, verdict, level) in [
        ("starter", "Short of the goal after 15 rounds: score ", "Level not cleared. "),
        ("thrifty", "Met the goal in 15 rounds, score ", "Level cleared. "),
    ] {
        let script = repository(&format!("scripts/yatzy/{bot}.rhai"));
        sandbox.write("bot.rhai", std::fs::read(script).unwrap());
        sandbox.run("run bot.rhai --pack yatzy --level best-box --replays .");
        let told = sandbox.run("replay bot-best-box-seed0.replay").says(verdict);
        let told = told.says(&format!("{level}Goal: Average 75 points over 20 matches. Result: Averaged "));
        assert!(!told.stdout.contains("Won"), "{}", told.stdout);
        sandbox.run("replay bot-best-box-seed0.replay --verify").exits(0).says(verdict);
    }

    let level = "{id: hall, goal: {mean_rounds: 3}, setup: {map: '@...>'}}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: slow, game: dungeon, levels: [{level}]}}"));
    sandbox.write("bot.rhai", WALKER).run("run bot.rhai --pack pack.yaml --replays .").exits(1);
    sandbox
        .run("replay bot-hall-seed0.replay")
        .says("but short of the goal: 4 rounds, needs 3 or fewer\n")
        .says("Level not cleared. Goal: Win in 3 rounds or fewer. Result: Won in 4 rounds.");
}

#[test]
fn a_match_played_by_hand_is_told_against_the_goal_too() {
    let sandbox = Sandbox::new();
    for (needed, ending) in [(31, "short of the goal: score "), (5, "goal met: ")] {
        let level = format!("{{id: one, goal: {{mean_score: {needed}}}, setup: {{boxes: [chance]}}}}");
        sandbox.write("pack.yaml", format!("{{format: 1, name: one, game: yatzy, levels: [{level}]}}"));
        let moves = std::fs::File::open(sandbox.write("moves", "score(\"chance\")\n").path("moves")).unwrap();
        let played = sandbox.command(&["play", "--pack", "pack.yaml"]).stdin(moves).output().unwrap();
        let told = String::from_utf8(played.stdout).unwrap();
        assert!(told.contains(ending) && !told.contains("won"), "{told}");
    }
}
