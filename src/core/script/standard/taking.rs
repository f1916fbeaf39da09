//! Functions that take a value out of an array or a map without copying it. Each counts what it moves.

use std::mem;

use rhai::{Array, Dynamic, FnPtr, Map, Module, NativeCallContext};

use super::mutator;
use super::scans::{self, ITEMS_MOVED};
use crate::core::script::runtime::moves::counted;
use crate::core::script::{ScriptResult, charge};

/// How many values one operation pays for `take` to visit.
const ITEMS_VISITED: usize = 16;

type Context<'a> = NativeCallContext<'a>;

pub fn declare(module: &mut Module) {
    mutator("pop").set_into_module(module, |items: &mut Array| counted(items.pop().unwrap_or_default()));
    mutator("shift").set_into_module(module, |items: &mut Array| counted(remove(items, 0)?));
    mutator("remove").set_into_module(module, |items: &mut Array, index: i64| counted(remove(items, index)?));
    mutator("remove").set_into_module(module, |fields: &mut Map, name: &str| {
        counted(fields.remove(name).unwrap_or_default())
    });
    mutator("split").set_into_module(module, |items: &mut Array, at: i64| counted(split(items, at).into()));
    mutator("take").set_into_module(module, |value: &mut Dynamic| {
        charge(values_in(value) / ITEMS_VISITED)?;
        counted(value.take())
    });
    for (name, leaves_if) in [("drain", true), ("retain", false)] {
        let selection = Selection { name, leaves_if };
        mutator(name).set_into_module(module, move |context: Context, items: &mut Array, test: FnPtr| {
            selection.of_array(&context, items, &test)
        });
        mutator(name).set_into_module(module, move |context: Context, items: &mut Array, test: &str| {
            selection.of_array(&context, items, &FnPtr::new(test)?)
        });
        mutator(name).set_into_module(module, move |context: Context, fields: &mut Map, test: FnPtr| {
            selection.of_map(&context, fields, &test)
        });
    }
}

pub fn remove(items: &mut Array, index: i64) -> ScriptResult<Dynamic> {
    let Some(index) = scans::place(items, index) else { return Ok(Dynamic::UNIT) };
    charge((items.len() - index) / ITEMS_MOVED)?;
    Ok(items.remove(index))
}

/// Takes the items from `at` on. A negative place counts from the end.
fn split(items: &mut Array, at: i64) -> Array {
    let length = items.len() as i64;
    match (if at < 0 { at + length } else { at }).clamp(0, length) {
        0 => mem::take(items),
        start => items.split_off(start as usize),
    }
}

/// The value itself and all that are nested in it.
fn values_in(value: &Dynamic) -> usize {
    if value.is_shared() {
        return 1;
    }
    let of_list = value.read_lock::<Array>().map(|items| items.iter().map(values_in).sum());
    1 + of_list.or_else(|| Some(value.read_lock::<Map>()?.values().map(values_in).sum())).unwrap_or(0)
}

/// `drain` or `retain` with a function. Both return what they took out.
#[derive(Clone, Copy)]
struct Selection {
    name: &'static str,
    /// The function's answer for an item that is to be taken out.
    leaves_if: bool,
}

impl Selection {
    /// Rhai's own shifts the rest of the array for each item that leaves, which takes quadratic time.
    fn of_array(self, context: &Context, items: &mut Array, test: &FnPtr) -> ScriptResult<Dynamic> {
        let (mut index, mut failure) = (-1_i64, None);
        let leaves = |item: &mut Dynamic| {
            index += 1;
            failure.is_none()
                && test
                    .call_raw_with_extra_args(self.name, context, Some(item), [], [index.into()], Some(0))
                    .map_err(|error| failure = Some(error))
                    .is_ok_and(|answer| self.leaves(&answer))
        };
        let taken: Array = items.extract_if(.., leaves).collect();
        failure.map_or_else(|| counted(taken.into()), Err)
    }

    /// As in Rhai, the entry on which the function fails is lost.
    fn of_map(self, context: &Context, fields: &mut Map, test: &FnPtr) -> ScriptResult<Dynamic> {
        let mut taken = Map::new();
        let mut entries = mem::take(fields).into_iter();
        for (name, mut value) in entries.by_ref() {
            let key = [name.clone().into()];
            match test.call_raw_with_extra_args(self.name, context, Some(&mut value), key, [], Some(1)) {
                Ok(answer) if self.leaves(&answer) => taken.insert(name, value),
                Ok(_) => fields.insert(name, value),
                Err(error) => {
                    fields.extend(entries);
                    return Err(error);
                }
            };
        }
        counted(taken.into())
    }

    fn leaves(self, answer: &Dynamic) -> bool {
        answer.as_bool().unwrap_or(false) == self.leaves_if
    }
}
