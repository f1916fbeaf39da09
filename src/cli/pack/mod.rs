//! `rhaid pack`.

mod build;
mod check;
mod installed;
mod new;
mod picture;
mod show;

use super::Status;
use crate::core::error::Result;

/// Write, prove, share and install level packs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack new crypt
  rhaid pack check crypt
  rhaid pack build crypt --out crypt.zip --student
  rhaid pack add crypt.zip")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    New(new::New),
    Check(check::Check),
    Show(show::Show),
    Build(build::Build),
    Add(installed::Add),
    List(installed::List),
    Remove(installed::Remove),
    Schema(new::Schema),
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Check(command) => return command.run(),
            Command::New(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Build(command) => command.run(),
            Command::Add(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Remove(command) => command.run(),
            Command::Schema(command) => command.run(),
        }?;
        Ok(Status::Done)
    }
}
