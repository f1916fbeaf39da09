//! Python's `//` for division, which here hides the rest of its line.

use rhai::{Position, Token};

use super::walker::Walker;
use crate::core::script::messages::mistake;

impl Walker<'_> {
    pub fn comments(&mut self) {
        let text = &self.at.script.files[self.file].text;
        let lines: Vec<&str> = text.split('\n').collect();
        for pair in std::mem::take(&mut self.tokens).windows(2) {
            let [(last, position), (next, next_position)] = pair else { continue };
            let (Some(line), Some(column)) = (position.line(), position.position()) else { continue };
            if next_position.line() == Some(line) {
                continue;
            }
            let rest: String =
                lines.get(line - 1).into_iter().flat_map(|line| line.chars().skip(column - 1)).collect();
            if let Some((code, comment)) = rest.split_once("//")
                && divides(last, comment.trim(), next)
                && let Ok(column) = u16::try_from(column + code.chars().count())
            {
                self.warn(Position::new(line as u16, column), |_| {
                    mistake(
                        "`//` starts a comment, so this doesn't divide",
                        "write `/`, which drops the remainder of whole numbers",
                    )
                    .fix("//", "/".to_owned())
                });
            }
        }
    }
}

/// A comment that is only a number might also be a note on a list's last item, or a result.
fn divides(last: &Token, comment: &str, next: &Token) -> bool {
    let after_number = comment.trim_start_matches(|character: char| character.is_ascii_digit());
    let is_arithmetic = after_number.len() < comment.len()
        && after_number
            .chars()
            .all(|character| character.is_ascii_digit() || " +-*/%();".contains(character));
    let ends_statement = comment.ends_with(';');
    is_arithmetic
        && match last {
            Token::Identifier(_) => ends_statement || matches!(next, Token::LeftBrace | Token::RightBrace),
            Token::IntegerConstant(_) | Token::RightParen | Token::RightBracket => {
                ends_statement || *next == Token::LeftBrace
            }
            _ => false,
        }
}
