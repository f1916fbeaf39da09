//! `rhaid check`.

use super::Status;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Status> {
        Err(Error::input("this build has no `check` command"))
    }
}
