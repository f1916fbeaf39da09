//! `rhaid completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Status, output};
use crate::core::error::Result;

/// Print a script that completes rhaid's commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid completions bash > ~/.local/share/bash-completion/completions/rhaid
  rhaid completions fish > ~/.config/fish/completions/rhaid.fish")]
pub struct Args {
    /// The shell that you use
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "rhaid", &mut script);
        output::print(&String::from_utf8_lossy(&script))?;
        Ok(Status::Done)
    }
}
