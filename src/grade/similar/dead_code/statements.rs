//! A file's tokens, grouped into statements and blocks by their brackets and semicolons alone.
//!
//! Rhai's parser is of no use here: it runs only in workers, and it gives nothing for a script with a mistake.

use std::ops::Range;

use rhai::Token;

/// Deeper than any real script, and shallow enough for any thread's stack.
const DEEPEST: usize = 100;

pub struct Statement {
    pub tokens: Range<usize>,
    /// The outermost blocks within it, in order.
    pub blocks: Vec<Block>,
}

pub struct Block {
    /// Its braces included.
    pub tokens: Range<usize>,
    pub statements: Vec<Statement>,
    /// Whether it is the body of a function, a branch or a loop, and not a part of an expression.
    pub is_body: bool,
}

/// Nothing if the brackets don't match, or are nested too deeply.
pub fn parse(tokens: &[&Token]) -> Option<Vec<Statement>> {
    let (mut closers, mut open) = (vec![0; tokens.len()], Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        match nesting(token) {
            1 if open.len() == DEEPEST => return None,
            1 => open.push(at),
            -1 => closers[open.pop()?] = at,
            _ => {}
        }
    }
    open.is_empty().then(|| Parser { tokens, closers }.statements(0..tokens.len()))
}

/// 1 for an opening bracket of any shape, -1 for a closing one, and 0 for any other token.
pub fn nesting(token: &Token) -> i32 {
    match token {
        Token::LeftBrace
        | Token::MapStart
        | Token::LeftParen
        | Token::LeftBracket
        | Token::QuestionBracket => 1,
        Token::RightBrace | Token::RightParen | Token::RightBracket => -1,
        _ => 0,
    }
}

struct Parser<'a> {
    tokens: &'a [&'a Token],
    /// For each opening bracket, where it is closed.
    closers: Vec<usize>,
}

impl Parser<'_> {
    fn statements(&self, mut rest: Range<usize>) -> Vec<Statement> {
        let mut statements = Vec::new();
        while !rest.is_empty() {
            let statement = self.statement(rest.clone());
            rest.start = statement.tokens.end;
            statements
                .extend((*self.tokens[statement.tokens.start] != Token::SemiColon).then_some(statement));
        }
        statements
    }

    /// The first statement of `rest`.
    fn statement(&self, rest: Range<usize>) -> Statement {
        use Token::{Do, Fn, For, If, LeftBrace, Loop, Private, Switch, Try, While};
        let first = self.tokens[rest.start];
        let ends_at_brace =
            matches!(first, Fn | Private | If | While | Loop | For | Switch | Try | LeftBrace);
        let (mut blocks, mut depth, mut awaits_cases, mut at) = (Vec::new(), 0, false, rest.start);
        while at < rest.end {
            let token = self.tokens[at];
            // The braces of a `switch` hold cases, and not statements.
            if *token == LeftBrace && !std::mem::take(&mut awaits_cases) {
                let close = self.closers[at];
                let is_body = depth == 0 && (ends_at_brace || *first == Do);
                blocks.push(Block {
                    tokens: at..close + 1,
                    statements: self.statements(at + 1..close),
                    is_body,
                });
                at = close;
            } else {
                awaits_cases |= *token == Switch;
                depth += nesting(token);
            }
            at += 1;
            let is_last = match self.tokens[at - 1] {
                Token::SemiColon => true,
                Token::RightBrace => {
                    ends_at_brace && !matches!(self.tokens.get(at), Some(Token::Else | Token::Catch))
                }
                _ => false,
            };
            if is_last && depth == 0 {
                break;
            }
        }
        Statement { tokens: rest.start..at, blocks }
    }
}
