//! Counts the work of moving a large value out of one place and into another.
//!
//! `list.pop()` and its kin cost one operation and allocate nothing, however large the item is. But Rhai
//! visits every part of a value that it stores in a variable or passes to a function, so a loop that moves
//! one large item about would run until the clock stopped it. Operation counts may never change, so these
//! visits have a budget of their own.

use rhai::{Array, Dynamic, FnPtr, Map};

use crate::core::script::ScriptResult;
use crate::core::script::runtime::meter;

/// A map's entry takes about twice as long to visit as an array's item.
const ENTRY_PARTS: u64 = 2;

/// Charges for a value that has been taken out of a collection, and passes it on.
#[inline]
pub fn counted(value: Dynamic) -> ScriptResult<Dynamic> {
    match parts(&value, u64::MAX) {
        0 => Ok(value),
        parts => meter::charge_moves(parts).map(|()| value),
    }
}

/// How many values Rhai visits inside this one. The count stops soon after it has passed `most`.
pub fn parts(value: &Dynamic, most: u64) -> u64 {
    // Rhai does not look inside a variable that a closure has captured.
    if value.is_shared() {
        0
    } else if let Some(items) = value.read_lock::<Array>() {
        sum(items.iter(), 1, most)
    } else if let Some(fields) = value.read_lock::<Map>() {
        sum(fields.values(), ENTRY_PARTS, most)
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        sum(function.curry().iter(), 1, most)
    } else {
        0
    }
}

fn sum<'a>(values: impl Iterator<Item = &'a Dynamic>, each: u64, most: u64) -> u64 {
    let mut total = 0;
    for value in values {
        if total > most {
            break;
        }
        total += each + if value.is_int() { 0 } else { parts(value, most - total) };
    }
    total
}
