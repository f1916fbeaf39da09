//! Rows of text that are valid YAML, but not what their author meant.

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
