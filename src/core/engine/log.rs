//! The lines of text that say what happened in a match, and the cues that animate it.

use super::Cue;
use super::scene::{Text, Tone};

/// Collects what happened in a step. When nobody is watching it builds nothing.
#[derive(Debug)]
pub struct Log {
    is_listening: bool,
    lines: Vec<Text>,
    cues: Vec<Cue>,
}

impl Log {
    pub fn new(is_listening: bool) -> Self {
        Self { is_listening, lines: Vec::new(), cues: Vec::new() }
    }

    pub fn silent() -> Self {
        Self::new(false)
    }

    pub fn is_listening(&self) -> bool {
        self.is_listening
    }

    pub fn say(&mut self, tone: Tone, line: impl FnOnce() -> String) {
        if self.is_listening {
            self.lines.push(Text { text: line(), tone });
        }
    }

    #[inline]
    pub fn show<Cues: IntoIterator<Item = Cue>>(&mut self, cues: impl FnOnce() -> Cues) {
        if self.is_listening {
            self.cues.extend(cues());
        }
    }

    pub fn take(&mut self) -> Vec<Text> {
        std::mem::take(&mut self.lines)
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }
}
