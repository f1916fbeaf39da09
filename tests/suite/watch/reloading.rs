//! Which saves cause a run, seen without a terminal.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::Value;

use super::{STILL, course, headed, save};
use crate::common::{Sandbox, WALKER, eventually};

/// Its output goes to files in the very folder that it watches.
struct Watcher<'a> {
    sandbox: &'a Sandbox,
    child: Child,
    reports_read: usize,
}

impl<'a> Watcher<'a> {
    fn start(sandbox: &'a Sandbox, line: &str) -> Self {
        let file = |name| File::create(sandbox.path(name)).unwrap();
        let mut command = sandbox.command(&line.split_whitespace().collect::<Vec<_>>());
        Self {
            sandbox,
            child: command.stdout(file("out")).stderr(file("err")).spawn().unwrap(),
            reports_read: 0,
        }
    }

    /// The very next report.
    #[track_caller]
    fn report(&mut self) -> Value {
        let line = eventually("a report", || {
            let out = self.sandbox.read("out");
            out.split_inclusive('\n')
                .nth(self.reports_read)
                .filter(|line| line.ends_with('\n'))
                .map(str::to_owned)
        });
        self.reports_read += 1;
        serde_json::from_str(&line).unwrap()
    }

    /// The rounds of the first level, in the very next report.
    #[track_caller]
    fn rounds(&mut self) -> f64 {
        self.report()["scripts"][0]["levels"][0]["mean_rounds"].as_f64().unwrap()
    }

    #[track_caller]
    fn says(&self, stream: &str, text: &str) {
        eventually(text, || self.sandbox.read(stream).contains(text).then_some(()));
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Clears `hall` in 3 rounds plus `delay`.
fn dawdler(delay: u32) -> String {
    format!("fn turn(me) {{ if me.round <= {delay} {{ wait() }} else {{ move(\"right\") }} }}\n")
}

#[test]
fn every_way_of_saving_gives_exactly_one_report() {
    for flags in ["", "--poll"] {
        let sandbox = course(WALKER);
        let (script, spare) = (sandbox.path("a.rhai"), sandbox.path("spare"));
        let mut watcher = Watcher::start(&sandbox, &format!("watch a.rhai --json {flags}"));
        assert_eq!(watcher.report(), sandbox.run("run a.rhai --json").json());

        save(&sandbox, &dawdler(1));
        assert_eq!(watcher.rounds(), 4.0, "in place");

        fs::write(&spare, headed(&dawdler(2))).unwrap();
        fs::rename(&spare, &script).unwrap();
        assert_eq!(watcher.rounds(), 5.0, "by rename");

        fs::remove_file(&script).unwrap();
        save(&sandbox, &dawdler(0));
        assert_eq!(watcher.rounds(), 3.0, "delete, then write");

        // Neither the same text nor another file is a change.
        save(&sandbox, &dawdler(0));
        sandbox.write("other.rhai", STILL);
        let time = fs::metadata(&script).unwrap().modified().unwrap();
        fs::write(&spare, headed(&dawdler(1))).unwrap();
        File::options().write(true).open(&spare).unwrap().set_modified(time).unwrap();
        fs::rename(&spare, &script).unwrap();
        assert_eq!(watcher.rounds(), 4.0, "the same size and time");

        (0..40).for_each(|count| save(&sandbox, &dawdler(count % 2)));
        save(&sandbox, &dawdler(2));
        while watcher.rounds() != 5.0 {}
        assert_eq!(sandbox.read("err"), "");
    }
}

#[test]
fn imports_the_pack_and_opponents_are_followed_even_before_they_exist() {
    let sandbox = course("import \"lib/way\" as way; fn turn(me) { way::next(me) }");
    let mut watcher = Watcher::start(&sandbox, "watch a.rhai --json");
    assert_eq!(watcher.report()["scripts"][0]["levels"][0]["matches"][0]["error"]["kind"], "syntax");
    fs::create_dir(sandbox.path("lib")).unwrap();
    for delay in [1, 2] {
        sandbox.write("new", dawdler(delay).replace("turn", "next"));
        fs::rename(sandbox.path("new"), sandbox.path("lib/way.rhai")).unwrap();
        assert_eq!(watcher.rounds(), f64::from(3 + delay));
    }
    sandbox.write("pack.yaml", sandbox.read("pack.yaml").replace("@..>", "@>"));
    assert_eq!(watcher.rounds(), 3.0);
    drop(watcher);

    sandbox.write(
        "pack.yaml",
        "{format: 1, name: ring, game: duel, levels: [{id: one, opponents: [foe.rhai]}]}",
    );
    sandbox.write("foe.rhai", "fn turn(me) { strike() }").write("rival.rhai", "fn turn(me) { strike() }");
    save(&sandbox, "fn turn(me) { heavy() }");
    for (flags, opponent) in [("", "foe.rhai"), ("--vs rival.rhai", "rival.rhai")] {
        let mut watcher = Watcher::start(&sandbox, &format!("watch a.rhai --json {flags}"));
        assert_eq!(watcher.report()["scripts"][0]["cleared"], 1);
        sandbox.write(opponent, "fn turn(me) { guard() }");
        assert_eq!(watcher.report()["scripts"][0]["cleared"], 0);
    }
}

#[cfg(unix)]
#[test]
fn a_script_that_is_a_link_is_followed_to_its_target() {
    let sandbox = course(STILL);
    sandbox.write("elsewhere/real.rhai", headed(WALKER));
    std::os::unix::fs::symlink("elsewhere/real.rhai", sandbox.path("link.rhai")).unwrap();
    let mut watcher = Watcher::start(&sandbox, "watch link.rhai --json");
    assert_eq!(watcher.rounds(), 3.0);
    sandbox.write("elsewhere/real.rhai", headed(&dawdler(1)));
    assert_eq!(watcher.rounds(), 4.0);
}

#[test]
fn a_missing_script_or_a_broken_pack_is_reported_and_waited_out() {
    let sandbox = course(STILL);
    let pack = sandbox.read("pack.yaml");
    fs::remove_file(sandbox.path("a.rhai")).unwrap();
    sandbox.write("pack.yaml", pack.replace("brief", "breif"));
    let mut watcher = Watcher::start(&sandbox, "watch a.rhai --json");
    watcher.says("err", "a.rhai does not exist");
    save(&sandbox, WALKER);
    watcher.says("err", "did you mean `brief`");
    sandbox.write("pack.yaml", pack);
    assert_eq!(watcher.rounds(), 3.0);
}

#[test]
fn a_save_cancels_the_run_in_progress() {
    let sandbox = course(WALKER);
    let mut watcher = Watcher::start(&sandbox, "watch a.rhai --json --matches 1000000 --level hall");
    // A million of these matches would take hours, and a fault in the first one ends the level.
    save(&sandbox, "fn turn(me) { for i in 0..100000 {} move(\"right\") }");
    #[cfg(target_os = "linux")]
    eventually("the run to begin", || {
        let tasks = fs::read_dir(format!("/proc/{}/task", watcher.child.id())).unwrap().flatten();
        let workers: String =
            tasks.filter_map(|task| fs::read_to_string(task.path().join("children")).ok()).collect();
        let user_ticks =
            |pid| fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.split(' ').nth(13)?.parse().ok();
        workers.split_whitespace().filter_map(user_ticks).find(|&ticks: &u64| ticks > 10)
    });
    save(&sandbox, "fn turn(me) { throw \"stop\" }");
    assert_eq!(watcher.report()["scripts"][0]["levels"][0]["matches"][0]["error"]["kind"], "runtime");
}

#[test]
fn plain_text_says_what_each_save_changed_and_progress_is_kept() {
    let sandbox = course(STILL);
    sandbox.write(".rhaid/a.rhai.json", "{ torn");
    let watcher = Watcher::start(&sandbox, "watch a.rhai");
    watcher.says("out", "0 of 2 levels cleared");
    watcher.says("err", "set aside as");
    save(&sandbox, WALKER);
    watcher.says("out", "This save: gained hall");
    save(&sandbox, "fn turn(me) { move(");
    watcher.says("err", "a.rhai:2:");
    save(&sandbox, &dawdler(1));
    watcher.says("out", "This save: lost the star on hall");
    assert!(!sandbox.read("out").contains(['\x1b']) && !sandbox.read("out").contains("broke"));
    assert_eq!(sandbox.read(".rhaid/a.rhai.damaged"), "{ torn");
    let progress: Value = serde_json::from_str(&sandbox.read(".rhaid/a.rhai.json")).unwrap();
    let best = &progress["bests"][0];
    assert_eq!(progress["versions"][best["version"].as_str().unwrap()][0]["text"], headed(WALKER));
}

#[test]
fn it_ends_quietly_once_nobody_reads() {
    let sandbox = course(WALKER);
    let mut command = sandbox.command(&["watch", "a.rhai", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    // Another test's child may hold the pipe for the moment between its fork and its exec.
    let mut saves = 0;
    eventually("the end", || {
        saves += 1;
        save(&sandbox, &dawdler(saves / 20));
        child.try_wait().unwrap()
    });
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap().as_str()), (Some(0), ""));
}

/// Windows deletes no folder that a process is in.
#[cfg(unix)]
#[test]
fn it_carries_on_when_its_folder_is_deleted_and_made_again() {
    let sandbox = course(WALKER);
    let unpack = |delay| {
        sandbox
            .write("work/pack.yaml", sandbox.read("pack.yaml"))
            .write("work/a.rhai", headed(&dawdler(delay)));
    };
    unpack(0);
    let file = |name| File::create(sandbox.path(name)).unwrap();
    let mut command = sandbox.command(&["watch", "a.rhai", "--json"]);
    let child = command.current_dir(sandbox.path("work")).stdout(file("out")).stderr(file("err")).spawn();
    let mut watcher = Watcher { sandbox: &sandbox, child: child.unwrap(), reports_read: 0 };
    let progress = || eventually("progress", || fs::read(sandbox.path("work/.rhaid/a.rhai.json")).ok());
    assert_eq!(watcher.rounds(), 3.0);
    progress();

    fs::remove_dir_all(sandbox.path("work")).unwrap();
    watcher.says("err", "does not exist");
    unpack(1);
    assert_eq!(watcher.rounds(), 4.0);
    progress();

    fs::rename(sandbox.path("work"), sandbox.path("old")).unwrap();
    unpack(2);
    assert_eq!(watcher.rounds(), 5.0);
}

#[test]
fn a_setting_holds_over_saves_and_earns_no_progress() {
    let script = |delay: u32| format!("const WAY = \"left\"; {}", dawdler(delay).replace("\"right\"", "WAY"));
    let sandbox = course(&script(0));
    let mut watcher = Watcher::start(&sandbox, "watch a.rhai --json --set WAY=right");
    assert_eq!(watcher.rounds(), 3.0);
    save(&sandbox, WALKER);
    watcher.says("err", "has no top-level constant `WAY`");
    save(&sandbox, &script(1));
    assert_eq!(watcher.rounds(), 4.0);
    // The first run's progress would have been written before the second began.
    assert!(!sandbox.path(".rhaid/a.rhai.json").exists());
}

#[test]
fn another_budget_is_told_and_earns_no_progress() {
    let sandbox = course(WALKER);
    let watcher = Watcher::start(&sandbox, "watch a.rhai --turn-ops 2000000");
    watcher.says("out", "doesn't count: 2,000,000 operations a call");
    save(&sandbox, STILL);
    watcher.says("out", "This save: broke hall");
    // The first run's progress would have been written before the second began.
    assert!(!sandbox.path(".rhaid/a.rhai.json").exists());
}
