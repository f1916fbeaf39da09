//! A script that has been parsed and linked.

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::AST;

use super::analysis::Finding;
use super::link::Program;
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
}

impl Compiled {
    pub fn new(interpreter: &Interpreter, script: Script) -> Self {
        let code = parse(interpreter, &script).map(|(trees, names)| {
            let decisions: Vec<&str> = interpreter.api.decisions.iter().map(|it| it.decision.name).collect();
            let program = Program::link(&script, &trees, &names, &decisions);
            Code { trees, names, program, findings: OnceCell::new() }
        });
        Self { script: script.into(), code }
    }

    /// A script that plays no turn, and has this fault instead.
    pub fn refused(script: Script, fault: Fault) -> Self {
        Self { script: script.into(), code: Err(fault.into()) }
    }
}
