//! What the linker knows about the variables of the function or closure that it is in.

use rhai::{Ident, ImmutableString};

#[derive(Default)]
pub struct Frame {
    pub locals: Vec<ImmutableString>,
    /// The variables that it uses from the functions and closures around it.
    pub captures: Vec<Ident>,
    /// The variables that it, or one of its closures, may change.
    pub changed: Vec<ImmutableString>,
    /// The variables that its closures have captured so far.
    pub captured_by_closures: Vec<ImmutableString>,
    /// The variables that an enclosing chain is changing, and that Rhai therefore holds locked.
    pub locked: Vec<ImmutableString>,
}

impl Frame {
    /// Whether a closure may hold this variable too.
    pub fn shares(&self, name: &ImmutableString) -> bool {
        self.captured_by_closures.contains(name) || self.captures.iter().any(|capture| capture.name == *name)
    }
}
