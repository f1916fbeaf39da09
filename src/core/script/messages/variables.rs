//! Variables that don't exist where they are used.

use rhai::Namespace;

use super::{Explainer, habits, mistake, quoted};
use crate::core::engine::Fault;
use crate::core::script::names::is_global;
use crate::core::text;

/// What the checks know about the place where a name is used.
#[derive(Default)]
pub struct Surroundings<'a> {
    pub locals: Vec<&'a str>,
    /// Whether a variable of that name stood in a block that has ended.
    pub ended: bool,
    /// Whether the script sets a field of `this` by that name.
    pub remembered: bool,
    /// Whether it is being given a value.
    pub assigned: bool,
    pub top_level: bool,
}

impl Explainer<'_> {
    pub fn variable(&self, name: &str, around: &Surroundings<'_>) -> Fault {
        let shown = quoted(name);
        if !around.top_level && self.own().variables.iter().any(|variable| variable == name) {
            return mistake(
                format!("functions don't see {shown}, because it is a top-level `let`"),
                format!(
                    "if it never changes, make it a `const`; otherwise use {}, set in `init`",
                    quoted(&format!("this.{name}"))
                ),
            );
        }
        let help = self.variable_help(name, around);
        let constant = |entry: &crate::core::script::Entry| {
            entry.signature.owner.is_none() && entry.signature.parameters.is_none()
        };
        let foreign = help.is_none().then(|| self.of_another_game(name, constant)).flatten();
        foreign.unwrap_or_else(|| {
            let declare = || format!("create it first, with {}", quoted(&format!("let {name} = …;")));
            mistake(format!("there is no variable {shown}"), help.unwrap_or_else(declare))
        })
    }

    /// `module::name`, which that module doesn't offer.
    pub fn qualified_variable(&self, module: &Namespace, name: &str) -> Fault {
        let message = format!("there is no constant {}", quoted(&format!("{module}::{name}")));
        let other = match self.names.module(self.file, module) {
            Some(file) => &self.names.files[file],
            None if is_global(module) => {
                return mistake(
                    message,
                    "`global::` reaches only this file's top-level `const`s; keep what changes in `this`",
                );
            }
            None => return self.unknown_module(module),
        };
        if other.constants.contains_key(name) || other.variables.iter().any(|variable| variable == name) {
            return mistake(
                message,
                "that file has it, but must share it: write `export` before its definition",
            );
        }
        let guess = text::suggestion(name, other.exports.keys().map(|export| export.as_str()));
        mistake(message, format!("{guess}a file shares a constant with `export const NAME = …;`"))
    }

    fn variable_help(&self, name: &str, around: &Surroundings<'_>) -> Option<String> {
        let (api, entries) = (self.api(), self.entries(name));
        if around.ended {
            return Some(
                "a variable ends with the `{ }` that it was made in; move its `let` above that block".into(),
            );
        }
        if around.remembered {
            return Some(format!("did you mean {}?", quoted(&format!("this.{name}"))));
        }
        if name == "me" {
            return Some(
                "`me` is a parameter: add it to this function, as in `fn helper(me)`, and pass it in".into(),
            );
        }
        let constants = self.own().constants.keys().chain(self.names.presets.iter().map(|(name, _)| name));
        let known: Vec<&str> =
            around.locals.iter().copied().chain(constants.map(|name| name.as_str())).collect();
        let near = text::nearest(name, known).map(|near| format!("did you mean {}?", quoted(near)));
        if around.assigned {
            return near;
        }
        let lower = name.to_lowercase();
        if let Some(set) = api.word_sets.iter().find(|set| set.words.contains(&lower.as_str()))
            && entries.is_empty()
        {
            let kind = crate::core::script::types::Type::Word(set.noun);
            return Some(format!("{kind} is a string, in double quotes: write `\"{lower}\"`"));
        }
        if let Some(help) = habits::for_variable(name) {
            return Some(help.into());
        }
        if let Some(qualified) = self.imported(name, |file| file.exports.contains_key(name)) {
            return Some(format!("an import has it: write {}", quoted(&qualified)));
        }
        if self.own().imports.contains_key(name) {
            return Some(format!(
                "reach into an import with `::`, as in {}",
                quoted(&format!("{name}::f()"))
            ));
        }
        let from_api = entries.iter().find_map(|entry| match entry.signature.owner {
            Some("me") => Some(format!("did you mean `me.{name}`?")),
            Some(_) => None,
            None => Some({
                let parameters = entry.signature.parameters.iter().flatten().map(|parameter| parameter.name);
                format!(
                    "`{name}` is a function, so it needs brackets: `{name}({})`",
                    parameters.collect::<Vec<_>>().join(", ")
                )
            }),
        });
        from_api.or(near)
    }
}
