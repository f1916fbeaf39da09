//! Marks and brackets that are missing, left over, or used as in another language.

use rhai::{LexError, ParseErrorType, Position, Token};

use super::{Finding, Source, finding};
use crate::core::script::messages::code::Code;
use crate::core::script::messages::quoted;

impl Source<'_> {
    /// Marks that mean something else in other languages.
    pub(super) fn punctuation(&self, kind: &ParseErrorType) -> Option<Finding> {
        let open = self.open_bracket();
        let bracket = open.and_then(|open| self.token(open));
        let in_heading = open.is_some_and(|open| open >= 2 && self.token(open - 2) == Some(&Token::Fn));
        let heads_block =
            |token: &Token| matches!(token, Token::If | Token::Else | Token::While | Token::For | Token::Fn);
        let arrow = (
            "Rhai has no arrow functions",
            "a closure is written `|x| x + 1`, and a function `fn name(x) { … }`",
        );
        let (message, help) = match (self.token(self.failed)?, bracket) {
            (Token::DoubleArrow, _) if matches!(self.before(1), Some(Token::RightParen | Token::Unit)) => {
                arrow
            }
            (Token::DoubleArrow, Some(Token::LeftParen)) => arrow,
            (Token::DoubleArrow, _) if self.before(2) == Some(&Token::Equals) => arrow,
            (Token::DoubleArrow, _) if self.lead().any(heads_block) => {
                return finding("`=>` is not a comparison", "write `>=`", self.position)?.fix("=>", ">=");
            }
            (Token::Colon, Some(Token::LeftBracket)) => {
                ("Rhai has no slices", "write `list.extract(start..end)`")
            }
            (Token::Colon | Token::Equals, _) if in_heading => (
                "a parameter is only a name in Rhai",
                "leave out its type or default value, and pass every argument in each call",
            ),
            (Token::Colon, _) if self.lead().any(heads_block) => (
                "a block goes in braces, not after a colon",
                "write `{` here, and `}` after the block's last line",
            ),
            (Token::For, Some(Token::LeftBracket)) => {
                ("Rhai has no list comprehensions", "write `list.filter(|x| x > 0).map(|x| x * 2)`")
            }
            (Token::If, _) if self.lead().next().is_some() && self.inline_else() => (
                "the condition comes first in Rhai",
                "write `if condition { a } else { b }`, which gives a value",
            ),
            (Token::Equals, _) if self.lead().take_while(|it| **it != Token::LeftBrace).any(heads_block) => {
                let message = "`=` gives a variable a value, and can't stand in a condition";
                return finding(message, "to compare, write `==`", self.position)?.fix("=", "==");
            }
            (Token::Equals, Some(Token::LeftParen)) => {
                ("Rhai has no named arguments", "pass the values alone, in order")
            }
            (Token::LexError(error), _)
                if matches!(**error, LexError::MalformedChar(_)) || self.is_at('\'') =>
            {
                let start = self.tokens[self.failed].1;
                let rest: String =
                    self.line(start).chars().skip(start.position()?).take_while(|&it| it != '\'').collect();
                let help = format!("strings take double quotes: write {}", quoted(&format!("\"{rest}\"")));
                return finding("single quotes hold just one character", help, start)?
                    .fix(format!("'{rest}'"), format!("\"{}\"", rest.replace('"', "\\\"")));
            }
            _ => return self.missing_mark(kind),
        };
        finding(message, help, self.position)
    }

    fn is_at(&self, character: char) -> bool {
        let start = self.tokens[self.failed].1;
        self.line(start).chars().nth(start.position().unwrap_or(1) - 1) == Some(character)
    }

    fn inline_else(&self) -> bool {
        let mut rest = self.tokens[self.failed..].iter().map(|(token, _)| token);
        rest.find(|token| matches!(token, Token::Else | Token::LeftBrace)) == Some(&Token::Else)
    }

    fn missing_mark(&self, kind: &ParseErrorType) -> Option<Finding> {
        let ParseErrorType::MissingToken(mark, _) = kind else { return None };
        match (mark.as_str(), self.token(self.failed)?) {
            (";", Token::RightBrace) => self.extra_brace(),
            (";", Token::RightParen | Token::RightBracket) => {
                finding("this bracket closes nothing", "remove it, or add the one that opens", self.position)?
                    .fix(self.token(self.failed)?.to_string(), "")
            }
            ("{", _) => finding(
                "a block must start here, with `{`",
                "even a single statement goes in braces: `if hurt { return heal(); }`",
                self.position,
            ),
            ("," | ")" | "]", Token::SemiColon | Token::LeftBrace | Token::RightBrace) => {
                let (open, start) = &self.tokens[self.open_bracket()?];
                if self.code.at(*start).is_some_and(|open| self.code.partner(open).is_some()) {
                    return None;
                }
                let close = match open {
                    Token::LeftParen => ')',
                    Token::LeftBracket => ']',
                    _ => return None,
                };
                finding(
                    format!("this `{open}` is never closed"),
                    format!("add the `{close}` that belongs to it"),
                    *start,
                )
            }
            _ => None,
        }
    }

    /// A statement that lacks its `;`, with the next one on a line of its own.
    pub(super) fn unfinished_statement(&self, at: usize, kind: &ParseErrorType) -> Option<Finding> {
        let code = &self.code;
        let is_missing = matches!(kind, ParseErrorType::MissingToken(mark, _) if mark == ";");
        let goes_on = code.closes(at) || ["and", "or", "else", ":", "?"].contains(&code.word(at));
        if !is_missing || at == 0 || !code.starts_line(at) || goes_on {
            return None;
        }
        let end = code.position_of(code.end(at - 1));
        finding("this statement needs a `;` at its end", "add `;` here", end)?.fix("", ";")
    }

    /// Python's `//`, which has made a comment of the rest of the line before the error.
    pub(super) fn hidden_division(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let last = at
            .checked_sub(1)
            .filter(|&last| code.starts_line(at) && code.ends_value(last) && code.word(last) != "}")?;
        let rest = &self.text[code.end(last)..code.line_end(last)];
        let hidden = Code::new(rest.trim_start().strip_prefix("//")?);
        // A note has words side by side, or one that the script doesn't know.
        let is_code = |at: usize| {
            let is_known =
                !hidden.is_name(at) || hidden.before(at) == "." || code.mentions(code.all(), hidden.word(at));
            is_known && !(hidden.ends_value(at) && (hidden.is_name(at + 1) || hidden.is_number(at + 1)))
        };
        let divides = (hidden.is_name(0) || hidden.is_number(0) || hidden.word(0) == "(")
            && hidden.all().take(30).all(is_code);
        let place = code.position_of(code.line_end(last) - rest.trim_start().len());
        let help = "write `/`, which drops the remainder of whole numbers";
        divides
            .then(|| finding("`//` starts a comment, so this doesn't divide", help, place)?.fix("//", "/"))?
    }

    pub(super) fn extra_brace(&self) -> Option<Finding> {
        finding(
            "this `}` closes nothing",
            "remove it, or look above for a `{` that is missing",
            self.position,
        )?
        .fix("}", "")
    }

    /// Indentation shows which brace lost its partner: the first one that a less indented `}` seems to close.
    pub(super) fn unclosed_brace(&self) -> Option<Finding> {
        let indents: Vec<usize> =
            self.text.split('\n').map(|line| line.len() - line.trim_start().len()).collect();
        let indent = |position: Position| position.line().and_then(|line| indents.get(line - 1)).copied();
        let (mut open, mut suspect) = (Vec::new(), None);
        for &(ref token, position) in &self.tokens[..self.failed] {
            match token {
                Token::LeftBrace | Token::MapStart => open.push(position),
                Token::RightBrace => {
                    suspect = suspect.or(open.pop().filter(|&start| indent(position) < indent(start)))
                }
                _ => {}
            }
        }
        finding("this `{` is never closed", "add a `}` where its block ends", suspect.or(open.pop())?)
    }
}
