//! The API entries that a level teaches.

use super::lines::{self, Line, indented, line, wrapped};
use super::style::{KEY, MUTED};
use crate::core::games::GameId;
use crate::core::pack::Level;
use crate::core::script::Api;

pub struct Lessons(Api);

impl Lessons {
    pub fn new(game: GameId) -> Self {
        Self(game.api())
    }

    pub fn example_action(&self) -> &'static str {
        self.0.example_action
    }

    pub fn teachings(&self, level: &Level, width: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        for entry in level.teaches.iter().flat_map(|name| self.0.entries_named(name)) {
            lines.extend(wrapped(line(entry.signature.to_string(), KEY), width, 4));
            let example = lines::paragraphs(entry.example.trim(), MUTED, width.saturating_sub(2));
            let details = lines::prose(entry.doc, width.saturating_sub(2)).into_iter().chain(example);
            lines.extend(details.map(|line| indented(2, line)));
        }
        lines
    }
}
