//! The lines of text that say what happened in a match, and the cues that animate it.

use super::scene::{Text, Tone};
use super::{Cue, Seat};

/// Collects what happened in a step. When nobody is watching it builds nothing.
#[derive(Debug)]
pub struct Log {
    is_listening: bool,
    /// The one seat whose secrets it may hold.
    reader: Option<Seat>,
    lines: Vec<Text>,
    cues: Vec<Cue>,
}

impl Log {
    pub fn new(is_listening: bool) -> Self {
        Self { is_listening, reader: None, lines: Vec::new(), cues: Vec::new() }
    }

    pub fn read_by(self, reader: Seat) -> Self {
        Self { reader: Some(reader), ..self }
    }

    pub fn is_read_by(&self, seat: Seat) -> bool {
        self.reader == Some(seat)
    }

    /// Drops what has been said, and listens or not from here on.
    pub fn restart(&mut self, is_listening: bool) {
        *self = Self { reader: self.reader, ..Self::new(is_listening) };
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
