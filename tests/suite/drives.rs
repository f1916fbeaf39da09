//! Drives that lack what most have, as network shares and virtual drives do. `strace` makes the calls fail.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::common::{RHAID, Ran, Sandbox, WALKER, has_strace};

/// Runs `line` while `calls` fail with `error`. `filter` is more arguments for strace.
#[track_caller]
fn run_failing(sandbox: &Sandbox, calls: &str, error: &str, filter: &[&str], line: &str) -> Ran {
    let mut strace = Command::new("strace");
    strace.args(["-f", "-o", "trace", "-e", &format!("inject={calls}:error={error}")]).args(filter);
    strace.arg(RHAID).args(line.split(' ')).current_dir(sandbox.path("")).env("RHAID_HOME", ".home");
    let ran = Ran::of(&mut strace);
    assert!(sandbox.read("trace").contains("(INJECTED)"), "`{line}` never called {calls}");
    ran
}

#[test]
fn a_drive_that_can_not_flush_is_written_to_but_one_that_fails_is_not() {
    if !has_strace() {
        return;
    }
    for (error, is_written) in [("EOPNOTSUPP", true), ("EINVAL", true), ("EIO", false), ("ENOSPC", false)] {
        let sandbox = Sandbox::new();
        run_failing(&sandbox, "fsync,fdatasync", error, &[], "new").exits(if is_written { 0 } else { 2 });
        assert_eq!(sandbox.path("warrior.rhai").exists(), is_written, "{error}");
    }
}

#[test]
fn a_drive_that_gives_no_real_paths_works_and_keeps_its_guards() {
    if !has_strace() {
        return;
    }
    let sandbox = Sandbox::corridor();
    sandbox.write("class/ada.rhai", WALKER).write("messy.rhai", "fn turn(me){wait()}");
    sandbox.write("home/bot.rhai", "import \"legs\" as legs; fn turn(me) { legs::step() }");
    sandbox.write("home/legs.rhai", "fn step() { move(\"right\") }");
    sandbox.write("home/thief.rhai", format!("import \"link\" as link; {WALKER}"));
    std::os::unix::fs::symlink("../class/ada.rhai", sandbox.path("home/link.rhai")).unwrap();
    // glibc's `realpath` asks whether each folder on the way is a link, and so fails for all that is in this one.
    let top = sandbox.path("").canonicalize().unwrap();
    let run = |line: &str| {
        let line = line.replace('@', top.to_str().unwrap());
        run_failing(&sandbox, "?readlink,readlinkat", "ENOSYS", &["-P", top.to_str().unwrap()], &line)
    };
    run("run @/home/bot.rhai --pack pack.yaml").exits(0);
    run("run @/home/thief.rhai --pack pack.yaml").exits(1).says("leads outside");
    run("fmt @/messy.rhai").exits(0);
    assert_ne!(sandbox.read("messy.rhai"), "fn turn(me){wait()}");
    run("grade @/class --pack pack.yaml --out @/marks").exits(0).says("Graded 1");
    run("grade @/marks/scripts --pack pack.yaml --out @/marks").exits(2).says("among the results");
    run("pack build @/pack.yaml --out @/home/../pack.yaml").exits(2).says("part of the pack itself");
}
