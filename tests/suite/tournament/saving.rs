//! Resuming, and shards.

use std::process::{Command, Stdio};

use super::{GUARD, with_bots};
use crate::common::{RHAID, Sandbox, eventually, repository};

const CUP: &str = "tournament bots random gambler --json";
const PUBLISHED: [&str; 2] = ["standings.csv", "standings.json"];

#[test]
fn a_killed_tournament_resumes_to_the_same_standings() {
    let sandbox = with_bots();
    let line = format!("{CUP} --matches 400 --out cup --jobs 1");
    let arguments: Vec<&str> = line.split(' ').collect();
    let mut child = sandbox.command(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("some results", || {
        let saved = std::fs::read_to_string(sandbox.path("cup/played.results")).ok()?;
        (saved.lines().count() > 2).then_some(())
    });
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = sandbox.run(&line).exits(0).says("were already saved");
    assert_eq!(resumed.stdout, sandbox.run(&format!("{CUP} --matches 400")).stdout);
}

#[test]
fn a_changed_script_replays_its_own_matches_only() {
    let sandbox = with_bots();
    let line = format!("{CUP} --out cup");
    sandbox.run(&line).exits(0);
    sandbox.run(&line).says("played 0 matches; the other 300 were already saved");
    sandbox.write("bots/heavy.rhai", GUARD);
    let changed = sandbox.run(&line).says("played 100 matches; the other 200 were already saved");
    assert_eq!(changed.stdout, sandbox.run(CUP).stdout);
}

#[test]
fn merged_shards_are_the_whole_and_a_missing_one_is_named() {
    let sandbox = with_bots();
    let whole = sandbox.run(&format!("{CUP} --out whole")).exits(0);
    let merge = || sandbox.run(&format!("{CUP} --out cup --merge"));
    let shard = |number, flags| sandbox.run(&format!("{CUP} --out cup --shard {number}/4 {flags}")).exits(0);
    shard(1, "");
    shard(3, "--seed 9");
    merge().exits(2).says("shards 2/4 and 4/4 are missing; shard 3/4 is unfinished, or played with other");
    (2..=4).for_each(|number| _ = shard(number, ""));
    assert_eq!(merge().exits(0).stdout, whole.stdout);
    for file in PUBLISHED {
        assert_eq!(sandbox.read(&format!("cup/{file}")), sandbox.read(&format!("whole/{file}")));
    }
}

#[test]
fn gnu_parallel_plays_the_shards() {
    let version = Command::new("parallel").arg("--version").output();
    if !version.is_ok_and(|output| output.stdout.starts_with(b"GNU parallel")) {
        return crate::common::skip("there is no GNU parallel on PATH");
    }
    let sandbox = with_bots();
    let mut parallel = Command::new("parallel");
    parallel.args(["-q", "-j3", RHAID]).args(format!("{CUP} --out cup --shard {{}}/3 ::: 1 2 3").split(' '));
    let output = parallel.current_dir(sandbox.path("")).env("HOME", sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(sandbox.run(&format!("{CUP} --out cup --merge")).exits(0).stdout, sandbox.run(CUP).stdout);
}

#[test]
fn results_of_format_1_still_open() {
    let fixture = repository("tests/fixtures/tournament");
    for level in ["versus", "alone"] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "cup/shard-1-of-1.results",
            std::fs::read(fixture.join(format!("{level}.results"))).unwrap(),
        );
        let [bots, pack] = ["bots", "pack.yaml"].map(|name| fixture.join(name).display().to_string());
        sandbox
            .run_args(&["tournament", &bots, "--pack", &pack, "--level", level, "--out", "cup", "--merge"])
            .exits(0);
        assert_eq!(
            sandbox.read("cup/standings.csv"),
            std::fs::read_to_string(fixture.join(format!("{level}.csv"))).unwrap()
        );
    }
}
