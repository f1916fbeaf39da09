//! What a statement does, apart from giving a value.

use std::collections::HashSet;

use rhai::Token;

use super::statements::Statement;
use crate::core::script::mutates;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect<'a> {
    /// Printing counts as none, since it decides no move.
    None,
    /// It changes this variable, and nothing else.
    OnVariable(&'a str),
    /// It changes this field of `this`, and nothing else.
    OnField(&'a str),
    /// `continue`, or `break` with no value.
    OnLoop,
    /// It returns, throws, or changes several things.
    Other,
}

/// What a script's own names tell about the statements that use them.
#[derive(Default)]
pub struct Effects<'a> {
    /// The functions that mention `this`. No other function can change anything outside itself.
    methods: HashSet<&'a str>,
    /// The variables that are given another value somewhere.
    reassigned: HashSet<&'a str>,
}

impl<'a> Effects<'a> {
    pub fn learn_from(&mut self, tokens: &[&'a Token], statements: &[Statement]) {
        for statement in statements {
            let tokens = &tokens[statement.tokens.clone()];
            self.methods.extend(function_name(tokens).filter(|_| tokens.iter().any(|token| is_this(token))));
        }
        for three in tokens.windows(3) {
            if let [before, Token::Identifier(name), operator] = *three
                && is_assignment(operator)
                && !matches!(before, Token::Let | Token::Const | Token::Period)
            {
                self.reassigned.insert(name);
            }
        }
    }

    pub fn is_reassigned(&self, name: &str) -> bool {
        self.reassigned.contains(name)
    }

    /// Of a statement's own tokens, without those of the blocks within it.
    pub fn of(&self, tokens: &[&'a Token]) -> Effect<'a> {
        let tokens = tokens.strip_suffix(&[&Token::SemiColon]).unwrap_or(tokens);
        if tokens.iter().any(|token| matches!(token, Token::Return | Token::Throw | Token::Import)) {
            return Effect::Other;
        }
        if tokens.iter().any(|token| matches!(token, Token::Break | Token::Continue)) {
            return if matches!(tokens, [Token::Break, _, ..]) { Effect::Other } else { Effect::OnLoop };
        }
        let changes = (0..tokens.len()).filter(|&at| self.changes_something(&tokens[at..])).count();
        match (changes, tokens) {
            (0, _) => Effect::None,
            (1, _) if assigns_the_same_value(tokens) => Effect::None,
            (1, [Token::Identifier(name), next, ..]) if !opens_arguments(next) => Effect::OnVariable(name),
            (1, [this, Token::Period, Token::Identifier(name), next, ..])
                if is_this(this) && !opens_arguments(next) =>
            {
                Effect::OnField(name)
            }
            _ => Effect::Other,
        }
    }

    fn changes_something(&self, rest: &[&Token]) -> bool {
        match rest {
            [Token::Identifier(name), next, ..] if opens_arguments(next) => {
                mutates(name) || self.methods.contains(name.as_str())
            }
            [Token::Reserved(word), ..] => word.as_str() == "call",
            [token, ..] => is_assignment(token),
            [] => false,
        }
    }
}

/// Whether a statement that ends its block is there for its value, as `wait();` is and `list.push(1);` is not.
pub fn has_value(tokens: &[&Token], effect: Effect<'_>) -> bool {
    match tokens {
        [Token::Reserved(word), ..] if ["print", "debug"].contains(&word.as_str()) => false,
        [.., Token::SemiColon] => effect == Effect::None && !tokens.iter().any(|token| is_assignment(token)),
        _ => true,
    }
}

/// The name of the function that a statement defines.
pub fn function_name<'a>(tokens: &[&'a Token]) -> Option<&'a str> {
    let signature = tokens.strip_prefix(&[&Token::Private]).unwrap_or(tokens).strip_prefix(&[&Token::Fn])?;
    // A method of one type has that type before its name.
    match *signature.iter().take_while(|token| !opens_arguments(token)).last()? {
        Token::Identifier(name) => Some(name),
        _ => None,
    }
}

pub fn opens_arguments(token: &Token) -> bool {
    matches!(token, Token::LeftParen | Token::Unit)
}

fn is_this(token: &Token) -> bool {
    matches!(token, Token::Reserved(word) if word.as_str() == "this")
}

fn is_assignment(token: &Token) -> bool {
    *token == Token::Equals || token.is_op_assignment()
}

/// `x = x`, `x += 0`, `x = x * 1` and the like.
fn assigns_the_same_value(tokens: &[&Token]) -> bool {
    use Token::{Divide, DivideAssign, Minus, MinusAssign, Multiply, MultiplyAssign, Plus, PlusAssign};
    let Some(at) = tokens.iter().position(|token| is_assignment(token)) else { return false };
    let (target, rest) = tokens.split_at(at);
    let update = rest.strip_prefix(&[&Token::Equals]).map_or(Some(rest), |value| value.strip_prefix(target));
    matches!(
        update,
        Some(
            [] | [Plus | Minus | PlusAssign | MinusAssign, Token::IntegerConstant(0)]
                | [Multiply | Divide | MultiplyAssign | DivideAssign, Token::IntegerConstant(1)]
        )
    )
}
