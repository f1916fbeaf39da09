//! `rhaid play`, and how it plays line by line when there is no screen to draw on.

use std::io::{self, BufRead, IsTerminal};
use std::sync::Arc;

use super::options::{Playing, Versus};
use super::{Status, output};
use crate::core::error::{Error, Result};
use crate::core::games::GameId;
use crate::core::script::Script;
use crate::core::text::printable;
use crate::core::worker::Input;
use crate::host::packs;
use crate::host::runner::{Cancel, Runner};
use crate::tui::{self, HandMatch};
use crate::watch::Snapshot;

/// Play a level by hand, and see the Rhai for each move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid play
  rhaid play --pack yatzy --level solitaire --seed 7
  rhaid play --pack hex --level arena --vs hexbot --seat 1")]
pub struct Args {
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    versus: Versus,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let runner = self.playing.runner();
        let pack = packs::find_for_levels(
            self.playing.pack.as_deref().unwrap_or(GameId::DEFAULT.name()),
            &self.playing.levels,
        )?;
        let mut options = self.playing.options(&self.versus, &pack)?;
        options.matches.get_or_insert(1);
        let nobody = Arc::new(Script::from_text("you", ""));
        let snapshot = Snapshot::new(nobody, pack, &self.playing.levels, options)?;
        if tui::available() && io::stdin().is_terminal() {
            tui::play(snapshot, runner)?;
        } else {
            play_by_lines(&snapshot, &runner)?;
        }
        Ok(Status::Done)
    }
}

/// Plays the first level, reading each action from a line of stdin.
fn play_by_lines(snapshot: &Snapshot, runner: &Runner) -> Result<()> {
    let trial = &snapshot.trials[0];
    let mut hand_match = HandMatch::new(trial.seat(trial.seed));
    let lines = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
    let mut actions =
        lines.map(|line| crate::core::files::decode(&line)).filter(|line| !line.trim().is_empty());
    let played = runner.play_by_hand(trial, trial.seed, &Cancel::default(), |prompt| {
        match &prompt.refusal {
            Some(why) => output::note(&format!("Not played: {}", printable(why))),
            None => output::print(&hand_match.narrate(prompt.first_frame, prompt.frames)).ok()?,
        }
        actions.next().map(Input::Code)
    });
    match played {
        Ok(record) => output::print(&hand_match.narrate_end(&snapshot.levels[0], record)),
        Err(Error::Cancelled) => {
            output::note(
                "The input ended before the match did. Give one action a line, as a script would write it.",
            );
            Ok(())
        }
        Err(error) => Err(error),
    }
}
