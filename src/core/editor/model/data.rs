//! What the walk finds out, for the features to read.

use std::collections::{BTreeMap, HashMap};

use super::types::{StoreId, Stores, Type};
use crate::core::editor::catalogue::{Catalogue, NativeId};
use crate::core::editor::protocol::{File, Place, Span};
use crate::core::editor::syntax::{Arguments, FunctionItem, Token, Tree};

pub type VariableId = usize;
pub type FunctionId = usize;

pub struct Model<'a> {
    pub catalogue: &'a Catalogue<'a>,
    pub files: &'a [File],
    pub trees: &'a [Tree<'a>],
    /// By file.
    pub modules: Vec<Module<'a>>,
    pub variables: Vec<Variable<'a>>,
    /// Closures too.
    pub functions: Vec<Function<'a>>,
    pub stores: Stores<'a>,
    pub occurrences: Vec<Occurrence<'a>>,
    pub calls: Vec<Call<'a>>,
    /// Strings and names whose surroundings tell what they should be.
    pub expectations: Vec<(Place, Type)>,
    /// Whether some function is called by a name that the script works out.
    pub calls_by_name: bool,
}

/// A file's top-level names.
#[derive(Default)]
pub struct Module<'a> {
    pub functions: HashMap<&'a str, Vec<FunctionId>>,
    pub constants: BTreeMap<&'a str, VariableId>,
    pub exports: BTreeMap<&'a str, VariableId>,
    /// By alias, with the file if it exists.
    pub imports: BTreeMap<&'a str, Option<usize>>,
    pub is_imported: bool,
    /// The map that the game passes as `this`.
    pub memory: StoreId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Let,
    Constant,
    /// Of a function, a closure, a loop or a `catch`.
    Parameter,
}

pub struct Variable<'a> {
    pub file: usize,
    pub name: Token<'a>,
    pub declared_as: VariableKind,
    pub kind: Type,
    /// Where it can be used. A function sees nothing of the top level's but its constants.
    pub visible: Span,
    pub top_level: bool,
    /// Of its first value.
    pub value: Span,
}

pub struct Function<'a> {
    pub file: usize,
    /// None for a closure.
    pub item: Option<&'a FunctionItem<'a>>,
    pub parameters: Vec<VariableId>,
    pub this: Type,
    pub returns: Type,
    pub is_called: bool,
    pub uses_this: bool,
}

/// A name in the source.
pub struct Occurrence<'a> {
    pub file: usize,
    pub name: Token<'a>,
    pub context: Context,
    pub target: Target,
    /// Of the value there, or of the call's result.
    pub kind: Type,
    /// Whether this makes the thing, or gives a field a value.
    pub defines: bool,
}

/// Which names could stand in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Context {
    Expression,
    /// After a dot, or as a key, of a value of this type.
    Member(Type),
    /// After `::`, with the file that is meant.
    Module(Option<usize>),
    Global,
    FunctionName,
    /// The author is making up a name.
    NewName,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Variable(VariableId),
    Function(FunctionId),
    /// Its forms.
    Natives(Vec<NativeId>),
    /// Of the maps with these stores.
    Field(Vec<StoreId>),
    /// The alias that this file gives to an import.
    Alias(usize),
    /// The path of an import.
    File(usize),
    This,
    Unknown,
}

pub struct Call<'a> {
    pub file: usize,
    pub arguments: &'a Arguments<'a>,
    /// Every form of the name, whatever its number of parameters.
    pub callees: Vec<Callee>,
}

#[derive(Clone, Copy)]
pub enum Callee {
    Function(FunctionId),
    /// `shift` is 1 for a method that is written as a function, and -1 for the reverse.
    Native {
        id: NativeId,
        shift: isize,
    },
}

impl<'a> Model<'a> {
    /// The name that a cursor touches. Between two names, the one that starts there.
    pub fn occurrence_at(&self, file: usize, at: usize) -> Option<&Occurrence<'a>> {
        let touching = self.occurrences.iter().filter(|it| it.file == file && it.name.span().touches(at));
        touching.max_by_key(|it| it.name.start)
    }

    /// The innermost call with the cursor between its brackets.
    pub fn call_at(&self, file: usize, at: usize) -> Option<&Call<'a>> {
        let around = self.calls.iter().filter(|it| it.file == file && it.arguments.inside.touches(at));
        around.max_by_key(|it| it.arguments.inside.start)
    }

    pub fn expected_at(&self, file: usize, at: usize) -> Type {
        let here = self.expectations.iter().filter(|(place, _)| place.file == file && place.span.touches(at));
        here.flat_map(|(_, kind)| kind.shapes()).collect()
    }

    /// The functions of a file, without closures, in source order.
    pub fn items_of(&self, file: usize) -> impl Iterator<Item = (FunctionId, &'a FunctionItem<'a>)> {
        let own = self.functions.iter().enumerate().filter(move |(_, function)| function.file == file);
        own.filter_map(|(id, function)| Some((id, function.item?)))
    }

    /// Whether the game calls this function.
    pub fn is_decision(&self, id: FunctionId) -> bool {
        let Function { file, item, .. } = &self.functions[id];
        !self.modules[*file].is_imported
            && item.is_some_and(|it| self.catalogue.decision(it.name.text).is_some())
    }
}
