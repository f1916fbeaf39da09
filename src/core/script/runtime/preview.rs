//! A script's values as short text, at a cost that does not depend on how large, deep or circular they are.

use std::any::TypeId;
use std::collections::HashMap;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, Variant};

use crate::core::script::runtime::session;
use crate::core::text;

const VALUE_BYTES: usize = 2000;
const FIELD_BYTES: usize = 160;
const FIELDS: usize = 24;
const DEPTH: usize = 8;

type Printer = Rc<dyn Fn(&Dynamic, &mut dyn Write) -> fmt::Result>;

/// One of the API's types that holds a script's values, and prints them.
pub trait Collection: Variant + Clone {
    fn list(&self, out: &mut dyn Listing);
}

/// Where a [`Collection`] prints itself.
pub trait Listing {
    fn write_text(&mut self, text: &str);
    fn write_value(&mut self, value: &Dynamic);
    /// Whether the items that remain are to be left out.
    fn is_full(&self) -> bool;
}

/// Writes `count` items between two brackets, or as many as there is room for.
pub fn write_items<T>(
    out: &mut dyn Listing,
    [open, close]: [&str; 2],
    count: usize,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut dyn Listing, T),
) {
    out.write_text(open);
    for (index, item) in items.enumerate() {
        out.write_text(if index > 0 { ", " } else { "" });
        if out.is_full() {
            out.write_text(&format!("… {} more", count - index));
            break;
        }
        write(out, item);
    }
    out.write_text(close);
}

/// How each of the API's types prints. Asking Rhai's `to_string` instead would copy the value first.
#[derive(Clone, Default)]
pub struct Printers {
    singles: HashMap<TypeId, Printer>,
    collections: HashMap<TypeId, fn(&Dynamic, &mut dyn Listing)>,
}

impl Printers {
    pub fn add<T: Variant + Clone>(&mut self, shown: fn(&T) -> &dyn Display) {
        let print = move |value: &Dynamic, out: &mut dyn Write| {
            value.read_lock::<T>().map_or(Ok(()), |value| write!(out, "{}", shown(&value)))
        };
        self.singles.insert(TypeId::of::<T>(), Rc::new(print));
    }

    pub fn add_collection<T: Collection>(&mut self) {
        self.collections.insert(TypeId::of::<T>(), |value, out| {
            value.read_lock::<T>().into_iter().for_each(|collection| collection.list(out));
        });
    }
}

#[derive(Clone, Copy)]
pub struct Preview<'a> {
    pub engine: &'a Engine,
    pub printers: &'a Printers,
}

impl Preview<'_> {
    /// A value as a script would write it.
    pub fn of_value(self, value: &Dynamic) -> String {
        self.bounded(value, VALUE_BYTES)
    }

    /// The same, short enough to be one of many.
    pub fn of_field(self, value: &Dynamic) -> String {
        self.bounded(value, FIELD_BYTES)
    }

    /// `this`, one field a line.
    pub fn of_memory(self, this: &Dynamic) -> String {
        self.of_fields(this, |_| None)
    }

    /// The same, with some values as the several lines that `rows` gives for them.
    pub fn of_fields(self, whole: &Dynamic, rows: impl Fn(&Dynamic) -> Option<String>) -> String {
        let Some(fields) = whole.read_lock::<Map>() else {
            return rows(whole).unwrap_or_else(|| self.of_value(whole));
        };
        let line = |(name, value): (&str, _)| match (text::shortened(name, 40), rows(value)) {
            (name, Some(rows)) => format!("{name}:\n{}", textwrap::indent(&rows, "  ")),
            (name, None) => format!("{name}: {}", self.of_field(value)),
        };
        let mut lines: Vec<String> =
            fields.iter().take(FIELDS).map(|(name, value)| line((name, value))).collect();
        if fields.len() > FIELDS {
            lines.push(format!("… {} more", fields.len() - FIELDS));
        }
        lines.join("\n")
    }

    /// A value, cut short at about `limit` bytes.
    pub fn bounded(self, value: &Dynamic, limit: usize) -> String {
        let mut writer = Writer { preview: self, text: String::new(), limit, depth: 0 };
        writer.write_value(value);
        writer.text
    }
}

struct Writer<'a> {
    preview: Preview<'a>,
    text: String,
    limit: usize,
    /// How many values are being written, one inside the other.
    depth: usize,
}

impl Listing for Writer<'_> {
    fn write_text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn write_value(&mut self, value: &Dynamic) {
        self.depth += 1;
        if let Some(items) = value.read_lock::<Array>() {
            write_items(self, ["[", "]"], items.len(), items.iter(), |out, item| out.write_value(item));
        } else if let Some(fields) = value.read_lock::<Map>() {
            write_items(self, ["#{", "}"], fields.len(), fields.iter(), |out, (name, item)| {
                out.write_text(&format!("{:?}: ", text::shortened(name, 40)));
                out.write_value(item);
            });
        } else if let Some(string) = value.read_lock::<ImmutableString>() {
            let _ = write!(self.text, "{:?}", text::shortened(&string, self.limit));
        } else if value.is_fnptr() || value.is_blob() {
            let _ = write!(self.text, "({})", if value.is_blob() { "a blob" } else { "a function" });
        } else if let Some(value) = value.read_lock::<Dynamic>() {
            match self.preview.printers.collections.get(&Dynamic::type_id(&value)) {
                Some(list) => list(&value, self),
                None => self.single(&value),
            }
        }
        self.depth -= 1;
    }

    fn is_full(&self) -> bool {
        self.text.len() > self.limit || self.depth > DEPTH
    }
}

impl Writer<'_> {
    /// A number, a game's value or anything else that has no items to list.
    fn single(&mut self, value: &Dynamic) {
        if let Some(noun) = session::mask(value.type_id()) {
            return self.text.push_str(noun);
        }
        let mut out = Limited { text: &mut self.text, room: self.limit };
        let _ = match self.preview.printers.singles.get(&value.type_id()) {
            Some(print) => print(value, &mut out),
            // A range prints itself, and any other of Rhai's own types prints Rust's name for it.
            None if value.is_variant() => {
                out.write_str(self.preview.engine.map_type_name(&value.to_string()))
            }
            None => write!(out, "{value:?}"),
        };
    }
}

/// Fails once it is full, which stops a long value from being formatted to its end.
struct Limited<'a> {
    text: &'a mut String,
    room: usize,
}

impl Write for Limited<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.text.push_str(&text::shortened(more, self.room));
        self.room = self.room.checked_sub(more.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Prints for ever, and can't be copied without failing the test.
    struct Endless;

    impl Clone for Endless {
        fn clone(&self) -> Self {
            panic!("the preview copied a value");
        }
    }

    impl Display for Endless {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            loop {
                f.write_str("é!")?;
            }
        }
    }

    #[test]
    fn a_value_is_neither_copied_nor_printed_to_its_end() {
        let mut printers = Printers::default();
        printers.add::<Endless>(|value| value);
        let fields = [
            ("plain", Dynamic::from(Endless)),
            ("range", Dynamic::from(1..3_i64)),
            ("shared", Dynamic::from(Endless).into_shared()),
        ];
        let this: Map = fields.into_iter().map(|(name, value)| (name.into(), value)).collect();
        let shown = Preview { engine: &Engine::new_raw(), printers: &printers }.of_memory(&this.into());
        let cut = "é!".repeat(FIELD_BYTES / 3) + "…";
        assert_eq!(shown, format!("plain: {cut}\nrange: 1..3\nshared: {cut}"));
    }
}
