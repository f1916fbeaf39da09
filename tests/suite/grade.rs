//! `grade`, `similar` and `autograder`.

mod autograder;
mod compatibility;
mod doubts;
mod exports;
mod generated;
mod interruptions;
mod layouts;
mod marks;
mod owners;
mod pages;
mod reruns;
mod sheets;
mod similar;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;

use crate::common::{Ran, Sandbox};

/// Clears `hall` alone, for 2 of 5 points.
const RIGHT: &str = crate::common::WALKER;
/// Clears both levels.
const SEEKER: &str =
    "fn turn(me) { for d in DIRECTIONS { for t in me.look(d) { if t.is_exit { return move(d); } } } }\n";
/// The starter, which clears neither.
const IDLE: &str = "fn turn(me) { wait() }\n";
/// Clears neither.
const LOST: &str = "fn turn(me) { move(\"up\") }\n";

const PACK: &str = r#"format: 1
name: maze
game: dungeon
title: Maze
starter: bot.rhai
levels:
  - {id: hall, points: 2, max_rounds: 9, setup: {map: "@...>"}}
  - {id: vault, title: SECRET title, brief: SECRET brief, points: 3, hidden: true, max_rounds: 9, setup: {map: ">..@"}}
"#;

/// A sandbox with the pack `maze`.
fn classroom() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maze/pack.yaml", PACK).write("maze/bot.rhai", IDLE);
    sandbox
}

/// Grades into `out`.
fn grade(sandbox: &Sandbox, arguments: &str) -> Ran {
    sandbox.run(&format!("grade --pack maze --out out {arguments}"))
}

/// A classroom with these files in `class`.
fn with_class(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = classroom();
    files.iter().for_each(|(name, text)| _ = sandbox.write(&format!("class/{name}"), text));
    sandbox
}

const WHO: &[&str] = &["id", "name", "status", "points"];

/// Grades the files as a folder and as a zip with a wrapping folder, which must agree.
#[track_caller]
fn check(files: &[(&str, &str)], expected: &[&str]) -> Sandbox {
    let sandbox = with_class(files);
    let wrapped: Vec<String> = files.iter().map(|(name, _)| format!("download/{name}")).collect();
    let entries = wrapped.iter().zip(files).map(|(name, (_, text))| (name.as_str(), text.as_bytes()));
    sandbox.write("class.zip", zipped(&entries.collect::<Vec<_>>()));
    for download in ["class.zip", "class"] {
        grade(&sandbox, download).exits(0);
        assert_eq!(students(&sandbox, WHO), expected, "{download}");
    }
    sandbox
}

const IMPORTER: &str = "import \"util\" as util;\nfn turn(me) { util::step() }";
const STEP: &str = "fn step() { move(\"right\") }";
const STAY: &str = "fn step() { wait() }";

fn signed(id: &str, script: &str) -> String {
    format!("// student: {id}\n{script}")
}

/// `id: kind` for the first thing that needs attention about each student.
fn flags(sandbox: &Sandbox) -> Vec<String> {
    let flag = |student: &Value| {
        Some(format!("{}: {}", student["id"].as_str()?, student["attention"][0]["kind"].as_str()?))
    };
    grades(sandbox)["students"].as_array().unwrap().iter().filter_map(flag).collect()
}

fn json(sandbox: &Sandbox, path: &str) -> Value {
    serde_json::from_str(&sandbox.read(path)).unwrap()
}

fn grades(sandbox: &Sandbox) -> Value {
    json(sandbox, "out/grades.json")
}

/// Each student's `fields`, joined by `|`.
fn students(sandbox: &Sandbox, fields: &[&str]) -> Vec<String> {
    rows(&grades(sandbox)["students"], fields)
}

fn rows(list: &Value, fields: &[&str]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let row = |item: &Value| fields.iter().map(|&field| text(&item[field])).collect::<Vec<_>>().join("|");
    list.as_array().unwrap().iter().map(row).collect()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Every file below a folder, by its path from there.
fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    files.map(|file| (name(file.path()), std::fs::read(file.path()).unwrap())).collect()
}

/// All that a run writes but the store, whose lines are in the order in which matches ended.
fn results(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let mut files = tree(&sandbox.path(folder));
    files.retain(|name, _| name != "grades.results");
    files
}
