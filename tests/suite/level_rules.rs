//! A level's own rules: exercises, `without`, judges, and limits on operations and tokens.

mod exercises;
mod goals;
mod grading;
mod judges;
mod own_games;
mod sharing;
mod without;

use serde_json::Value;

use crate::common::{Ran, Sandbox};

const HALL: &str = "max_rounds: 9, setup: {map: \"@..>\"}";

/// A sandbox with the pack `course` in `course/`. Each level is the inside of a YAML map.
fn pack(game: &str, levels: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let levels: String = levels.iter().map(|level| format!("  - {{{level}}}\n")).collect();
    sandbox.write("course/pack.yaml", format!("format: 1\nname: course\ngame: {game}\nlevels:\n{levels}"));
    sandbox
}

fn run(sandbox: &Sandbox, script: &str, flags: &str) -> Ran {
    sandbox.write("bot.rhai", script).run(&format!("run bot.rhai --pack course {flags}"))
}

/// Each script's report of each level, from one run.
fn levels_of(sandbox: &Sandbox, scripts: &[&str]) -> Vec<Vec<Value>> {
    sandbox.levels_of_each(scripts, "--pack course")
}

fn levels(sandbox: &Sandbox, script: &str) -> Vec<Value> {
    levels_of(sandbox, &[script]).remove(0)
}

fn why(level: &Value) -> &str {
    level["why"].as_str().unwrap_or("cleared")
}

fn passes(level: &Value) -> Vec<bool> {
    level["tests"].as_array().unwrap().iter().map(|test| test["passed"] == true).collect()
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text:?}");
}
