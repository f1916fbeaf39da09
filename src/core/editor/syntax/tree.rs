//! The tree of a file. Statements and expressions are one type, as nearly all of Rhai's have a value.
//!
//! Runs of operators, steps and `else if` are lists, so a tree is only as deep as its brackets.

use super::lexer::{Token, TokenKind};
use crate::core::editor::protocol::Span;

pub struct Tree<'a> {
    pub text: &'a str,
    /// With the comments.
    pub tokens: Vec<Token<'a>>,
    pub functions: Vec<FunctionItem<'a>>,
    pub top_level: Vec<Expr<'a>>,
    /// Where the parser first lost its way. A missing `;` does not count.
    pub first_error: Option<usize>,
}

pub struct FunctionItem<'a> {
    pub span: Span,
    pub private: bool,
    pub name: Token<'a>,
    pub parameters: Vec<Token<'a>>,
    pub body: Block<'a>,
}

pub struct Block<'a> {
    /// One that is never closed runs up to the next function, or to the end.
    pub span: Span,
    pub statements: Vec<Expr<'a>>,
}

pub struct Expr<'a> {
    pub span: Span,
    pub node: Node<'a>,
}

pub enum Node<'a> {
    Missing,
    Unit,
    Literal(Token<'a>),
    /// A string between backticks, with the blocks of its `${…}`.
    Template(Vec<Block<'a>>),
    This,
    /// `a::b::name`, or a call of it.
    Path {
        modules: Vec<Token<'a>>,
        name: Token<'a>,
        arguments: Option<Arguments<'a>>,
    },
    Array(Vec<Expr<'a>>),
    Map(Vec<(Token<'a>, Expr<'a>)>),
    Closure {
        parameters: Vec<Token<'a>>,
        body: Box<Expr<'a>>,
    },
    Unary(Token<'a>, Box<Expr<'a>>),
    /// Applied from left to right.
    Operation(Box<Expr<'a>>, Vec<(Token<'a>, Expr<'a>)>),
    Chain(Box<Expr<'a>>, Vec<Step<'a>>),
    Block(Block<'a>),
    If {
        branches: Vec<(Expr<'a>, Block<'a>)>,
        otherwise: Option<Block<'a>>,
    },
    Switch {
        subject: Box<Expr<'a>>,
        arms: Vec<Arm<'a>>,
    },
    /// `while`, `do` or `loop`.
    Loop {
        condition: Option<Box<Expr<'a>>>,
        body: Block<'a>,
    },
    /// The item's name, and perhaps its counter's.
    For {
        names: Vec<Token<'a>>,
        items: Box<Expr<'a>>,
        body: Block<'a>,
    },
    Try {
        body: Block<'a>,
        error: Option<Token<'a>>,
        handler: Block<'a>,
    },
    Let {
        name: Token<'a>,
        value: Box<Expr<'a>>,
        constant: bool,
        exported: bool,
    },
    Assign {
        target: Box<Expr<'a>>,
        operator: Token<'a>,
        value: Box<Expr<'a>>,
    },
    /// `return`, `break`, `continue` or `throw`.
    Jump(Token<'a>, Box<Expr<'a>>),
    Import {
        path: Token<'a>,
        alias: Option<Token<'a>>,
    },
    Export {
        name: Token<'a>,
        alias: Option<Token<'a>>,
    },
}

pub enum Step<'a> {
    Member(Token<'a>, Option<Arguments<'a>>),
    Index(Expr<'a>),
}

pub struct Arguments<'a> {
    /// Between the brackets.
    pub inside: Span,
    pub commas: Vec<usize>,
    pub values: Vec<Expr<'a>>,
}

pub struct Arm<'a> {
    /// Cases joined by `|` are one operation.
    pub cases: Expr<'a>,
    pub guard: Option<Expr<'a>>,
    pub body: Expr<'a>,
}

impl<'a> Expr<'a> {
    /// The text between the quotes, if it is a plain string.
    pub fn string(&self) -> Option<Token<'a>> {
        match self.node {
            Node::Literal(token) if token.kind == TokenKind::String => Some(token.inner()),
            _ => None,
        }
    }
}

impl<'a> Tree<'a> {
    /// The last token that starts at or before an offset, by its index.
    pub fn token_before(&self, at: usize) -> Option<usize> {
        self.tokens.partition_point(|token| token.start <= at).checked_sub(1)
    }
}
