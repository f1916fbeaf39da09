//! Variables that don't exist where they are used.

use rhai::Namespace;

use super::{Explainer, habits, mistake, quoted};
use crate::core::engine::{Fault, Fix};
use crate::core::script::names::is_global;
use crate::core::script::types::Type;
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

struct Advice {
    help: String,
    fix: Option<Fix>,
}

impl Explainer<'_> {
    pub fn variable(&self, name: &str, around: &Surroundings<'_>) -> Fault {
        let shown = quoted(name);
        if !around.top_level && self.own().variables.iter().any(|variable| variable == name) {
            return mistake(
                format!("functions don't see {shown}, because it is a top-level `let`"),
                format!(
                    "if it never changes, make it a `const`; otherwise write {} everywhere, and set it in `fn init(me) {{ … }}`",
                    quoted(&format!("this.{name}"))
                ),
            );
        }
        let message = format!("there is no variable {shown}");
        let is_known = around.remembered || name == "me";
        let guess = || text::nearest(name, around.locals.iter().copied());
        let rewritten = match around.assigned {
            _ if is_known => None,
            true => self.undeclared(name, guess()),
            false => self.module_equivalent(&message),
        };
        if let Some(fault) = rewritten {
            return fault;
        }
        if let Some(Advice { help, fix }) = self.variable_help(name, around) {
            return Fault { fix: fix.map(Box::new), ..mistake(message, help) };
        }
        let constant = |entry: &crate::core::script::Entry| {
            entry.signature.owner.is_none() && entry.signature.parameters.is_none()
        };
        self.of_another_game(name, constant).unwrap_or_else(|| {
            mistake(message, format!("create it first, with {}", quoted(&format!("let {name} = …;"))))
                .fix(format!("{name} ="), around.assigned.then(|| format!("let {name} =")))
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
        let exports = other.exports.keys().map(|export| export.as_str());
        let guess = text::suggestion(name, exports.clone());
        mistake(message, format!("{guess}a file shares a constant with `export const NAME = …;`")).fix(
            format!("{module}::{name}"),
            text::nearest(name, exports).map(|near| format!("{module}::{near}")),
        )
    }

    /// The help, and the fix if there is just one thing to write.
    fn variable_help(&self, name: &str, around: &Surroundings<'_>) -> Option<Advice> {
        let (api, entries) = (self.api(), self.entries(name));
        let only_words = |help: &str| Some(Advice { help: help.to_owned(), fix: None });
        let instead =
            |help: String, new: String| Advice { help, fix: Some(Fix { old: name.to_owned(), new }) };
        let meant = |new: String| instead(format!("did you mean {}?", quoted(&new)), new);
        if around.ended {
            return only_words(&format!(
                "a variable ends with the `{{ }}` that it was made in; write {} above that block, and leave out the `let` inside it",
                quoted(&format!("let {name};"))
            ));
        }
        if around.remembered {
            return Some(meant(format!("this.{name}")));
        }
        if name == "me" {
            return only_words(
                "`me` is a parameter: add it to this function, as in `fn helper(me)`, and pass it in",
            );
        }
        let constants = self.own().constants.keys().chain(self.names.presets.iter().map(|(name, _)| name));
        let known: Vec<&str> =
            around.locals.iter().copied().chain(constants.map(|name| name.as_str())).collect();
        let near = text::nearest(name, known).map(|near| meant(near.to_owned()));
        if around.assigned {
            return near;
        }
        let lower = name.to_lowercase();
        if let Some(set) = api.word_sets.iter().find(|set| set.words.contains(&lower.as_str()))
            && entries.is_empty()
            // Hex has the word "none", which is not Python's `None`.
            && (name == lower || habits::for_variable(name).is_none())
        {
            let (kind, word) = (Type::Word(set.noun), format!("\"{lower}\""));
            return Some(instead(format!("{kind} is a string, in double quotes: write `{word}`"), word));
        }
        // Python's `self` is both of them, so only a name that `me` lacks is surely a memory.
        if let Some((code, at)) = self.place().filter(|(code, at)| code.reads(*at, "self . _"))
            && self.entries(code.word(at + 2)).iter().all(|entry| entry.signature.owner != Some("me"))
        {
            let help = format!("write {}", quoted(&format!("this.{}", code.word(at + 2))));
            return Some(instead(help, "this".to_owned()));
        }
        if let Some(help) = habits::for_variable(name) {
            return Some(Advice { help: help.into(), fix: habits::fix_for_variable(name) });
        }
        if let Some(qualified) = self.imported(name, |file| file.exports.contains_key(name)) {
            return Some(instead(format!("an import has it: write {}", quoted(&qualified)), qualified));
        }
        let unnamed = self.unnamed_import(name, |file, _| file.exports.contains_key(name));
        if let Some(help) = unnamed.or_else(|| self.unnamed_import("name()", |_, alias| alias == name)) {
            return only_words(&help);
        }
        if self.own().imports.contains_key(name) {
            let help = format!("reach into an import with `::`, as in {}", quoted(&format!("{name}::f()")));
            return Some(Advice {
                help,
                fix: Some(Fix { old: format!("{name}."), new: format!("{name}::") }),
            });
        }
        let from_api = entries.iter().find_map(|entry| match entry.signature.owner {
            Some("me") => Some(meant(format!("me.{name}"))),
            Some(_) => None,
            None => {
                let parameters = entry.signature.parameters.iter().flatten().map(|parameter| parameter.name);
                let call = format!("{name}({})", parameters.collect::<Vec<_>>().join(", "));
                Some(instead(
                    format!("`{name}` is a function, so it needs brackets: `{call}`"),
                    format!("{name}()"),
                ))
            }
        });
        from_api.or(near)
    }
}
