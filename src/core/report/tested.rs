//! The results of a script's own tests, as text.

use std::fmt::Write;
use std::sync::Arc;

use crate::core::columns::{Cell, columns};
use crate::core::engine::{Fault, Record, TestResult};
use crate::core::judge::Trial;
use crate::core::script::diagnostic::{self, Severity};
use crate::core::script::{Script, TestFunction, source_of};
use crate::core::style::{BAD, BOLD, DIM, GOOD};
use crate::core::text::{self, printable_line};

/// How the tests of one script went.
#[derive(Clone, Debug)]
pub struct Tested {
    pub script: Arc<Script>,
    /// In the order of the source.
    pub tests: Vec<TestResult>,
    /// Why none of them could run, as when the script does not compile.
    pub fault: Option<Fault>,
}

impl Tested {
    /// `record` is the answer to a job of [`Task::Test`](crate::core::worker::Task::Test).
    pub fn new(script: &Arc<Script>, record: Record) -> Self {
        let fault = record.fault().filter(|_| record.tests.is_empty()).cloned();
        let unrun = |test: TestFunction| TestResult {
            name: test.name,
            file: test.location.file,
            fault: fault.clone(),
            prints: Vec::new(),
            ops: 0,
        };
        let tests =
            if fault.is_some() { script.tests_in(0).into_iter().map(unrun).collect() } else { record.tests };
        Self { script: Arc::clone(script), tests, fault }
    }

    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.passed()).count()
    }

    pub fn all_passed(&self) -> bool {
        self.fault.is_none() && self.passed() == self.tests.len()
    }

    /// "3 of 5 tests passed".
    pub fn summary(&self) -> String {
        match self.fault {
            Some(_) => "no test could run".to_owned(),
            None => format!("{} of {} passed", self.passed(), text::count(self.tests.len(), "test")),
        }
    }

    /// Each failure as a compiler would show it, in colour.
    pub fn diagnostics(&self) -> String {
        match &self.fault {
            Some(fault) => {
                diagnostic::render(fault, Severity::Error, source_of(fault, [&*self.script]), true) + "\n\n"
            }
            None => self
                .tests
                .iter()
                .filter_map(|test| failure(test, &[&self.script], true))
                .map(|it| it + "\n\n")
                .collect(),
        }
    }

    /// A line for each test, with the prints of those that passed, and then the summary. It is in colour.
    pub fn table(&self) -> String {
        let tests = if self.fault.is_some() { &[] } else { &self.tests[..] };
        let rows: Vec<_> = tests.iter().map(row).collect();
        let mut out = String::new();
        for (line, test) in columns(&rows).lines().zip(tests) {
            let _ = writeln!(out, "{line}{}", if test.passed() { printed(test) } else { String::new() });
        }
        format!("{out}{BOLD}{}: {}{BOLD:#}\n", printable_line(&self.script.path()), self.summary())
    }
}

fn row(test: &TestResult) -> Vec<Cell> {
    match &test.fault {
        None => vec![
            Cell::new(GOOD, "✓"),
            Cell::plain(&test.name),
            Cell::new(DIM, text::count(test.ops, "operation")),
        ],
        Some(fault) => vec![
            Cell::new(BAD, "✗"),
            Cell::plain(&test.name),
            Cell::plain(text::shortened(&fault.message, 200)),
        ],
    }
}

/// The first `most` failures of an exercise's tests.
pub fn failures(
    tests: &[TestResult],
    trial: &Trial,
    most: usize,
    colour: bool,
) -> impl Iterator<Item = String> {
    let scripts: Vec<&Script> =
        [&trial.script].into_iter().chain(&trial.rules.own.tests).map(Arc::as_ref).collect();
    // A function that is missing, or has a mistake, fails each of its tests in the same words.
    let mut told = Vec::new();
    let is_new = move |test: &&TestResult| {
        let Some(fault) = test.fault.as_ref() else { return false };
        let is_new = fault.message.starts_with("assertion failed") || !told.contains(&fault.message);
        told.push(fault.message.clone());
        is_new
    };
    tests.iter().filter(is_new).filter_map(move |test| failure(test, &scripts, colour)).take(most)
}

/// A failed test as a compiler would show it, and then what it printed. Its fault is in one of `scripts`.
fn failure(test: &TestResult, scripts: &[&Script], colour: bool) -> Option<String> {
    let fault = test.failure()?;
    let source = source_of(&fault, scripts.iter().copied());
    let prints =
        if test.prints.is_empty() { String::new() } else { format!("\n  It printed:{}", printed(test)) };
    Some(diagnostic::render(&fault, Severity::Error, source, colour) + prints.as_str())
}

/// Each line after a line break.
fn printed(test: &TestResult) -> String {
    let lines = test.prints.iter().flat_map(|print| print.split('\n'));
    lines.map(|line| format!("\n    | {}", printable_line(line))).collect()
}
