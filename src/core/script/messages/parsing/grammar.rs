//! The rest of Rhai's syntax errors, each with only such advice as its kind makes certain.

use rhai::{LexError, ParseErrorType, Token};

use super::{Finding, Source, finding, spelling};
use crate::core::script::messages::quoted;
use crate::core::text;

impl Source<'_> {
    pub(super) fn underscore(&self) -> Option<Finding> {
        let is_name = self.token(self.failed) == Some(&Token::Underscore)
            && !matches!(self.token(self.failed + 1), Some(Token::DoubleArrow | Token::If));
        is_name.then_some(())?;
        let name = self.code.fresh_name("_i");
        finding("`_` alone is not a name", format!("write `{name}`"), self.position)?.fix("_", name)
    }

    pub(super) fn grammar(&self, kind: &ParseErrorType) -> Finding {
        let (message, help) = self.known_rule(kind).unwrap_or_else(|| {
            let message = kind.to_string().replacen("Expecting", "expected", 1).replace('\'', "`");
            (text::shortened(&message, 300).into_owned(), "")
        });
        Finding { message, help: help.to_owned(), position: self.position, fix: None }
    }

    /// A bracket without a partner, at the error or around it.
    pub(super) fn unpaired_bracket(&self) -> Option<Finding> {
        let (code, at) = (&self.code, self.code.at(self.position)?);
        let open = code
            .parent(at)
            .filter(|&open| code.partner(open).is_none() && !["{", "${", "`"].contains(&code.word(open)));
        let count = |word| code.all().filter(|&at| code.word(at) == word).count();
        let close = |open| match code.word(open) {
            "(" => ")",
            "#{" => "}",
            _ => "]",
        };
        match (open, code.word(at)) {
            (Some(open), _) => finding(
                format!("this `{}` is never closed", code.word(open)),
                format!("add the `{}` that belongs to it", close(open)),
                code.position(open),
            ),
            (_, mark @ (")" | "]"))
                if code.partner(at).is_none() && count(mark) > count(if mark == ")" { "(" } else { "[" }) =>
            {
                finding("this bracket closes nothing", "remove it, or add the one that opens", self.position)
            }
            _ => None,
        }
    }

    fn known_rule(&self, kind: &ParseErrorType) -> Option<(String, &'static str)> {
        let found = self.token(self.failed).map(spelling).unwrap_or_default();
        let (message, help) = match kind {
            ParseErrorType::ExprExpected(what) if what.ends_with("literal") => (
                "a case of a `switch` must be a literal, such as `1` or `\"left\"`",
                "write the value itself; to compare with a constant or a variable, use `if` and `==`",
            ),
            ParseErrorType::ExprExpected(_) => {
                ("something must stand before this `{`", "add the condition, or what to go through")
            }
            ParseErrorType::WrongSwitchDefaultCase => {
                ("the case `_` must come last", "move it below the others")
            }
            ParseErrorType::WrongSwitchIntegerCase => {
                ("a single number can't follow a range", "move this case above the ranges")
            }
            ParseErrorType::WrongSwitchCaseCondition => {
                ("the case `_` can't have a condition", "test it inside: `_ => if … { … } else { … }`")
            }
            ParseErrorType::DuplicatedProperty(name) => {
                return Some((
                    format!("this map has the key {} twice", quoted(name)),
                    "remove one, or rename it",
                ));
            }
            ParseErrorType::DuplicatedVariable(name) | ParseErrorType::FnDuplicatedParam(_, name) => {
                return Some((
                    format!("the name {} stands here twice", quoted(name)),
                    "rename one of the two",
                ));
            }
            ParseErrorType::PropertyExpected if self.before(1) == Some(&Token::Period) => {
                ("a name must follow this dot", "a list's items are read with brackets, as in `pair[0]`")
            }
            ParseErrorType::PropertyExpected => {
                ("a key must stand here", "a map is written `#{ x: 1, \"y\": 2 }`")
            }
            ParseErrorType::VariableExpected | ParseErrorType::FnMissingName => (
                "a name must stand here",
                "a name starts with a letter, and goes on with letters, digits and `_`",
            ),
            ParseErrorType::FnMissingParams(_) => (
                "a function's name needs brackets after it",
                "write `fn name(me) { … }`, or `fn name() { … }`",
            ),
            ParseErrorType::FnMissingBody(_) => {
                ("a function's body must start here, with `{`", "write `fn name(me) { … }`")
            }
            ParseErrorType::MalformedIndexExpr(rule) if rule.starts_with("Object map") => {
                ("a map's keys are strings", "for other keys, use a `table()`")
            }
            ParseErrorType::MalformedIndexExpr(_) => {
                ("an index is a whole number", "to look things up by name, use a map: `#{}`")
            }
            ParseErrorType::AssignmentToInvalidLHS(_) | ParseErrorType::AssignmentToConstant(_) => (
                "only a variable, a field or an item can be given a value",
                "put one of those before the `=`; to compare, write `==`",
            ),
            ParseErrorType::MismatchedType(wanted, _) if wanted.contains("iterable") => {
                ("`for` goes through a list, a range or a string", "to count, write `for i in 0..n`")
            }
            ParseErrorType::WrongExport => {
                ("`export` belongs outside every function", "move it to the top level")
            }
            ParseErrorType::BadInput(LexError::MalformedNumber(_)) => (
                "this is not a number that Rhai can read",
                "whole numbers end near 9.2e18, and a name can't start with a digit",
            ),
            ParseErrorType::BadInput(LexError::MalformedIdentifier(_)) => {
                ("this is not a name", "a name has a letter before its first digit")
            }
            ParseErrorType::BadInput(LexError::MalformedEscapeSequence(_)) => {
                ("this string has an escape that Rhai doesn't know", "for a backslash itself, write `\\\\`")
            }
            ParseErrorType::BadInput(LexError::UnexpectedInput(_)) if found == "fn" => return None,
            ParseErrorType::BadInput(LexError::UnexpectedInput(_))
                if let Some(last) = self.before(1).filter(|it| wants_value(it)) =>
            {
                return Some((format!("a value must follow `{last}`"), "add the one that is missing"));
            }
            ParseErrorType::Reserved(mark) | ParseErrorType::UnknownOperator(mark) if mark != "this" => {
                return Some((format!("Rhai has no {}", quoted(mark)), ""));
            }
            ParseErrorType::MissingToken(mark, _) => match mark.as_str() {
                "=>" => (
                    "a case of a `switch` needs `=>` here",
                    "write `switch value { \"a\" => first, _ => other }`",
                ),
                "in" => ("`for` needs `in` here", "write `for item in list { … }`"),
                ":" => ("a map's key needs `:` after it", "a map is written `#{ x: 1, y: 2 }`"),
                "catch" => ("a `try` needs a `catch`", "write `try { … } catch { … }`"),
                "while" => ("a `do` needs its condition", "write `do { … } while condition;`"),
                "," if self.follows_value() => {
                    ("a comma or an operator is missing before this", "add the one that you meant")
                }
                ";" if self.follows_value() => {
                    ("a `;` or an operator is missing before this", "add the one that you meant")
                }
                _ if !found.is_empty() => return Some((format!("{} can't stand here", quoted(&found)), "")),
                _ => return None,
            },
            _ => return None,
        };
        Some((message.to_owned(), help))
    }

    /// Whether a value starts at the error, straight after another.
    fn follows_value(&self) -> bool {
        let code = &self.code;
        code.at(self.position).is_some_and(|at| {
            code.ends_value(at.wrapping_sub(1))
                && (code.ends_value(at) && !code.closes(at)
                    || ["let", "return", "if", "#{"].contains(&code.word(at)))
        })
    }
}

fn wants_value(token: &Token) -> bool {
    token.precedence().is_some() || token.is_op_assignment() || matches!(token, Token::Equals | Token::Bang)
}
