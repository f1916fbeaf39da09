//! Functions that pass over a whole value without allocating, which no other budget would notice.
//!
//! The charges are low. They only have to use up an endless loop's operations before its time is up.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, FuncMetadata, ImmutableString, Module, NativeCallContext};

use super::{function, raw};
use crate::core::script::runtime::moves;
use crate::core::script::{charge, syntax};

// What one operation pays for.
const BYTES_SEARCHED: usize = 128;
const BYTES_COUNTED: usize = 2048;
pub const ITEMS_MOVED: usize = 512;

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
/// It allocates as much as it reads, so it is replaced only to limit its arguments.
const CROP: &str = "crop";
const OF_LISTS: &[&str] =
    &["chop", "drain", "extract", "insert", "remove", "retain", "reverse", "shift", "splice"];

/// Whether one of Rhai's functions needs [`charge_for`].
pub fn scans(original: &FuncMetadata) -> bool {
    let (name, types) = (original.name.as_str(), &original.param_types);
    let owner = types.first().copied();
    if owner == Some(TypeId::of::<ImmutableString>()) {
        OF_STRINGS.contains(&name) || name == CROP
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

/// Registers a function that charges by its owner's length and then calls Rhai's own.
pub fn charge_for(original: &FuncMetadata, plain: &Rc<Engine>, module: &mut Module) {
    let (name, types) = (original.name.as_str(), &original.param_types);
    let plain = Rc::clone(plain);
    let global = plain.new_global_runtime_state();
    let pure = !syntax::mutates(name);
    let is_free = name == CROP;
    let takes_items = types[0] == TypeId::of::<Array>() && syntax::TAKING.contains(&name);
    let charged = raw(pure, move |context, arguments| {
        charge(if is_free { 0 } else { cost(arguments[0]) })?;
        let (name, position) = (context.fn_name(), context.call_position());
        if let Some(result) = prepare_for_text(name, arguments) {
            return Ok(result);
        }
        let original = NativeCallContext::new_with_all_fields(&plain, name, None, &global, position);
        if pure && arguments[0].is_read_only() {
            // Rhai refuses some of these on a constant, though they change nothing.
            let mut copies: Vec<Dynamic> =
                arguments.iter().map(|argument| argument.flatten_clone()).collect();
            return original.call_native_fn_raw(name, true, &mut copies.iter_mut().collect::<Vec<_>>());
        }
        let result = original.call_native_fn_raw(name, true, arguments)?;
        if takes_items { moves::counted(result) } else { Ok(result) }
    });
    function(name).set_into_module_raw(module, types, charged);
}

/// Mends the arguments of a string's method, or gives its result if that is known already.
fn prepare_for_text(name: &str, arguments: &mut [&mut Dynamic]) -> Option<Dynamic> {
    let (owner, arguments) = arguments.split_first_mut()?;
    let length = owner.read_lock::<ImmutableString>()?.len();
    if matches!(name, "index_of" | "sub_string" | CROP) {
        // With 32-bit addresses, Rhai gives up on a place that lies this far before a string's start.
        let furthest = i64::from(i32::MIN);
        for place in arguments.iter_mut().filter(|it| it.as_int().is_ok_and(|place| place < furthest)) {
            **place = furthest.into();
        }
    }
    // A search reads the whole of what it looks for first, and only the owner's length has been paid for.
    match (name, arguments.first()?.read_lock::<ImmutableString>()?.len() > length) {
        ("index_of", true) => Some(Dynamic::from_int(-1)),
        ("remove", true) => Some(Dynamic::UNIT),
        _ => None,
    }
}

fn cost(owner: &Dynamic) -> usize {
    let text = owner.read_lock::<ImmutableString>().map(|text| text.len() / BYTES_SEARCHED);
    let blob = || owner.read_lock::<Blob>().map(|blob| blob.len() / BYTES_SEARCHED);
    let list = || owner.read_lock::<Array>().map(|items| items.len() / ITEMS_MOVED);
    text.or_else(blob).or_else(list).unwrap_or(0)
}

/// The functions that scripts call most are written out here, which is quicker than calling Rhai's in turn.
pub fn declare(module: &mut Module) {
    let length = |text: &str| charge(text.len() / BYTES_COUNTED).map(|()| text.chars().count() as i64);
    function("len").set_into_module(module, length);
    rhai::FuncRegistration::new_getter("len").set_into_module(module, length);
    function("contains").set_into_module(module, |text: &str, part: &str| {
        charge(text.len() / BYTES_SEARCHED).map(|()| text.contains(part))
    });
    // Rhai's own forms of these three change nothing, and yet can't be called on a constant.
    function("contains")
        .set_into_module(module, |range: &mut Range<i64>, number: i64| Range::contains(range, &number));
    function("contains").set_into_module(module, |range: &mut RangeInclusive<i64>, number: i64| {
        RangeInclusive::contains(range, &number)
    });
    function("get").set_into_module(module, |items: &mut Array, index: i64| {
        place(items, index).map_or(Dynamic::UNIT, |index| items[index].clone())
    });
}

/// A negative index counts from the end.
pub fn place(items: &Array, index: i64) -> Option<usize> {
    let from_start = if index < 0 { index + items.len() as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&index| index < items.len())
}
