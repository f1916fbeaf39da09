//! Rhai's built-in operators, for the types that scripts use most. Each gives nothing where Rhai would fail.

use rhai::{Dynamic, ImmutableString, Token};

use crate::core::script::queries::{Value, as_float};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    pub fn of(token: &Token) -> Option<Self> {
        Some(match token {
            Token::Plus => Self::Add,
            Token::Minus => Self::Subtract,
            Token::Multiply => Self::Multiply,
            Token::Divide => Self::Divide,
            Token::Modulo => Self::Remainder,
            Token::Ampersand => Self::And,
            Token::Pipe => Self::Or,
            Token::XOr => Self::Xor,
            Token::LeftShift => Self::ShiftLeft,
            Token::RightShift => Self::ShiftRight,
            Token::EqualsTo => Self::Equal,
            Token::NotEqualsTo => Self::Unequal,
            Token::LessThan => Self::Less,
            Token::LessThanEqualsTo => Self::AtMost,
            Token::GreaterThan => Self::Greater,
            Token::GreaterThanEqualsTo => Self::AtLeast,
            _ => return None,
        })
    }

    #[inline]
    pub fn apply(self, left: &Value<'_>, right: &Value<'_>) -> Option<Value<'static>> {
        if let (&Value::Int(a), &Value::Int(b)) = (left, right) {
            return self.on_ints(a, b);
        }
        if let (Some(a), Some(b)) = (as_float(left), as_float(right)) {
            return self.on_floats(a, b);
        }
        let wanted = match self {
            Self::Equal => true,
            Self::Unequal => false,
            _ => return None,
        };
        Some(Value::Bool(are_equal(left, right)? == wanted))
    }

    #[inline]
    fn on_ints(self, a: i64, b: i64) -> Option<Value<'static>> {
        Some(match self {
            Self::Add => Value::Int(a.checked_add(b)?),
            Self::Subtract => Value::Int(a.checked_sub(b)?),
            Self::Multiply => Value::Int(a.checked_mul(b)?),
            Self::Divide => Value::Int(a.checked_div(b)?),
            Self::Remainder => Value::Int(a.checked_rem(b)?),
            Self::And => Value::Int(a & b),
            Self::Or => Value::Int(a | b),
            Self::Xor => Value::Int(a ^ b),
            Self::ShiftLeft => Value::Int(a.checked_shl(b.try_into().ok()?)?),
            Self::ShiftRight => Value::Int(a.checked_shr(b.try_into().ok()?)?),
            Self::Equal => Value::Bool(a == b),
            Self::Unequal => Value::Bool(a != b),
            Self::Less => Value::Bool(a < b),
            Self::AtMost => Value::Bool(a <= b),
            Self::Greater => Value::Bool(a > b),
            Self::AtLeast => Value::Bool(a >= b),
        })
    }

    #[inline]
    fn on_floats(self, a: f64, b: f64) -> Option<Value<'static>> {
        // Rhai takes two floats to be equal if they differ by no more than a rounding error.
        let scale = || if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
        let lead = || Some((a - b) / scale()).filter(|lead| !lead.is_nan());
        Some(match self {
            Self::Add => Value::Float(a + b),
            Self::Subtract => Value::Float(a - b),
            Self::Multiply => Value::Float(a * b),
            Self::Divide => Value::Float(a / b),
            Self::Equal => Value::Bool(lead()?.abs() <= f64::EPSILON),
            Self::Unequal => Value::Bool(lead()?.abs() > f64::EPSILON),
            Self::Less => Value::Bool(-lead()? > f64::EPSILON),
            Self::AtMost => Value::Bool(-lead()? > -f64::EPSILON),
            Self::Greater => Value::Bool(lead()? > f64::EPSILON),
            Self::AtLeast => Value::Bool(lead()? > -f64::EPSILON),
            _ => return None,
        })
    }
}

/// For two bools, two strings, or `()` and a number, bool or string.
fn are_equal(left: &Value<'_>, right: &Value<'_>) -> Option<bool> {
    match (left.as_dynamic(), right.as_dynamic()) {
        (None, None) => match (left, right) {
            (Value::Bool(a), Value::Bool(b)) => Some(a == b),
            _ => None,
        },
        (Some(other), None) | (None, Some(other)) => other.is_unit().then_some(false),
        (Some(a), Some(b)) if a.is_unit() || b.is_unit() => {
            let is_small = |value: &Dynamic| value.is_unit() || value.is_string();
            (is_small(a) && is_small(b)).then(|| a.is_unit() == b.is_unit())
        }
        (Some(a), Some(b)) => Some(*a.read_lock::<ImmutableString>()? == *b.read_lock::<ImmutableString>()?),
    }
}
