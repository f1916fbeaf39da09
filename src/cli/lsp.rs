//! `rhaid lsp`.

use std::io::IsTerminal;

use super::{Status, output};
use crate::core::error::Result;
use crate::lsp::{self, Ending};

/// Serve an editor with completion, docs, errors and verdicts
///
/// It speaks the Language Server Protocol on stdin and stdout, and the editor starts it by itself.
/// docs/editors.md shows how to set up VS Code, Neovim and Helix.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid lsp   The command to give your editor for .rhai files")]
pub struct Args {
    /// Some editors pass this. There is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if std::io::stdin().is_terminal() {
            output::note("This command is for an editor to run; docs/editors.md shows how. Ctrl-C ends it.");
        }
        Ok(Status::yes_if(lsp::serve()? == Ending::Orderly))
    }
}
