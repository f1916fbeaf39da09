//! The `fn test_*` in a script's text, and an exercise's tests joined to the player's script.

use rhai::{Engine, Position, Token};

use super::source::{Import, SourceFile};
use super::{Script, tokens};
use crate::core::engine::Location;

/// The name under which an exercise's tests see the player's script.
pub const PLAYER_ALIAS: &str = "bot";
const PREFIX: &str = "test_";

/// A function whose name begins with `test_`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestFunction {
    pub name: String,
    /// An index into the script's files.
    pub file: usize,
    pub location: Location,
    /// Rhai returns the value of a last statement such as `seen.remove(3);`, though nobody meant it as an answer.
    pub returns_by_accident: bool,
    parameters: Vec<String>,
}

/// A test takes nothing, or `me`. A function such as `test_move(me, dir)` is an ordinary helper.
pub(super) fn is_test(name: &str, parameters: &[impl AsRef<str>]) -> bool {
    name.starts_with(PREFIX) && parameters.len() <= 1 && parameters.iter().all(|name| name.as_ref() == "me")
}

impl TestFunction {
    pub fn takes_me(&self) -> bool {
        !self.parameters.is_empty()
    }
}

impl Script {
    /// The tests of one of its files, in the order of the source. Only the lexer runs.
    pub fn tests_in(&self, file: usize) -> Vec<TestFunction> {
        self.named_like_tests(file).into_iter().filter(|it| is_test(&it.name, &it.parameters)).collect()
    }

    /// Whether it or any of its imports has a test.
    pub fn has_tests(&self) -> bool {
        (0..self.files.len()).any(|file| !self.tests_in(file).is_empty())
    }

    /// For each function of its own file that is named like a test and is none, why it is not run.
    pub fn skipped_tests(&self) -> Vec<(Location, String)> {
        let skipped = self.named_like_tests(0).into_iter().filter(|it| !is_test(&it.name, &it.parameters));
        let why =
            |name| format!("`{name}` is not run as a test, because a test takes no parameter, or only `me`");
        skipped.map(|it| (it.location, why(it.name))).collect()
    }

    /// The functions of the player's script that these tests call, in the order of their first use.
    pub fn calls_of_player(&self) -> Vec<String> {
        let mut names = Vec::new();
        for file in &self.files {
            for call in tokens(&Engine::new_raw(), &file.text).windows(4) {
                if let [
                    (Token::Identifier(alias), _),
                    (Token::DoubleColon, _),
                    (Token::Identifier(name), _),
                    (next, _),
                ] = call
                    && alias.as_str() == PLAYER_ALIAS
                    && matches!(next, Token::LeftParen | Token::Unit)
                    && !names.contains(&name.to_string())
                {
                    names.push(name.to_string());
                }
            }
        }
        names
    }

    /// One script of this one's files, and then those of an exercise's `tests`.
    ///
    /// The two have different folders, so each file is named by its whole path.
    pub fn joined_with(&self, tests: &Self) -> Self {
        let named = |script: &Self, file: usize| SourceFile {
            name: script.file_path(file),
            ..script.files[file].clone()
        };
        let mut files: Vec<SourceFile> = (0..self.files.len()).map(|file| named(self, file)).collect();
        for file in 0..tests.files.len() {
            let SourceFile { mut name, text, imports, .. } = named(tests, file);
            // Rhai tells files apart by their names alone.
            while files.iter().any(|other| other.name == name) {
                name.push_str(" (the level's)");
            }
            let moved = |import: Import| Import { file: import.file + self.files.len(), ..import };
            files.push(SourceFile {
                name,
                text,
                imports: imports.into_iter().map(moved).collect(),
                of_level: true,
            });
        }
        Self { files, folder: String::new(), ..self.clone() }
    }

    fn named_like_tests(&self, file: usize) -> Vec<TestFunction> {
        let text = &self.files[file].text;
        if !text.contains(PREFIX) {
            return Vec::new();
        }
        let tokens = tokens(&Engine::new_raw(), text);
        let mut found = Vec::new();
        for (index, heading) in tokens.windows(3).enumerate() {
            if let [(Token::Fn, _), (Token::Identifier(name), position), (Token::LeftParen | Token::Unit, _)] =
                heading
                && name.starts_with(PREFIX)
            {
                let list = tokens[index + 3..].iter().map(|(token, _)| token);
                let list = list.take_while(|token| matches!(token, Token::Identifier(_) | Token::Comma));
                found.push(TestFunction {
                    name: name.to_string(),
                    file,
                    location: self.locate_position(file, *position),
                    returns_by_accident: returns_by_accident(&tokens[index..]),
                    parameters: list.filter(|token| **token != Token::Comma).map(Token::to_string).collect(),
                });
            }
        }
        found
    }
}

/// Whether the function that `tokens` begin with has no `return`, and ends in a call and a `;`.
fn returns_by_accident(tokens: &[(Token, Position)]) -> bool {
    let mut depth = 0;
    for (index, (token, _)) in tokens.iter().enumerate() {
        match token {
            Token::Return => return false,
            Token::LeftBrace | Token::MapStart => depth += 1,
            Token::RightBrace if depth > 1 => depth -= 1,
            Token::RightBrace => {
                return matches!(
                    tokens[..index],
                    [.., (Token::RightParen | Token::Unit, _), (Token::SemiColon, _)]
                );
            }
            _ => {}
        }
    }
    false
}
