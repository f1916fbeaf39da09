//! The order in which `min`, `max_by`, `sort_by_key` and their kin put values.

use std::cmp::Ordering;
use std::mem;

use rhai::{Array, Dynamic, ImmutableString, NativeCallContext};

use crate::core::script::ScriptResult;
use crate::core::script::types::Type;

const DEPTH: usize = 8;
/// Comparing this many bytes of text takes as long as comparing two numbers.
const BYTES_PER_PART: usize = 64;

/// Arrays are ordered by their first items, then by their second, and so on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Truth(bool),
    Number(Number),
    Text(ImmutableString),
    List(Vec<Rank>),
}

/// A whole number or a float, in one exact order.
pub struct Number {
    rounded: f64,
    /// What rounding a large whole number to a float lost.
    remainder: i64,
}

impl Rank {
    /// Fails with the part of the value that has no order.
    pub fn of(value: &Dynamic) -> Result<Self, Dynamic> {
        Self::within(value, DEPTH)
    }

    fn within(value: &Dynamic, depth: usize) -> Result<Self, Dynamic> {
        Ok(if let Ok(whole) = value.as_int() {
            let rounded = whole as f64;
            Self::Number(Number { rounded, remainder: (i128::from(whole) - rounded as i128) as i64 })
        } else if let Ok(float) = value.as_float() {
            Self::Number(Number { rounded: orderable(float), remainder: 0 })
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            Self::Text(text.clone())
        } else if let Ok(letter) = value.as_char() {
            Self::Text(letter.to_string().into())
        } else if let Ok(truth) = value.as_bool() {
            Self::Truth(truth)
        } else if let Some(items) = value.read_lock::<Array>().filter(|_| depth > 0) {
            Self::List(items.iter().map(|item| Self::within(item, depth - 1)).collect::<Result<_, _>>()?)
        } else {
            return Err(value.clone());
        })
    }

    /// The most work that comparing it can take, where two numbers take 1.
    pub fn parts(&self) -> u64 {
        1 + match self {
            Self::Truth(_) | Self::Number(_) => 0,
            Self::Text(text) => (text.len() / BYTES_PER_PART) as u64,
            Self::List(items) => items.iter().map(Self::parts).sum(),
        }
    }

    /// Fails unless the two are of one kind, since any order between a number and a string would hide a mistake.
    pub fn check_alike(&self, other: &Self, context: &NativeCallContext<'_>) -> ScriptResult<()> {
        if mem::discriminant(self) == mem::discriminant(other) {
            return Ok(());
        }
        let (name, first, second) = (context.fn_name(), self.kind(), other.kind());
        Err(format!("`{name}` can't compare {first} with {second}; give it values of one kind").into())
    }

    fn kind(&self) -> String {
        match self {
            Self::Truth(_) => Type::Bool.to_string(),
            Self::Number(_) => "a number".to_owned(),
            Self::Text(_) => Type::String.to_string(),
            Self::List(_) => Type::list_of(Type::Unknown).to_string(),
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rounded.total_cmp(&other.rounded).then(self.remainder.cmp(&other.remainder))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

/// A float that sorts alike everywhere: -0.0 becomes 0.0, and a NaN loses its sign, which depends on the processor.
pub fn orderable(float: f64) -> f64 {
    if float.is_nan() { f64::NAN.abs() } else { float + 0.0 }
}
