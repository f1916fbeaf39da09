//! The command line: one file for each command, with arguments in and an exit status out.

mod api;
mod autograder;
mod budget;
mod check;
mod class;
mod compare;
mod completions;
mod fmt;
mod grade;
mod lsp;
mod new;
pub mod options;
pub mod output;
mod pack;
mod play;
mod replay;
mod run;
mod similar;
mod test;
mod tournament;
mod watch;
mod web;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::core::error::{Error, Result};
use crate::host::worker;

/// How a command that was carried out ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    /// A level not cleared, a failed check, a replay that does not verify.
    No,
}

impl Status {
    pub fn yes_if(condition: bool) -> Self {
        if condition { Self::Done } else { Self::No }
    }
}

/// Write a game's player in Rhai, and see which levels it clears.
///
/// With no command, rhaid watches warrior.rhai, first writing the dungeon's starter there if it is missing.
#[derive(Parser)]
#[command(name = "rhaid", version, max_term_width = 100)]
#[command(after_help = "Examples:
  rhaid                            Start the dungeon, then edit warrior.rhai
  rhaid new bot.rhai --pack duel   Start another game
  rhaid run bot.rhai               See which levels a script clears")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Watch(watch::Args),
    Run(run::Args),
    Check(check::Args),
    Test(test::Args),
    Fmt(fmt::Args),
    Lsp(lsp::Args),
    Api(api::Args),
    Play(play::Args),
    Replay(replay::Args),
    Pack(pack::Args),
    Web(web::Args),
    Grade(grade::Args),
    Autograder(autograder::Args),
    Similar(similar::Args),
    Tournament(tournament::Args),
    Compare(compare::Args),
    Completions(completions::Args),
}

/// The whole binary, as a command or as a worker.
#[doc(hidden)]
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == worker::WORKER_ARGUMENT) {
        return worker::main();
    }
    let command = Cli::parse().command;
    let panicked = |_| Err(Error::Internal("rhaid stopped unexpectedly".to_owned()));
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| dispatch(command)))
        .unwrap_or_else(panicked)
    {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::No) => ExitCode::from(1),
        Err(error) => {
            output::note(&output::describe(&error));
            ExitCode::from(if matches!(error, Error::Internal(_)) { 3 } else { 2 })
        }
    }
}

fn dispatch(command: Option<Command>) -> Result<Status> {
    let Some(command) = command else {
        new::first_script()?;
        return dispatch(Cli::parse_from(["rhaid", "watch", new::FIRST_SCRIPT]).command);
    };
    match command {
        Command::New(args) => args.run(),
        Command::Watch(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Test(args) => args.run(),
        Command::Fmt(args) => args.run(),
        Command::Lsp(args) => args.run(),
        Command::Api(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Replay(args) => args.run(),
        Command::Pack(args) => args.run(),
        Command::Web(args) => args.run(),
        Command::Grade(args) => args.run(),
        Command::Autograder(args) => args.run(),
        Command::Similar(args) => args.run(),
        Command::Tournament(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Completions(args) => args.run(),
    }
}
