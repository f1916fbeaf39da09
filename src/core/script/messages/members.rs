//! Properties, methods and indices that a value doesn't have.

use super::{Explainer, habits, mistake, quoted};
use crate::core::engine::Fault;
use crate::core::script::natives::GETTER;
use crate::core::script::types::Type;
use crate::core::script::{Entry, syntax};
use crate::core::text;

/// A value that a message is about.
#[derive(Clone)]
pub struct Subject {
    pub kind: Type,
    /// As the script writes it, or `…`.
    pub text: String,
}

impl Subject {
    pub fn shown(&self) -> String {
        if self.text == "…" { "this value".to_owned() } else { quoted(&self.text) }
    }

    /// "`spot` is a position".
    fn described(&self) -> String {
        match &self.kind {
            kind if kind.is_me() => format!("{} is the player's whole view of the game", self.shown()),
            kind => format!("{} is {kind}", self.shown()),
        }
    }

    /// What to do about its being `()`.
    pub(super) fn why_nothing(&self) -> String {
        let (text, shown) = (&self.text, self.shown());
        let in_place = syntax::IN_PLACE.iter().find(|name| text.contains(&format!(".{name}(")));
        if let Some(name) = in_place {
            format!(
                "`{name}` changes its owner in place and gives nothing back; call it on a line of its own"
            )
        } else if text.ends_with(']') {
            format!(
                "a key that was never set gives `()`; supply a default, as in {}",
                quoted(&format!("({text} ?? 0)"))
            )
        } else if text.strip_prefix("this.").is_some_and(rhai::is_valid_identifier) {
            format!("set it in `init`, as in `fn init(me) {{ {text} = …; }}`")
        } else {
            format!("make sure that {shown} gets a value on every way here, or test it with `!= ()` first")
        }
    }
}

impl<'a> Explainer<'a> {
    /// `owner.name`, or `owner.name(..)` if `called`.
    pub fn member(&self, owner: &Subject, name: &str, called: bool) -> Fault {
        let (shown, member) = (owner.shown(), quoted(name));
        if owner.kind == Type::Nothing {
            let is_filled = ["push", "append"].contains(&name) && owner.text.ends_with(']');
            let start =
                || format!("start its list first: {}", quoted(&format!("{0} = {0} ?? [];", owner.text)));
            let help = if is_filled { start() } else { owner.why_nothing() };
            return mistake(format!("{shown} has no value yet, so it has no {member}"), help);
        }
        if !called && let Some(fault) = self.uncalled(owner, name) {
            return fault;
        }
        let entries = self.entries(name);
        if let Some(fault) = self.table_field(owner, name, called) {
            return fault;
        }
        let game_owner = entries.iter().filter(|entry| !entry.common).find_map(|entry| entry.signature.owner);
        if let (Type::List(_), Some(item)) = (&owner.kind, game_owner)
            && self.interpreter.natives().forms(name).len() == entries.len()
            && name != "count"
        {
            return self.list_for_item(owner, item, name);
        }
        if owner.kind.is_me() && entries.iter().any(|entry| entry.signature.owner.is_none()) {
            return self.not_a_member(owner, name, &[]);
        }
        let message = match &owner.kind {
            Type::Unknown => format!("nothing in this game or script is called {member}"),
            kind if kind.is_me() => format!("{shown} has no {member}"),
            kind => format!("{shown} is {kind}, which has no {member}"),
        };
        if let Some(help) = habits::for_function(name) {
            return mistake(message, help);
        }
        if owner.kind == Type::Range {
            return mistake(message, "a range has `start`, `end` and `contains`; go through it with `for`");
        }
        // A real function's name is no slip for another one.
        if let Some(help) = habits::for_arguments(name)
            .filter(|_| game_owner.is_none() && !matches!(owner.kind, Type::Value(_)))
        {
            return mistake(message, help);
        }
        if let Some(path) = self.path_to_member(owner, &entries) {
            return mistake(message, format!("did you mean {}?", quoted(&path)))
                .fix(format!("{}.{name}", owner.text), path);
        }
        let members = self.members(&owner.kind, called);
        let meant = habits::meant(name, &members);
        if let Some(fault) = (owner.kind.is_me() && meant.is_none() && entries.is_empty())
            .then(|| self.of_another_game(name, |entry| entry.signature.owner == Some("me")))
            .flatten()
        {
            return fault;
        }
        let functions = self.api().entries.iter().filter(|entry| entry.signature.owner.is_none());
        let functions: Vec<&str> = functions.map(|entry| entry.signature.name).collect();
        let help = match (meant, game_owner, &owner.kind) {
            (Some(meant), None, _) => {
                let of_map = owner.kind.is_map() && meant == "len";
                let help = format!("did you mean {}?", quoted(if of_map { "len()" } else { meant }));
                return mistake(message, help)
                    .fix(name, if of_map && !called { "len()" } else { meant }.to_owned());
            }
            (_, Some(other), _) => format!("`{name}` belongs to {}", Type::Value(other.to_owned())),
            _ if owner.kind.is_me()
                && let Some(meant) = habits::meant(name, &functions) =>
            {
                let help = format!("did you mean `{meant}(…)`? it is a plain function, with no dot before");
                return mistake(message, help).fix(format!("{}.{name}(", owner.text), format!("{meant}("));
            }
            (.., Type::Value(_)) if (1..=30).contains(&members.len()) => {
                format!("it has {}", text::list(members.iter().map(|name| format!("`{name}`")), "and"))
            }
            _ => habits::for_arguments(name)
                .map_or_else(|| format!("`rhaid api {}` lists every name", self.api().game), str::to_owned),
        };
        mistake(message, help)
    }

    /// `memo.best`, on a table.
    fn table_field(&self, owner: &Subject, name: &str, called: bool) -> Option<Fault> {
        let is_field = !called && owner.kind.name() == Some("table") && !["size", "length"].contains(&name);
        let message = format!("{} is a table, whose keys don't go after a dot", owner.shown());
        is_field.then(|| mistake(message, format!("write {}", quoted(&format!("{}[{name:?}]", owner.text)))))
    }

    /// The property of a game value that `name` may be a slip for.
    pub fn property_meant(&self, name: &str) -> Option<&'a str> {
        let properties = self.api().entries.iter().map(|entry| &entry.signature);
        let properties = properties.filter(|it| it.owner.is_some() && it.parameters.is_none());
        habits::meant(name, &properties.map(|signature| signature.name).collect::<Vec<_>>())
    }

    pub fn map_key(&self, key: &Subject) -> Fault {
        let has_key = self.entries("key").iter().any(|entry| entry.signature.owner == key.kind.name());
        let table = "make the map with `table()` in place of `#{}`";
        let help = match (&key.kind, has_key) {
            (Type::Nothing, _) => key.why_nothing(),
            (kind, false) if kind.is_me() || *kind == Type::Function => {
                let part = if self.entries("position").is_empty() { "round" } else { "position.key" };
                format!(
                    "a key is a string, or in a `table()` also a number, a position or a list of those; use a part of it, such as `me.{part}`"
                )
            }
            (kind, true) if kind.is_me() => {
                format!("write {}, and {table}", quoted(&format!("{}.key", key.text)))
            }
            (_, true) => format!("write {}, or {table}", quoted(&format!("{}.key", key.text))),
            _ => format!("{table}, and set each entry with `[key] = …`; a table takes such keys"),
        };
        let fix = (has_key && !key.kind.is_me()).then(|| format!("[{}.key]", key.text));
        mistake(format!("a map's keys are strings, but {}", key.described()), help)
            .fix(format!("[{}]", key.text), fix)
    }

    pub fn index(&self, owner: &Subject, index: &Subject) -> Fault {
        let shown = owner.shown();
        match &owner.kind {
            Type::Nothing => {
                mistake(format!("{shown} has no value yet, so it has no items"), owner.why_nothing())
            }
            Type::Map | Type::Memory | Type::Unknown => self.map_key(index),
            Type::List(_) | Type::String => {
                let message = format!("an index is a whole number, but {}", index.described());
                match index.kind {
                    Type::Nothing => mistake(message, index.why_nothing()),
                    Type::Range => mistake(message, "for a part of a list, write `list.extract(start..end)`"),
                    Type::Float => mistake(message, "make a whole number of it with `to_int()`"),
                    Type::Value(_) | Type::List(_) => {
                        mistake(message, "to look things up by such a key, use `table()` instead of `[]`")
                    }
                    _ => mistake(message, "to look things up by name, use a map: `#{}` instead of `[]`"),
                }
            }
            Type::Function => {
                let call = quoted(&format!("{}.call({})", owner.text, index.text));
                mistake(format!("{shown} is a function, which has no items"), format!("write {call}"))
            }
            kind => {
                let message = format!("{}, which `[{}]` doesn't work on", owner.described(), index.text);
                match self.members(kind, false).first().filter(|_| matches!(kind, Type::Value(_))) {
                    Some(name) => mistake(
                        message,
                        format!("read its parts with a dot: {}", quoted(&format!("{}.{name}", owner.text))),
                    ),
                    None => mistake(message, "only lists, maps and strings have items"),
                }
            }
        }
    }

    /// An assignment to a part of a game value.
    pub fn read_only(&self, owner: &Subject, name: &str) -> Fault {
        if owner.kind.is_me() {
            let help =
                format!("return an action to change the game; to remember something, use `this.{name}`");
            return mistake("`me` can't be changed: it only shows the game as it is", help);
        }
        match owner.kind {
            _ if let Some(fault) = self.table_field(owner, name, false) => fault,
            Type::Nothing => self.member(owner, name, false),
            _ => mistake(
                format!("{} is {}, whose {} can't be set", owner.shown(), owner.kind, quoted(name)),
                "keep your own data in a map, as in `#{ x: 1, y: 2 }`",
            ),
        }
    }

    /// A method that is read like a property.
    fn uncalled(&self, owner: &Subject, name: &str) -> Option<Fault> {
        let own = self.own().function(name, 0).filter(|_| owner.kind != Type::Unknown);
        if own.is_none() && !self.interpreter.natives().serves(self.api(), name, &owner.kind) {
            return None;
        }
        let declared = self.entries(name).into_iter().find_map(|entry| entry.signature.parameters.as_ref());
        let parameters: Vec<&str> = declared.into_iter().flatten().map(|parameter| parameter.name).collect();
        let call = quoted(&format!("{}.{name}({})", owner.text, parameters.join(", ")));
        Some(
            mistake(format!("{} is a function, so it needs brackets", quoted(name)), format!("write {call}"))
                .fix(name, format!("{name}()")),
        )
    }

    fn list_for_item(&self, list: &Subject, item: &str, name: &str) -> Fault {
        let signatures = || self.api().entries.iter().map(|entry| &entry.signature);
        let source =
            signatures().find(|it| list.text.contains(&format!(".{}(", it.name)) && list.text.ends_with(')'));
        let single = source.and_then(|source| {
            let alike = |it: &&crate::core::script::Signature| {
                it.owner == source.owner && it.parameters == source.parameters
            };
            signatures()
                .filter(alike)
                .find(|it| it.returns == Some(item) && it.parameters != Some(Vec::new()))
        });
        let first = format!(
            "pick one item, as in {}, or go through them with `for`",
            quoted(&format!("{}[0].{name}", list.text))
        );
        mistake(
            format!("{} is a list, and `{name}` belongs to a single {item}", list.shown()),
            single.map_or(first.clone(), |single| {
                format!("use `{}`, which gives one {item}; or {first}", single.name)
            }),
        )
    }

    /// `me.position.x` for `me.x`.
    fn path_to_member(&self, owner: &Subject, entries: &[&Entry]) -> Option<String> {
        let properties = self.api().entries.iter().map(|entry| &entry.signature);
        let mut properties = properties
            .filter(|it| it.parameters.is_none() && it.owner.is_some() && it.owner == owner.kind.name());
        properties.find_map(|property| {
            let inner = entries
                .iter()
                .find(|entry| entry.signature.owner.is_some() && entry.signature.owner == property.returns)?;
            Some(format!("{}.{}.{}", owner.text, property.name, inner.signature.name))
        })
    }

    /// The names that may follow a value's dot, the game's first.
    fn members(&self, kind: &Type, called: bool) -> Vec<&str> {
        let (api, natives) = (self.api(), self.interpreter.natives());
        let owned = api.entries.iter().map(|entry| &entry.signature).filter(|it| it.owner.is_some());
        let owned = owned.filter(|it| it.owner == kind.name() || *kind == Type::Unknown);
        let mut members: Vec<&str> = owned.map(|signature| signature.name).collect();
        members.dedup();
        if !matches!(kind, Type::Value(_)) {
            let usable = |name: &&str| {
                called || kind.is_map() || natives.serves(api, &format!("{GETTER}{name}"), kind)
            };
            members.extend(natives.names().filter(|name| natives.serves(api, name, kind)).filter(usable));
            members.extend(
                self.own().functions.iter().filter(|_| called).map(|function| function.name.as_str()),
            );
        }
        members
    }
}
