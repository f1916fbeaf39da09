//! What is wrong with a pack, and where.

use std::fmt;
use std::path::PathBuf;

use super::Pack;
use crate::engine::{Fault, FaultKind, Location};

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

/// A pack that does not load.
#[derive(Clone, Debug, thiserror::Error)]
pub struct PackError {
    /// Never empty.
    pub problems: Vec<Problem>,
    /// Whether there is a pack at all, however broken.
    pub found: bool,
    /// Every file on disk that was read or looked for.
    pub inputs: Vec<PathBuf>,
    /// The pack without its broken levels, in which `pack check` looks for more.
    pub remains: Option<Box<Pack>>,
}

impl PackError {
    pub fn not_found(message: &str) -> Self {
        let mut error = Self::in_file("", message);
        error.found = false;
        error.problems[0].fault.location = None;
        error
    }

    pub fn in_file(file: &str, message: &str) -> Self {
        vec![Problem::new(Location::file(file), message, None)].into()
    }
}

impl From<Vec<Problem>> for PackError {
    fn from(mut problems: Vec<Problem>) -> Self {
        problems.sort_by(|a, b| a.fault.location.cmp(&b.fault.location));
        problems.dedup_by(|a, b| a.fault == b.fault);
        Self { problems, found: true, inputs: Vec::new(), remains: None }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}
