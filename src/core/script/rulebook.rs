//! The rules that a pack brings, and what can be read from them without running them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rhai::{Engine, Token};
use serde::{Deserialize, Serialize};

use super::Script;
use crate::core::checksum::Checksum;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rulebook {
    pub script: Arc<Script>,
    pub seats: RangeInclusive<usize>,
    /// Whether they define `view`. The rules then decide what each seat may know.
    pub has_secrets: bool,
    /// Whether they define `chances`.
    pub has_chance: bool,
}

/// The doc comments of the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct RulesDoc {
    /// From the `//!` lines.
    pub summary: String,
    pub items: Vec<ItemDoc>,
}

/// A function or a constant that has `///` lines above it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ItemDoc {
    /// `fn moves(state, seat)` or `const WIDTH`.
    pub heading: String,
    pub text: String,
}

impl Rulebook {
    pub const MOST_SEATS: usize = 16;

    pub fn new(script: Arc<Script>, seats: RangeInclusive<usize>) -> Self {
        let functions = function_names(script.text());
        let defines = |name: &str| functions.iter().any(|function| function == name);
        Self { has_secrets: defines("view"), has_chance: defines("chances"), script, seats }
    }

    pub fn checksum(&self) -> Checksum {
        let seats = format!("{} {}", self.seats.start(), self.seats.end());
        Checksum::of_parts([self.script.checksum(), Checksum::of(seats)])
    }

    /// Whether a file is these rules, perhaps as edited since, and not a player of them.
    pub fn is_source(&self, name: &str, text: &str) -> bool {
        name == self.script.files[0].name && !function_names(text).iter().any(|name| name == "turn")
    }

    pub fn documentation(&self) -> RulesDoc {
        let (mut summary, mut items, mut comment) = (Vec::new(), Vec::new(), Vec::new());
        let unspaced = |text| str::strip_prefix(text, ' ').unwrap_or(text);
        for line in self.script.text().lines().map(str::trim_end) {
            if let Some(text) = line.strip_prefix("//!") {
                summary.push(unspaced(text));
            } else if let Some(text) = line.strip_prefix("///").filter(|text| !text.starts_with('/')) {
                comment.push(unspaced(text));
            } else if !comment.is_empty() {
                let text = std::mem::take(&mut comment).join("\n");
                let heading = match line.split_once(' ') {
                    Some(("fn", _)) => line.split('{').next(),
                    Some(("const", _)) => line.split('=').next(),
                    _ => None,
                };
                items.extend(heading.map(|heading| ItemDoc { heading: heading.trim().to_owned(), text }));
            }
        }
        RulesDoc { summary: summary.join("\n"), items }
    }
}

/// Only the lexer runs, which no input can make recurse.
fn function_names(text: &str) -> Vec<String> {
    let tokens = super::tokens(&Engine::new_raw(), text);
    let names = tokens.windows(2).filter_map(|pair| match pair {
        [(Token::Fn, _), (Token::Identifier(name), _)] => Some(name.to_string()),
        _ => None,
    });
    names.collect()
}
