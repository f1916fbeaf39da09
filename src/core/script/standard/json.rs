//! JSON. Rhai's reader runs the text as code, and its writer never ends on a closure that captures itself.

use rhai::{Array, Blob, Dynamic, Map, Module, NativeCallContext};
use serde_json::Value;

use super::function;
use crate::core::script::ScriptResult;
use crate::core::script::library::collection_as_array;
use crate::core::script::runtime::meter;

/// The deepest nesting that `serde_json` reads, so that whatever is written can be read back.
const DEPTH: usize = 127;
/// How many bytes one operation pays for reading.
const BYTES_READ: usize = 8;
/// The memory, in bytes, to set aside for the value that each `[`, `{` or `,` brings.
const EXPANSION: u64 = 128;

pub fn declare(module: &mut Module) {
    function("to_json").set_into_module(module, |context: NativeCallContext<'_>, fields: &mut Map| {
        object(&context, fields, 1).map(|json| json.to_string())
    });
    function("parse_json").set_into_module(module, |text: &str| -> ScriptResult<Dynamic> {
        meter::charge(text.len() / BYTES_READ)?;
        meter::reserve(text.bytes().filter(|byte| b"[{,".contains(byte)).count() as u64 * EXPANSION)?;
        let json = serde_json::from_str(text)
            .map_err(|error| format!("`parse_json` can't read this text: {error}"))?;
        Ok(read(json))
    });
}

fn object(context: &NativeCallContext<'_>, fields: &Map, depth: usize) -> ScriptResult<Value> {
    fields.iter().map(|(name, value)| Ok((name.to_string(), write(context, value, depth)?))).collect()
}

fn write(context: &NativeCallContext<'_>, value: &Dynamic, depth: usize) -> ScriptResult<Value> {
    meter::charge(1)?;
    meter::check()?;
    if value.is_fnptr() {
        return Err("`to_json` can't write a function; leave it out of the map".into());
    }
    if let Some(items) = collection_as_array(value) {
        return write(context, &items?.into(), depth);
    }
    if depth >= DEPTH && (value.is_array() || value.is_map()) {
        return Err(format!("`to_json` can't write a value that is nested more than {DEPTH} deep").into());
    }
    Ok(if let Some(fields) = value.read_lock::<Map>() {
        object(context, &fields, depth + 1)?
    } else if let Some(items) = value.read_lock::<Array>() {
        items.iter().map(|item| write(context, item, depth + 1)).collect::<ScriptResult<_>>()?
    } else if let Some(bytes) = value.read_lock::<Blob>() {
        meter::charge(bytes.len())?;
        bytes.as_slice().into()
    } else if let Ok(whole) = value.as_int() {
        whole.into()
    } else if let Ok(float) = value.as_float() {
        float.into()
    } else if let Ok(truth) = value.as_bool() {
        truth.into()
    } else if value.is_unit() {
        Value::Null
    } else {
        context.call_native_fn::<String>(rhai::FUNC_TO_STRING, (value.clone(),))?.into()
    })
}

fn read(json: Value) -> Dynamic {
    match json {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Into::into)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.into_iter().map(read).collect::<Array>().into(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, value)| (name.into(), read(value))).collect::<Map>().into()
        }
    }
}
