//! Where a file gives its top-level constants their values.

use super::protocol::Span;
use super::syntax::{self, Expr, Node};

/// Each one's name and the place of its value. It gives nothing if the file does not parse.
pub fn constants(text: &str) -> Option<Vec<(&str, Span)>> {
    let tree = syntax::parse(text);
    let is_whole = tree.first_error.is_none() && tree.tokens.iter().all(|token| !token.unclosed);
    is_whole.then(|| tree.top_level.iter().filter_map(constant).collect())
}

fn constant<'a>(statement: &Expr<'a>) -> Option<(&'a str, Span)> {
    match &statement.node {
        Node::Let { name, value, constant: true, .. } if value.span.start < value.span.end => {
            Some((name.text, value.span))
        }
        _ => None,
    }
}
