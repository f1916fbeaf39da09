//! What the linker knows about the variables of the function or closure that it is in.

use rhai::{Ident, ImmutableString};

#[derive(Default)]
pub struct Frame {
    pub locals: Vec<ImmutableString>,
    /// What it uses of the frames around it.
    pub captures: Vec<Ident>,
    /// What it, or one of its closures, may change.
    pub changed: Vec<ImmutableString>,
    /// What its closures so far have captured.
    pub captured_by_closures: Vec<ImmutableString>,
    /// What the chains around this point hold locked, to change it.
    pub locked: Vec<ImmutableString>,
}

impl Frame {
    pub fn shares(&self, name: &ImmutableString) -> bool {
        self.captured_by_closures.contains(name) || self.captures.iter().any(|capture| capture.name == *name)
    }
}
