//! Methods for one type, such as `fn int.twice()`, which a file gets from its imports with no `module::`.
//!
//! Rhai chooses among such methods while running, by the owner's type, but only among functions of one
//! name. So each set of functions that some call may reach is copied under a hidden name of its own.

use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{ImmutableString, Module, ScriptFuncDef};

use super::HIDDEN;

/// Bounds the copying for a script of very many files. Past it, a call may reach any file's method.
const MOST_SETS_OF_A_NAME: usize = 64;

/// The sets that calls have asked for, by the method's name.
#[derive(Default)]
pub struct MethodSets(BTreeMap<ImmutableString, Vec<MethodSet>>);

#[derive(PartialEq, Eq)]
pub struct MethodSet {
    pub arguments: usize,
    /// The calling file, if it has a function of this name too. Any of its own may be reached.
    pub own: Option<usize>,
    /// The imported files that have such a method.
    pub imports: Vec<usize>,
}

impl MethodSets {
    /// The name under which the set's functions can be called.
    pub fn name_for(&mut self, name: &ImmutableString, set: MethodSet) -> ImmutableString {
        let sets = self.0.entry(name.clone()).or_default();
        let number = sets.iter().position(|known| *known == set).unwrap_or(sets.len());
        if number == MOST_SETS_OF_A_NAME {
            return name.clone();
        }
        sets.extend((number == sets.len()).then_some(set));
        hidden_name(name, number)
    }

    /// Adds to the library of `file` a copy of its linked `function` for each set that has it.
    pub fn add_copies(&self, file: usize, name: &str, function: &Rc<ScriptFuncDef>, library: &mut Module) {
        let is_shared = function.this_type.is_some() && function.access.is_public();
        for (number, set) in self.0.get(name).into_iter().flatten().enumerate() {
            let belongs = set.own == Some(file) || is_shared && set.imports.contains(&file);
            if belongs && set.arguments == function.params.len() {
                let name = hidden_name(name, number);
                library.set_script_fn(ScriptFuncDef { name, ..ScriptFuncDef::clone(function) });
            }
        }
    }
}

fn hidden_name(name: &str, set: usize) -> ImmutableString {
    format!("{HIDDEN}{name}@set {set}").into()
}
