//! The passes over the files, and their statements and operators.

use super::data::{Context, Function, FunctionId, Model, Module, Target, VariableKind};
use super::types::{Shape, Store, Type};
use super::walker::Walker;
use crate::core::editor::catalogue::Catalogue;
use crate::core::editor::imports;
use crate::core::editor::protocol::File;
use crate::core::editor::syntax::{Block, Expr, FunctionItem, Node, Step, Token, TokenKind, Tree};

/// A type travels back through one helper in each pass. The bound is for scripts that no person wrote.
const MAX_PASSES: usize = 16;

pub fn infer<'a>(catalogue: &'a Catalogue<'a>, files: &'a [File], trees: &'a [Tree<'a>]) -> Model<'a> {
    let (modules, variables, functions, stores, occurrences, calls, expectations) = Default::default();
    let mut walker = Walker::new(Model {
        catalogue,
        files,
        trees,
        modules,
        variables,
        functions,
        stores,
        occurrences,
        calls,
        expectations,
        calls_by_name: false,
    });
    walker.collect_names();
    for guessing in [false, true] {
        walker.guessing = guessing;
        for _ in 0..MAX_PASSES {
            if !walker.pass() {
                break;
            }
        }
    }
    walker.model.occurrences.sort_by_key(|it| (it.file, it.name.start));
    walker.model
}

fn imported_file(files: &[File], importer: usize, path: &str) -> Option<usize> {
    let candidates = imports::candidates(&files[importer].name, path);
    candidates.iter().find_map(|name| files.iter().position(|file| file.name == name.as_str()))
}

impl<'a> Walker<'a> {
    /// Functions and imports can be used above the lines that define them.
    fn collect_names(&mut self) {
        let (files, trees) = (self.model.files, self.model.trees);
        self.model.stores.0.resize_with(trees.len(), Store::default);
        self.model.modules = (0..trees.len()).map(|memory| Module { memory, ..Module::default() }).collect();
        self.in_function = true;
        for (file, tree) in trees.iter().enumerate() {
            self.file = file;
            for item in &tree.functions {
                let id = self.new_function(Some(item), &item.parameters);
                self.model.modules[file].functions.entry(item.name.text).or_default().push(id);
            }
            for statement in &tree.top_level {
                if let Node::Import { path, alias } = &statement.node {
                    let imported = imported_file(files, file, path.text);
                    self.model.modules[file].imports.extend(alias.map(|alias| (alias.text, imported)));
                    imported.into_iter().for_each(|file| self.model.modules[file].is_imported = true);
                }
            }
        }
    }

    fn new_function(&mut self, item: Option<&'a FunctionItem<'a>>, names: &[Token<'a>]) -> FunctionId {
        let parameters = names.iter().map(|&name| self.variable(name, VariableKind::Parameter)).collect();
        let (this, returns, is_called, uses_this) = Default::default();
        let file = self.file;
        self.model.functions.push(Function { file, item, parameters, this, returns, is_called, uses_this });
        self.model.functions.len() - 1
    }

    /// Whether it learnt anything.
    fn pass(&mut self) -> bool {
        self.grew = false;
        self.model.occurrences.clear();
        self.model.calls.clear();
        self.model.expectations.clear();
        let trees = self.model.trees;
        (self.function, self.in_function) = (None, false);
        for (file, tree) in trees.iter().enumerate() {
            self.file = file;
            self.scoped(tree.text.len(), |this| tree.top_level.iter().for_each(|it| this.top_level(it)));
        }
        self.in_function = true;
        for id in 0..self.model.functions.len() {
            if let Function { file, item: Some(item), .. } = self.model.functions[id] {
                self.file = file;
                self.item(id, item);
            }
        }
        self.grew
    }

    fn top_level(&mut self, statement: &'a Expr<'a>) {
        self.value(statement);
        let file = self.file;
        match statement.node {
            Node::Let { name, constant, exported, .. } => {
                let Some(id) = self.look_up(name.text) else { return };
                let module = &mut self.model.modules[file];
                module.constants.extend(constant.then_some((name.text, id)));
                module.exports.extend(exported.then_some((name.text, id)));
            }
            Node::Export { name, alias } => {
                let Some(mut id) = self.look_up(name.text) else { return };
                let kind = self.model.variables[id].kind.clone();
                self.note(name, Context::Expression, Target::Variable(id), &kind);
                if let Some(alias) = alias {
                    id = self.variable(alias, VariableKind::Constant);
                    self.assign(id, &kind);
                    self.note(alias, Context::NewName, Target::Variable(id), &kind);
                }
                self.model.modules[file].exports.insert(alias.unwrap_or(name).text, id);
            }
            _ => {}
        }
    }

    fn item(&mut self, id: FunctionId, item: &'a FunctionItem<'a>) {
        let function = &self.model.functions[id];
        let is_decision = self.model.is_decision(id);
        if is_decision || self.guessing && function.this.is_unknown() {
            let memory = Shape::Container("map", self.model.modules[self.file].memory);
            self.grew |= self.model.functions[id].this.add(&memory.into());
        }
        let decision = self.model.catalogue.decision(item.name.text).filter(|_| is_decision);
        for (index, name) in item.parameters.iter().enumerate() {
            let function = &self.model.functions[id];
            let parameter = function.parameters[index];
            let unknown = self.model.variables[parameter].kind.is_unknown();
            let usual = match decision.and_then(|(decision, _)| decision.parameters.get(index)) {
                Some(given) => given,
                None if self.guessing && unknown && (name.text == "me" || !function.is_called) => name.text,
                None => continue,
            };
            let kind = self.guess(usual, name.start);
            self.assign(parameter, &kind);
        }
        self.note(item.name, Context::FunctionName, Target::Function(id), &Type::default());
        self.body(id, item.body.span.start, item.body.span.end, |this| this.block(&item.body));
    }

    /// What a parameter of this name usually is.
    fn guess(&mut self, name: &str, at: usize) -> Type {
        let catalogue = self.model.catalogue;
        if let Some(usual) = catalogue.usual_type(name) {
            return self.declared(usual, at);
        }
        let singular = [name.strip_suffix('s'), name.strip_suffix("es")].into_iter().flatten();
        let Some(item) = singular.filter_map(|name| catalogue.usual_type(name)).next() else {
            return Type::default();
        };
        let items = self.declared(item, at);
        self.container("array", at, usize::MAX, &items)
    }

    fn body(&mut self, id: FunctionId, start: usize, end: usize, walk: impl FnOnce(&mut Self) -> Type) {
        let outer = self.function.replace(id);
        let last = self.scoped(end, |this| {
            for parameter in this.model.functions[id].parameters.clone() {
                this.declare(parameter, start, &Type::default());
            }
            walk(this)
        });
        self.grew |= self.model.functions[id].returns.add(&last);
        self.function = outer;
    }

    fn block(&mut self, block: &'a Block<'a>) -> Type {
        let nothing = Shape::Nothing.into();
        self.scoped(block.span.end, |this| block.statements.iter().fold(nothing, |_, it| this.value(it)))
    }

    /// A block that begins with these variables.
    fn block_with(&mut self, block: &'a Block<'a>, variables: impl IntoIterator<Item = (Token<'a>, Type)>) {
        self.scoped(block.span.end, |this| {
            for (name, kind) in variables {
                let id = this.variable(name, VariableKind::Parameter);
                this.declare(id, block.span.start, &kind);
            }
            this.block(block);
        });
    }

    fn repeat(&mut self, can_end: bool, walk: impl FnOnce(&mut Self)) -> Type {
        let outer = std::mem::take(&mut self.breaks);
        walk(self);
        self.breaks.extend(can_end.then_some(Shape::Nothing));
        std::mem::replace(&mut self.breaks, outer)
    }

    pub fn value(&mut self, expr: &'a Expr<'a>) -> Type {
        let at = expr.span.start;
        match &expr.node {
            Node::Missing => Type::default(),
            Node::Unit | Node::Export { .. } => Shape::Nothing.into(),
            Node::Literal(token) => Type::from(match token.kind {
                TokenKind::Int => Shape::INT,
                TokenKind::Float => Shape::FLOAT,
                TokenKind::Char => Shape::Named("char"),
                TokenKind::String => Shape::STRING,
                _ => Shape::BOOL,
            }),
            Node::Template(blocks) => {
                blocks.iter().for_each(|block| drop(self.block(block)));
                Shape::STRING.into()
            }
            Node::This => self.this(at),
            Node::Path { modules, name, arguments } => self.path(modules, *name, arguments.as_ref()),
            Node::Array(values) => {
                let items = values.iter().fold(Type::default(), |all, it| all.or(&self.value(it)));
                self.container("array", at, 0, &items)
            }
            Node::Map(entries) => {
                let map = self.container("map", at, 0, &Type::default());
                for (key, value) in entries {
                    let kind = self.value(value);
                    self.put_field(&map, *key, &kind);
                }
                map
            }
            Node::Closure { parameters, body } => {
                let known = self.closures.get(&(self.file, at)).copied();
                let id = known.unwrap_or_else(|| self.new_function(None, parameters));
                self.closures.insert((self.file, at), id);
                self.body(id, body.span.start, body.span.end, |this| this.value(body));
                Shape::Function(id).into()
            }
            Node::Unary(operator, operand) => match (operator.text, self.value(operand)) {
                ("!", _) => Shape::BOOL.into(),
                (".." | "..=", _) => Shape::RANGE.into(),
                (_, kind) => kind,
            },
            Node::Operation(first, rest) => {
                let start = (self.value(first), Some(&**first));
                let applied = rest.iter().fold(start, |(kind, left), (operator, right)| {
                    (self.operation(*operator, left, kind, right), None)
                });
                applied.0
            }
            Node::Chain(root, steps) => self.chain(root, steps, steps.len()),
            Node::Block(block) => self.block(block),
            Node::If { branches, otherwise } => {
                let mut kind = Type::default();
                for (condition, block) in branches {
                    self.value(condition);
                    kind.add(&self.block(block));
                }
                kind.or(&otherwise.as_ref().map_or(Shape::Nothing.into(), |block| self.block(block)))
            }
            Node::Switch { subject, arms } => {
                let subject = self.value(subject);
                arms.iter().fold(Type::default(), |kind, arm| {
                    arm.guard.iter().chain([&arm.cases]).for_each(|it| drop(self.value(it)));
                    self.expect(&arm.cases, &subject);
                    kind.or(&self.value(&arm.body))
                })
            }
            Node::Loop { condition, body } => self.repeat(condition.is_some(), |this| {
                condition.iter().for_each(|it| drop(this.value(it)));
                this.block(body);
            }),
            Node::For { names, items, body } => {
                // A table's store holds its values, and a loop gives its keys.
                let owner = self.value(items).shapes().filter(|it| it.owner_name() != "table").collect();
                let kinds = [self.items(&owner, at), Shape::INT.into()];
                self.repeat(true, |this| this.block_with(body, names.iter().copied().zip(kinds)))
            }
            Node::Try { body, error, handler } => {
                let kind = self.block(body);
                self.block_with(handler, error.map(|name| (name, Type::default())));
                kind
            }
            Node::Let { name, value, constant, .. } => {
                let kind = self.value(value);
                let id =
                    self.variable(*name, if *constant { VariableKind::Constant } else { VariableKind::Let });
                self.model.variables[id].value = value.span;
                self.expect_words(value, &self.model.variables[id].kind.clone());
                // One byte on, so that a name which is still being typed in the value does not see it.
                self.declare(id, expr.span.end + 1, &kind);
                Shape::Nothing.into()
            }
            Node::Assign { target, operator, value } => {
                self.assignment(target, *operator, value);
                Shape::Nothing.into()
            }
            Node::Jump(keyword, value) => {
                let kind = self.value(value);
                match (keyword.text, self.function) {
                    ("return", Some(id)) => self.grew |= self.model.functions[id].returns.add(&kind),
                    ("break", _) => drop(self.breaks.add(&kind)),
                    _ => {}
                }
                Type::default()
            }
            Node::Import { path, alias } => {
                let file = imported_file(self.model.files, self.file, path.text);
                let (target, none) = (file.map_or(Target::Unknown, Target::File), Type::default());
                self.note(*path, Context::Expression, target, &none);
                alias.iter().for_each(|&it| self.note(it, Context::NewName, Target::Alias(self.file), &none));
                none
            }
        }
    }

    fn this(&mut self, at: usize) -> Type {
        let Some(function) = self.function.map(|id| &mut self.model.functions[id]) else {
            return Type::default();
        };
        function.uses_this = true;
        let kind = function.this.clone();
        let tree = &self.model.trees[self.file];
        // Brackets around it are part of its span.
        let mut onward = tree.tokens[tree.token_before(at).unwrap_or(0)..].iter();
        if let Some(&name) = onward.find(|token| token.text == "this") {
            self.note(name, Context::Expression, Target::This, &kind);
        }
        kind
    }

    fn expect_words(&mut self, expr: &'a Expr<'a>, kind: &Type) {
        self.expect(expr, &kind.nouns().map(Shape::Word).collect());
    }

    /// `left` is the expression on the left, if that is not itself an operation.
    fn operation(
        &mut self,
        operator: Token<'_>,
        left: Option<&'a Expr<'a>>,
        a: Type,
        right: &'a Expr<'a>,
    ) -> Type {
        let b = self.value(right);
        match operator.text {
            "==" | "!=" => {
                self.expect_words(right, &a);
                left.into_iter().for_each(|left| self.expect_words(left, &b));
            }
            "in" | "!in" => {
                let lists: Type = b.shapes().filter(|shape| shape.owner_name() == "array").collect();
                left.into_iter().for_each(|left| self.expect_words(left, &self.model.stores.items(&lists)));
                if let Node::Array(items) = &right.node {
                    items.iter().for_each(|item| self.expect_words(item, &a));
                }
            }
            "<" | "<=" | ">" | ">=" | "&&" | "||" => {}
            ".." | "..=" => return Shape::RANGE.into(),
            "??" => {
                self.expect_words(right, &a);
                return a.without_nothing().or(&b);
            }
            _ => return arithmetic(&a, &b),
        }
        Shape::BOOL.into()
    }

    fn assignment(&mut self, target: &'a Expr<'a>, operator: Token<'_>, value: &'a Expr<'a>) {
        let given = self.value(value);
        let combined = |this: &mut Self, old: &Type| {
            if operator.text == "=" {
                this.expect_words(value, old);
                return given.clone();
            }
            // `list += item` adds an item, and `list += other` all of them.
            let (lists, items): (Type, Type) = given.shapes().partition(|it| it.owner_name() == "array");
            let owner = old.shapes().filter(|it| it.owner_name() == "array").collect();
            this.put_item(&owner, &items.or(&this.model.stores.items(&lists)));
            if owner.is_unknown() { arithmetic(old, &given) } else { owner }
        };
        let Node::Chain(root, steps) = &target.node else {
            let old = self.value(target);
            let kind = combined(self, &old);
            match (self.variable_in(target), &target.node) {
                (Some(id), _) => self.assign(id, &kind),
                (_, Node::This) => self.mix_in(&old, &kind),
                _ => {}
            }
            return;
        };
        let owner = self.chain(root, steps, steps.len() - 1);
        let field = match &steps[steps.len() - 1] {
            Step::Member(name, None) => Some(*name),
            Step::Index(key) => key.string(),
            Step::Member(..) => None,
        };
        match field {
            Some(name) if owner.maps().next().is_some() => {
                let kind = combined(self, &self.model.stores.field(&owner, name.text));
                self.put_field(&owner, name, &kind);
            }
            _ => {
                let old = self.step(&owner, &steps[steps.len() - 1]);
                let kind = combined(self, &old);
                self.put_item(&owner, &kind);
            }
        }
    }
}

fn arithmetic(a: &Type, b: &Type) -> Type {
    let mut result = Type::default();
    for (a, b) in a.shapes().flat_map(|a| b.shapes().map(move |b| (a, b))) {
        match (a, b) {
            (Shape::Nothing, _) | (_, Shape::Nothing) => {}
            (Shape::Container(..), Shape::Container(..)) => result.extend([a, b]),
            _ if [a, b].iter().any(|it| it.owner_name() == "string") => result.extend([Shape::STRING]),
            (Shape::INT, _) => result.extend([b]),
            _ => result.extend([a]),
        }
    }
    // A game's value, a list or a string stays what it is, whatever is added to it.
    if b.is_unknown() {
        result.extend(a.shapes().filter(|&it| !matches!(it, Shape::INT | Shape::Nothing | Shape::Word(_))));
    }
    result
}
