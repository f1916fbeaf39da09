//! What every command that writes has in common: it replaces no file of another kind, and it writes all
//! of its files or none.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::common::{Ran, Sandbox, WALKER};

const CUP: &str = "tournament gambler scholar --pack duel --matches 2 --out";

/// Every file and folder, apart from the results that a tournament saves as they come.
fn contents(sandbox: &Sandbox) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = walkdir::WalkDir::new(sandbox.path("")).into_iter().map(|entry| entry.unwrap().into_path());
    let paths = paths.filter(|path| !path.ends_with("played.results"));
    paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

#[track_caller]
fn changes_nothing(sandbox: &Sandbox, what: &str, run: impl FnOnce() -> Ran) -> Ran {
    let before = contents(sandbox);
    let ran = run().exits(2);
    let after = contents(sandbox);
    assert!(after == before, "{what} turned {:?} into {:?}", before.keys(), after.keys());
    ran
}

#[test]
fn a_file_replaces_only_one_of_its_own_kind() {
    let sandbox = Sandbox::corridor();
    sandbox.write("class/ada.rhai", WALKER).write("linux", "\x7fELF").write("roster.csv", "id,name\n");
    sandbox.write("index.html", "<!doctype html><title>My course</title>");
    sandbox.write("submissions.zip", crate::packs::zip_of([("ada.rhai", WALKER)]));
    sandbox.run("run class/ada.rhai --pack pack.yaml --replays replays").exits(0);
    let replay = "replays/class-ada-hall-seed0.replay";
    let writers = [
        (format!("replay {replay} --html"), "page.html"),
        ("similar class --pack pack.yaml --html".to_owned(), "page.html"),
        ("pack build duel --out".to_owned(), "duel.zip"),
        ("autograder gradescope --pack duel --binary linux --out".to_owned(), "autograder.zip"),
    ];
    for (command, own) in writers.iter().chain(&writers) {
        sandbox.run(&format!("{command} {own}")).exits(0);
    }
    let others =
        ["pack.yaml", "roster.csv", "index.html", "submissions.zip", "class", "class/ada.rhai", replay];
    for (command, own) in &writers {
        for path in others.into_iter().chain(writers.iter().map(|it| it.1)).filter(|path| path != own) {
            let line = format!("{command} {path}");
            changes_nothing(&sandbox, &line, || sandbox.run(&line)).says(path).says("was left as it is");
        }
    }
    sandbox.write(replay, "my notes");
    let line = "run class/ada.rhai --pack pack.yaml --replays replays";
    changes_nothing(&sandbox, line, || sandbox.run(line)).says("is not a replay");
}

#[test]
fn a_tournament_replaces_only_a_tournaments_files() {
    for file in ["standings.csv", "standings.json", "tournament.html", "entrants/ada/bot.rhai"] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("cup/{file}"), "mine");
        changes_nothing(&sandbox, file, || sandbox.run(&format!("{CUP} cup"))).says("was left as it is");
    }
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{CUP} cup")).exits(0);
    sandbox.write("cup/notes.txt", "mine").write("cup/entrants/notes.txt", "mine");
    changes_nothing(&sandbox, "a rerun", || sandbox.run(&format!("{CUP} cup"))).says("notes.txt");
    std::fs::remove_file(sandbox.path("cup/entrants/notes.txt")).unwrap();
    sandbox.run(&format!("{} cup", CUP.replace("scholar", "grudge"))).exits(0);
    assert!(sandbox.path("cup/entrants/grudge").exists() && !sandbox.path("cup/entrants/scholar").exists());
    assert_eq!(sandbox.read("cup/notes.txt"), "mine");
}

/// Runs a command that can't make any file longer than `blocks` of 512 bytes, as on a disk that fills up.
#[cfg(unix)]
fn with_little_room(sandbox: &Sandbox, blocks: u32, line: &str) -> Ran {
    let mut shell = std::process::Command::new("sh");
    // macOS's `sh` counts in blocks of 1,024 bytes.
    let blocks = if cfg!(target_os = "macos") { blocks / 2 } else { blocks };
    shell.args([
        "-c",
        &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}"),
        crate::common::RHAID,
    ]);
    Ran::of(shell.current_dir(sandbox.path("")).env("RHAID_HOME", sandbox.path(".home")))
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_everything_as_it_was() {
    let sandbox = Sandbox::corridor();
    sandbox.write("bot.rhai", WALKER).write("idle.rhai", "fn turn(me) { wait() }");
    sandbox.run("pack add pack.yaml").exits(0);
    sandbox.run("pack build duel --out duel.zip").exits(0);
    sandbox.run(&format!("{CUP} cup")).exits(0);
    sandbox.write("replays/notes.txt", "mine");
    for (blocks, line) in [
        (0, "new"),
        (0, "new deep/down/bot.rhai"),
        (0, "pack new crypt"),
        (4, "pack new crypt-2"),
        (0, "pack build hex --out duel.zip"),
        (0, "pack add pack.yaml --replace"),
        (2, "run bot.rhai idle.rhai --pack dungeon --matches 1 --replays replays"),
        (32, "tournament gambler grudge --pack duel --matches 2 --out cup"),
    ] {
        changes_nothing(&sandbox, line, || with_little_room(&sandbox, blocks, line))
            .says("the disk has room");
        assert_ne!(sandbox.run(line).status, Some(2), "{line}");
    }
}

#[test]
fn a_new_pack_that_was_cut_short_can_be_written_again() {
    let sandbox = Sandbox::new();
    sandbox.run("pack new crypt").exits(0);
    sandbox.run("pack new crypt").exits(2).says("pack.yaml already exists");
    std::fs::remove_file(sandbox.path("crypt/pack.yaml")).unwrap();
    sandbox.run("pack new crypt").exits(0);
    sandbox.run("new mine/first/bot.rhai --pack crypt").exits(0);
    assert!(sandbox.read("mine/first/bot.rhai").starts_with("// pack: ../../crypt\n"));
}

/// Another compiler, or another version of a dependency, shows only in the program's bytes.
#[cfg(target_os = "linux")]
#[test]
fn another_build_from_the_same_sources_plays_saved_results_again() {
    let sandbox = Sandbox::corridor();
    sandbox.write("class/ada.rhai", WALKER);
    for (line, store) in [
        (format!("{CUP} cup"), "cup/played.results"),
        ("grade class --pack pack.yaml --out marks".to_owned(), "marks/grades.results"),
    ] {
        sandbox.run(&line).exits(0);
        let plays_again = |added_bytes: &str| {
            let saved = sandbox.read(store);
            let script = format!("cp \"$0\" copy && printf '{added_bytes}' >> copy && exec ./copy {line}");
            let mut shell = std::process::Command::new("sh");
            let output =
                shell.args(["-c", &script, crate::common::RHAID]).current_dir(sandbox.path("")).output();
            assert!(output.unwrap().status.success(), "{line}");
            sandbox.read(store) != saved
        };
        assert_eq!([plays_again(""), plays_again("x")], [false, true], "{line}");
    }
}
