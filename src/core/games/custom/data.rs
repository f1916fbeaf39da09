//! What the rules hand over as a state, a view or an outcome: plain data of a bounded size.

use rhai::{Array, Dynamic, Map};
use serde_json::Value;

use crate::core::script::{ScriptResult, Stop, Walk, charge};
use crate::core::text::grouped;

const MOST_VALUES: usize = 100_000;
/// Less than a key may have, so that any state can be a part of one.
const MOST_DEPTH: usize = 48;
/// How many values are copied in the time of one operation.
const VALUES_PER_OP: usize = 4;

#[derive(Debug, Default)]
pub struct Data {
    /// Shared if it has parts, so that it can be lent.
    value: Dynamic,
    /// How many values a copy has to make.
    size: usize,
}

impl Clone for Data {
    /// A whole copy, so that whoever keeps it is charged for its memory.
    fn clone(&self) -> Self {
        Self::of_size(self.value.flatten_clone(), self.size)
    }
}

impl Data {
    /// Refuses what could not be copied or freed safely, and functions, which could change later.
    pub fn new(value: Dynamic) -> Result<Self, Stop> {
        let mut size = 0;
        measure(&value, 0, &mut size)?;
        Ok(Self::of_size(value, size))
    }

    fn of_size(value: Dynamic, size: usize) -> Self {
        Self { value: if size > 1 { value.into_shared() } else { value }, size }
    }

    pub fn value(&self) -> &Dynamic {
        &self.value
    }

    /// Charges the running call.
    pub fn copy(&self) -> ScriptResult<Dynamic> {
        charge(self.size / VALUES_PER_OP)?;
        Ok(self.value.flatten_clone())
    }

    /// The value itself, for a function that only reads it. It costs as much as a copy, so that no count
    /// depends on which functions those are.
    pub fn lend(&self) -> ScriptResult<Dynamic> {
        charge(self.size / VALUES_PER_OP)?;
        Ok(self.value.clone())
    }

    /// Charges the running call.
    pub fn is_same_as(&self, other: &Self) -> ScriptResult<bool> {
        charge(1)?;
        match (self.value.as_int(), other.value.as_int()) {
            (Ok(own), Ok(other)) => Ok(own == other),
            _ => Walk::default().same(&self.value, &other.value),
        }
    }
}

fn measure(value: &Dynamic, depth: usize, size: &mut usize) -> Result<(), Stop> {
    *size += 1;
    if *size > MOST_VALUES {
        let complaint = format!("returned more than {} values", grouped(MOST_VALUES as u64));
        return Err(Stop::nonsense(
            complaint,
            None,
            "keep only what the rules need, and a board in a `grid`",
        ));
    }
    if value.is_int() {
        return Ok(());
    }
    if value.is_fnptr() || value.is_shared() {
        let help = "keep only data in it: numbers, strings, bools, arrays, maps and grids";
        return Err(Stop::nonsense("returned a value that holds a function", None, help));
    }
    if depth >= MOST_DEPTH {
        let complaint = format!("returned values that are nested more than {MOST_DEPTH} deep");
        return Err(Stop::nonsense(
            complaint,
            None,
            "keep a history in an array, not one state inside the next",
        ));
    }
    if let Some(items) = value.read_lock::<Array>() {
        items.iter().try_for_each(|item| measure(item, depth + 1, size))
    } else if let Some(fields) = value.read_lock::<Map>() {
        fields.values().try_for_each(|field| measure(field, depth + 1, size))
    } else {
        Ok(())
    }
}

/// A level's `setup` as the rules get it.
pub fn from_json(value: &Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(from_json).collect::<Array>().into(),
        Value::Object(fields) => {
            fields.iter().map(|(name, field)| (name.into(), from_json(field))).collect::<Map>().into()
        }
    }
}
