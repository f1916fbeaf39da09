//! A script's length in tokens, as a level's `tokens` measures it.

use rhai::{Engine, Token};

use super::{Script, tokens};

/// The letters of one word inside a string that count as one token.
const WORD_LETTERS: usize = 16;

impl Script {
    /// The tokens of the script and its imports. Comments and layout are free.
    pub fn token_count(&self) -> u32 {
        let engine = Engine::new_raw();
        let of_file = |text: &str| -> usize {
            let code = if text.starts_with("#!") {
                text.split_once('\n').map_or("", |(_, rest)| rest)
            } else {
                text
            };
            tokens(&engine, code).iter().map(|(token, _)| weight(token)).sum()
        };
        self.files.iter().map(|file| of_file(&file.text)).sum::<usize>() as u32
    }
}

/// A string counts as what is in it, or a whole program or route could be one token.
fn weight(token: &Token) -> usize {
    let text = match token {
        Token::Comment(_) => return 0,
        // The lexer makes one token of `()`, and two of `( )`.
        Token::Unit => return 2,
        Token::StringConstant(text) | Token::InterpolatedString(text) => text.as_str(),
        _ => return 1,
    };
    let is_letter = |character: char| character.is_alphanumeric() || character == '_';
    let words: usize =
        text.split(|it| !is_letter(it)).map(|word| word.chars().count().div_ceil(WORD_LETTERS)).sum();
    let signs = text.chars().filter(|&it| !is_letter(it) && !it.is_whitespace()).count();
    (words + signs).max(text.chars().count().div_ceil(WORD_LETTERS)).max(1)
}
