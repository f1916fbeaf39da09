//! Workers that are killed from outside, and workers whose rhaid is. It finds them through `/proc`.
#![cfg(target_os = "linux")]

use std::process::{Child, Command, Stdio};

use crate::common::{Sandbox, eventually};

/// What `/proc` says of a process that has not ended.
struct Process {
    id: u32,
    parent: u32,
    /// In hundredths of a second.
    cpu: u64,
}

impl Process {
    fn find(id: u32) -> Option<Self> {
        let status = std::fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let fields: Vec<&str> = status.rsplit_once(") ")?.1.split(' ').collect();
        let process = Self { id, parent: fields[1].parse().ok()?, cpu: fields[11].parse().ok()? };
        (fields[0] != "Z").then_some(process)
    }
}

fn workers_of(rhaid: &Child) -> Vec<Process> {
    let ids = std::fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    ids.filter_map(Process::find).filter(|process| process.parent == rhaid.id()).collect()
}

/// One that is past starting up, and so is playing.
fn busy_worker(rhaid: &Child) -> u32 {
    eventually("a busy worker", || {
        workers_of(rhaid).iter().find(|worker| worker.cpu >= 10).map(|worker| worker.id)
    })
}

fn signal(name: &str, id: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success());
}

#[test]
fn a_worker_that_is_killed_loses_nothing() {
    let sandbox = Sandbox::corridor();
    sandbox.write(
        "a.rhai",
        "fn turn(me) { let n = 0; for i in 0..20000 { n += i; } print(rand(0, n)); print(blob(500)); move(\"right\") }",
    );
    let arguments =
        ["run", "a.rhai", "--pack", "pack.yaml", "--matches", "50", "--jobs", "1", "--trace", "--json"];
    let undisturbed = sandbox.run_args(&arguments).exits(0);

    let rhaid = sandbox.command(&arguments).stdout(Stdio::piped()).spawn().unwrap();

    // The report is more than a pipe holds, so rhaid and its worker stay until it is read.
    signal("KILL", busy_worker(&rhaid));
    let output = rhaid.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), undisturbed.stdout);
}

#[test]
fn no_worker_outlives_rhaid_however_it_ends() {
    let sandbox = Sandbox::corridor();
    sandbox.write("a.rhai", "fn turn(me) { while ops_left() > 100 { } move(\"right\") }");
    for name in ["KILL", "TERM"] {
        let arguments = ["run", "a.rhai", "--pack", "pack.yaml", "--matches", "1000000", "--jobs", "2"];
        let mut rhaid = sandbox.command(&arguments).spawn().unwrap();
        busy_worker(&rhaid);
        let workers = workers_of(&rhaid);
        signal(name, rhaid.id());
        assert!(!rhaid.wait().unwrap().success());
        assert_eq!(workers.len(), 2);
        eventually("the workers to end", || {
            workers.iter().all(|it| Process::find(it.id).is_none()).then_some(())
        });
    }
}
