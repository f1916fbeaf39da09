//! The local variables that exist at one point of a walk.

use std::collections::{BTreeMap, HashMap, HashSet};

use rhai::{Expr, ImmutableString, Position};

use super::facts::VariableId;
use crate::core::script::types::Type;

/// How a variable got its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Parameter,
    LoopItem,
    /// A `let` of something that lives elsewhere.
    Copy,
    Fresh,
    Constant,
}

#[derive(Default)]
pub struct Scope<'a> {
    pub locals: Vec<Local<'a>>,
    /// For each name, its places in `locals`, innermost last.
    pub places: HashMap<ImmutableString, Vec<usize>>,
    /// The function's variables whose blocks have ended.
    pub ended: HashSet<ImmutableString>,
    /// Where the innermost block's variables start in `locals`.
    pub block: usize,
    /// The time at which each enclosing loop began.
    pub loops: Vec<usize>,
    /// How many closures enclose this point.
    pub closures: usize,
    /// Goes up with each read.
    pub time: usize,
    /// Whether a `name!()` call may have read any variable.
    pub lent: bool,
}

pub struct Local<'a> {
    pub id: VariableId,
    pub kind: Type,
    pub origin: Origin,
    /// What its `let` gave it, if it has one.
    pub value: Option<&'a Expr>,
    /// Whether it starts as a whole number, and only whole numbers are added to it.
    pub counts: bool,
    /// Whether its `let` hides a variable of a block further out.
    pub hides: bool,
    /// The numbers of loops and closures around its declaration.
    pub loops: usize,
    pub closures: usize,
    pub captured: bool,
    pub last_read: usize,
    /// A change that nothing has read since.
    pub unseen: Option<Position>,
    /// The first change to each of its fields.
    pub set_fields: BTreeMap<ImmutableString, Position>,
    /// The fields that are read anywhere; `None` stands for the whole of it.
    pub read_fields: HashSet<Option<ImmutableString>>,
}

impl Local<'_> {
    /// The place of a change that nothing reads. Reading one field doesn't see a change to another.
    pub fn lost_change(&self) -> Option<Position> {
        let is_read = |name: &ImmutableString| {
            self.read_fields.contains(&None) || self.read_fields.contains(&Some(name.clone()))
        };
        self.unseen
            .or_else(|| self.set_fields.iter().filter(|(name, _)| !is_read(name)).map(|(_, at)| *at).min())
    }
}

impl<'a> Scope<'a> {
    pub fn find(&mut self, name: &str) -> Option<&mut Local<'a>> {
        let local = &mut self.locals[*self.places.get(name)?.last()?];
        local.captured |= local.closures < self.closures;
        Some(local)
    }

    pub fn has(&self, name: &str) -> bool {
        self.places.get(name).is_some_and(|places| !places.is_empty())
    }
}
