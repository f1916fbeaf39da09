//! The words that tell a match.

use super::scene::{Text, Tone};

/// Collects what happened in a step. When nobody is watching it builds no strings.
#[derive(Debug)]
pub struct Log(Option<Vec<Text>>);

impl Log {
    pub fn new(listening: bool) -> Self {
        Self(listening.then(Vec::new))
    }

    pub fn silent() -> Self {
        Self(None)
    }

    pub fn say(&mut self, tone: Tone, line: impl FnOnce() -> String) {
        if let Some(lines) = &mut self.0 {
            lines.push(Text { text: line(), tone });
        }
    }

    pub fn take(&mut self) -> Vec<Text> {
        self.0.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
