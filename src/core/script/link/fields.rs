//! Finds the fields in which a script may keep functions, where `map.name(…)` would call them.

use rhai::{Engine, Token};

use crate::core::script::tokens;

/// The names that are set as in `#{ name: value }`, `map.name = value` or `map["name"] = value`, where the value
/// is no number.
pub fn holding_functions(text: &str) -> Vec<String> {
    let tokens: Vec<Token> = tokens(&Engine::new_raw(), text).into_iter().map(|(token, _)| token).collect();
    let field = |[before, name, sign, value]: &[Token; 4]| match (before, name, sign) {
        _ if matches!(value, Token::IntegerConstant(_) | Token::FloatConstant(_)) => None,
        (_, Token::Identifier(name) | Token::StringConstant(name), Token::Colon)
        | (Token::Period | Token::Elvis, Token::Identifier(name), Token::Equals)
        | (Token::StringConstant(name), Token::RightBracket, Token::Equals) => Some(name.to_string()),
        _ => None,
    };
    tokens.array_windows().filter_map(field).collect()
}
