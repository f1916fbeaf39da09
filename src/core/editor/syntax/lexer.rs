//! Splits any text into tokens, so that only white space lies between them.

use crate::core::editor::protocol::Span;

pub const KEYWORDS: &[&str] = &[
    "let", "if", "else", "return", "for", "in", "while", "loop", "switch", "break", "continue", "true",
    "false", "this", "fn", "const", "import", "as", "export", "private", "do", "until", "try", "catch",
    "throw",
];

/// Longer ones come before those that they start with.
const MARKS: &[&str] = &[
    "**=", "<<=", ">>=", "..=", "#{", "?.", "?[", "??", "::", "..", "=>", "==", "!=", "<=", ">=", "&&", "||",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "**", "<<", ">>", "(", ")", "[", "]", "{", "}", ",", ";",
    ":", ".", "=", "<", ">", "+", "-", "*", "/", "%", "&", "|", "^", "!",
];
/// Other languages' marks, which Rhai reads as one token and refuses.
const FOREIGN_MARKS: &[&str] = &["===", "!==", "...", "++", "--", "->", "<-", ":=", "|>", "<|"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword,
    Int,
    Float,
    Char,
    String,
    /// A string between backticks, or the part of one that lies outside its `${…}`.
    Text,
    Mark,
    Comment,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
    /// Whether it is a string or a comment that lacks its end.
    pub unclosed: bool,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        Span::new(self.start, self.end())
    }

    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "?[" | "{" | "#{" | "${") && self.kind == TokenKind::Mark
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}") && self.kind == TokenKind::Mark
    }

    /// A plain string without its quotes. Any other token is whole.
    pub fn inner(&self) -> Self {
        match self.text.strip_prefix('"').filter(|_| self.kind == TokenKind::String) {
            Some(rest) => {
                let text = if self.unclosed { rest } else { &rest[..rest.len() - 1] };
                Self { text, start: self.start + 1, ..*self }
            }
            None => *self,
        }
    }
}

pub fn lex(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    // For each open brace, whether it is a `${`.
    let mut braces = Vec::new();
    let first = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
    let (mut start, mut in_text) = (first, false);
    while start < text.len() {
        let rest = &text[start..];
        let (kind, length, closed) = match rest.as_bytes() {
            [b'$', b'{', ..] if in_text => (TokenKind::Mark, 2, true),
            _ if in_text => text_piece(rest, 0),
            [b'`', ..] => text_piece(rest, 1),
            [byte, ..] if byte.is_ascii_whitespace() => {
                start += 1;
                continue;
            }
            [b'#', b'!', ..] if start == first => (TokenKind::Comment, line_length(rest), true),
            _ => scan(rest),
        };
        let token = Token { kind, text: &rest[..length], start, unclosed: !closed };
        start += length;
        in_text = match (kind, token.text) {
            (TokenKind::Text, _) => !closed,
            (TokenKind::Mark, "{" | "#{" | "${") => {
                braces.push(token.text == "${");
                false
            }
            (TokenKind::Mark, "}") => braces.pop() == Some(true),
            _ => false,
        };
        tokens.push(Token { unclosed: token.unclosed && !(in_text && start < text.len()), ..token });
    }
    tokens
}

/// A token's kind and length, and whether it has its end.
type Scanned = (TokenKind, usize, bool);

fn scan(rest: &str) -> Scanned {
    let starts_word = |text: &str| text.starts_with(is_word_character);
    match rest.as_bytes() {
        [b'/', b'/', ..] => (TokenKind::Comment, line_length(rest), true),
        [b'/', b'*', ..] => block_comment(rest.as_bytes()),
        [b'"', ..] => quoted(rest.as_bytes(), TokenKind::String),
        [b'\'', ..] => quoted(rest.as_bytes(), TokenKind::Char),
        [b'#', b'#' | b'"', ..] if rest.trim_start_matches('#').starts_with('"') => raw_string(rest),
        [b'#', b'#', ..] => (TokenKind::Unknown, rest.len() - rest.trim_start_matches('#').len(), true),
        [b'0'..=b'9', ..] => number(rest.as_bytes()),
        [b'!', b'i', b'n', ..] if !starts_word(&rest[3..]) => (TokenKind::Mark, 3, true),
        _ if starts_word(rest) => {
            let word = &rest[..rest.find(|it| !is_word_character(it)).unwrap_or(rest.len())];
            (if KEYWORDS.contains(&word) { TokenKind::Keyword } else { TokenKind::Name }, word.len(), true)
        }
        _ => {
            let among =
                |marks: &[&str]| marks.iter().find(|mark| rest.starts_with(**mark)).map(|it| it.len());
            match (among(FOREIGN_MARKS), among(MARKS)) {
                (None, Some(length)) => (TokenKind::Mark, length, true),
                (length, _) => (TokenKind::Unknown, length.unwrap_or(rest.ceil_char_boundary(1)), true),
            }
        }
    }
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Without the white space at its end.
fn line_length(rest: &str) -> usize {
    rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())].trim_ascii_end().len()
}

fn block_comment(bytes: &[u8]) -> Scanned {
    let (mut at, mut depth) = (2, 1);
    while at < bytes.len() && depth > 0 {
        match bytes[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    (TokenKind::Comment, at, depth == 0)
}

fn quoted(bytes: &[u8], kind: TokenKind) -> Scanned {
    let (quote, mut at) = (bytes[0], 1);
    loop {
        at += match bytes[at..] {
            [] | [b'\r' | b'\n', ..] => return (kind, at, false),
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            [first, second, ..] if first == quote && second == quote => 2,
            [first, ..] if first == quote => return (kind, at + 1, true),
            _ => 1,
        };
    }
}

fn raw_string(rest: &str) -> Scanned {
    let hashes = &rest[..rest.len() - rest.trim_start_matches('#').len()];
    let (inside, end) = (hashes.len() + 1, format!("\"{hashes}"));
    match rest[inside..].find(&end) {
        Some(at) => (TokenKind::String, inside + at + end.len(), true),
        None => (TokenKind::String, rest.len(), false),
    }
}

/// Up to the closing backtick, or else up to a `${`.
fn text_piece(rest: &str, mut at: usize) -> Scanned {
    loop {
        at += match rest.as_bytes()[at..] {
            [] | [b'$', b'{', ..] => return (TokenKind::Text, at, false),
            [b'\\', b'$', b'{', ..] | [b'`', b'`', ..] => 2,
            [b'`', ..] => return (TokenKind::Text, at + 1, true),
            _ => 1,
        };
    }
}

fn number(bytes: &[u8]) -> Scanned {
    let has_radix = matches!(bytes, [b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B', ..]);
    let (mut at, mut kind) = (1, TokenKind::Int);
    loop {
        let plain = kind == TokenKind::Int && !has_radix;
        (at, kind) = match bytes[at..] {
            [b'e' | b'E', b'+' | b'-' | b'0'..=b'9', ..] if !has_radix => (at + 2, TokenKind::Float),
            [byte, ..] if is_word_character(byte.into()) => (at + 1, kind),
            // `1..3` is a range, `1.abs()` a call, and `1.` a decimal number.
            [b'.', next, ..] if plain && !(next.is_ascii_alphabetic() || b"._".contains(&next)) => {
                (at + 1, TokenKind::Float)
            }
            _ => return (kind, at, true),
        };
    }
}
