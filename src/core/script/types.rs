//! What is known of a value, from a declaration, from the source or from one of Rhai's errors.

use std::any::TypeId;
use std::fmt;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map};

use crate::core::script::Api;

/// Any of them may also turn out to be `()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Type {
    #[default]
    Unknown,
    Nothing,
    Bool,
    Int,
    Float,
    Char,
    String,
    /// A string from the API's set with this noun.
    Word(&'static str),
    List(Box<Type>),
    Map,
    /// The map that the game passes as `this`.
    Memory,
    Function,
    Range,
    /// A game's value, or a rarer one of Rhai's, by its type's name.
    Value(String),
}

impl Type {
    /// Nesting is tracked only as far as a list of lists, so that no script can make a type large.
    pub fn list_of(item: Self) -> Self {
        match item {
            Self::List(inner) if matches!(*inner, Self::List(_)) => Self::List(Box::default()),
            item => Self::List(item.into()),
        }
    }

    pub fn of_value(engine: &Engine, value: &Dynamic) -> Self {
        Self::reported(engine.map_type_name(value.type_name()))
    }

    /// From a name in one of Rhai's errors.
    pub fn reported(name: &str) -> Self {
        match name {
            "()" => Self::Nothing,
            "bool" => Self::Bool,
            "i64" => Self::Int,
            "f64" => Self::Float,
            "char" => Self::Char,
            "string" | "&str | ImmutableString | String" => Self::String,
            "array" => Self::list_of(Self::Unknown),
            "map" => Self::Map,
            "Fn" => Self::Function,
            "range" | "range=" => Self::Range,
            path if path.contains("::") => Self::Unknown,
            other => Self::Value(other.to_owned()),
        }
    }

    /// From a name in one of the API's signatures.
    pub fn declared(api: &Api, name: &str) -> Self {
        let name = name.trim_end_matches('?');
        if let Some(item) = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            return Self::list_of(Self::declared(api, item));
        }
        match name {
            "int" => Self::Int,
            "float" => Self::Float,
            "bool" | "string" | "array" | "map" => Self::reported(name),
            _ if api.types.iter().any(|value| value.name == name) => Self::Value(name.to_owned()),
            _ => api.word_set(name).map_or(Self::Unknown, |set| Self::Word(set.noun)),
        }
    }

    /// The type that Rhai matches against a function's parameters, if just one is possible.
    pub fn id(&self, api: &Api) -> Option<TypeId> {
        Some(match self {
            Self::Unknown | Self::Range => return None,
            Self::Nothing => TypeId::of::<()>(),
            Self::Bool => TypeId::of::<bool>(),
            Self::Int => TypeId::of::<i64>(),
            Self::Float => TypeId::of::<f64>(),
            Self::Char => TypeId::of::<char>(),
            Self::String | Self::Word(_) => TypeId::of::<ImmutableString>(),
            Self::List(_) => TypeId::of::<Array>(),
            Self::Map | Self::Memory => TypeId::of::<Map>(),
            Self::Function => TypeId::of::<FnPtr>(),
            Self::Value(name) => api.types.iter().find(|value| value.name == name)?.id,
        })
    }

    /// The type of a value that may have either of these types.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, either) | (either, Self::Nothing) => either,
            (Self::List(a), Self::List(b)) => Self::list_of(a.or(*b)),
            (a, b) if a == b => a,
            (a, b) if a.is_string() && b.is_string() => Self::String,
            _ => Self::Unknown,
        }
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Self::String | Self::Word(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Float)
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Map | Self::Memory)
    }

    pub fn is_me(&self) -> bool {
        self.name() == Some("me")
    }

    /// How a signature names it as an owner.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Value(name) => Some(name),
            Self::List(_) => Some("array"),
            _ => None,
        }
    }
}

/// As part of a sentence: "a whole number".
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self {
            Self::Nothing => return f.write_str("nothing (`()`)"),
            Self::Bool => return f.write_str("`true` or `false`"),
            _ if self.is_me() => return f.write_str("`me`"),
            Self::Unknown => "value",
            Self::Int => "whole number",
            Self::Float => "decimal number",
            Self::Char => "character",
            Self::String => "string",
            Self::Word(noun) => noun,
            Self::List(_) => "list",
            Self::Map | Self::Memory => "map",
            Self::Function => "function",
            Self::Range => "range",
            Self::Value(name) => name,
        };
        write!(f, "{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
    }
}
