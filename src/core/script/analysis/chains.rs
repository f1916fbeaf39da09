//! Chains such as `this.seen[key].push(1)`, and assignments.

use rhai::{Expr, ImmutableString, OpAssignment, Position};

use super::facts::Change;
use super::walker::{Fate, Walker};
use crate::core::engine::Fault;
use crate::core::script::messages::{self, Subject, mistake, quoted};
use crate::core::script::natives::{GETTER, INDEXER};
use crate::core::script::syntax::{self, Access, Chain, Step};
use crate::core::script::types::Type;
use crate::core::text;

/// A step of a chain, and the type of what comes before it.
pub struct Link<'a, 'c> {
    pub chain: &'c Chain<'a>,
    pub index: usize,
    pub owner: Type,
}

impl<'a> Link<'a, '_> {
    pub fn step(&self) -> Step<'a> {
        self.chain.steps[self.index]
    }

    pub fn subject(&self) -> Subject {
        Subject { kind: self.owner.clone(), text: self.chain.sketch(self.index) }
    }

    /// Whether the step is taken on `this` itself.
    pub fn on_this(&self) -> bool {
        self.index == 0 && matches!(self.chain.root, Expr::ThisPtr(_))
    }
}

impl<'a> Walker<'a> {
    pub fn chain(&mut self, expr: &'a Expr, fate: Fate) -> Type {
        let chain = Chain::of(expr);
        let root = self.root(&chain, false);
        self.note_field_use(&chain, false);
        if self.is_undefined(chain.root) {
            // What follows `console.` or `Math.` is part of the same mistake.
            let calls = chain.steps.iter().filter_map(|step| step.method());
            calls.flat_map(|call| &call.args).for_each(|argument| drop(self.value(argument)));
            return Type::Unknown;
        }
        let kind = self.steps(&chain, chain.steps.len(), root);
        let own = &self.at.names.files[self.file];
        // Past its first method, a chain works on that method's result and no longer on the variable.
        let first = chain.steps.iter().enumerate().find_map(|(index, step)| Some((index, step.method()?)));
        match first {
            Some((_, call))
                if call.name == "call"
                    || own.function(&call.name, call.args.len()).is_some()
                    || !self.at.names.imported_methods(self.file, call).is_empty() =>
            {
                let replaces = self.known.is_none_or(|known| known.replaces_this);
                self.note_change(chain.root, if replaces { Change::Whole } else { Change::Contents });
            }
            Some((_, call)) if call.name == "type_of" => self.note_change(chain.root, Change::Whole),
            Some((index, call)) if syntax::mutates(&call.name) => {
                self.note_change(chain.root, Change::Contents);
                let last = index + 1 == chain.steps.len();
                let silent = syntax::IN_PLACE.contains(&call.name.as_str()) && call.name != "for_each";
                if last
                    && (silent || fate == Fate::Dropped && call.name != "for_each")
                    && !self.may_be_key(&call.name)
                {
                    self.note_write(chain.root, chain.steps[index].position);
                    return kind;
                }
            }
            _ => {}
        }
        self.note_read(chain.root);
        kind
    }

    pub fn assignment(&mut self, operator: &OpAssignment, target: &'a Expr, value: &'a Expr) {
        let (given, chain) = (self.stored(value), Chain::of(target));
        let root = self.root(&chain, true);
        let Some(last) = chain.steps.len().checked_sub(1) else {
            if let Expr::ThisPtr(_) = target {
                self.learnt.replaces_this |= !matches!(value, Expr::Map(..));
                self.note_fields(value);
            }
            let counts = operator.is_op_assignment() && given == Type::Int;
            self.note_change(target, if counts { Change::Count } else { Change::Whole });
            // Giving a variable a new value is how a script starts afresh with it.
            if operator.is_op_assignment()
                || !syntax::variable(target).is_some_and(|name| self.scope.has(name))
            {
                self.note_write(target, target.position());
            }
            return;
        };
        let link = Link { owner: self.steps(&chain, last, root), chain: &chain, index: last };
        match link.step().access {
            Access::Property(name) => {
                self.learnt.keys.insert(name.clone());
                // Adding a string to nothing gives that string.
                let sets = !operator.is_op_assignment() || !given.is_number();
                if link.on_this() && sets {
                    self.learnt.fields.insert(name.clone());
                } else if link.on_this() && self.is_unset(&link, name) {
                    self.error(operator.position(), |it| it.unset_field(name, true));
                } else if !(link.owner.is_map() || link.owner == Type::Unknown || name == "tag") {
                    self.error(link.step().position, |it| it.explainer().read_only(&link.subject(), name));
                    return self.note_read(chain.root);
                }
            }
            Access::Index(key) => {
                self.index(&link, key);
                if link.on_this() {
                    self.note_field(key);
                }
            }
            Access::Method(_) => {}
        }
        self.note_field_use(&chain, true);
        self.note_change(chain.root, Change::Contents);
        self.note_write(chain.root, chain.root.position());
    }

    /// `this` gains the field with this name.
    pub fn note_field(&mut self, name: &Expr) {
        match syntax::string(name) {
            Some(name) => drop(self.learnt.fields.insert(name.clone())),
            None => self.learnt.sets_any_field = true,
        }
    }

    /// `this` gains the fields of this map.
    pub fn note_fields(&mut self, map: &Expr) {
        match map {
            Expr::Map(parts, _) => self.learnt.fields.extend(parts.0.iter().map(|(key, _)| key.name.clone())),
            _ => self.learnt.sets_any_field = true,
        }
    }

    /// Whether one of the script's own maps may have this key.
    pub fn may_be_key(&self, name: &ImmutableString) -> bool {
        let is_word =
            || self.at.interpreter.api.word_sets.iter().any(|set| set.words.contains(&name.as_str()));
        self.known.is_none_or(|known| known.reads_json || known.keys.contains(name))
            || is_word()
            || self.at.is_tested
            || self.at.names.files[0].is_judge()
                && ["actions", "views", "rounds", "score"].contains(&name.as_str())
            || self.at.interpreter.api.gives_any_data()
    }

    fn root(&mut self, chain: &Chain<'a>, assigned: bool) -> Type {
        match chain.root {
            Expr::Variable(..) => self.peek(chain.root, assigned && chain.steps.is_empty()),
            Expr::ThisPtr(position) => self.this(*position, chain.steps.first()),
            other => self.value(other),
        }
    }

    fn this(&mut self, position: Position, step: Option<&Step<'_>>) -> Type {
        match (self.function, self.scope.closures) {
            (Some(function), 0) => self.learnt.function_mut(function).uses_this = true,
            (None, 0) => self.fail(position, |_| messages::this_at_top_level()),
            _ => {
                let own = &self.at.names.files[self.file];
                let means_memory = step.is_some_and(|step| match step.access {
                    Access::Property(name) => self.known.is_some_and(|known| known.fields.contains(name)),
                    Access::Method(call) => own.function(&call.name, call.args.len()).is_some(),
                    Access::Index(_) => false,
                });
                if self.in_callback && means_memory {
                    self.error(position, |_| messages::no_this(None));
                }
            }
        }
        if self.known.is_none_or(|known| known.replaces_this) { Type::Unknown } else { self.this.clone() }
    }

    fn steps(&mut self, chain: &Chain<'a>, count: usize, root: Type) -> Type {
        (0..count).fold(root, |owner, index| {
            let link = Link { chain, index, owner };
            self.missing_owner(&link);
            match link.step().access {
                Access::Property(name) => self.property(&link, name),
                Access::Method(call) => self.method(&link, call),
                Access::Index(key) => self.index(&link, key),
            }
        })
    }

    fn property(&mut self, link: &Link<'a, '_>, name: &ImmutableString) -> Type {
        let (api, natives, position) =
            (&self.at.interpreter.api, self.at.interpreter.natives(), link.step().position);
        let readable = natives.accepts(api, &format!("{GETTER}{name}"), std::slice::from_ref(&link.owner));
        match &link.owner {
            Type::Memory if self.is_unset(link, name) => match link.chain.steps.get(link.index + 1) {
                Some(next)
                    if !next.optional
                        && next.method().is_none_or(|call| {
                            !natives.serves(api, &call.name, &Type::Nothing) && call.name != "type_of"
                        }) =>
                {
                    let position =
                        if matches!(next.access, Access::Index(_)) { next.operator } else { next.position };
                    self.error(position, |it| it.unset_field(name, true));
                }
                _ => self.warn(position, |it| it.unset_field(name, false)),
            },
            Type::Map if ["len", "length", "size"].contains(&name.as_str()) && !self.may_be_key(name) => {
                self.warn(position, |_| {
                    mistake(
                        format!("this reads the map's key `{name}`, which is never set"),
                        "for its size, write `len()`",
                    )
                    .fix(name.as_str(), "len()".to_owned())
                });
            }
            Type::Memory | Type::Map => {}
            Type::Unknown if self.may_be_key(name) => {}
            Type::Nothing if link.step().optional => {}
            _ if readable => {
                if link.owner.is_me() {
                    self.availability(name, position);
                }
                return self.declared_result(name, Some(&link.owner), None);
            }
            Type::Unknown => {
                if let Some(meant) = self.reporting().then(|| self.explainer().property_meant(name)).flatten()
                {
                    let message = format!("nothing in this game or script has a property {}", quoted(name));
                    self.warn(position, |_| {
                        mistake(message, format!("did you mean `{meant}`?"))
                            .fix(name.as_str(), meant.to_owned())
                    });
                }
            }
            _ => self.error(position, |it| it.explainer().member(&link.subject(), name, false)),
        }
        Type::Unknown
    }

    fn is_unset(&self, link: &Link<'a, '_>, name: &str) -> bool {
        link.owner == Type::Memory
            && self.known.is_some_and(|known| !known.sets_any_field && !known.fields.contains(name))
    }

    fn unset_field(&self, name: &str, fails: bool) -> Fault {
        let field = quoted(&format!("this.{name}"));
        let message = if fails {
            format!("{field} has no value yet")
        } else {
            format!("{field} is read but never set")
        };
        let of_me = || {
            self.at
                .interpreter
                .api
                .entries
                .iter()
                .map(|it| &it.signature)
                .filter(|it| it.owner == Some("me"))
                .map(|it| it.name)
        };
        let fields = self.known.into_iter().flat_map(|known| &known.fields).map(|field| field.as_str());
        let meant = (text::nearest(name, fields).map(|near| format!("this.{near}")))
            .or_else(|| messages::misspelt(name, of_me()).map(|near| format!("me.{near}")));
        let guess = meant
            .as_ref()
            .map_or_else(String::new, |near| format!("did you mean {}? otherwise ", quoted(near)));
        mistake(
            message,
            format!(
                "{guess}set it in `init`, as in `fn init(me) {{ this.{} = …; }}`",
                text::shortened(name, 40)
            ),
        )
        .fix(format!("this.{name}"), meant)
    }

    fn index(&mut self, link: &Link<'a, '_>, key: &'a Expr) -> Type {
        let kind = self.value(key);
        self.unfilled_key(link, key);
        let custom = self.at.interpreter.natives().accepts(
            &self.at.interpreter.api,
            INDEXER,
            &[link.owner.clone(), kind.clone()],
        );
        let unsure = matches!(kind, Type::Unknown | Type::Nothing | Type::Range);
        let (fits, position) = match &link.owner {
            Type::Map | Type::Memory => (unsure || kind.is_string(), link.step().position),
            Type::List(_) | Type::String | Type::Word(_) => {
                (unsure || kind == Type::Int, link.step().position)
            }
            Type::Unknown => {
                let may_be_table = self.known.is_none_or(|known| known.makes_table)
                    || self.at.interpreter.api.gives_any_data();
                (may_be_table || !matches!(kind, Type::Value(_) | Type::List(_)), link.step().position)
            }
            Type::Value(_) => (custom, link.step().operator),
            _ => (true, Position::NONE),
        };
        if !fits {
            self.error(position, |it| {
                it.explainer()
                    .index(&link.subject(), &Subject { kind: kind.clone(), text: syntax::sketch(key) })
            });
        }
        match &link.owner {
            Type::List(item) if fits => (**item).clone(),
            _ => Type::Unknown,
        }
    }
}
