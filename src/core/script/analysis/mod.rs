//! What can be said about a script without playing it.
//!
//! The walker goes over the script a few times. Each pass starts from what the last one learnt, such as the
//! types that a function is called with, and the final one reports. A type is only ever a certainty, so that
//! a correct script gets no finding.

mod arithmetic;
mod calls;
mod chains;
mod comments;
mod comparisons;
mod facts;
mod flow;
mod memory;
mod scope;
mod slips;
mod variables;
mod walker;

use rhai::{AST, Position};
use serde::{Deserialize, Serialize};

use self::facts::Facts;
use self::walker::Walker;
use crate::core::engine::{Decision, Fault, Withheld};
use crate::core::script::diagnostic::Severity;
use crate::core::script::names::Names;
use crate::core::script::parse::parse;
use crate::core::script::{Interpreter, Script, messages};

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
    pub severity: Severity,
    pub file: usize,
    pub position: Position,
    pub fault: Fault,
}

/// All that stays the same from pass to pass.
#[derive(Clone, Copy)]
struct Inspection<'a> {
    interpreter: &'a Interpreter,
    script: &'a Script,
    trees: &'a [AST],
    names: &'a Names,
    withheld: &'a [Withheld],
    /// Whether an exercise's tests may hand it maps, whose keys it does not show.
    is_tested: bool,
}

/// `levels` holds what each level calls, and `withheld` the names that are off in all of them.
/// It recurses as deeply as the script is nested, so it needs a worker's stack.
pub fn check(
    interpreter: &Interpreter,
    script: &Script,
    levels: &[&[Decision]],
    withheld: &[Withheld],
) -> Findings {
    try_check(interpreter, script, levels, withheld)
        .unwrap_or_else(|fault| Findings { errors: vec![*fault], warnings: Vec::new() })
}

/// As [`check`], with an error for a script that does not compile.
pub fn try_check(
    interpreter: &Interpreter,
    script: &Script,
    levels: &[&[Decision]],
    withheld: &[Withheld],
) -> Result<Findings, Box<Fault>> {
    let (trees, names) = parse(interpreter, script)?;
    // Only an exercise calls none of the game's functions.
    let is_tested = levels.iter().any(|decisions| decisions.is_empty());
    let mut findings =
        Findings { errors: missing_functions(interpreter, script, &names, levels), warnings: Vec::new() };
    for Finding { severity, fault, .. } in
        (Inspection { interpreter, script, trees: &trees, names: &names, withheld, is_tested }).run()
    {
        match severity {
            Severity::Error => findings.errors.push(fault),
            Severity::Warning => findings.warnings.push(fault),
        }
    }
    Ok(findings)
}

/// A script may be meant for only some of a pack's levels, as a Yatzy bot is no answer to a scoring kata.
fn missing_functions(
    interpreter: &Interpreter,
    script: &Script,
    names: &Names,
    levels: &[&[Decision]],
) -> Vec<Fault> {
    let own = &names.files[0];
    let missing = |decision: &Decision| messages::missing_function(&interpreter.api, script, own, *decision);
    // A file of tests and a level's judge are not players at all.
    let plays_some = own.has_tests()
        || own.is_judge()
        || levels.iter().any(|level| level.iter().all(|decision| missing(decision).is_none()));
    let mut decisions = vec![Decision::INIT];
    for &decision in levels.iter().copied().flatten() {
        let attempted = !own.named(decision.name).is_empty();
        if (attempted || !plays_some) && !decisions.contains(&decision) {
            decisions.push(decision);
        }
    }
    decisions.iter().filter_map(missing).map(|fault| *fault).collect()
}

/// All that the checks find in a script that is already parsed, with every API name switched on.
pub(super) fn inspect(
    interpreter: &Interpreter,
    script: &Script,
    trees: &[AST],
    names: &Names,
) -> Vec<Finding> {
    Inspection { interpreter, script, trees, names, withheld: &[], is_tested: false }.run()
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
