//! One thing that is wrong with a pack, and where.

use std::fmt;

use super::engine::{Fault, FaultKind, Location};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub fault: Fault,
    /// The text of the file that it points into.
    pub source: Option<std::sync::Arc<str>>,
}

impl Problem {
    /// The part of `message` after its first `; ` is the help.
    pub fn new(location: Location, message: &str, source: Option<std::sync::Arc<str>>) -> Self {
        let fault = match message.split_once("; ") {
            Some((message, help)) => Fault::new(FaultKind::Syntax, message).help(help),
            None => Fault::new(FaultKind::Syntax, message),
        };
        Self { fault: fault.at(location), source }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.location.iter().try_for_each(|location| write!(f, "{location}: "))?;
        self.fault.fmt(f)
    }
}

/// Each problem on a line of its own.
pub fn lines(problems: &[Problem]) -> String {
    problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n")
}
