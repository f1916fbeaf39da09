//! Names, calls and the steps of chains.

use super::data::{Call, Callee, Context, FunctionId, Target};
use super::types::{Shape, Type};
use super::walker::Walker;
use crate::core::editor::catalogue::{Native, NativeId};
use crate::core::editor::protocol::Kind;
use crate::core::editor::syntax::{Arguments, Expr, Step, Token};

/// The methods that take a function's name in place of a closure.
const BY_NAME: &[&str] = &["all", "filter", "find", "map", "reduce", "some", "sort", "retain", "drain"];
/// The methods with a parameter `value` that only look for it.
const SEARCHING: &[&str] = &["contains", "count", "index_of"];

/// An argument, or the owner of a method, which is no expression of its own.
#[derive(Clone)]
struct Operand<'a> {
    expr: Option<&'a Expr<'a>>,
    kind: Type,
}

impl<'a> Walker<'a> {
    pub fn path(&mut self, modules: &[Token<'a>], name: Token<'a>, call: Option<&'a Arguments<'a>>) -> Type {
        let is_global = matches!(modules, [only] if only.text == "global");
        let mut file = Some(self.file);
        for (index, &alias) in modules.iter().enumerate().filter(|_| !is_global) {
            let imported = file.and_then(|file| self.model.modules[file].imports.get(alias.text).copied());
            let target = file.filter(|_| imported.is_some()).map_or(Target::Unknown, Target::Alias);
            let context = if index == 0 { Context::Expression } else { Context::Module(file) };
            self.note(alias, context, target, &Type::default());
            file = imported.flatten();
        }
        let context = match modules {
            [] => Context::Expression,
            _ if is_global => Context::Global,
            _ => Context::Module(file),
        };
        let (target, kind) = match call {
            Some(arguments) => self.function_call(file, modules.is_empty(), name, arguments),
            None => self.named_value(file, &context, name),
        };
        self.note(name, context, target, &kind);
        kind
    }

    fn functions_named(&self, file: Option<usize>, name: &str) -> Vec<FunctionId> {
        file.and_then(|file| self.model.modules[file].functions.get(name)).cloned().unwrap_or_default()
    }

    fn named_value(&mut self, file: Option<usize>, context: &Context, name: Token<'a>) -> (Target, Type) {
        let module = file.map(|file| &self.model.modules[file]);
        let variable = match context {
            Context::Expression => self.look_up(name.text),
            Context::Global => module.and_then(|it| it.constants.get(name.text)).copied(),
            _ => module.and_then(|it| it.exports.get(name.text)).copied(),
        };
        if let Some(id) = variable {
            return (Target::Variable(id), self.model.variables[id].kind.clone());
        }
        let functions = self.functions_named(file, name.text);
        if let Some(&first) = functions.first() {
            return (Target::Function(first), functions.into_iter().map(Shape::Function).collect());
        }
        let catalogue = self.model.catalogue;
        let natives = catalogue.named(name.text, |it| it.signature.owner.is_none());
        match natives.first().map(|&id| &catalogue.natives[id]).filter(|_| *context == Context::Expression) {
            Some(native) if native.kind() == Kind::Constant => {
                (Target::Natives(natives), self.result(native, name.start))
            }
            Some(_) => (Target::Natives(natives), Type::default()),
            None => (Target::Unknown, Type::default()),
        }
    }

    fn operands(&mut self, arguments: &'a Arguments<'a>) -> Vec<Operand<'a>> {
        arguments.values.iter().map(|expr| Operand { expr: Some(expr), kind: self.value(expr) }).collect()
    }

    /// The script's function for a call. While arguments are missing, any of that name will do.
    fn own_function(&self, functions: &[FunctionId], count: usize, has_rivals: bool) -> Option<FunctionId> {
        let exact = functions.iter().find(|&&id| self.model.functions[id].parameters.len() == count);
        exact.or(functions.first().filter(|_| !has_rivals)).copied()
    }

    fn function_call(
        &mut self,
        file: Option<usize>,
        plain: bool,
        name: Token<'a>,
        arguments: &'a Arguments<'a>,
    ) -> (Target, Type) {
        let (catalogue, operands) = (self.model.catalogue, self.operands(arguments));
        let mut natives = catalogue.named(name.text, |it| plain && it.kind() == Kind::Function);
        // Any method can be written as a function, as in `len(list)`.
        let as_method = natives.is_empty() && plain && !operands.is_empty();
        if as_method {
            natives = self.members(&operands[0].kind, name.text, true);
        }
        let functions = self.functions_named(file, name.text);
        if let Some(id) = self.own_function(&functions, operands.len(), !natives.is_empty()) {
            self.note_call(arguments, functions.into_iter().map(Callee::Function));
            return (Target::Function(id), self.call(id, None, &operands));
        }
        let shift = isize::from(as_method);
        self.note_call(arguments, natives.iter().map(|&id| Callee::Native { id, shift }));
        let kind = match (name.text, operands.split_first()) {
            ("Fn" | "is_def_fn", Some((first, _))) => self.function_by_name(first, true),
            ("call", Some((first, rest))) => self.apply(&first.kind, None, rest),
            (_, Some((first, rest))) if as_method => self.natives(&natives, &first.kind, rest, name.start),
            _ => self.natives(&natives, &Type::default(), &operands, name.start),
        };
        (if natives.is_empty() { Target::Unknown } else { Target::Natives(natives) }, kind)
    }

    fn note_call(&mut self, arguments: &'a Arguments<'a>, callees: impl Iterator<Item = Callee>) {
        self.model.calls.push(Call { file: self.file, arguments, callees: callees.collect() });
    }

    /// The function that `Fn("name")` or `list.map("name")` means.
    fn function_by_name(&mut self, operand: &Operand<'a>, surely_a_name: bool) -> Type {
        let Some(name) = operand.expr.and_then(Expr::string) else {
            self.model.calls_by_name |= surely_a_name || operand.kind.has(Shape::STRING);
            return Type::default();
        };
        let functions = self.functions_named(Some(self.file), name.text);
        if let Some(&first) = functions.first() {
            self.note(name, Context::Expression, Target::Function(first), &Type::default());
        }
        functions.into_iter().map(Shape::Function).collect()
    }

    fn call(&mut self, id: FunctionId, this: Option<&Type>, operands: &[Operand<'a>]) -> Type {
        let function = &mut self.model.functions[id];
        function.is_called = true;
        self.grew |= this.is_some_and(|this| function.this.add(this));
        for (parameter, operand) in function.parameters.clone().into_iter().zip(operands) {
            self.assign(parameter, &operand.kind);
            // Words are all that a call takes from a parameter: the rest may come from other calls.
            let words = self.model.variables[parameter].kind.nouns().map(Shape::Word).collect();
            operand.expr.into_iter().for_each(|expr| self.expect(expr, &words));
        }
        self.model.functions[id].returns.clone()
    }

    /// Calls whichever functions a value may be. One with no parameters gets `item` as `this`.
    fn apply(&mut self, callee: &Type, item: Option<&Type>, operands: &[Operand<'a>]) -> Type {
        callee.shapes().fold(Type::default(), |kind, shape| match shape {
            Shape::Function(id) => {
                let this = item.filter(|_| self.model.functions[id].parameters.is_empty());
                kind.or(&self.call(id, this, operands))
            }
            _ => kind,
        })
    }

    /// The value after the first `count` steps.
    pub fn chain(&mut self, root: &'a Expr<'a>, steps: &'a [Step<'a>], count: usize) -> Type {
        let mut kind = self.value(root);
        if let (true, Some(id), Step::Member(name, _)) = (self.guessing, self.variable_in(root), &steps[0])
            && kind.is_unknown()
        {
            kind = self.only_owner(*name);
            self.assign(id, &kind);
        }
        steps[..count].iter().fold(kind, |owner, step| self.step(&owner, step))
    }

    /// The game's type that has this member, if nothing else does.
    fn only_owner(&mut self, name: Token<'_>) -> Type {
        let catalogue = self.model.catalogue;
        let forms = catalogue.named(name.text, |it| it.signature.owner.is_some());
        let is_field = || self.model.stores.0.iter().any(|store| store.fields.contains_key(name.text));
        match forms.as_slice() {
            &[id] if !catalogue.natives[id].standard && !is_field() => {
                self.declared(catalogue.natives[id].signature.owner.unwrap_or("any"), name.end())
            }
            _ => Type::default(),
        }
    }

    pub fn step(&mut self, owner: &Type, step: &'a Step<'a>) -> Type {
        let (name, (target, kind)) = match step {
            Step::Member(name, None) => (*name, self.property(owner, *name)),
            Step::Member(name, Some(arguments)) => (*name, self.method(owner, *name, arguments)),
            Step::Index(key) => match key.string().filter(|_| owner.maps().next().is_some()) {
                Some(name) => (name, self.field(owner, name)),
                None => {
                    let index = self.value(key);
                    let is_slice = index.has(Shape::RANGE);
                    return if is_slice { owner.clone() } else { self.items(owner, key.span.end) };
                }
            },
        };
        self.note(name, Context::Member(owner.clone()), target, &kind);
        kind
    }

    fn field(&self, owner: &Type, name: Token<'_>) -> (Target, Type) {
        let stores = &self.model.stores;
        let kinds = owner.maps().map(|id| stores.0[id].fields.get(name.text).unwrap_or(&stores.0[id].items));
        (Target::Field(owner.maps().collect()), kinds.flat_map(Type::shapes).collect())
    }

    fn property(&mut self, owner: &Type, name: Token<'_>) -> (Target, Type) {
        let others: Type = owner.shapes().filter(|shape| shape.owner_name() != "map").collect();
        let has_maps = owner.maps().next().is_some();
        let natives = if has_maps && others.is_unknown() {
            Vec::new()
        } else {
            self.members(&others, name.text, false)
        };
        let kind = self.natives(&natives, &others, &[], name.start);
        match self.field(owner, name) {
            (_, field) if !natives.is_empty() => (Target::Natives(natives), kind.or(&field)),
            field if has_maps => field,
            _ => (Target::Unknown, kind),
        }
    }

    /// The forms of a member that a value has. For an unknown value, in the end, those that any has.
    fn members(&self, owner: &Type, name: &str, called: bool) -> Vec<NativeId> {
        self.model.catalogue.named(name, |native| match owner.is_unknown() {
            true => self.guessing && native.signature.owner.is_some() && (called || native.arity() == 0),
            false => owner.shapes().any(|shape| native.belongs_to(shape.owner_name())),
        })
    }

    fn method(&mut self, owner: &Type, name: Token<'a>, arguments: &'a Arguments<'a>) -> (Target, Type) {
        let mut operands = self.operands(arguments);
        let mut natives = self.members(owner, name.text, true);
        let functions = self.functions_named(Some(self.file), name.text);
        if let Some(id) = self.own_function(&functions, operands.len(), !natives.is_empty()) {
            self.note_call(arguments, functions.into_iter().map(Callee::Function));
            return (Target::Function(id), self.call(id, Some(owner), &operands));
        }
        let stored = self.model.stores.field(owner, name.text);
        if !stored.is_unknown() {
            for shape in stored.shapes() {
                if let Shape::Function(id) = shape {
                    self.grew |= self.model.functions[id].this.add(owner);
                }
            }
            return (Target::Field(owner.maps().collect()), self.apply(&stored, None, &operands));
        }
        if let Some(first) = operands.first_mut().filter(|_| BY_NAME.contains(&name.text)) {
            first.kind = self.function_by_name(first, false).or(&first.kind);
        }
        // Any function can be written as a method, as in `a.max(b)`.
        let as_function = natives.is_empty();
        if as_function {
            let fits = |it: &Native| it.kind() == Kind::Function && it.arity() > operands.len();
            natives = self.model.catalogue.named(name.text, fits);
        }
        let shift = -isize::from(as_function);
        self.note_call(arguments, natives.iter().map(|&id| Callee::Native { id, shift }));
        let kind = match (name.text, operands.split_first()) {
            // `this.call(f, …)` lends `this` to `f`.
            ("call", Some((first, rest))) if owner.maps().next().is_some() => {
                self.apply(&first.kind, None, rest)
            }
            ("call", _) => self.apply(owner, None, &operands),
            ("to_string", _) => Shape::STRING.into(),
            _ if as_function => {
                operands.insert(0, Operand { expr: None, kind: owner.clone() });
                self.natives(&natives, &Type::default(), &operands, name.start)
            }
            _ => self.natives(&natives, owner, &operands, name.start),
        };
        (if natives.is_empty() { Target::Unknown } else { Target::Natives(natives) }, kind)
    }

    /// What the forms that fit the number of operands give, or all of them if none does.
    fn natives(&mut self, forms: &[NativeId], owner: &Type, operands: &[Operand<'a>], at: usize) -> Type {
        let natives = forms.iter().map(|&id| &self.model.catalogue.natives[id]);
        let any_fits = natives.clone().any(|native| native.arity() == operands.len());
        let fitting: Vec<&Native> = natives.filter(|it| !any_fits || it.arity() == operands.len()).collect();
        fitting.into_iter().fold(Type::default(), |kind, native| {
            let owner = owner.shapes().filter(|shape| native.belongs_to(shape.owner_name())).collect();
            kind.or(&self.native(native, &owner, operands, at))
        })
    }

    fn result(&mut self, native: &Native, at: usize) -> Type {
        native.signature.returns.map_or(Shape::Nothing.into(), |name| self.declared(name, at))
    }

    fn native(&mut self, native: &Native, owner: &Type, operands: &[Operand<'a>], at: usize) -> Type {
        let (name, items) = (native.signature.name, self.model.stores.items(owner));
        let mut callback = Type::default();
        for (parameter, operand) in native.signature.parameters.iter().flatten().zip(operands) {
            let expected = match (parameter.name, parameter.type_name) {
                (_, "function") => {
                    callback = self.callback(name, &items, operand, operands);
                    continue;
                }
                ("value", "any") => {
                    if SEARCHING.contains(&name) {
                        self.callback(name, &items, operand, operands);
                    } else {
                        self.put_item(owner, &operand.kind);
                    }
                    items.nouns().map(Shape::Word).collect()
                }
                ("key", "any") if name == "add" => {
                    self.put_item(owner, &operand.kind);
                    continue;
                }
                ("fill", "any") => return self.container("grid", at, 0, &operand.kind),
                ("keys", "array") => {
                    return self.container("set", at, 0, &self.model.stores.items(&operand.kind));
                }
                ("other", "array" | "map") if name != "zip" => {
                    self.mix_in(owner, &operand.kind);
                    continue;
                }
                (_, type_name) => match operand.expr {
                    // The offset is one at which nothing else is made.
                    Some(expr) => self.declared(type_name, usize::MAX - expr.span.start),
                    None => continue,
                },
            };
            operand.expr.into_iter().for_each(|expr| self.expect(expr, &expected));
        }
        match (name, native.signature.returns) {
            ("map" | "zip", _) if native.standard => self.container("array", at, 0, &callback),
            ("values" | "to_array" | "line", Some("array")) => self.container("array", at, 0, &items),
            ("find_map", _) => callback.or(&Shape::Nothing.into()),
            ("reduce", _) => operands.get(1).map_or(callback.clone(), |start| callback.or(&start.kind)),
            ("take", _) if !owner.is_unknown() => owner.clone(),
            (_, Some("array")) if native.belongs_to("array") && !owner.is_unknown() => owner.clone(),
            (_, Some("number")) => {
                let all = operands.iter().map(|it| &it.kind).chain([owner]).flat_map(Type::shapes);
                all.filter(|shape| [Shape::INT, Shape::FLOAT].contains(shape)).collect()
            }
            // A script that takes an item out has nearly always made sure that there is one.
            ("pop" | "shift" | "remove", Some("any?")) | (_, Some("any")) => items,
            (_, Some("any?")) => items.or(&Shape::Nothing.into()),
            _ => self.result(native, at),
        }
    }

    /// Calls the function that a list's method is given, and gives its result.
    fn callback(&mut self, method: &str, items: &Type, function: &Operand<'a>, all: &[Operand<'a>]) -> Type {
        let other = all.get(usize::from(method != "zip")).map(|it| it.kind.clone()).unwrap_or_default();
        let kinds = match method {
            "sort" | "order" => vec![items.clone(), items.clone()],
            "zip" => vec![items.clone(), self.model.stores.items(&other), Shape::INT.into()],
            "reduce" => {
                vec![other.or(&self.apply(&function.kind, None, &[])), items.clone(), Shape::INT.into()]
            }
            _ => vec![items.clone(), Shape::INT.into()],
        };
        let operands: Vec<Operand> = kinds.into_iter().map(|kind| Operand { expr: None, kind }).collect();
        self.apply(&function.kind, Some(items), &operands)
    }

    /// Puts the contents of one container into another.
    pub fn mix_in(&mut self, owner: &Type, other: &Type) {
        let stores = &mut self.model.stores;
        let fields = stores.fields(other);
        let items: Type = other.stores().flat_map(|id| stores.0[id].items.shapes()).collect();
        for id in owner.stores() {
            self.grew |= stores.0[id].items.add(&items);
            for (&name, kind) in &fields {
                self.grew |= stores.0[id].fields.entry(name).or_default().add(kind);
            }
        }
    }
}
