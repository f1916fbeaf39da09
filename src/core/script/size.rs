//! Refuses a script that would keep Rhai's parser busy for many seconds.
//!
//! At each use of a variable, the parser goes through every function and closure that it has read so far.
//! Counting those steps from the tokens gives one verdict on every machine, where a clock would not.

use rhai::{Engine, Token};

use super::{Limits, Script, tokens};
use crate::core::engine::{Fault, FaultKind, Location};
use crate::core::text::grouped;

/// Below this many steps, any number of functions is read in a second or two.
const FEW_STEPS: u64 = 150_000_000;

pub fn check_function_count(engine: &Engine, script: &Script) -> Result<(), Box<Fault>> {
    // The shortest closure takes three characters, so no ordinary script needs counting.
    let long = script.files.iter().enumerate().filter(|(_, file)| file.text.len() > 3 * Limits::FUNCTIONS);
    for (number, file) in long {
        let Count { functions, steps } = Count::of(engine, &file.text);
        if functions > Limits::FUNCTIONS as u64 && steps > FEW_STEPS {
            let message = format!(
                "the file has {} functions and closures, and the limit is {}",
                grouped(functions),
                grouped(Limits::FUNCTIONS as u64)
            );
            let help = "write one function with a parameter in place of many that are alike, or move some \
                        into a file that this one imports";
            let place = Location::file(script.file_path(number));
            return Err(Fault::new(FaultKind::Limit, message).help(help).at(place).into());
        }
    }
    Ok(())
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Count {
    /// Closures included.
    functions: u64,
    steps: u64,
}

impl Count {
    fn of(engine: &Engine, text: &str) -> Self {
        let mut tokens: Vec<Token> = tokens(engine, text).into_iter().map(|(token, _)| token).collect();
        // This gives the first token one before it.
        tokens.insert(0, Token::SemiColon);
        let mut count = Self::default();
        let mut in_parameters = false;
        for [before, token, after] in tokens.array_windows() {
            match token {
                Token::Pipe if in_parameters => in_parameters = false,
                Token::Pipe | Token::Or if !ends_operand(before) => {
                    count.functions += 1;
                    in_parameters = *token == Token::Pipe;
                }
                Token::Fn => count.functions += 1,
                Token::Identifier(_) if !in_parameters && is_use(before, after) => {
                    count.steps += count.functions;
                }
                _ => {}
            }
        }
        count
    }
}

/// After one of these, `|` and `||` are operators and do not begin a closure.
fn ends_operand(token: &Token) -> bool {
    use Token::*;
    matches!(
        token,
        Identifier(_)
            | Reserved(_)
            | IntegerConstant(_)
            | FloatConstant(_)
            | CharConstant(_)
            | StringConstant(_)
            | True
            | False
            | Unit
            | RightParen
            | RightBracket
            | RightBrace
    )
}

/// Whether a name between these two tokens reads or changes a variable.
fn is_use(before: &Token, after: &Token) -> bool {
    !matches!(before, Token::Let | Token::Const | Token::Period)
        && !matches!(after, Token::LeftParen | Token::Unit | Token::Colon)
}
