//! The state of a walk, and the ways in which it notes what it learns.

use std::collections::HashMap;

use super::data::{Context, FunctionId, Model, Occurrence, Target, Variable, VariableId, VariableKind};
use super::types::{Shape, Store, StoreId, Type};
use crate::core::editor::protocol::{Place, Span};
use crate::core::editor::syntax::{Expr, Node, Token};

/// A file and an offset in it. Each pass finds the same variable, closure or store there.
pub type Site = (usize, usize);

pub struct Walker<'a> {
    pub model: Model<'a>,
    /// Whether this pass has learnt anything.
    pub grew: bool,
    /// Whether all that can be followed has been, so that what is still unknown may be guessed.
    pub guessing: bool,
    pub file: usize,
    /// The innermost function or closure.
    pub function: Option<FunctionId>,
    pub in_function: bool,
    /// The variables in scope, in order, and by name.
    pub locals: Vec<VariableId>,
    pub by_name: HashMap<&'a str, Vec<VariableId>>,
    /// Where the innermost scope ends.
    pub scope_end: usize,
    /// What the `break`s of the innermost loop give.
    pub breaks: Type,
    pub closures: HashMap<Site, FunctionId>,
    variables: HashMap<Site, VariableId>,
    /// One call may make a list of lists, so these also go by depth.
    stores: HashMap<(Site, usize), StoreId>,
}

impl<'a> Walker<'a> {
    pub fn new(model: Model<'a>) -> Self {
        let (locals, by_name, breaks, closures, variables, stores) = Default::default();
        Self {
            model,
            grew: false,
            guessing: false,
            file: 0,
            function: None,
            in_function: false,
            locals,
            by_name,
            scope_end: 0,
            breaks,
            closures,
            variables,
            stores,
        }
    }

    pub fn note(&mut self, name: Token<'a>, context: Context, target: Target, kind: &Type) {
        let defines = matches!(context, Context::NewName | Context::FunctionName);
        let occurrence = Occurrence { file: self.file, name, context, target, kind: kind.clone(), defines };
        self.model.occurrences.push(occurrence);
    }

    pub fn variable(&mut self, name: Token<'a>, declared_as: VariableKind) -> VariableId {
        let (file, top_level, variables) = (self.file, !self.in_function, &mut self.model.variables);
        *self.variables.entry((file, name.start)).or_insert_with(|| {
            let (kind, visible, value) = Default::default();
            variables.push(Variable { file, name, declared_as, kind, visible, top_level, value });
            variables.len() - 1
        })
    }

    /// Brings a variable into scope from the offset `from` on.
    pub fn declare(&mut self, id: VariableId, from: usize, kind: &Type) {
        self.assign(id, kind);
        let variable = &mut self.model.variables[id];
        variable.visible = Span::new(from, self.scope_end);
        let (name, kind) = (variable.name, variable.kind.clone());
        self.locals.push(id);
        self.by_name.entry(name.text).or_default().push(id);
        self.note(name, Context::NewName, Target::Variable(id), &kind);
    }

    pub fn assign(&mut self, id: VariableId, kind: &Type) {
        self.grew |= self.model.variables[id].kind.add(kind);
    }

    /// Walks code whose variables end at the offset `end`.
    pub fn scoped<T>(&mut self, end: usize, walk: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, outer_end) = (self.locals.len(), std::mem::replace(&mut self.scope_end, end));
        let result = walk(self);
        for id in self.locals.split_off(outer) {
            self.by_name.get_mut(self.model.variables[id].name.text).and_then(Vec::pop);
        }
        self.scope_end = outer_end;
        result
    }

    /// The variable or constant of the script's that a plain name means here.
    pub fn look_up(&self, name: &str) -> Option<VariableId> {
        let local = self.by_name.get(name).and_then(|ids| ids.last());
        // At the top level, a constant that is named like the API's holds the API's value until it is defined.
        let is_preset = || !self.model.catalogue.named(name, |it| it.signature.owner.is_none()).is_empty();
        let constant = || self.model.modules[self.file].constants.get(name);
        local.or_else(|| constant().filter(|_| self.function.is_some() || !is_preset())).copied()
    }

    pub fn variable_in(&self, expr: &Expr<'_>) -> Option<VariableId> {
        match &expr.node {
            Node::Path { modules, name, arguments: None } if modules.is_empty() => self.look_up(name.text),
            _ => None,
        }
    }

    /// The container that the code at an offset makes.
    pub fn container(&mut self, name: &'static str, at: usize, depth: usize, items: &Type) -> Type {
        let stores = &mut self.model.stores.0;
        let id = *self.stores.entry(((self.file, at), depth)).or_insert_with(|| {
            stores.push(Store::default());
            stores.len() - 1
        });
        self.grew |= stores[id].items.add(items);
        Shape::Container(name, id).into()
    }

    pub fn put_item(&mut self, owner: &Type, kind: &Type) {
        for id in owner.stores() {
            self.grew |= self.model.stores.0[id].items.add(kind);
        }
    }

    pub fn put_field(&mut self, owner: &Type, name: Token<'a>, kind: &Type) {
        for id in owner.maps() {
            let fields = &mut self.model.stores.0[id].fields;
            self.grew |= !fields.contains_key(name.text);
            self.grew |= fields.entry(name.text).or_default().add(kind);
        }
        let (kind, target) =
            (self.model.stores.field(owner, name.text), Target::Field(owner.maps().collect()));
        let context = Context::Member(owner.clone());
        self.model.occurrences.push(Occurrence {
            file: self.file,
            name,
            context,
            target,
            kind,
            defines: true,
        });
    }

    /// From a type's name in a signature. Any list is made at the offset `at`.
    pub fn declared(&mut self, name: &'static str, at: usize) -> Type {
        let (catalogue, plain) = (self.model.catalogue, name.trim_end_matches('?'));
        if let Some(item) = plain.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let items = self.declared(item, at);
            return self.container("array", at, 1 + item.matches('[').count(), &items);
        }
        let kind = match plain {
            "any" | "number" => Type::default(),
            // For a string, "nothing" is `""`.
            "string" => return Shape::STRING.into(),
            _ if catalogue.words(plain).is_some() => return Shape::Word(plain).into(),
            "bool" | "int" | "float" => Shape::Named(plain).into(),
            _ if plain == "map" || plain == "array" || catalogue.is_container(plain) => {
                self.container(plain, at, 0, &Type::default())
            }
            _ => Shape::Named(plain).into(),
        };
        if plain == name { kind } else { kind.or(&Shape::Nothing.into()) }
    }

    /// What going through a value, or indexing it, gives.
    pub fn items(&mut self, owner: &Type, at: usize) -> Type {
        let mut items = self.model.stores.items(owner);
        for shape in owner.shapes() {
            let types = &self.model.catalogue.api.types;
            let item = match shape.owner_name() {
                "range" => Some("int"),
                "string" => Some("char"),
                name => types.iter().find(|it| it.name == name).and_then(|it| it.item),
            };
            if let Some(item) = item {
                items.add(&self.declared(item, at));
            }
        }
        items
    }

    /// Notes that an expression should be of this type, which also tells something of a variable there.
    pub fn expect(&mut self, expr: &'a Expr<'a>, kind: &Type) {
        if kind.is_unknown() {
            return;
        }
        match &expr.node {
            Node::Literal(_) | Node::Path { arguments: None, .. } => {
                self.model.expectations.push((Place { file: self.file, span: expr.span }, kind.clone()));
                let Some(id) = self.variable_in(expr) else { return };
                let known = &self.model.variables[id].kind;
                if self.guessing && known.is_unknown() {
                    self.assign(id, &kind.without_nothing());
                } else if known.has(Shape::STRING) && known.nouns().next().is_none() {
                    self.assign(id, &kind.nouns().map(Shape::Word).collect());
                }
            }
            Node::Array(items) => {
                let item = self.model.stores.items(kind);
                items.iter().for_each(|it| self.expect(it, &item));
            }
            Node::Operation(first, rest) if rest.iter().all(|(it, _)| ["|", "??"].contains(&it.text)) => {
                rest.iter().map(|(_, it)| it).chain([&**first]).for_each(|it| self.expect(it, kind));
            }
            Node::If { branches, otherwise } => {
                let blocks = branches.iter().map(|(_, block)| block).chain(otherwise);
                blocks.filter_map(|block| block.statements.last()).for_each(|it| self.expect(it, kind));
            }
            Node::Switch { arms, .. } => arms.iter().for_each(|arm| self.expect(&arm.body, kind)),
            _ => {}
        }
    }
}
