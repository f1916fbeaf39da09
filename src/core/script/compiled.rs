//! A script that has been parsed and linked.

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{AST, Position, ScriptFuncDef};

use super::analysis::Finding;
use super::link::{Marked, Program, Purpose};
use super::names::Names;
use super::parse::parse;
use super::{Interpreter, Script, messages};
use crate::core::engine::{Decision, Fault, Location};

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
            let program = Program::link(&script, &trees, &names, &decisions, &interpreter.queries);
            Code { trees, names, program, findings: OnceCell::new(), marked: Default::default() }
        });
        Self { script: script.into(), code }
    }

    /// None if the script does not compile.
    pub(super) fn marked(&self, purpose: Purpose) -> Option<&Marked> {
        let code = self.code.as_ref().ok()?;
        Some(code.marked[purpose as usize].get_or_init(|| Marked::new(&code.program, &self.script, purpose)))
    }

    /// The script's own function for that decision.
    pub(super) fn function(&self, decision: Decision) -> Option<&Rc<ScriptFuncDef>> {
        self.code.as_ref().ok()?.names.files[0].function(decision.name, decision.parameters.len())
    }

    /// Where that function is named. Without one, it is only the file.
    pub(super) fn place_of(&self, decision: Option<Decision>) -> Location {
        let function = decision.and_then(|decision| self.function(decision));
        let position = function.map_or(Position::NONE, |it| messages::name_of(&self.script, 0, it));
        self.script.locate_position(0, position)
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
