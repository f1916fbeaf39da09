//! What can be said about a script without playing it.
//!
//! The walker goes over the script a few times. Each pass starts from what the last one learnt, such as the
//! types that a function is called with, and the final one reports. A type is only ever a certainty, so that
//! a correct script gets no finding.

mod calls;
mod chains;
mod comments;
mod comparisons;
mod facts;
mod scope;
mod slips;
mod walker;

use rhai::{AST, Position};
use serde::{Deserialize, Serialize};

use self::facts::Facts;
use self::walker::Walker;
use super::diagnostic::Severity;
use super::host::Code;
use super::names::Names;
use super::{Host, Script, messages};
use crate::engine::{Decision, Fault, Withheld};

/// Enough for a type to travel through three helpers.
const LEARNING_PASSES: usize = 5;
/// More findings than this help nobody, and each takes work to explain.
const MOST_FINDINGS: usize = 50;

/// Each list is in source order. Neither stops a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// What fails if it is reached.
    pub errors: Vec<Fault>,
    /// What runs, but can't be what was meant.
    pub warnings: Vec<Fault>,
}

pub(super) struct Finding {
    severity: Severity,
    file: usize,
    position: Position,
    fault: Fault,
}

/// All that stays the same from pass to pass.
#[derive(Clone, Copy)]
struct Inspection<'a> {
    host: &'a Host,
    script: &'a Script,
    trees: &'a [AST],
    names: &'a Names,
    withheld: &'a [Withheld],
}

/// `levels` holds what each level calls, and `withheld` the names that are off in all of them.
/// It recurses as deeply as the script is nested, so it needs a worker's stack.
pub fn check(host: &Host, script: &Script, levels: &[&[Decision]], withheld: &[Withheld]) -> Findings {
    let (trees, names) = match host.parse(script) {
        Ok(parsed) => parsed,
        Err(fault) => return Findings { errors: vec![*fault], warnings: Vec::new() },
    };
    let mut findings =
        Findings { errors: missing_functions(host, script, &names, levels), warnings: Vec::new() };
    for Finding { severity, fault, .. } in
        (Inspection { host, script, trees: &trees, names: &names, withheld }).run()
    {
        match severity {
            Severity::Error => findings.errors.push(fault),
            Severity::Warning => findings.warnings.push(fault),
        }
    }
    findings
}

/// A script may be meant for only some of a pack's levels, as a Yatzy bot is no answer to a scoring kata.
fn missing_functions(host: &Host, script: &Script, names: &Names, levels: &[&[Decision]]) -> Vec<Fault> {
    let own = &names.files[0];
    let missing = |decision: &Decision| messages::missing_function(&host.api, script, own, *decision);
    let plays_some = levels.iter().any(|level| level.iter().all(|decision| missing(decision).is_none()));
    let mut decisions = vec![Decision::INIT];
    for &decision in levels.iter().copied().flatten() {
        let attempted = !own.named(decision.name).is_empty();
        if (attempted || !plays_some) && !decisions.contains(&decision) {
            decisions.push(decision);
        }
    }
    decisions.iter().filter_map(missing).map(|fault| *fault).collect()
}

/// The error that the checks find at a place where the running script has now failed.
pub(super) fn foreseen(
    host: &Host,
    script: &Script,
    code: &Code,
    file: usize,
    fits: impl Fn(Position, &Fault) -> bool,
) -> Option<Fault> {
    let inspection = Inspection { host, script, trees: &code.trees, names: &code.names, withheld: &[] };
    let findings = code.findings.get_or_init(|| inspection.run());
    let found = findings
        .iter()
        .find(|it| (it.severity, it.file) == (Severity::Error, file) && fits(it.position, &it.fault));
    found.map(|finding| finding.fault.clone())
}

impl Inspection<'_> {
    fn run(self) -> Vec<Finding> {
        let mut known: Option<Facts> = None;
        for _ in 0..LEARNING_PASSES {
            known = Some(Walker::new(self, known.as_ref(), 0).walk().0);
        }
        let (_, mut findings) = Walker::new(self, known.as_ref(), MOST_FINDINGS).walk();
        findings.sort_by_key(|finding| (finding.file, finding.position));
        findings
    }
}
