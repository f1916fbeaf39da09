//! A folder of its own for each test, and rhaid run in it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

pub const RHAID: &str = env!("CARGO_BIN_EXE_rhaid");
pub const GAMES: [&str; 5] = ["dungeon", "duel", "hex", "yatzy", "war"];
/// Those, and the API of any game whose rules are a script.
pub const APIS: [&str; 6] = ["dungeon", "duel", "hex", "yatzy", "war", "custom"];
/// The packs, in the order of `rhaid pack list`.
pub const BUILT_IN: [&str; 15] = [
    "dungeon",
    "duel",
    "hex",
    "yatzy",
    "war",
    "algorithms",
    "connect4",
    "dilemma",
    "kuhn",
    "othello",
    "pig",
    "pit",
    "tictactoe",
    "tower",
    "wilds",
];
/// Clears the level of [`Sandbox::corridor`].
pub const WALKER: &str = "fn turn(me) { move(\"right\") }\n";

/// A file of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The text of a file of the repository.
#[track_caller]
pub fn shipped(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Fails if there is nothing to replace, so that a test can't go on with the text as it was.
#[track_caller]
pub fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` in {text}");
    text.replace(old, new)
}

/// Waits for something that another process does. The limit is generous: it is no speed test.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Says that a test needs something which `.ci/run` installs. On Linux with `CI=true` it fails instead.
pub fn skip(why: &str) {
    let required = cfg!(target_os = "linux") && std::env::var("CI").is_ok_and(|value| value == "true");
    assert!(!required, "{why}; run .ci/run to install it");
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    // Not `eprintln!`, which the test harness hides for a test that passes.
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {why}");
}

/// If not, it says that the test is skipped.
#[cfg(target_os = "linux")]
pub fn has_strace() -> bool {
    let works =
        Command::new("strace").args(["-o", "/dev/null", "true"]).status().is_ok_and(|it| it.success());
    if !works {
        skip("strace is missing, or may not trace");
    }
    works
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `pack.yaml`: one level, `hall`, on the map `@...>`.
    pub fn corridor() -> Self {
        let sandbox = Self::new();
        let level = "  - id: hall\n    setup: {map: \"@...>\"}\n";
        sandbox.write("pack.yaml", format!("format: 1\nname: corridor\ngame: dungeon\nlevels:\n{level}"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(RHAID);
        command.args(arguments).current_dir(self.0.path()).env("RHAID_HOME", self.path(".home"));
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// Plays the scripts in one run, as `0.rhai`, `1.rhai` and so on, and gives each one's report of each level.
    pub fn levels_of_each(&self, scripts: &[impl AsRef<str>], flags: &str) -> Vec<Vec<Value>> {
        let names: Vec<String> = (0..scripts.len()).map(|number| format!("{number}.rhai")).collect();
        for (name, script) in names.iter().zip(scripts) {
            self.write(name, script.as_ref());
        }
        let report = self.run(&format!("run {} --json {flags}", names.join(" "))).json();
        report["scripts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["levels"].as_array().unwrap().clone())
            .collect()
    }

    /// Splits `line` at spaces.
    pub fn run(&self, line: &str) -> Ran {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    pub fn run_args(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout or stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Of the first script of a run report.
    #[track_caller]
    pub fn levels(&self) -> Vec<Value> {
        self.json()["scripts"][0]["levels"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn first_match(&self) -> Value {
        self.levels()[0]["matches"][0].take()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}\n{}\n{}", self.stdout, self.stderr))
    }
}
