//! The results are all old or all new, wherever a regrade fails or is killed. `strace` stops it at each
//! call that changes a folder.
#![cfg(target_os = "linux")]

use std::process::Command;

use super::*;
use crate::common::{RHAID, has_strace};

type Files = BTreeMap<String, Vec<u8>>;

const RENAMES: &str = "?rename,?renameat";
const OLD: &str = "class --hidden-seed 1 --export canvas,junit";
const NEW: &str = "class late --hidden-seed 2 --regrade --scale 10 --export canvas";

struct Regrade {
    sandbox: Sandbox,
    /// With the store, which holds the results of both runs so that nothing is played.
    before: Files,
    old: Files,
    new: Files,
}

impl Regrade {
    fn new() -> Option<Self> {
        if !has_strace() {
            return None;
        }
        let sandbox = with_class(&[("ada.rhai", SEEKER)]);
        sandbox.write("late/bo.rhai", SEEKER).write("out/notes/mine.txt", "the teacher's own");
        grade(&sandbox, OLD).exits(0);
        let old = shown(&sandbox);
        grade(&sandbox, NEW).exits(0);
        let mut before = old.clone();
        before.insert("grades.results".into(), sandbox.read("out/grades.results").into());
        Some(Self { new: shown(&sandbox), old, before, sandbox })
    }

    /// Runs it from the old results. Returns its exit status, or none if `injections` never came about.
    fn run(&self, injections: &[String]) -> Option<Option<i32>> {
        std::fs::remove_dir_all(self.sandbox.path("out")).unwrap();
        self.before.iter().for_each(|(name, bytes)| _ = self.sandbox.write(&format!("out/{name}"), bytes));
        let mut strace = Command::new("strace");
        strace
            .args(["-o", "trace"])
            .args(injections.iter().flat_map(|it| ["-e".to_owned(), format!("inject={it}")]));
        strace.args([RHAID, "grade", "--pack", "maze", "--out", "out"]).args(NEW.split(' '));
        let output = strace.current_dir(self.sandbox.path("")).env("RHAID_HOME", ".home").output().unwrap();
        let status = output.status.code();
        let injected = self.sandbox.read("trace").matches("(INJECTED)").count();
        (status.is_none() || injected >= injections.len()).then_some(status)
    }

    /// Calls `check` after stopping it at each of these calls in turn. Returns how many there are.
    fn stop_at_each(
        &self,
        calls: &str,
        how: &str,
        also: &[String],
        check: impl Fn(Option<i32>, &Files),
    ) -> usize {
        let run = |number| self.run(&[also, &[format!("{calls}:{how}:when={number}")]].concat());
        (1..).map_while(run).inspect(|&status| check(status, &shown(&self.sandbox))).count()
    }
}

/// What a teacher sees in the folder.
fn shown(sandbox: &Sandbox) -> Files {
    let mut files = results(sandbox, "out");
    files.retain(|name, _| !name.starts_with('.'));
    files
}

/// Not every file system can exchange two folders.
fn can_exchange(regrade: &Regrade) -> bool {
    regrade.run(&[]);
    regrade.sandbox.read("trace").contains("RENAME_EXCHANGE) = 0")
}

#[test]
fn a_kill_at_any_step_leaves_all_the_old_results_or_all_the_new() {
    let Some(regrade) = Regrade::new().filter(can_exchange) else { return };
    let mut steps = 0;
    for calls in [RENAMES, "renameat2", "?mkdir,?mkdirat", "linkat", "unlinkat"] {
        steps += regrade.stop_at_each(calls, "signal=KILL", &[], |_, files| {
            assert!(*files == regrade.old || *files == regrade.new, "{calls}: {:?}", files.keys());
        });
    }
    assert!(steps > 40, "only {steps} steps");

    // The next run clears away what a kill left behind.
    regrade.run(&[format!("{RENAMES}:signal=KILL:when=3")]).unwrap();
    grade(&regrade.sandbox, NEW).exits(0);
    assert!(results(&regrade.sandbox, "out") == regrade.new);
    assert!(tree(&regrade.sandbox.path("")).keys().all(|name| !name.contains(".rhaid-")));
}

#[test]
fn a_failure_at_any_step_leaves_the_old_results() {
    let Some(regrade) = Regrade::new() else { return };
    let steps = [RENAMES, "renameat2", "?mkdir,?mkdirat", "write"].map(|calls| {
        regrade.stop_at_each(calls, "error=ENOSPC", &[], |status, files| {
            // The last writes are to the terminal.
            let is_whole = if status == Some(0) {
                *files == regrade.new
            } else {
                *files == regrade.old || (calls == "write" && *files == regrade.new)
            };
            assert!(is_whole, "{calls}: {status:?}, {:?}", files.keys());
        })
    });
    assert!(steps[0] > 10 && steps[3] > 5, "{steps:?}");
}

#[test]
fn where_folders_cannot_be_exchanged_a_kill_mixes_nothing_and_the_next_run_mends_it() {
    let Some(regrade) = Regrade::new() else { return };
    let steps =
        regrade.stop_at_each(RENAMES, "signal=KILL", &["linkat:error=EPERM:when=1".into()], |_, files| {
            let is_part_of = |whole: &Files| files.iter().all(|(name, bytes)| whole.get(name) == Some(bytes));
            assert!(is_part_of(&regrade.old) || is_part_of(&regrade.new), "{:?}", files.keys());
            grade(&regrade.sandbox, "class --seed 9").exits(2).says("add --regrade");
            assert!([&regrade.old, &regrade.new].contains(&&shown(&regrade.sandbox)));
        });
    assert!(steps > 10, "only {steps} steps");
}
