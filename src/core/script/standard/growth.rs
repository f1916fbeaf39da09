//! Functions whose result can be any size, whatever the size of their arguments.
//!
//! Each checks that the result fits the memory limit before it builds it.

use rhai::{Array, Blob, Dynamic, ImmutableString, Module};

use super::{function, mutator};
use crate::core::script::ScriptResult;
use crate::core::script::runtime::meter;

/// How many bytes one operation pays for writing.
const BYTES_WRITTEN: usize = 256;
/// The bytes that an item of an array is charged as. Its real size differs between machines, and counts must not.
const ITEM_BYTES: usize = 16;

pub fn declare(module: &mut Module) {
    mutator("pad").set_into_module(module, pad_array);
    mutator("pad").set_into_module(module, pad_blob);
    mutator("pad").set_into_module(module, pad_text);
    mutator("pad").set_into_module(module, |text: &mut ImmutableString, length: i64, filler: char| {
        pad_text(text, length, &filler.to_string())
    });
    function("blob").set_into_module(module, |length: i64| blob(length, 0));
    function("blob").set_into_module(module, blob);
    mutator("replace").set_into_module(module, replace);
    mutator("replace").set_into_module(module, |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
    mutator("replace").set_into_module(module, |text: &mut ImmutableString, old: &str, new: char| {
        replace(text, old, &new.to_string())
    });
    mutator("replace").set_into_module(module, |text: &mut ImmutableString, old: char, new: char| {
        replace(text, &old.to_string(), &new.to_string())
    });
}

fn make_room(count: usize, size: usize) -> ScriptResult<()> {
    let bytes = count.saturating_mul(size);
    meter::reserve(bytes as u64)?;
    meter::charge(bytes / BYTES_WRITTEN)
}

fn missing(present: usize, length: i64) -> usize {
    usize::try_from(length.max(0)).unwrap_or(usize::MAX).saturating_sub(present)
}

fn pad_array(items: &mut Array, length: i64, filler: Dynamic) -> ScriptResult<()> {
    let count = missing(items.len(), length);
    make_room(count, ITEM_BYTES)?;
    items.reserve(count);
    for _ in 0..count {
        // Each copy of the filler may be large itself.
        meter::check()?;
        items.push(filler.clone());
    }
    Ok(())
}

fn pad_blob(bytes: &mut Blob, length: i64, filler: i64) -> ScriptResult<()> {
    let count = missing(bytes.len(), length);
    make_room(count, 1)?;
    bytes.resize(bytes.len() + count, filler as u8);
    Ok(())
}

fn blob(length: i64, filler: i64) -> ScriptResult<Blob> {
    let mut bytes = Blob::new();
    pad_blob(&mut bytes, length, filler).map(|()| bytes)
}

fn pad_text(text: &mut ImmutableString, length: i64, filler: &str) -> ScriptResult<()> {
    meter::charge((text.len() + filler.len()) / BYTES_WRITTEN)?;
    let count = missing(text.chars().count(), length);
    if count == 0 {
        return Ok(());
    }
    let Some(widest) = filler.chars().map(char::len_utf8).max() else {
        return Err(
            "`pad` can't lengthen a string with an empty one; give it something to add, such as \" \"".into(),
        );
    };
    make_room(count, widest)?;
    text.make_mut().extend(filler.chars().cycle().take(count));
    Ok(())
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> ScriptResult<()> {
    if !text.is_empty() {
        meter::charge(text.len() / 16)?;
        // Searching would read all of `old`, however long it is.
        if old.len() > text.len() {
            return Ok(());
        }
        make_room(text.matches(old).count(), new.len())?;
        *text = text.replace(old, new).into();
    }
    Ok(())
}
