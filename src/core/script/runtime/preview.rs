//! A script's values as bounded text, however large, deep or circular they are.

use std::fmt::Write;

use rhai::{AST, Array, CallFnOptions, Dynamic, Engine, ImmutableString, Map, Scope};

use crate::core::text;

const VALUE_BYTES: usize = 2000;
const FIELD_BYTES: usize = 160;
const FIELDS: usize = 24;
const DEPTH: usize = 8;

/// A value as a script would write it.
pub fn of_value(engine: &Engine, value: &Dynamic) -> String {
    bounded(engine, value, VALUE_BYTES)
}

/// `this`, one field a line.
pub fn of_memory(engine: &Engine, this: &Dynamic) -> String {
    let Some(fields) = this.read_lock::<Map>() else { return of_value(engine, this) };
    let line = |(name, value): (&str, _)| {
        format!("{}: {}", text::shortened(name, 40), bounded(engine, value, FIELD_BYTES))
    };
    let mut lines: Vec<String> =
        fields.iter().take(FIELDS).map(|(name, value)| line((name, value))).collect();
    if fields.len() > FIELDS {
        lines.push(format!("… {} more", fields.len() - FIELDS));
    }
    lines.join("\n")
}

fn bounded(engine: &Engine, value: &Dynamic, limit: usize) -> String {
    let mut writer = Writer { engine, text: String::new(), limit };
    writer.value(value, 0);
    writer.text
}

struct Writer<'a> {
    engine: &'a Engine,
    text: String,
    limit: usize,
}

impl Writer<'_> {
    fn value(&mut self, value: &Dynamic, depth: usize) {
        if let Some(items) = value.read_lock::<Array>() {
            self.items(["[", "]"], items.iter().map(|item| (None, item)), depth);
        } else if let Some(fields) = value.read_lock::<Map>() {
            self.items(["#{", "}"], fields.iter().map(|(name, item)| (Some(name.as_str()), item)), depth);
        } else if let Some(string) = value.read_lock::<ImmutableString>() {
            let _ = write!(self.text, "{:?}", text::shortened(&string, self.limit));
        } else if value.is_fnptr() || value.is_blob() {
            let _ = write!(self.text, "({})", if value.is_blob() { "a blob" } else { "a function" });
        } else {
            let printed = self.print(value.flatten_clone());
            self.text.push_str(&text::shortened(&printed, self.limit));
        }
    }

    fn items<'v>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl ExactSizeIterator<Item = (Option<&'v str>, &'v Dynamic)>,
        depth: usize,
    ) {
        let count = items.len();
        self.text.push_str(open);
        for (index, (name, item)) in items.enumerate() {
            self.text.push_str(if index > 0 { ", " } else { "" });
            if self.text.len() > self.limit || depth >= DEPTH {
                let _ = write!(self.text, "… {} more", count - index);
                break;
            }
            if let Some(name) = name {
                let _ = write!(self.text, "{:?}: ", text::shortened(name, 40));
            }
            self.value(item, depth + 1);
        }
        self.text.push_str(close);
    }

    /// Game values know how to print only through the engine.
    fn print(&self, value: Dynamic) -> String {
        if !value.is_variant() {
            return format!("{value:?}");
        }
        let options = CallFnOptions::new().eval_ast(false).in_all_namespaces(true);
        self.engine
            .call_fn_with_options(options, &mut Scope::new(), &AST::empty(), rhai::FUNC_TO_STRING, (value,))
            .unwrap_or_else(|_| "(a value)".to_owned())
    }
}
