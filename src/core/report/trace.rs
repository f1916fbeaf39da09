//! A run's matches turn by turn, as text.

use std::fmt::Write;

use super::ScriptResult;
use crate::core::engine::{Call, Decision, Record};
use crate::core::script::Script;
use crate::core::text::{self, printable_line};

pub fn render(results: &[ScriptResult<'_>]) -> String {
    let mut out = String::new();
    for (result, played) in
        results.iter().flat_map(|result| result.levels.iter().map(move |played| (result, played)))
    {
        for record in &played.result.listed {
            if played.level.is_exercise() {
                write_tests(
                    &mut out,
                    &format!("{}, level {}", result.script.path(), played.level.id),
                    record,
                );
                continue;
            }
            let standing = record.standing();
            let heading =
                format!("{}, level {}, seed {}", result.script.label(), played.level.id, record.seed);
            let rounds = text::count(record.own_rounds(), "round");
            let _ = writeln!(
                out,
                "{}: {} ({}) after {rounds}",
                printable_line(&heading),
                standing.outcome,
                standing.reason
            );
            if let Some(cost) = record.cost {
                let _ = writeln!(out, "It used {}.", cost.summary());
            }
            for call in record.calls().filter(|call| call.has_news() || call.faulted) {
                write_call(&mut out, call, &result.script);
            }
            out.push('\n');
        }
    }
    out
}

fn write_tests(out: &mut String, heading: &str, record: &Record) {
    let _ = writeln!(out, "{}: {}", printable_line(heading), record.standing().outcome);
    for test in record.tests.iter().filter(|test| !test.is_hidden()) {
        let verdict = if test.passed() { "passed" } else { "failed" };
        let _ = writeln!(out, "{verdict}  {:<24} {}", test.name, text::count(test.ops, "operation"));
        write_prints(out, &test.prints);
    }
    out.push('\n');
}

fn write_call(out: &mut String, call: &Call, script: &Script) {
    let when = if call.round == 0 { call.decision.clone() } else { call.round.to_string() };
    let nothing = if call.decision == Decision::INIT.name { "" } else { "(no action)" };
    let place = call.origin.map_or_else(String::new, |origin| match origin.file {
        0 => format!("line {}", origin.line),
        file => format!("{}:{}", script.file_path(file.into()), origin.line),
    });
    let ops = call.ops.map_or_else(String::new, |ops| format!("{} ops", text::grouped(ops)));
    let line = format!("{when:>6}  {:<24} {place:<10} {ops:>14}", call.action.as_deref().unwrap_or(nothing));
    let _ = writeln!(out, "{}", printable_line(line.trim_end()));
    write_prints(out, &call.prints);
}

fn write_prints(out: &mut String, prints: &[String]) {
    for line in prints.iter().flat_map(|print| print.split('\n')) {
        let _ = writeln!(out, "        | {}", printable_line(line));
    }
}
