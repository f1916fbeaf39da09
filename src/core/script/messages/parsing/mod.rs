//! Syntax errors. Most are another language's way to write something, which the tokens around them give away.

mod documents;
mod grammar;
mod javascript;
mod lists;
mod punctuation;
mod python;
mod switches;
mod unpacking;

use rhai::{Engine, LexError, ParseError, ParseErrorType, Position, Token};

pub use self::documents::fenced_script;
use super::code::{Code, Words};
use super::declarations::local_constant;
use super::idioms::{IDIOMS, LOOK_ALIKES, REACH, REPLACEMENTS};
use super::rewriting::{advice, in_place_of};
use super::{MESSAGE_BYTES, constant_changed, quoted};
use crate::core::engine::{Fault, FaultKind, Fix};
use crate::core::script::{Script, tokens};
use crate::core::text;

struct Source<'a> {
    text: &'a str,
    code: Code<'a>,
    tokens: Vec<(Token, Position)>,
    /// The token at which the parser gave up, or their number if it reached the end.
    failed: usize,
    position: Position,
}

struct Finding {
    message: String,
    /// Empty if there is no advice that is sure to be right.
    help: String,
    position: Position,
    fix: Option<Fix>,
}

impl Finding {
    fn fix(self, old: impl Into<String>, new: impl Into<String>) -> Option<Self> {
        Some(Self { fix: Some(Fix { old: old.into(), new: new.into() }), ..self })
    }
}

fn finding(message: impl Into<String>, help: impl Into<String>, position: Position) -> Option<Finding> {
    Some(Finding { message: message.into(), help: help.into(), position, fix: None })
}

pub fn syntax_error(script: &Script, file: usize, error: &ParseError) -> Box<Fault> {
    let (text, position, kind) = (script.files[file].text.as_str(), error.position(), error.err_type());
    let tokens = tokens(&Engine::new_raw(), text);
    let after = tokens.partition_point(|&(_, start)| start < position);
    let within =
        matches!(kind, ParseErrorType::BadInput(_)) && tokens.get(after).is_none_or(|it| it.1 != position);
    let (code, failed) = (Code::new(text), after.saturating_sub(within.into()));
    let at = code.at(position);
    let source = Source { text, code, tokens, failed, position };
    let Finding { message, help, position, fix } = (source.document())
        .or_else(|| source.look_alike())
        .or_else(|| source.docstring())
        .or_else(|| source.hidden_division(at?))
        .or_else(|| source.dangling_dot())
        .or_else(|| source.import(at?))
        .or_else(|| source.unfinished_statement(at?, kind))
        .or_else(|| source.cases(at?))
        .or_else(|| source.named_argument(at.filter(|&at| source.code.reads(at, "default ="))? + 1))
        .or_else(|| source.reserved_name())
        .or_else(|| source.javascript(at?, kind))
        .or_else(|| source.unpacking(at?))
        .or_else(|| source.python(at?))
        .or_else(|| source.underscore())
        .or_else(|| source.idiom())
        .or_else(|| source.punctuation(kind))
        .or_else(|| source.of_kind(kind))
        .or_else(|| source.unpaired_bracket())
        .unwrap_or_else(|| source.grammar(kind));
    let help = Some(help)
        .filter(|help| !help.is_empty())
        .map(|help| text::shortened(&help, MESSAGE_BYTES).into_owned());
    let fault =
        Fault { help, ..Fault::new(FaultKind::Syntax, message) }.at(script.locate_position(file, position));
    Fault { fix: fix.map(Box::new), ..fault }.into()
}

impl Source<'_> {
    /// A mistake that is mended by putting `new` in place of some words. See [`advice`] for `general`.
    fn rewrite(&self, message: impl Into<String>, general: &str, old: Words, new: String) -> Option<Finding> {
        let new = in_place_of(&self.code, &old, new);
        finding(message, advice(&new, general), self.code.position(old.start))?.fix(self.code.text(old), new)
    }

    fn token(&self, index: usize) -> Option<&Token> {
        self.tokens.get(index).map(|(token, _)| token)
    }

    /// The token `distance` before the one that failed.
    fn before(&self, distance: usize) -> Option<&Token> {
        self.token(self.failed.checked_sub(distance)?)
    }

    fn line(&self, position: Position) -> &str {
        position.line().and_then(|line| self.text.split('\n').nth(line - 1)).unwrap_or_default()
    }

    /// The earlier tokens of the statement or heading that failed, on its line, nearest first.
    fn lead(&self) -> impl Iterator<Item = &Token> {
        let earlier = self.tokens[..self.failed].iter().rev();
        earlier.take_while(|(_, start)| start.line() == self.position.line()).map(|(token, _)| token)
    }

    /// The innermost bracket that is open at the error.
    fn open_bracket(&self) -> Option<usize> {
        let mut open = Vec::new();
        for (index, (token, _)) in self.tokens[..self.failed].iter().enumerate() {
            match token {
                Token::LeftBrace
                | Token::MapStart
                | Token::LeftParen
                | Token::LeftBracket
                | Token::QuestionBracket => open.push(index),
                Token::RightBrace | Token::RightParen | Token::RightBracket => drop(open.pop()),
                _ => {}
            }
        }
        open.pop()
    }

    fn look_alike(&self) -> Option<Finding> {
        let Some(Token::LexError(error)) = self.token(self.failed) else { return None };
        // A string that ends in a curly quote runs on to the end of its line.
        let start = self.tokens[self.failed].1;
        let reach = match **error {
            LexError::UnterminatedString => usize::MAX,
            LexError::UnexpectedInput(_) => 1,
            _ => return None,
        };
        let rest = self.line(start).chars().enumerate().skip(start.position()? - 1).take(reach);
        let (column, odd) =
            rest.filter(|(_, it)| !it.is_ascii()).find(|(_, it)| reach == 1 || "“”".contains(*it))?;
        let place = Position::new(start.line()? as u16, u16::try_from(column + 1).ok()?);
        let code = format!("U+{:04X}", u32::from(odd));
        match LOOK_ALIKES.iter().find(|(characters, ..)| characters.contains(odd)) {
            Some((characters, what, twin, plain)) => {
                // The quote that closes a string is mended with the one that opens it.
                let rest: String = self.line(start).chars().skip(column + 1).collect();
                let is_quote = |it: char| it == '"' || characters.contains(it);
                let closing = rest.match_indices(is_quote).next().filter(|_| *plain == "\"" && reach == 1);
                let (old, new) = match closing {
                    Some((end, quote)) => {
                        (format!("{odd}{}{quote}", &rest[..end]), format!("\"{}\"", &rest[..end]))
                    }
                    None => (odd.to_string(), (*plain).to_owned()),
                };
                let message = format!("this is {what} ({code}), as pasted from a document");
                finding(message, format!("replace it with {twin}"), place)?.fix(old, new)
            }
            None => finding(
                format!("`{odd}` ({code}) can only stand in a string or a comment"),
                "names use the letters a to z, digits and `_`",
                place,
            ),
        }
    }

    /// An unfinished `me.`, whose error Rhai would put on whatever comes next.
    fn dangling_dot(&self) -> Option<Finding> {
        let (Token::Period | Token::Elvis, dot) = self.tokens.get(self.failed.checked_sub(1)?)? else {
            return None;
        };
        let ends = |token: &Token| matches!(token, Token::RightBrace | Token::RightParen | Token::SemiColon);
        if dot.line() == self.position.line() && !self.token(self.failed).is_none_or(ends) {
            return None;
        }
        finding("a name must follow this dot", "finish it, as in `me.round`, or remove the dot", *dot)
    }

    fn reserved_name(&self) -> Option<Finding> {
        let word =
            spelling(self.token(self.failed).filter(|it| it.is_reserved() || it.is_standard_keyword())?);
        let named = matches!(
            self.before(1),
            Some(Token::Let | Token::Const | Token::Fn | Token::Period | Token::Pipe)
        ) || matches!(self.before(1), Some(Token::For))
            && matches!(self.token(self.failed + 1), Some(Token::In))
            || matches!(self.token(self.failed + 1), Some(Token::Equals))
            || self.open_bracket().is_some_and(|open| match self.token(open) {
                Some(Token::MapStart) => matches!(self.token(self.failed + 1), Some(Token::Colon)),
                _ => open >= 2 && self.token(open - 2) == Some(&Token::Fn),
            });
        (named && rhai::is_valid_identifier(&word)).then(|| self.reserved(&word)).flatten()
    }

    fn reserved(&self, word: &str) -> Option<Finding> {
        let help = format!("choose another name, such as `my_{word}`");
        finding(format!("`{word}` is a reserved word in Rhai"), help, self.position)
    }

    fn idiom(&self) -> Option<Finding> {
        for (patterns, what, help) in IDIOMS {
            for pattern in *patterns {
                let parts: Vec<&str> = pattern.split(' ').collect();
                let fits = |start: &usize| {
                    // `order.from` is no import, and a variable `use` may end a line.
                    let line = |index: usize| self.tokens.get(index).map(|(_, start)| start.line());
                    let is_apart = self.token(start.wrapping_sub(1)) == Some(&Token::Period)
                        || parts[0] != "{" && line(*start) != line(start + parts.len() - 1);
                    let mut parts = parts.iter().zip(*start..);
                    !is_apart
                        && parts.all(|(part, index)| self.token(index).is_some_and(|it| matches(part, it)))
                };
                let earliest = self.failed.saturating_sub(REACH + parts.len() - 1);
                if let Some(start) = (earliest..=self.failed).find(fits) {
                    let words = parts.iter().take_while(|part| !["_", "0", "(", ":", "this"].contains(part));
                    let written = words.copied().collect::<Vec<_>>().join(" ").replace("< >", "<>");
                    let what = if what.is_empty() { format!("`{written}`") } else { (*what).to_owned() };
                    let found = finding(format!("Rhai has no {what}"), *help, self.tokens[start].1)?;
                    return match REPLACEMENTS.iter().find(|(olds, _)| olds.contains(&written.as_str())) {
                        Some((_, new)) => found.fix(written, *new),
                        None => Some(found),
                    };
                }
            }
        }
        None
    }

    fn of_kind(&self, kind: &ParseErrorType) -> Option<Finding> {
        let at_margin = self.position.position() == Some(1);
        let (message, help) = match kind {
            ParseErrorType::MissingToken(mark, _) if mark == "}" && self.failed == self.tokens.len() => {
                return self.unclosed_brace();
            }
            ParseErrorType::WrongFnDefinition if at_margin => return self.unclosed_brace(),
            ParseErrorType::BadInput(LexError::UnexpectedInput(mark))
                if mark == "}" && self.open_bracket().is_none() =>
            {
                return self.extra_brace();
            }
            ParseErrorType::BadInput(LexError::UnexpectedInput(mark)) if mark == "else" => (
                "this `else` follows no `if` block".into(),
                "it comes straight after the `}`, with no `;` between",
            ),
            ParseErrorType::BadInput(LexError::UnterminatedString) => {
                let start = self.tokens.get(self.failed).map_or(self.position, |it| it.1);
                return finding(
                    "this string is never closed",
                    "end it on the same line with the quote that starts it",
                    start,
                );
            }
            ParseErrorType::BadInput(LexError::ImproperSymbol(word, _)) | ParseErrorType::Reserved(word)
                if word == "eval" =>
            {
                (
                    "scripts have no `eval`".into(),
                    "write the code out, or choose between functions with `switch`",
                )
            }
            ParseErrorType::Reserved(word) if word == "print" => {
                ("`print` needs brackets".into(), "write `print(value);`")
            }
            ParseErrorType::Reserved(word) if word == "this" => return None,
            ParseErrorType::Reserved(word) if rhai::is_valid_identifier(word) => return self.reserved(word),
            ParseErrorType::BadInput(LexError::ImproperSymbol(word, _)) if word == "this" => {
                let Fault { message, help, .. } = super::this_at_top_level();
                return finding(message, help?, self.position);
            }
            ParseErrorType::AssignmentToConstant(name) if !name.is_empty() => {
                let local = self.code.at(self.position).and_then(|at| local_constant(&self.code, at, name));
                let Fault { message, help, fix, .. } = local.unwrap_or_else(|| constant_changed(Some(name)));
                return Some(Finding {
                    message,
                    help: help?,
                    position: self.position,
                    fix: fix.map(|fix| *fix),
                });
            }
            ParseErrorType::WrongFnDefinition => (
                "a function can't be defined inside another".into(),
                "move it to the top level, and pass it the variables that it needs",
            ),
            ParseErrorType::FnDuplicatedDefinition(name, _) => {
                (format!("{} is defined twice", quoted(name)), "remove one of the two, or rename it")
            }
            ParseErrorType::LoopBreak => (
                "`break` and `continue` work only inside a loop".into(),
                "to leave a function or a closure, write `return`",
            ),
            ParseErrorType::MismatchedType(wanted, got) if wanted.contains("boolean") => (
                format!("a condition must be `true` or `false`, but this is {got}"),
                "compare it, as in `count > 0`; for a default, write `value ?? 0`",
            ),
            ParseErrorType::ExprTooDeep => {
                ("the code is nested too deeply here".into(), "split it into several statements or functions")
            }
            ParseErrorType::UnexpectedEOF => (
                "the script ends in the middle of a statement".into(),
                "finish the last line, and close every bracket",
            ),
            _ => return None,
        };
        finding(message, help, self.position)
    }
}

fn spelling(token: &Token) -> String {
    match token {
        Token::LexError(error) if let LexError::ImproperSymbol(symbol, _) = &**error => symbol.clone(),
        Token::StringConstant(_)
        | Token::InterpolatedString(_)
        | Token::CharConstant(_)
        | Token::LexError(_) => String::new(),
        other => other.to_string(),
    }
}

fn matches(part: &str, token: &Token) -> bool {
    match part {
        "_" => matches!(token, Token::Identifier(_)),
        "0" => matches!(token, Token::StringConstant(_) | Token::IntegerConstant(_)),
        _ => spelling(token) == part,
    }
}
