//! Level packs: what loads, what `pack check` finds, and how they are shared.

mod checking;
mod format;
mod limits;
mod loading;
mod networks;
mod sharing;

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::{BUILT_IN, GAMES, Sandbox, WALKER};

const HEADING: &str = "format: 1\nname: crypt\ngame: dungeon\n";
const IDLER: &str = "fn turn(me) { wait() }\n";
/// In a test's YAML, it stands just before each place that a problem must point at.
const HERE: char = '→';

/// A dungeon pack with more keys at the top, and one sound level with more keys of its own.
fn pack_with(top: &str, level: &str) -> String {
    let level = level.replace('\n', "\n    ");
    format!("{HEADING}{top}\nlevels:\n  - id: hall\n    setup: {{map: \"@...>\"}}\n    {level}\n")
}

/// A dungeon pack whose one level has this `setup`.
fn pack_with_setup(setup: &str) -> String {
    format!("{HEADING}levels:\n  - id: hall\n    setup:\n      {}\n", setup.replace('\n', "\n      "))
}

/// With `walker.rhai` and `idler.rhai`.
fn workshop() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("walker.rhai", WALKER).write("idler.rhai", IDLER);
    sandbox
}

/// Checks `yaml` as `pack.yaml`, and expects exactly the marked problems, in order, as `severity`.
#[track_caller]
fn expect(sandbox: &Sandbox, severity: &str, yaml: &str, messages: &[&str]) -> Value {
    let ran = sandbox.write("pack.yaml", yaml.replace(HERE, "")).run("pack check pack.yaml --json");
    let report = ran.json();
    let context = format!("\n{yaml}\n{report:#}");
    assert_eq!(ran.status, Some(i32::from(severity == "errors")), "{context}");
    let problems = report[severity].as_array().unwrap();
    let places: Vec<String> =
        problems.iter().map(|it| format!("{}:{}:{}", it["file"], it["line"], it["column"])).collect();
    let marks = yaml.lines().zip(1..).flat_map(|(line, number)| {
        let marks = line.chars().zip(1..).filter(|&(character, _)| character == HERE).zip(0..);
        marks.map(move |((_, column), earlier)| format!("\"pack.yaml\":{number}:{}", column - earlier))
    });
    assert_eq!(places, marks.collect::<Vec<_>>(), "{context}");
    assert_eq!(problems.len(), messages.len(), "{context}");
    for (problem, expected) in problems.iter().zip(messages) {
        assert!(wording(problem).contains(expected), "no {expected:?} in {context}");
    }
    report
}

fn wording(problem: &Value) -> &str {
    problem["message"].as_str().unwrap()
}

pub fn zip_of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in files {
        zip.start_file(name, stored).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
