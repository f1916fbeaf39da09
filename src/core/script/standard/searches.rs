//! `contains` and `index_of` for arrays. Rhai's own look `==` up anew for each item, which takes many times as
//! long as the one operation that they count for it.

use rhai::{Array, Dynamic, EvalAltResult, ImmutableString, Module, NativeCallContext, Position};

use super::function;
use crate::core::script::ScriptResult;
use crate::core::script::runtime::meter;

type Context<'a> = NativeCallContext<'a>;

pub fn declare(module: &mut Module) {
    function("contains").set_into_module(module, |context: Context, items: &mut Array, wanted: Dynamic| {
        place_of(&context, items, &wanted).map(|place| place.is_some())
    });
    function("index_of").set_into_module(module, |context: Context, items: &mut Array, wanted: Dynamic| {
        place_of(&context, items, &wanted).map(|place| place.map_or(-1, |place| place as i64))
    });
}

fn place_of(context: &Context, items: &mut Array, wanted: &Dynamic) -> ScriptResult<Option<usize>> {
    for (place, item) in items.iter_mut().enumerate() {
        let is_wanted = match are_plainly_equal(item, wanted) {
            Some(_) if meter::tick() => {
                return Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into());
            }
            Some(answer) => answer,
            None => are_equal(context, item, wanted)?,
        };
        if is_wanted {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

/// For two whole numbers or two strings.
fn are_plainly_equal(a: &Dynamic, b: &Dynamic) -> Option<bool> {
    if a.is_int() && b.is_int() {
        return Some(a.as_int() == b.as_int());
    }
    Some(*a.read_lock::<ImmutableString>()? == *b.read_lock::<ImmutableString>()?)
}

/// Values of two types that have no `==` between them are unequal.
fn are_equal(context: &Context, item: &mut Dynamic, wanted: &Dynamic) -> ScriptResult<bool> {
    let is_missing = |error: &EvalAltResult| matches!(error, EvalAltResult::ErrorFunctionNotFound(call, _) if call.starts_with(rhai::OP_EQUALS));
    match context.call_native_fn_raw(rhai::OP_EQUALS, true, &mut [&mut *item, &mut wanted.clone()]) {
        Ok(answer) => Ok(answer.as_bool().unwrap_or(false)),
        Err(error) if is_missing(&error) && Dynamic::type_id(item) != wanted.type_id() => Ok(false),
        Err(error) => Err(error),
    }
}
