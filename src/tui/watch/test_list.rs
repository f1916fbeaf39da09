//! Tests as a list: an exercise's beside its brief, and the script's own on their page.

use crate::core::engine::TestResult;
use crate::core::report::tested::Tested;
use crate::tui::lines::{self, Line, Span, indented, line, span, wrapped};
use crate::tui::style::{BAD, GOOD, MUTED, PLAIN, STRONG};

/// The failures come first, since a small window has room for little else.
pub fn list(tests: &[TestResult], width: usize) -> Vec<Line> {
    if tests.iter().any(TestResult::is_hidden) {
        return wrapped(line("This level's tests are hidden.", MUTED), width, 0);
    }
    let (passed, failed): (Vec<_>, Vec<_>) = tests.iter().partition(|test| test.passed());
    let mut lines = Vec::new();
    for test in failed.into_iter().chain(passed) {
        let mark = if test.passed() { span("✓ ", GOOD) } else { span("✗ ", BAD) };
        // As words, a long name can be wrapped.
        let name = test.name.strip_prefix("test_").unwrap_or(&test.name).replace('_', " ");
        lines.extend(wrapped(vec![mark, span(name, PLAIN)].into(), width, 2));
        let why = test.fault.iter().flat_map(|fault| lines::prose(&fault.message, width.saturating_sub(4)));
        lines.extend(why.map(|line| indented(4, line)));
    }
    lines
}

/// Each failure in full, and then the list.
pub fn page(tested: &Tested, width: usize) -> Vec<Line> {
    lines::from_ansi((tested.diagnostics() + tested.table().as_str()).trim_end(), width)
}

/// For the header: "tests 3/5".
pub fn badge(tested: &Tested) -> Span {
    let style = if tested.all_passed() { GOOD } else { BAD.patch(STRONG) };
    span(format!("tests {}/{}  ", tested.passed(), tested.tests.len()), style)
}
