//! Calls and operators that no function fits.

use std::any::TypeId;

use rhai::Namespace;

use super::{Explainer, Subject, habits, mistake, quoted};
use crate::core::engine::Fault;
use crate::core::script::Entry;
use crate::core::script::names::FileNames;
use crate::core::script::standard::REMOVED;
use crate::core::script::types::Type;
use crate::core::text;

pub struct Call<'a> {
    pub name: &'a str,
    pub is_method: bool,
    /// A method's owner comes first.
    pub operands: &'a [Subject],
}

impl Call<'_> {
    fn owner(&self) -> Option<&Subject> {
        self.operands.first().filter(|_| self.is_method)
    }

    /// What stands in its brackets.
    fn arguments(&self) -> &[Subject] {
        &self.operands[usize::from(self.owner().is_some())..]
    }

    fn got(&self) -> String {
        described(self.arguments().iter().map(|argument| &argument.kind))
    }
}

fn described<'a>(kinds: impl Iterator<Item = &'a Type>) -> String {
    let listed = text::list(kinds, "and");
    if listed.is_empty() { "no arguments".to_owned() } else { listed }
}

fn code(name: &str, arguments: &[Subject]) -> String {
    let arguments: Vec<&str> = arguments.iter().map(|argument| argument.text.as_str()).collect();
    format!("{name}({})", arguments.join(", "))
}

fn written(name: &str, arguments: &[Subject]) -> String {
    quoted(&code(name, arguments))
}

impl Explainer<'_> {
    pub fn call(&self, call: &Call<'_>) -> Fault {
        if let Some((name, help)) = REMOVED.iter().find(|(name, _)| *name == call.name) {
            return mistake(format!("scripts have no `{name}`"), *help);
        }
        if !rhai::is_valid_identifier(call.name) {
            return self.operator(call.name, call.operands);
        }
        if let Some(fault) = self.own_function(call).or_else(|| self.misplaced(call)) {
            return fault;
        }
        let fault = self.wrong_arguments(call).unwrap_or_else(|| self.unknown_function(call));
        let first = call.operands.first().map_or(&Type::Unknown, |first| &first.kind);
        let is_imported = self.names.files.iter().any(|file| !file.named(call.name).is_empty());
        match call.name {
            _ if *first == Type::Nothing || is_imported => fault,
            "forEach" | "each" if call.is_method => self.for_each(&fault.message),
            // A list's own `remove` was given an index, and so something else is wrong.
            "remove" if call.operands.last().is_some_and(|it| it.kind == Type::Nothing) => fault,
            name => self.equivalent(&fault.message, name, first).unwrap_or(fault),
        }
    }

    /// `module::name(..)`, which that module doesn't offer.
    pub fn qualified_call(&self, module: &Namespace, name: &str, arguments: usize) -> Fault {
        let Some(file) = self.names.module(self.file, module) else { return self.unknown_module(module) };
        let (other, shown) = (&self.names.files[file], quoted(&format!("{module}::{name}")));
        if other.function(name, arguments).is_some() {
            return mistake(
                format!("{shown} is private to its file"),
                "remove `private` from its definition",
            );
        }
        if self.own().of_level && !other.of_level {
            return lacks_tested_function(other, name, arguments);
        }
        if let Some(function) = other.named(name).first() {
            return wrong_count(&shown, function, arguments);
        }
        let names = other.functions.iter().map(|function| function.name.as_str());
        let guess = text::suggestion(name, names.clone());
        mistake(format!("there is no function {shown}"), format!("{guess}define it in that file with `fn`"))
            .fix(name, text::nearest(name, names).map(str::to_owned))
    }

    pub(super) fn unknown_module(&self, module: &Namespace) -> Fault {
        let message = format!("nothing is imported as {}", quoted(&module.to_string()));
        if let Some(help) = self.unnamed_import("…", |_, alias| alias == module.root()) {
            return mistake(message, help);
        }
        let aliases = self.own().imports.keys().map(|alias| alias.as_str());
        let guess = text::suggestion(module.root(), aliases.clone());
        let import = quoted(&format!("import \"{0}\" as {0};", module.root()));
        mistake(message, format!("{guess}to use another file, write {import} at the top of this one"))
            .fix(module.root(), text::nearest(module.root(), aliases).map(str::to_owned))
    }

    fn own_function(&self, call: &Call<'_>) -> Option<Fault> {
        let function = self.own().named(call.name).first()?;
        if call.is_method && self.own().function(call.name, call.operands.len()).is_some() {
            return Some(
                mistake(
                    format!("{} is a plain function, so it doesn't go after a dot", quoted(call.name)),
                    format!("write {}", written(call.name, call.operands)),
                )
                .fix(
                    format!("{}.{}", call.operands[0].text, code(call.name, call.arguments())),
                    code(call.name, call.operands),
                ),
            );
        }
        Some(wrong_count(&quoted(call.name), function, call.arguments().len()))
    }

    /// An API function written as a method, or the reverse.
    fn misplaced(&self, call: &Call<'_>) -> Option<Fault> {
        let (name, entries) = (call.name, self.entries(call.name));
        let first = &entries.first()?.signature;
        let takes = |entry: &&Entry| {
            entry.signature.parameters.as_ref().map_or(0, Vec::len) == call.arguments().len()
        };
        match (call.owner(), first.owner) {
            (Some(owner), None) if entries.iter().all(|entry| entry.signature.owner.is_none()) => {
                (owner.kind.is_me() || entries.iter().any(takes))
                    .then(|| self.not_a_member(owner, name, call.arguments()))
            }
            (None, Some(owner))
                if entries.iter().all(|entry| entry.signature.owner.is_some() && !entry.common) =>
            {
                let whose = Type::Value(owner.to_owned());
                // `round(x)` is not `me.round`.
                let is_other = first.parameters.is_none() && !call.operands.is_empty();
                if is_other || call.operands.first().is_some_and(|given| given.kind == whose) {
                    return None;
                }
                let member = format!("{owner}.{name}");
                let right = if first.parameters.is_some() {
                    written(&member, call.operands)
                } else {
                    quoted(&member)
                };
                Some(
                    mistake(format!("`{name}` belongs to {whose}"), format!("write {right}"))
                        .fix(name, whose.is_me().then_some(member)),
                )
            }
            _ => None,
        }
    }

    pub(super) fn not_a_member(&self, owner: &Subject, name: &str, arguments: &[Subject]) -> Fault {
        let acts = |entry: &&Entry| entry.signature.returns.is_some_and(|kind| self.api().is_action(kind));
        let (what, verb) = if self.entries(name).iter().any(acts) {
            ("an action, and actions are plain functions", "return")
        } else {
            ("a plain function", "write")
        };
        mistake(
            format!("`{name}` is {what}, with no dot before"),
            format!("{verb} {}", written(name, arguments)),
        )
        .fix(format!("{}.{name}(", owner.text), format!("{name}("))
    }

    fn wrong_arguments(&self, call: &Call<'_>) -> Option<Fault> {
        let (name, api, natives) = (call.name, self.api(), self.interpreter.natives());
        if natives.forms(name).is_empty() {
            return None;
        }
        if let Some(owner) = call.owner().filter(|owner| !natives.serves(api, name, &owner.kind)) {
            return Some(self.member(owner, name, true));
        }
        if let [map, key, ..] = call.operands
            && map.kind.is_map()
            && ["contains", "get", "set", "remove"].contains(&name)
            && !(key.kind.is_string() || key.kind == Type::Unknown)
        {
            return Some(self.map_key(key));
        }
        let owner = call.operands.first().and_then(|owner| owner.kind.name());
        let mut entries = self.entries(name);
        entries.retain(|entry| entry.signature.owner.is_none() || entry.signature.owner == owner);
        let fault =
            match entries.iter().min_by_key(|entry| parameters(entry).len().abs_diff(call.arguments().len()))
            {
                Some(entry) => self.api_arguments(call, entry),
                None => self.standard_arguments(call),
            };
        // A missing value is the likelier cause than a wrong idea of the function.
        let empty = call.arguments().iter().find(|argument| argument.kind == Type::Nothing);
        Some(match empty {
            Some(empty) => fault.help(empty.why_nothing()),
            None => fault,
        })
    }

    fn api_arguments(&self, call: &Call<'_>, entry: &Entry) -> Fault {
        let wanted: Vec<Type> =
            parameters(entry).iter().map(|it| Type::declared(self.api(), it.type_name)).collect();
        let given = &call.operands[usize::from(entry.signature.owner.is_some())..];
        let got = described(given.iter().map(|argument| &argument.kind));
        let mut help = format!("it is `{}`", entry.signature);
        for kind in &wanted {
            if let Type::Word(noun) = kind
                && let Some(set) = self.api().word_set(noun)
            {
                help = format!("{help}, where {kind} is {}", set.listed());
            }
        }
        // A hex where its id is wanted, or a tile where its position is.
        let part = given.iter().zip(&wanted).enumerate().find_map(|(index, (given, wanted))| {
            let gives = |entry: &&Entry| {
                let signature = &entry.signature;
                signature.parameters.is_none()
                    && signature.returns.is_some_and(|kind| Type::declared(self.api(), kind) == *wanted)
                    && (signature.name == "id" || signature.returns == Some(signature.name))
                    && signature.owner == given.kind.name()
            };
            Some((index, format!("{}.{}", given.text, self.api().entries.iter().find(gives)?.signature.name)))
        });
        let guess =
            part.as_ref().map_or_else(String::new, |(_, part)| format!("did you mean {}? ", quoted(part)));
        let mended = part.map(|(index, part)| {
            let mut arguments = given.to_vec();
            arguments[index].text = part;
            code(call.name, &arguments)
        });
        mistake(
            format!("`{}` takes {}, but got {got}", call.name, described(wanted.iter())),
            format!("{guess}{help}"),
        )
        .fix(code(call.name, given), mended)
    }

    fn standard_arguments(&self, call: &Call<'_>) -> Fault {
        let name = call.name;
        let message = match call.owner() {
            Some(owner) => format!("`{name}` of {} doesn't work with {}", owner.kind, call.got()),
            None => format!("`{name}` doesn't work with {}", call.got()),
        };
        if let Some(help) = habits::for_arguments(name) {
            return mistake(message, help);
        }
        let owner = call.owner().and_then(|owner| owner.kind.id(self.api()));
        let forms = self
            .interpreter
            .natives()
            .forms(name)
            .iter()
            .filter(|form| owner.is_none() || form.first() == owner.as_ref());
        let mut forms: Vec<String> = forms.filter_map(|form| self.form(name, form, call.is_method)).collect();
        forms.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        forms.dedup();
        forms.truncate(4);
        if forms.is_empty() {
            return mistake(message, "check what it is given");
        }
        mistake(message, format!("it is used as {}", text::list(forms, "or")))
    }

    /// One form of a standard function, unless it takes a type that learners don't meet.
    fn form(&self, name: &str, parameters: &[TypeId], is_method: bool) -> Option<String> {
        let named = |id: &TypeId| {
            let is = |kind: &str| Type::declared(self.api(), kind).id(self.api()) == Some(*id);
            let rest = [(TypeId::of::<rhai::Dynamic>(), "value"), (TypeId::of::<rhai::FnPtr>(), "function")];
            (["int", "float", "bool", "string", "array", "map"].into_iter().find(|kind| is(kind)))
                .or_else(|| rest.iter().find(|(other, _)| other == id).map(|&(_, name)| name))
        };
        let names = parameters.iter().map(named).collect::<Option<Vec<_>>>()?;
        Some(match names.split_first() {
            Some((owner, rest)) if is_method => format!("`{owner}.{name}({})`", rest.join(", ")),
            _ => format!("`{name}({})`", names.join(", ")),
        })
    }

    fn unknown_function(&self, call: &Call<'_>) -> Fault {
        let name = call.name;
        if let Some(owner) = call.owner() {
            return self.member(owner, name, true);
        }
        let message = format!("there is no function {}", quoted(name));
        if let Some(qualified) = self.imported(name, |file| !file.named(name).is_empty()) {
            return mistake(
                message,
                format!("an import has one: write {}", written(&qualified, call.operands)),
            )
            .fix(name, qualified);
        }
        if let Some(help) =
            self.unnamed_import(&code(name, call.operands), |file, _| !file.named(name).is_empty())
        {
            return mistake(message, help);
        }
        if let Some(help) = habits::for_function(name) {
            return mistake(message, help);
        }
        if let Some(fault) = self.of_another_game(name, |entry| entry.signature.owner.is_none()) {
            return fault;
        }
        let own = self.own().functions.iter().map(|function| function.name.as_str());
        let api = self.api().entries.iter().filter(|entry| entry.signature.parameters.is_some());
        let candidates: Vec<&str> = own
            .chain(api.map(|entry| entry.signature.name))
            .chain(self.interpreter.natives().names())
            .chain(["type_of"])
            .collect();
        let meant = habits::meant(name, &candidates).map(|meant| {
            match self.entries(meant).first().and_then(|entry| entry.signature.owner) {
                Some("me") => format!("me.{meant}"),
                _ => meant.to_owned(),
            }
        });
        let help = match &meant {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!(
                "define it with `fn`, or look for the right name with `rhaid api {}`",
                self.api().game
            ),
        };
        mistake(message, help).fix(name, meant)
    }
}

fn parameters(entry: &Entry) -> &[crate::core::script::signature::Parameter] {
    entry.signature.parameters.as_deref().unwrap_or_default()
}

/// An exercise's test has called a function that the player has not written yet.
fn lacks_tested_function(player: &FileNames, name: &str, arguments: usize) -> Fault {
    let wanted = text::count(arguments, "parameter");
    if let Some(function) = player.named(name).first() {
        let message = format!("your {} must take {wanted}, not {}", quoted(name), function.params.len());
        return mistake(message, "give it the parameters that the level's brief names");
    }
    let near = text::nearest(name, player.functions.iter().map(|function| function.name.as_str()));
    let help = match near {
        Some(near) => format!("rename your {}", quoted(near)),
        None => format!("write {}, with {wanted}", quoted(&format!("fn {name}"))),
    };
    mistake(format!("your script has no function {}", quoted(name)), help)
}

fn wrong_count(shown: &str, function: &rhai::ScriptFuncDef, given: usize) -> Fault {
    let wanted = text::count(function.params.len(), "argument");
    mistake(
        format!("{shown} takes {wanted}, but got {given}"),
        format!("it is {}", quoted(&format!("fn {function}"))),
    )
}
