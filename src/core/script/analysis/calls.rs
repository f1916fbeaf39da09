//! Calls of functions and methods.

use rhai::{Expr, FnCallExpr, Position, ScriptFuncDef};

use super::chains::Link;
use super::facts::Change;
use super::slips::needless_quotes;
use super::walker::{Fate, Walker};
use crate::core::engine::{Fault, FaultKind, UnknownWord};
use crate::core::script::messages::{self, Call, Subject, mistake, quoted};
use crate::core::script::natives::BUILT_IN;
use crate::core::script::types::Type;
use crate::core::script::{Signature, syntax};
use crate::core::text;

impl<'a> Walker<'a> {
    pub fn call(&mut self, call: &'a FnCallExpr, position: Position, fate: Fate) -> Type {
        let kinds: Vec<Type> = call.args.iter().map(|argument| self.operand(argument)).collect();
        if let Some((file, function)) =
            self.at.names.function(self.file, &call.namespace, &call.name, kinds.len())
        {
            if call.capture_parent_scope {
                self.learnt.function_mut(function).borrows_scope = true;
                self.scope.lent = true;
            }
            if self.known.and_then(|known| known.function(function)).is_some_and(|it| it.uses_this) {
                self.error(position, |it| it.missing_this(file, call));
            }
            if file == self.file && self.replaces_action(function) {
                self.shadowing(function, "give yours another name, so that the action stays in reach");
            }
            return self.script_call(function, Type::Nothing, &kinds);
        }
        if self.at.names.is_absent_player(self.file, &call.namespace) {
            // The player's function may return maps with any keys.
            self.learnt.reads_json = true;
            return Type::Unknown;
        }
        if call.is_qualified() {
            let position = self
                .at
                .names
                .module(self.file, &call.namespace)
                .map_or(call.namespace.position(), |_| position);
            self.fail(position, |it| it.explainer().qualified_call(&call.namespace, &call.name, kinds.len()));
            return Type::Unknown;
        }
        if call.is_operator_call() && call.name != rhai::OP_CONTAINS {
            return self.operator(call, &kinds, position, fate);
        }
        if let Some(first) = call.args.first() {
            // A function that tests a value's type is ready for other types than it gets now.
            if call.name == "type_of" || syntax::mutates(&call.name) {
                self.note_change(
                    first,
                    if call.name == "type_of" { Change::Whole } else { Change::Contents },
                );
            }
            self.learnt.sets_any_field |= matches!(first, Expr::ThisPtr(_)) && syntax::mutates(&call.name);
        }
        self.native(call, None, kinds, position)
    }

    pub fn method(&mut self, link: &Link<'a, '_>, call: &'a FnCallExpr) -> Type {
        let own = self.at.names.files[self.file].function(&call.name, call.args.len());
        let mut kinds: Vec<Type> =
            call.args.iter().map(|argument| self.argument(link, call, argument, own.is_none())).collect();
        if !self.at.names.imported_methods(self.file, call).is_empty() {
            return Type::Unknown;
        }
        if let Some(function) = own {
            if self.captures_method(link, function, &kinds) {
                self.shadowing(
                    function,
                    format!(
                        "{} now calls yours; give it another name",
                        quoted(&link.chain.sketch(link.index + 1))
                    ),
                );
            }
            return self.script_call(function, link.owner.clone(), &kinds);
        }
        match (call.name.as_str(), call.args.first()) {
            ("set", Some(name)) if link.on_this() => self.note_field(name),
            ("mixin" | "fill_with", Some(map)) if link.on_this() => self.note_fields(map),
            _ => {}
        }
        self.method_slips(link, call);
        let holds_functions = link.owner.is_map() || link.owner == Type::Unknown;
        if holds_functions && self.may_be_key(&call.name)
            || link.owner == Type::Nothing && link.step().optional
        {
            self.note_question(call);
            return Type::Unknown;
        }
        kinds.insert(0, link.owner.clone());
        self.native(call, Some(link), kinds, link.step().position)
    }

    /// A closure given to one of a list's own methods gets the list's items.
    fn argument(&mut self, link: &Link<'a, '_>, call: &FnCallExpr, argument: &'a Expr, native: bool) -> Type {
        if !native || syntax::closure(argument).is_none() {
            return self.operand(argument);
        }
        let item = match &link.owner {
            Type::List(item) => (**item).clone(),
            _ => Type::Unknown,
        };
        match call.name.as_str() {
            "sort" | "sort_by" | "order" | "order_by" | "dedup" => {
                self.closure(argument, &[item.clone(), item], true)
            }
            "all" | "drain" | "filter" | "find" | "find_map" | "index_of" | "map" | "retain" | "some"
            | "count" | "min_by" | "max_by" | "sort_by_key" => self.closure(argument, &[item], true),
            _ => self.value(argument),
        }
    }

    fn script_call(&mut self, function: &ScriptFuncDef, this: Type, arguments: &[Type]) -> Type {
        self.learnt.note_call(function, this, arguments);
        match self.known.and_then(|known| known.function(function)).map(|it| it.returns.clone()) {
            Some(Type::Nothing) | None => Type::Unknown,
            Some(Type::Memory) => Type::Map,
            Some(kind) => kind,
        }
    }

    fn missing_this(&self, file: usize, call: &FnCallExpr) -> Fault {
        let fault = messages::no_this(Some(&call.name));
        let arguments = syntax::sketch_all(&call.args).join(", ");
        let method = format!("this.{}", call.name);
        match (file == self.file, self.scope.closures) {
            (true, 0) => fault.help(format!("call it as {}", quoted(&format!("{method}({arguments})")))).fix(call.name.as_str(), method),
            _ => fault.help("a closure or another file can't hand on `this`; pass the values that it needs, and store what it returns"),
        }
    }

    fn signatures(&self, name: &str) -> impl Iterator<Item = &'a Signature> {
        self.at.interpreter.api.entries.iter().map(|entry| &entry.signature).filter(move |it| it.name == name)
    }

    fn replaces_action(&self, function: &ScriptFuncDef) -> bool {
        let is_on = self.at.withheld.iter().all(|withheld| withheld.name != function.name);
        is_on
            && self.signatures(&function.name).any(|it| {
                it.owner.is_none()
                    && it
                        .parameters
                        .as_ref()
                        .is_some_and(|parameters| parameters.len() == function.params.len())
                    && it.returns.is_some_and(|kind| self.at.interpreter.api.is_action(kind))
            })
    }

    /// Whether a call that looks like a native method's reaches the script's function instead.
    fn captures_method(&self, link: &Link<'a, '_>, function: &ScriptFuncDef, arguments: &[Type]) -> bool {
        // A script's own `sum` or `add` for lists and maps may be older than the library's, and does no harm.
        if syntax::NEWER.contains(&function.name.as_str()) && !matches!(link.owner, Type::Value(_)) {
            return false;
        }
        let uses_this = self.known.and_then(|known| known.function(function)).is_none_or(|it| it.uses_this);
        let operands = [std::slice::from_ref(&link.owner), arguments].concat();
        let declared =
            self.signatures(&function.name).any(|it| it.owner.is_some() && it.owner == link.owner.name());
        let is_on = self.at.withheld.iter().all(|withheld| withheld.name != function.name);
        (declared && is_on || !uses_this && !link.on_this())
            && function.this_type.is_none()
            && self.at.interpreter.natives().accepts(&self.at.interpreter.api, &function.name, &operands)
    }

    fn shadowing(&mut self, function: &ScriptFuncDef, help: impl Into<String>) {
        if self.reporting() && self.shadowed.insert(function) {
            let whose =
                if self.signatures(&function.name).next().is_some() { "the game's" } else { "Rhai's" };
            let message = format!("this function replaces {whose} own `{}`", function.name);
            self.warn(messages::name_of(self.at.script, self.file, function), |_| mistake(message, help));
        }
    }

    fn note_question(&mut self, call: &FnCallExpr) {
        self.learnt.reads_json |= call.name == "parse_json";
        self.learnt.makes_table |= call.name == "table";
        if call.name == "can" {
            self.learnt.asked.insert(call.args.last().and_then(syntax::string).cloned());
        }
    }

    /// `kinds` start with a method's owner.
    fn native(
        &mut self,
        call: &FnCallExpr,
        link: Option<&Link<'a, '_>>,
        kinds: Vec<Type>,
        position: Position,
    ) -> Type {
        let (name, natives) = (call.name.as_str(), self.at.interpreter.natives());
        self.note_question(call);
        if BUILT_IN.contains(&name) {
            return if name == "type_of" { Type::String } else { Type::Unknown };
        }
        if !natives.accepts(&self.at.interpreter.api, name, &kinds) {
            let explain = |it: &Self| {
                let texts =
                    link.map(|link| link.subject().text).into_iter().chain(syntax::sketch_all(&call.args));
                let operands: Vec<Subject> =
                    texts.zip(kinds).map(|(text, kind)| Subject { kind, text }).collect();
                match link.is_none() && it.scope.has(name) {
                    true => mistake(
                        format!("{} is a variable, not a function", quoted(name)),
                        format!("if it holds a closure, write {}", quoted(&format!("{name}.call(…)"))),
                    )
                    .fix(name, format!("{name}.call")),
                    false => {
                        it.explainer().call(&Call { name, is_method: link.is_some(), operands: &operands })
                    }
                }
            };
            if natives.forms(name).is_empty() {
                self.fail(position, explain)
            } else {
                self.error(position, explain)
            }
            return Type::Unknown;
        }
        self.availability(name, position);
        self.words(call, kinds.len());
        if let (rhai::OP_CONTAINS, [Type::List(item), kind], Some(sought)) =
            (name, kinds.as_slice(), call.args.last())
        {
            self.membership(item, kind, sought);
        }
        let owner = kinds.first().filter(|_| link.is_some());
        standard_result(name, &kinds).unwrap_or_else(|| self.declared_result(name, owner, Some(kinds.len())))
    }

    pub fn availability(&mut self, name: &str, position: Position) {
        let Some(withheld) = self.at.withheld.iter().find(|withheld| withheld.name == name) else { return };
        let asked =
            |known: &super::Facts| known.asked.contains(&None) || known.asked.contains(&Some(name.into()));
        if !self.known.is_some_and(asked) {
            self.error(position, |_| {
                Fault::new(FaultKind::Runtime, format!("`{name}` {}", withheld.message))
            });
        }
    }

    /// Checks the literals that stand for directions and the like.
    fn words(&mut self, call: &FnCallExpr, operands: usize) {
        let Some(signature) = self.signatures(&call.name).find(|it| operand_count(it) == operands) else {
            return;
        };
        for (parameter, argument) in signature.parameters.iter().flatten().rev().zip(call.args.iter().rev()) {
            if let (Some(set), Some(word)) =
                (self.at.interpreter.api.word_set(parameter.type_name), syntax::string(argument))
                && !set.words.contains(&word.as_str())
            {
                self.error(argument.position(), |it| {
                    if it.is_code(word) {
                        return needless_quotes(format!("{word:?} is not {}", Type::Word(set.noun)), word);
                    }
                    let words = set.words.iter().copied();
                    let near = text::nearest(word, words.clone()).map(|near| format!("{near:?}"));
                    Fault::new(FaultKind::Runtime, UnknownWord::new(set.noun, word, words))
                        .fix(format!("{word:?}"), near)
                });
            }
        }
    }

    /// What the API says that a name gives, if all that it could be agree. A call has `operands`.
    pub fn declared_result(&self, name: &str, owner: Option<&Type>, operands: Option<usize>) -> Type {
        let api = &self.at.interpreter.api;
        if name == "len" {
            return Type::Int;
        }
        let standard = operands.is_some()
            && self.at.interpreter.natives().forms(name).len() > self.signatures(name).count();
        let owned = |it: &&Signature| match owner.and_then(Type::name) {
            Some(owner) => it.owner == Some(owner),
            None => !standard && (operands.is_some() || it.parameters.is_none()),
        };
        let fitting = self
            .signatures(name)
            .filter(owned)
            .filter(|it| operands.is_none_or(|count| operand_count(it) == count));
        let results = fitting.map(|it| it.returns.map_or(Type::Unknown, |kind| Type::declared(api, kind)));
        results.reduce(Type::or).unwrap_or_default()
    }
}

fn operand_count(signature: &Signature) -> usize {
    usize::from(signature.owner.is_some()) + signature.parameters.as_ref().map_or(0, Vec::len)
}

fn standard_result(name: &str, operands: &[Type]) -> Option<Type> {
    if name == "set" && operands.len() <= 1 {
        return Some(Type::Value(name.to_owned()));
    }
    Some(match (name, operands.first()?) {
        ("contains" | "is_empty" | "some" | "all", _) => Type::Bool,
        ("to_string", _) => Type::String,
        ("filter" | "extract" | "order" | "order_by" | "order_desc", list @ Type::List(_)) => list.clone(),
        ("find" | "pick" | "pop" | "shift" | "min" | "max" | "min_by" | "max_by", Type::List(item)) => {
            (**item).clone()
        }
        ("map", Type::List(_)) | ("keys" | "values", Type::Map) => Type::list_of(Type::Unknown),
        _ if syntax::IN_PLACE.contains(&name) => Type::Nothing,
        _ => return None,
    })
}
