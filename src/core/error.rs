//! Why a command could not be carried out. A script's mistakes are results, never errors.

use std::fmt::Display;
use std::path::Path;

use super::problem::{self, Problem};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the user can mend. The message names the cause and the next step.
    #[error("{0}")]
    Input(String),
    /// A pack that does not load.
    #[error("{}", problem::lines(.0))]
    Pack(Vec<Problem>),
    /// A fault in rhaid itself.
    #[error("{0}")]
    Internal(String),
    #[error("the run was cancelled")]
    Cancelled,
}

impl Error {
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    pub fn writing(path: &Path, cause: impl Display) -> Self {
        let help = "check that the disk has room, and that you may write there";
        Self::Input(format!("can't write {}: {cause}; {help}", path.display()))
    }
}
