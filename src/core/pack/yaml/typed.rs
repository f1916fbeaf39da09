//! A document into types, with as many of its mistakes as can be found at once.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::{Document, NodeId, Value};
use crate::core::engine::KeyPath;
use crate::core::pack::Problem;
use crate::core::text;

/// Each further mistake costs one more reading of the whole text.
const REREAD_BYTES: usize = 8 << 20;

pub struct Typed<T> {
    /// With the faulty keys left out, if that left enough.
    pub value: Option<T>,
    pub problems: Vec<Problem>,
    /// The keys that were left out.
    pub omitted: Vec<KeyPath>,
}

impl Document {
    /// `serde` stops at the first mistake, so that key is blanked out and the text read again.
    pub fn read<T: DeserializeOwned>(&self) -> Typed<T> {
        let mut typed = Typed { value: None, problems: Vec::new(), omitted: Vec::new() };
        let mut text = self.text.to_string();
        for _ in 0..(REREAD_BYTES / text.len().max(1)).clamp(1, 50) {
            let error = match serde_yaml::from_str(&text) {
                Ok(value) => return Typed { value: Some(value), ..typed },
                Err(error) => error,
            };
            let mark = self.mark_at(error.location().map_or(0, |place| place.index()));
            let message = plain_message(&error);
            // After a blanking, a missing key or anchor is usually the one that was blanked.
            let incomplete = message.starts_with("the key") || message.starts_with("unknown anchor");
            if !incomplete || typed.omitted.is_empty() {
                typed.problems.push(self.problem_at(mark, &reword(&message)));
            }
            match self.field_around(self.root, mark.byte, KeyPath::default()) {
                Some((key, span)) if !incomplete && !typed.omitted.contains(&key) => {
                    blank(&mut text, span);
                    typed.omitted.push(key);
                }
                _ => break,
            }
        }
        typed
    }

    /// The innermost key whose text, with its value, holds `byte`.
    fn field_around(&self, node: NodeId, byte: usize, path: KeyPath) -> Option<(KeyPath, Range<usize>)> {
        match &self.nodes[node].value {
            Value::Scalar { .. } => None,
            Value::List(items) => {
                let holds =
                    |item: NodeId| (self.nodes[item].start.byte..self.nodes[item].end.byte).contains(&byte);
                let index = items.iter().position(|&item| holds(item))?;
                self.field_around(items[index], byte, path.index(index))
            }
            Value::Map(fields) => fields.iter().rev().find_map(|field| {
                let span = self.nodes[field.key].start.byte..self.nodes[field.value].end.byte;
                if !(span.start..=span.end).contains(&byte) {
                    return None;
                }
                let path = path.key(self.text_of(field.key)?);
                self.field_around(field.value, byte, path.clone()).or(Some((path, span)))
            }),
        }
    }
}

/// Overwrites a key, its value and any comma after them with spaces, so that no position moves.
fn blank(text: &mut String, span: Range<usize>) {
    let Some(rest) = text.get(span.end..) else { return };
    let end = rest.trim_start().strip_prefix(',').map_or(span.end, |after| text.len() - after.len());
    if let Some(old) = text.get(span.start..end) {
        let spaces: String = old.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(span.start..end, &spaces);
    }
}

/// The error without the path before it and the position after it.
fn plain_message(error: &serde_yaml::Error) -> String {
    let full = error.to_string();
    let message = full.rsplit_once(" at line ").map_or(&*full, |(message, _)| message);
    let message = match message.split_once(": ") {
        Some((path, rest)) if !path.contains(' ') => rest,
        _ => message,
    };
    match message.strip_prefix("missing field ") {
        Some(key) => format!("the key {key} is missing; add it here"),
        None => message.to_owned(),
    }
}

/// Puts `serde`'s messages into an author's words.
fn reword(message: &str) -> String {
    if message.starts_with("unknown field `<<`") {
        return "packs have no merge key `<<`; share a whole value instead, as in `setup: *name`".to_owned();
    }
    for (start, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((typed, rest)) =
            message.strip_prefix(start).and_then(|rest| rest.rsplit_once("`, expected "))
        {
            let names = rest.split('`').skip(1).step_by(2);
            if let Some((key, value)) =
                typed.split_once(':').filter(|(key, _)| names.clone().any(|name| name == *key))
            {
                return format!(
                    "a space is missing after the colon; write `{key}: {}`",
                    text::shortened(value, 60)
                );
            }
            let guess = text::suggestion(typed, names.clone());
            let all = text::list(names, "and");
            return format!(
                "unknown {noun} `{}`; {guess}the {noun}s here are {all}",
                text::shortened(typed, 60)
            );
        }
    }
    let found = message.strip_prefix("invalid type: ").or(message.strip_prefix("invalid value: "));
    let Some((found, wanted)) = found.and_then(|rest| rest.rsplit_once(", expected ")) else {
        return message.to_owned();
    };
    let help = match (found, wanted) {
        ("map", "a string") => "text with `: ` in it needs quotes around it",
        ("sequence", "a string") => {
            "write one value, in quotes if it starts with `[`, or several lines after `|`"
        }
        (_, "a sequence") => "write it in brackets, as in `[one, two]`",
        (_, "f64") if found.ends_with("%\"") => "write a share, such as 0.8 for 80%",
        (_, "u32" | "u64" | "i64" | "f64") if found.starts_with("string ") => {
            "write a plain number, with no quotes, units or separators"
        }
        _ => "correct the value",
    };
    let wanted = match wanted {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number that is neither negative nor huge",
        "i32" | "i64" => "a whole number",
        "f64" => "a number",
        "a string" => "text",
        "a boolean" => "`true` or `false`",
        "a sequence" => "a list",
        other if other == "a map" || other.starts_with("struct ") => "keys with values",
        other => other,
    };
    let found = match found {
        "map" => "keys with values",
        "sequence" => "a list",
        "unit value" => "nothing",
        other => ["string ", "integer ", "floating point ", "boolean "]
            .iter()
            .find_map(|kind| other.strip_prefix(kind))
            .unwrap_or(other),
    };
    format!("expected {wanted}, but found {}; {help}", text::shortened(found, 60))
}
