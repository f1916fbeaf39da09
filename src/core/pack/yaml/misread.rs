//! Rows of text and numbers that are valid YAML, but not what their author meant.

use libyaml_safer::ScalarStyle;

use super::{Document, Field, Mark, Value};
use crate::core::engine::KeyPath;
use crate::core::pack::Problem;

impl Document {
    /// Finds a value directly under `key` whose rows YAML joins up, or takes for comments.
    pub fn misread_rows(&self, key: &KeyPath) -> Option<Problem> {
        let Value::Map(fields) = &self.nodes[self.find(key)?.value].value else { return None };
        fields.iter().find_map(|&field| self.misread(field))
    }

    /// Finds prose at `key` that a `#` in the middle of a sentence has cut short, as in `brief: Room #1 is dark.`
    pub fn cut_by_comment(&self, key: &KeyPath) -> Option<Problem> {
        let node = &self.nodes[self.find(key)?.value];
        let is_plain =
            matches!(&node.value, Value::Scalar { text, style: ScalarStyle::Plain } if !text.is_empty());
        let message = "YAML reads the rest of this line as a comment; put the text in quotes, or put two spaces \
                       before a real comment";
        (is_plain && self.text.get(node.end.byte..)?.starts_with(" #"))
            .then(|| self.problem_at(Mark { column: node.end.column + 1, ..node.end }, message))
    }

    /// Finds a number that its comma has cut in two, as in `{tokens: 1,200}`, where `200` is a key of its own.
    pub(super) fn split_number(&self) -> Option<Problem> {
        let maps = self.nodes.iter().filter_map(|node| match &node.value {
            Value::Map(fields) => Some(fields),
            _ => None,
        });
        let is_split = |[before, field]: &&[Field; 2]| {
            let is_digits = |node| self.text_of(node).is_some_and(|text| text.parse::<i64>().is_ok());
            is_digits(before.value)
                && is_digits(field.key)
                && self.text_of(field.value) == Some("")
                && self.nodes[before.value].end.byte + 1 == self.nodes[field.key].start.byte
        };
        let [before, _] = maps.flat_map(|fields| fields.array_windows()).find(is_split)?;
        let message =
            "YAML ends this number at its comma; write it with no separators, and a `.` for decimals";
        Some(self.problem_at(self.nodes[before.value].start, message))
    }

    fn misread(&self, field: Field) -> Option<Problem> {
        let (key, node) = (&self.nodes[field.key], &self.nodes[field.value]);
        let Value::Scalar { text, style } = &node.value else { return None };
        let name = self.text_of(field.key)?;
        let help = format!("write `{name}: |` and indent every row below it at least as far as the first");

        let mut after = self.text.get(node.end.byte..)?.lines().zip(node.end.line..);
        // A block ends on the line after its last; any other value leaves the rest of its own line.
        let is_block = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
        let own = if is_block { None } else { after.next() };
        let hidden_row =
            |line: &str| line.trim_start().starts_with('#') && !line.trim_start().starts_with("# ");
        let beside =
            own.filter(|(line, _)| text.is_empty() && hidden_row(line)).map(|row| (row, node.end.column));
        let below = after.next().filter(|(line, _)| hidden_row(line)).map(|row| (row, 0));
        if let Some(((line, number), offset)) = beside.or(below) {
            let column = offset + line.len() - line.trim_start().len();
            if column > key.start.column {
                let message = format!("YAML reads this unquoted `#` row as a comment; {help}");
                return Some(self.problem_at(Mark { byte: 0, line: number, column }, &message));
            }
        }
        let joined = match style {
            ScalarStyle::Literal => false,
            ScalarStyle::Folded => node.end.line > node.start.line + 2,
            _ => node.end.line > node.start.line && !text.contains('\n'),
        };
        joined.then(|| self.problem_at(key.start, &format!("YAML joins these rows into one line; {help}")))
    }
}
