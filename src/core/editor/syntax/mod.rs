//! Tokens and a tree for any text, finished or not.
//!
//! Rhai's own parser stops at the first error, drops comments, and keeps neither the ends of expressions
//! nor the places of parameters. It remains the judge of what is valid: this one only has to find its way.

mod lexer;
mod lines;
mod parser;
mod tree;

pub use lexer::{KEYWORDS, Token, TokenKind, lex};
pub use lines::Lines;
pub use parser::parse;
pub use tree::{Arguments, Block, Expr, FunctionItem, Node, Step, Tree};
