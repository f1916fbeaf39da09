//! `grade`, `similar` and `autograder`.

mod autograder;
mod compatibility;
mod exports;
mod layouts;
mod marks;
mod pages;
mod reruns;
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
/// Clears neither.
const IDLE: &str = "fn turn(me) { wait() }\n";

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
