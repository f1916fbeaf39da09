//! A script that has been parsed and linked.

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::AST;

use super::analysis::Finding;
use super::link::{Marked, Program, Purpose};
use super::names::Names;
use super::parse::parse;
use super::{Interpreter, Script};
use crate::core::engine::Fault;

/// A script ready to play any number of matches.
pub struct Compiled {
    pub script: Rc<Script>,
    pub(super) code: Result<Code, Box<Fault>>,
}

pub(super) struct Code {
    /// By file, as written.
    pub trees: Vec<AST>,
    pub names: Names,
    pub program: Program,
    /// What the checks find, once a fault has needed it.
    pub findings: OnceCell<Vec<Finding>>,
    /// The program with marks, for each [`Purpose`], once that has been needed.
    marked: [OnceCell<Marked>; 2],
}

impl Compiled {
    pub fn new(interpreter: &Interpreter, script: Script) -> Self {
        let code = parse(interpreter, &script).map(|(trees, names)| {
            let decisions: Vec<&str> = interpreter.api.decisions.iter().map(|it| it.decision.name).collect();
            let program = Program::link(&script, &trees, &names, &decisions);
            Code { trees, names, program, findings: OnceCell::new(), marked: Default::default() }
        });
        Self { script: script.into(), code }
    }

    /// None if the script does not compile.
    pub(super) fn marked(&self, purpose: Purpose) -> Option<&Marked> {
        let code = self.code.as_ref().ok()?;
        Some(code.marked[purpose as usize].get_or_init(|| Marked::new(&code.program, &self.script, purpose)))
    }

    /// A script that plays no turn, and has this fault instead.
    pub fn refused(script: Script, fault: Fault) -> Self {
        Self { script: script.into(), code: Err(fault.into()) }
    }

    /// Fails with the reason why the script does not compile.
    pub fn checked(self: Rc<Self>) -> Result<Rc<Self>, Box<Fault>> {
        self.code.as_ref().map_err(Clone::clone)?;
        Ok(self)
    }
}
