//! Why a pack did not load.

use std::fmt;
use std::path::PathBuf;

use super::Pack;
use crate::core::engine::Location;
use crate::core::error::Error;
use crate::core::problem::{self, Problem};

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
        f.write_str(&problem::lines(&self.problems))
    }
}

impl From<PackError> for Error {
    fn from(error: PackError) -> Self {
        Self::Pack(error.problems)
    }
}
