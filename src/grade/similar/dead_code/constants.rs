//! The value of an expression that is the same on every run, such as the condition of `if 1 > 2`.

use rhai::Token;

use super::statements::nesting;

/// A longer expression is taken to vary, which bounds the time and the recursion.
const LONGEST: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Constant {
    Truth(bool),
    Number(f64),
}

/// `named` gives the value of a variable that never changes.
pub fn value(tokens: &[&Token], named: &dyn Fn(&str) -> Option<Constant>) -> Option<Constant> {
    use Constant::{Number, Truth};
    if tokens.len() > LONGEST {
        return None;
    }
    if let Some(at) = last_operator(tokens) {
        let (left, right) = (&tokens[..at], &tokens[at + 1..]);
        let (a, b) = match (value(left, named), value(right, named)) {
            // Whatever `x` is, `x != x` comes out as `0 != 0` does.
            (None, None) if left == right && is_comparison(tokens[at]) => {
                (Some(Number(0.0)), Some(Number(0.0)))
            }
            values => values,
        };
        return apply(tokens[at], a, b);
    }
    match tokens {
        [Token::True] => Some(Truth(true)),
        [Token::False] => Some(Truth(false)),
        [Token::IntegerConstant(number)] => Some(Number(*number as f64)),
        [Token::FloatConstant(number)] => Some(Number(*number.0)),
        [Token::Identifier(name)] | [_, Token::DoubleColon, Token::Identifier(name)] => named(name),
        [Token::LeftParen, inner @ .., Token::RightParen] => value(inner, named),
        [Token::Bang, rest @ ..] => apply(&Token::EqualsTo, value(rest, named), Some(Truth(false))),
        [Token::UnaryMinus, rest @ ..] => apply(&Token::Minus, Some(Number(0.0)), value(rest, named)),
        _ => None,
    }
}

/// Whether a `for` loop over these tokens never runs.
pub fn is_empty(tokens: &[&Token], named: &dyn Fn(&str) -> Option<Constant>) -> bool {
    let Some(at) = last_operator(tokens) else {
        return matches!(tokens, [Token::LeftBracket, Token::RightBracket]);
    };
    match (tokens[at], value(&tokens[..at], named).zip(value(&tokens[at + 1..], named))) {
        (Token::ExclusiveRange, Some((from, to))) => from >= to,
        (Token::InclusiveRange, Some((from, to))) => from > to,
        _ => false,
    }
}

/// The place of the operator that is applied last.
fn last_operator(tokens: &[&Token]) -> Option<usize> {
    let mut depth = 0;
    let outside_brackets = (0..tokens.len()).rev().filter(|&at| {
        depth += nesting(tokens[at]);
        depth == 0
    });
    let operators = outside_brackets.filter_map(|at| Some((at, tokens[at].precedence()?)));
    operators.min_by_key(|&(_, precedence)| precedence).map(|(at, _)| at)
}

fn is_comparison(token: &Token) -> bool {
    use Token::{EqualsTo, GreaterThan, GreaterThanEqualsTo, LessThan, LessThanEqualsTo, NotEqualsTo};
    matches!(token, EqualsTo | NotEqualsTo | LessThan | LessThanEqualsTo | GreaterThan | GreaterThanEqualsTo)
}

fn apply(operator: &Token, a: Option<Constant>, b: Option<Constant>) -> Option<Constant> {
    use Constant::{Number, Truth};
    Some(match (operator, a, b) {
        (Token::And, ..) if [a, b].contains(&Some(Truth(false))) => Truth(false),
        (Token::Or, ..) if [a, b].contains(&Some(Truth(true))) => Truth(true),
        (Token::And | Token::Or, Some(Truth(a)), Some(Truth(_))) => Truth(a),
        (Token::EqualsTo, Some(a), Some(b)) => Truth(a == b),
        (Token::NotEqualsTo, Some(a), Some(b)) => Truth(a != b),
        (Token::LessThan, Some(a), Some(b)) => Truth(a < b),
        (Token::LessThanEqualsTo, Some(a), Some(b)) => Truth(a <= b),
        (Token::GreaterThan, Some(a), Some(b)) => Truth(a > b),
        (Token::GreaterThanEqualsTo, Some(a), Some(b)) => Truth(a >= b),
        (Token::Plus, Some(Number(a)), Some(Number(b))) => Number(a + b),
        (Token::Minus, Some(Number(a)), Some(Number(b))) => Number(a - b),
        (Token::Multiply, Some(Number(a)), Some(Number(b))) => Number(a * b),
        (Token::Modulo, Some(Number(a)), Some(Number(b))) => Number(a % b),
        _ => return None,
    })
}
