//! A script's tokens, without parsing it.

use rhai::{Engine, Position, Token};

/// Every token up to the end, comments left out. Any text has some, even if they are errors.
pub fn tokens(engine: &Engine, text: &str) -> Vec<(Token, Position)> {
    let input = [text];
    let (lexer, control) = engine.lex(&input);
    let mut tokens = Vec::new();
    // For each open brace, whether it belongs to a `${...}` in a string.
    let mut braces = Vec::new();
    let mut after_text = false;
    // Each token but the piece of text after a `${...}` takes at least a character.
    for (token, position) in lexer.take(2 * text.len() + 1) {
        match token {
            Token::EOF => break,
            Token::LeftBrace | Token::MapStart => braces.push(after_text),
            // The parser normally tells the lexer that the string goes on.
            Token::RightBrace if braces.pop() == Some(true) => control.borrow_mut().is_within_text = true,
            _ => {}
        }
        after_text = matches!(token, Token::InterpolatedString(_));
        tokens.push((token, position));
    }
    tokens
}
