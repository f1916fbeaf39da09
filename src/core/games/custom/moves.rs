//! A move of a game whose rules are a script: a whole number or a string.

use std::fmt::{self, Write};
use std::str::FromStr;

use rhai::{Dynamic, ImmutableString};

use crate::core::text;

/// A move is shown in logs, menus and messages, so it must be short.
pub const WORD_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Number(i64),
    Word(ImmutableString),
}

impl Move {
    pub fn of(value: &Dynamic) -> Option<Self> {
        if let Ok(number) = value.as_int() {
            return Some(Self::Number(number));
        }
        let word = value.as_immutable_string_ref().ok()?;
        (word.len() <= WORD_BYTES).then(|| Self::Word(word.clone()))
    }

    pub fn to_value(&self) -> Dynamic {
        match self {
            Self::Number(number) => Dynamic::from_int(*number),
            Self::Word(word) => word.clone().into(),
        }
    }
}

/// For a message about a move that is not among them.
pub fn listed(legal: &[Move]) -> String {
    const MOST: usize = 40;
    match legal {
        [only] => format!("the only legal move is {only}"),
        _ if legal.len() <= MOST => format!("the legal moves are {}", text::list(legal, "and")),
        _ => {
            let first: Vec<String> = legal[..MOST].iter().map(Move::to_string).collect();
            format!("the legal moves are {} and {} more", first.join(", "), legal.len() - MOST)
        }
    }
}

/// As a literal that is valid both in Rhai and in JSON.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = match self {
            Self::Number(number) => return number.fmt(f),
            Self::Word(word) => word,
        };
        f.write_char('"')?;
        for letter in word.chars() {
            match letter {
                '"' | '\\' => write!(f, "\\{letter}")?,
                _ if letter.is_control() => write!(f, "\\u{:04x}", u32::from(letter))?,
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = || serde_json::from_str::<String>(text).map(|word| Self::Word(word.into()));
        text.parse().map(Self::Number).or_else(|_| word()).map_err(|_| format!("`{text}` is not a move"))
    }
}
