//! Functions that pass over a whole value without allocating, which no other budget would notice.
//!
//! The rates are generous. They only have to run the budget out before the clock does.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, FuncMetadata, ImmutableString, Map, Module, NativeCallContext};

use super::{function, mutator, raw};
use crate::core::script::{ScriptResult, charge, syntax};

/// What one operation pays for.
const BYTES_SEARCHED: usize = 128;
const BYTES_COUNTED: usize = 2048;
const ITEMS_MOVED: usize = 512;
const ITEMS_VISITED: usize = 16;

const OF_STRINGS: &[&str] = &[
    "contains",
    "ends_with",
    "get",
    "index_of",
    "make_lower",
    "make_upper",
    "max",
    "min",
    "parse_float",
    "parse_int",
    "pop",
    "remove",
    "split",
    "split_rev",
    "starts_with",
    "sub_string",
    "to_lower",
    "to_upper",
    "trim",
    "truncate",
    "chars",
];
const OF_LISTS: &[&str] =
    &["chop", "drain", "extract", "insert", "remove", "retain", "reverse", "shift", "splice"];

pub fn scans(original: &FuncMetadata) -> bool {
    let (name, types) = (original.name.as_str(), &original.param_types);
    let owner = types.first().copied();
    if owner == Some(TypeId::of::<ImmutableString>()) {
        OF_STRINGS.contains(&name)
    } else if owner == Some(TypeId::of::<Blob>()) {
        OF_LISTS.contains(&name) || name == "contains"
    } else {
        // One that takes a function, or a function's name, pays for each call of it.
        let calls_back = [TypeId::of::<rhai::FnPtr>(), TypeId::of::<ImmutableString>()];
        owner == Some(TypeId::of::<Array>())
            && OF_LISTS.contains(&name)
            && !types.iter().any(|parameter| calls_back.contains(parameter))
    }
}

/// Puts a charge in front of Rhai's own function.
pub fn charge_for(original: &FuncMetadata, plain: &Rc<Engine>, module: &mut Module) {
    let (name, types) = (original.name.as_str(), &original.param_types);
    let plain = Rc::clone(plain);
    let global = plain.new_global_runtime_state();
    let pure = !syntax::mutates(name);
    let charged = raw(pure, move |context, arguments| {
        charge(cost(arguments[0]))?;
        let (name, position) = (context.fn_name(), context.call_position());
        let original = NativeCallContext::new_with_all_fields(&plain, name, None, &global, position);
        if pure && arguments[0].is_read_only() {
            // Rhai refuses some of these on a constant, though they change nothing.
            let mut copies: Vec<Dynamic> =
                arguments.iter().map(|argument| argument.flatten_clone()).collect();
            return original.call_native_fn_raw(name, true, &mut copies.iter_mut().collect::<Vec<_>>());
        }
        original.call_native_fn_raw(name, true, arguments)
    });
    function(name).set_into_module_raw(module, types, charged);
}

fn cost(owner: &Dynamic) -> usize {
    let text = owner.read_lock::<ImmutableString>().map(|text| text.len() / BYTES_SEARCHED);
    let blob = || owner.read_lock::<Blob>().map(|blob| blob.len() / BYTES_SEARCHED);
    let list = || owner.read_lock::<Array>().map(|items| items.len() / ITEMS_MOVED);
    text.or_else(blob).or_else(list).unwrap_or(0)
}

/// Those that scripts call all the time, written out so that they don't pay for a second call.
pub fn declare(module: &mut Module) {
    let length = |text: &str| charge(text.len() / BYTES_COUNTED).map(|()| text.chars().count() as i64);
    function("len").set_into_module(module, length);
    rhai::FuncRegistration::new_getter("len").set_into_module(module, length);
    function("contains").set_into_module(module, |text: &str, part: &str| {
        charge(text.len() / BYTES_SEARCHED).map(|()| text.contains(part))
    });
    mutator("shift").set_into_module(module, |items: &mut Array| remove(items, 0));
    mutator("remove").set_into_module(module, remove);
    // Rhai refuses these three on a constant too.
    function("contains")
        .set_into_module(module, |range: &mut Range<i64>, number: i64| Range::contains(range, &number));
    function("contains").set_into_module(module, |range: &mut RangeInclusive<i64>, number: i64| {
        RangeInclusive::contains(range, &number)
    });
    function("get").set_into_module(module, |items: &mut Array, index: i64| {
        place(items, index).map_or(Dynamic::UNIT, |index| items[index].clone())
    });
    // Wherever the value is stored next, Rhai visits every part of it.
    mutator("take").set_into_module(module, |value: &mut Dynamic| {
        charge(parts(value) / ITEMS_VISITED).map(|()| value.take())
    });
}

fn remove(items: &mut Array, index: i64) -> ScriptResult<Dynamic> {
    let Some(index) = place(items, index) else { return Ok(Dynamic::UNIT) };
    charge((items.len() - index) / ITEMS_MOVED)?;
    Ok(items.remove(index))
}

/// A negative index counts from the end.
fn place(items: &Array, index: i64) -> Option<usize> {
    let from_start = if index < 0 { index + items.len() as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&index| index < items.len())
}

fn parts(value: &Dynamic) -> usize {
    if value.is_shared() {
        return 1;
    }
    let of_list = value.read_lock::<Array>().map(|items| items.iter().map(parts).sum());
    1 + of_list.or_else(|| Some(value.read_lock::<Map>()?.values().map(parts).sum())).unwrap_or(0)
}
