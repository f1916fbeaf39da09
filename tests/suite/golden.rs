//! Operation counts and the play of the released bots never change, because marks depend on them.
//!
//! Each line of the two files in `tests/fixtures/golden` is a result, ` | `, and what gives that result.
//! To pin something new, add its line with `?` as the result and run this test with `RHAID_RECORD=1`.
//! That fills in the question marks and changes no other line.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::common::{APIS, Sandbox, repository};

const UNRECORDED: &str = "?";

/// The lines under one `[heading]`.
struct Section {
    heading: String,
    cases: Vec<Case>,
}

struct Case {
    line: usize,
    expected: String,
    input: String,
}

fn golden_text(name: &str) -> String {
    std::fs::read_to_string(repository("tests/fixtures/golden").join(name)).unwrap()
}

fn sections(text: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    for (line, text) in text.lines().enumerate() {
        if let Some(heading) = text.strip_prefix('[') {
            sections.push(Section { heading: heading.trim_end_matches(']').to_owned(), cases: Vec::new() });
        } else if !text.is_empty() && !text.starts_with('#') {
            let (expected, input) = text.split_once(" | ").unwrap();
            let case = Case { line, expected: expected.to_owned(), input: input.to_owned() };
            sections.last_mut().unwrap().cases.push(case);
        }
    }
    sections
}

/// Compares every case of a file with what `measure` gives, which is one result for each case of a section.
fn assert_unchanged(name: &str, measure: impl Fn(&Section) -> Vec<String>) {
    let text = golden_text(name);
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let recording = std::env::var_os("RHAID_RECORD").is_some();
    let mut changes = Vec::new();
    for section in sections(&text) {
        let results = measure(&section);
        assert_eq!(results.len(), section.cases.len());
        for (Case { line, expected, input }, got) in section.cases.iter().zip(results) {
            if recording && expected == UNRECORDED {
                lines[*line] = format!("{got} | {input}");
            } else if got != *expected {
                changes.push(format!("{name}:{}: {input}\n  was {expected}\n  now {got}", line + 1));
            }
        }
    }
    if recording {
        std::fs::write(repository("tests/fixtures/golden").join(name), lines.join("\n") + "\n").unwrap();
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}

/// Plays each of `scripts`, and returns their reports.
fn play(sandbox: &Sandbox, scripts: impl Iterator<Item = String>, flags: &[&str]) -> Vec<Value> {
    let mut names = Vec::new();
    for (number, script) in scripts.enumerate() {
        names.push(format!("{number}.rhai"));
        sandbox.write(&names[number], script);
    }
    let names = names.iter().map(String::as_str);
    let arguments: Vec<&str> =
        ["run", "--json"].into_iter().chain(flags.iter().copied()).chain(names).collect();
    sandbox.run_args(&arguments).json()["scripts"].as_array().unwrap().clone()
}

fn items<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    value[key].as_array().into_iter().flatten()
}

fn matches_of(report: &Value) -> impl Iterator<Item = &Value> {
    items(report, "levels").flat_map(|level| items(level, "matches"))
}

#[test]
fn every_construct_and_native_function_costs_what_it_did() {
    let prelude = golden_text("prelude.rhai");
    assert_unchanged("counts.txt", |section| {
        let sandbox = Sandbox::new();
        sandbox.write("util.rhai", golden_text("util.rhai"));
        let turn =
            "fn turn(me) { let before = ops_left(); this.measured(me); throw `${before - ops_left()}` }";
        let script = |case: &Case| format!("{prelude}\nfn measured(me) {{ {} }}\n{turn}", case.input);
        let pack = repository(&format!("tests/fixtures/api/{}.yaml", section.heading));
        let count = |report: &Value| {
            let thrown = matches_of(report).find_map(|played| played["error"]["message"].as_str()).unwrap();
            thrown.to_owned()
        };
        let reports = play(&sandbox, section.cases.iter().map(script), &["--pack", pack.to_str().unwrap()]);
        let counts: Vec<String> = reports.iter().map(count).collect();
        let failed = section.cases.iter().zip(&counts).filter(|(_, count)| count.parse::<u64>().is_err());
        assert_eq!(failed.map(|(case, why)| format!("{}: {why}", case.input)).collect::<Vec<_>>(), [""; 0]);
        counts
    });
}

/// The bot with a `turn` that prints how many operations were left when the bot had decided.
fn printing_counts(bot: &str) -> String {
    let turn = "fn turn(me) { let action = this.own_turn(me); print(ops_left()); action }";
    format!("{}\n{turn}", bot.replace("fn turn(", "fn own_turn("))
}

fn digest(values: impl Iterator<Item = Value>) -> String {
    let hash = Sha256::digest(Value::from_iter(values).to_string());
    hash[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Totals that a person can compare, and digests of every action and every turn's count.
fn summary(as_shipped: &Value, counting: &Value) -> String {
    let total = |key: &str| matches_of(as_shipped).map(|played| played[key].as_i64().unwrap()).sum::<i64>();
    let wins = matches_of(as_shipped).filter(|played| played["outcome"] == "win").count();
    let actions = matches_of(as_shipped).flat_map(|played| {
        let calls = items(played, "other_calls").chain(items(played, "turns"));
        let ending = ["outcome", "reason", "rounds", "score"].map(|key| played[key].clone());
        calls.map(|call| call["action"].clone()).chain(ending)
    });
    let turns = matches_of(counting).flat_map(|played| items(played, "turns"));
    let counts = turns.filter_map(|turn| items(turn, "prints").last().cloned());
    format!(
        "wins {wins}, score {}, rounds {}, actions {}, counts {}",
        total("score"),
        total("rounds"),
        digest(actions),
        digest(counts)
    )
}

#[test]
fn every_released_bot_plays_as_it_did() {
    assert_unchanged("bots.txt", |section| {
        let (pack, levels) = section.heading.split_once(": ").unwrap();
        let file = repository("tests/fixtures").join(pack);
        let pack = if file.is_file() { file.to_str().unwrap() } else { pack };
        let mut flags = vec!["--trace", "--matches", "2", "--pack", pack];
        flags.extend(levels.split(' ').flat_map(|level| ["--level", level]));
        let read = |case: &Case| std::fs::read_to_string(repository("scripts").join(&case.input)).unwrap();
        let bots = || section.cases.iter().map(read);
        let as_shipped = play(&Sandbox::new(), bots(), &flags);
        let counting = play(&Sandbox::new(), bots().map(|bot| printing_counts(&bot)), &flags);
        as_shipped.iter().zip(&counting).map(|(as_shipped, counting)| summary(as_shipped, counting)).collect()
    });
}

#[test]
fn every_shipped_bot_and_api_name_is_pinned() {
    let pinned = golden_text("bots.txt");
    for entry in walkdir::WalkDir::new(repository("scripts")).into_iter().map(Result::unwrap) {
        let name =
            entry.path().strip_prefix(repository("scripts")).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(entry.path().is_dir() || pinned.contains(&format!(" | {name}\n")), "bots.txt lacks {name}");
    }
    let counts = golden_text("counts.txt");
    let words: Vec<&str> = counts.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    for game in APIS {
        for name in crate::compatibility::api_names(game) {
            assert!(words.contains(&name.as_str()), "counts.txt lacks `{name}` of {game}");
        }
    }
}
