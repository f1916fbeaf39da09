//! `a.push(b.pop())` in constant time, however large the item is.
//!
//! Rhai visits every part of an argument before it calls a function. So the linker points such a pair of
//! calls at the two functions here: the first wraps a large item in a type that Rhai can't look into, and
//! the second unwraps it. Both cost the operations of the calls that they replace.

use std::any::TypeId;

use rhai::{Array, Dynamic, Map, Module, NativeCallContext};

use super::{function, raw, taking};
use crate::core::script::ScriptResult;
use crate::core::script::library::Queue;
use crate::core::script::link::{PUSH_TAKEN, TAKE_TO_PUSH};
use crate::core::script::runtime::{meter, moves};

/// An item with no more parts than this is quicker to visit than to wrap.
const SMALL_PARTS: u64 = 32;

#[derive(Clone)]
struct Wrapped(Dynamic);

pub fn declare(module: &mut Module) {
    let any = TypeId::of::<Dynamic>();
    for operands in [1, 2] {
        function(TAKE_TO_PUSH).set_into_module_raw(module, vec![any; operands], raw(true, take));
        function(PUSH_TAKEN).set_into_module_raw(module, vec![any; operands + 1], raw(true, push));
    }
}

/// Stands for `pop`, `shift` or `remove`, whichever the script wrote.
fn take(context: NativeCallContext<'_>, operands: &mut [&mut Dynamic]) -> ScriptResult<Dynamic> {
    let Some(item) = take_directly(context.fn_name(), operands) else {
        return as_written(&context, operands);
    };
    let item = item?;
    Ok(if moves::parts(&item, SMALL_PARTS) > SMALL_PARTS { Dynamic::from(Wrapped(item)) } else { item })
}

fn take_directly(name: &str, operands: &mut [&mut Dynamic]) -> Option<ScriptResult<Dynamic>> {
    let (owner, arguments) = operands.split_first_mut().filter(|(owner, _)| !owner.is_read_only())?;
    Some(match (name, &*arguments) {
        ("pop", []) if owner.is_array() => Ok(owner.write_lock::<Array>()?.pop().unwrap_or_default()),
        ("pop", []) => Ok(owner.write_lock::<Queue>()?.pop()),
        ("shift", []) => taking::remove(&mut *owner.write_lock::<Array>()?, 0),
        ("remove", [index]) if owner.is_array() => {
            taking::remove(&mut *owner.write_lock::<Array>()?, index.as_int().ok()?)
        }
        ("remove", [key]) => {
            let key = key.as_immutable_string_ref().ok()?;
            Ok(owner.write_lock::<Map>()?.remove(key.as_str()).unwrap_or_default())
        }
        _ => return None,
    })
}

fn push(context: NativeCallContext<'_>, operands: &mut [&mut Dynamic]) -> ScriptResult<Dynamic> {
    if let Some(item) = operands.last_mut() {
        **item = item.take().try_cast_result().map_or_else(|plain| plain, |Wrapped(item)| item);
    }
    push_directly(operands)
        .map_or_else(|| as_written(&context, operands), |pushed| pushed.map(|()| Dynamic::UNIT))
}

fn push_directly(operands: &mut [&mut Dynamic]) -> Option<ScriptResult<()>> {
    match operands {
        [owner, ..] if owner.is_read_only() => None,
        [owner, item] => owner.write_lock::<Array>().map(|mut items| items.push(item.take())).map(Ok),
        [owner, priority, item] => Some(owner.write_lock::<Queue>()?.push(priority, item.take())),
        _ => None,
    }
}

/// Leaves any other kind of owner, and every mistake, to the function that the script named.
fn as_written(context: &NativeCallContext<'_>, operands: &mut [&mut Dynamic]) -> ScriptResult<Dynamic> {
    // The script makes one call, not two.
    meter::refund();
    context.call_native_fn_raw(context.fn_name(), true, operands)
}
