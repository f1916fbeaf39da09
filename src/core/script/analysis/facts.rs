//! What one pass over a script learns for the next.

use std::collections::{BTreeSet, HashMap, HashSet};

use rhai::{ImmutableString, Position, ScriptFuncDef};

use crate::core::script::names::Slot;
use crate::core::script::types::Type;

/// A variable, by its file, the place of its `let` or its function, and its name.
pub type VariableId = (usize, Position, ImmutableString);

#[derive(Default)]
pub struct Facts {
    pub changed: HashMap<VariableId, Change>,
    pub constants: HashMap<Slot, Type>,
    functions: HashMap<*const ScriptFuncDef, Function>,
    /// The fields of `this` that the script sets.
    pub fields: BTreeSet<ImmutableString>,
    /// Whether it also sets some whose names can't be told.
    pub sets_any_field: bool,
    /// Whether some function assigns to `this` itself, and so can turn its owner into anything.
    pub replaces_this: bool,
    /// Every name that one of the script's own maps might have as a key.
    pub keys: HashSet<ImmutableString>,
    /// Whether maps may also have keys that the source doesn't show.
    pub reads_json: bool,
    /// Whether a value of unknown type may be a table, which takes any key.
    pub makes_table: bool,
    /// The API names that it asks `me.can` about; `None` stands for one that it works out.
    pub asked: HashSet<Option<ImmutableString>>,
    /// The divisions of one whole number by another, by their file and place.
    pub quotients: HashSet<(usize, Position)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// A whole number is added to it, or the like.
    Count,
    /// It stays a list or a map, but may hold anything.
    Contents,
    Whole,
}

#[derive(Default)]
pub struct Function {
    /// Its `this` and then its parameters, over all its calls. Empty if there is none.
    pub operands: Vec<Type>,
    /// Whether it is used as a value, and so may be called with anything.
    pub passed_around: bool,
    /// Whether a `name!()` call lends it the caller's variables.
    pub borrows_scope: bool,
    pub uses_this: bool,
    pub returns: Type,
}

impl Facts {
    pub fn function(&self, function: &ScriptFuncDef) -> Option<&Function> {
        self.functions.get(&std::ptr::from_ref(function))
    }

    pub fn function_mut(&mut self, function: &ScriptFuncDef) -> &mut Function {
        self.functions.entry(function).or_default()
    }

    pub fn note_call(&mut self, function: &ScriptFuncDef, this: Type, arguments: &[Type]) {
        let operands = &mut self.function_mut(function).operands;
        operands.resize(1 + arguments.len(), Type::Nothing);
        operands[0] = std::mem::take(&mut operands[0]).or(this);
        for ((operand, argument), name) in operands[1..].iter_mut().zip(arguments).zip(&function.params) {
            // Otherwise a search that passes `me` on to itself would never learn what it is.
            if !(name == "me" && *argument == Type::Unknown) {
                *operand = std::mem::take(operand).or(argument.clone());
            }
        }
    }

    pub fn note_change(&mut self, variable: VariableId, change: Change) {
        let known = self.changed.entry(variable).or_insert(change);
        *known = if *known == change { change } else { Change::Whole };
    }
}
