//! The only reader of YAML.
//!
//! A document is first scanned into a tree that knows every value's position. That pass refuses what
//! would make `serde_yaml` abort, stall or silently drop a key. Only then is it read into types.

mod emit;
mod json;
mod misread;
mod scan;
mod typed;

use std::sync::Arc;

use super::Problem;
use crate::core::engine::{KeyPath, KeyStep, Location, TextSpot};
use crate::core::text;

pub const MAX_BYTES: usize = 4 << 20;

pub struct Document {
    /// The file's name in messages.
    pub file: String,
    pub text: Arc<str>,
    nodes: Vec<Node>,
    root: NodeId,
}

/// An alias is one more use of its anchor's id.
type NodeId = usize;

struct Node {
    start: Mark,
    end: Mark,
    value: Value,
}

/// Counted from 0.
#[derive(Clone, Copy, Default)]
struct Mark {
    byte: usize,
    line: usize,
    column: usize,
}

enum Value {
    Scalar { text: String, style: libyaml_safer::ScalarStyle },
    List(Vec<NodeId>),
    Map(Vec<Field>),
}

#[derive(Clone, Copy)]
struct Field {
    key: NodeId,
    value: NodeId,
}

impl Document {
    /// The text of a single value.
    pub fn scalar(&self, key: &KeyPath) -> Option<&str> {
        self.text_of(self.find(key)?.value)
    }

    pub fn has(&self, key: &KeyPath) -> bool {
        self.find(key).is_some()
    }

    /// The key of each item of a list.
    pub fn items(&self, key: &KeyPath) -> impl Iterator<Item = KeyPath> {
        (0..).map(|index| key.index(index)).take_while(|item| self.has(item))
    }

    /// The lines of a map in block style, as written but for their common indentation.
    pub fn excerpt(&self, key: &KeyPath) -> Option<Vec<&str>> {
        let node = &self.nodes[self.find(key)?.value];
        let mut lines = self.text.get(node.start.byte..node.end.byte)?.lines();
        let indent = " ".repeat(node.start.column);
        let first = lines.next();
        let mut lines: Vec<&str> =
            first.into_iter().chain(lines.map(|line| line.strip_prefix(&indent).unwrap_or(""))).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        Some(lines)
    }

    /// The document's text with some single values replaced, and its comments and layout as they are.
    pub fn with_values(&self, changes: &[(KeyPath, String)]) -> String {
        // By where they start, since several keys may be aliases of one value.
        let mut edits = std::collections::BTreeMap::new();
        for (key, new) in changes {
            let Some(node) = self.find(key).map(|field| &self.nodes[field.value]) else { continue };
            let written = self.text.get(node.start.byte..node.end.byte).unwrap_or_default();
            let anchor =
                if written.starts_with('&') { written.find(char::is_whitespace).unwrap_or(0) } else { 0 };
            // A block of text takes its last line break with it.
            let end = node.start.byte + written.trim_end().len();
            let gap = if anchor > 0 { " " } else { "" };
            edits.insert(node.start.byte + anchor, (end, format!("{gap}{}", serde_json::json!(new))));
        }
        let mut text = self.text.to_string();
        edits.iter().rev().for_each(|(&start, (end, new))| text.replace_range(start..*end, new));
        text
    }

    /// A problem with the value at `key` or, if there is none, with the nearest thing around it.
    pub fn problem(&self, key: &KeyPath, message: &str) -> Problem {
        let (field, found) = self.descend(key);
        let is_single = found && self.text_of(field.value).is_some_and(|text| !text.is_empty());
        self.problem_at(self.nodes[if is_single { field.value } else { field.key }].start, message)
    }

    /// Points at a top-level key that looks like a misspelling of `key`, if there is one.
    pub fn missing_at_top(&self, key: &str, help: &str) -> Problem {
        let fields = match &self.nodes[self.root].value {
            Value::Map(fields) => &fields[..],
            _ => &[],
        };
        let typed = text::nearest(key, fields.iter().filter_map(|field| self.text_of(field.key)));
        match typed.filter(|&typed| typed != key && typed != "name") {
            Some(typed) => {
                let message = format!("unknown key `{typed}`; did you mean `{key}`?");
                self.problem_at(self.nodes[self.descend(&typed.into()).0.key].start, &message)
            }
            None => self.problem(&key.into(), &format!("the pack has no `{key}`; {help}")),
        }
    }

    /// A problem with one character of the text at `key`.
    pub fn problem_in_text(&self, key: &KeyPath, spot: TextSpot, message: &str) -> Problem {
        let mark = self.find(key).and_then(|field| self.mark_in_block(&self.nodes[field.value], spot));
        mark.map_or_else(|| self.problem(key, message), |mark| self.problem_at(mark, message))
    }

    fn mark_in_block(&self, node: &Node, spot: TextSpot) -> Option<Mark> {
        let Value::Scalar { text, style: libyaml_safer::ScalarStyle::Literal } = &node.value else {
            return None;
        };
        let line = node.start.line + 1 + spot.row;
        let indent = self.line(line)?.len().checked_sub(text.lines().nth(spot.row)?.len())?;
        Some(Mark { byte: 0, line, column: indent + spot.column })
    }

    fn problem_at(&self, mark: Mark, message: &str) -> Problem {
        let location = Location::at(&self.file, mark.line as u32 + 1, mark.column as u32 + 1);
        Problem::new(location, message, Some(Arc::clone(&self.text)))
    }

    fn mark_at(&self, byte: usize) -> Mark {
        let before = text::prefix(&self.text, byte);
        let column = before.chars().rev().take_while(|&character| character != '\n').count();
        Mark { byte, line: before.matches('\n').count(), column }
    }

    fn line(&self, line: usize) -> Option<&str> {
        self.text.lines().nth(line)
    }

    fn find(&self, key: &KeyPath) -> Option<Field> {
        let (field, found) = self.descend(key);
        found.then_some(field)
    }

    /// Follows `key` as far as it goes, and says whether that was all the way.
    fn descend(&self, key: &KeyPath) -> (Field, bool) {
        let mut here = Field { key: self.root, value: self.root };
        for step in &key.0 {
            let next = match (step, &self.nodes[here.value].value) {
                (KeyStep::Index(index), Value::List(items)) => {
                    items.get(*index).map(|&item| Field { key: item, value: item })
                }
                (KeyStep::Key(name), Value::Map(fields)) => {
                    fields.iter().copied().find(|field| self.text_of(field.key) == Some(name))
                }
                _ => None,
            };
            match next {
                Some(next) => here = next,
                None => return (here, false),
            }
        }
        (here, true)
    }

    fn text_of(&self, node: NodeId) -> Option<&str> {
        match &self.nodes[node].value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }
}
