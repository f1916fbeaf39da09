//! `rhaid play`, and how it plays line by line when there is no screen to draw on.

use std::io::{self, BufRead, IsTerminal};
use std::sync::Arc;

use super::options::{Playing, Versus};
use super::{Status, output};
use crate::core::error::{Error, Result};
use crate::core::games::GameId;
use crate::core::pack::Pack;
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
        let levels = with_matches(&pack, &self.playing.levels)?;
        let snapshot = Snapshot::new(nobody, pack, &levels, options)?;
        if tui::available() && io::stdin().is_terminal() {
            tui::play(snapshot, runner)?;
        } else {
            play_by_lines(&snapshot, &runner)?;
        }
        Ok(Status::Done)
    }
}

/// The ids of the chosen levels, without the exercises.
fn with_matches(pack: &Pack, ids: &[String]) -> Result<Vec<String>> {
    let (exercises, played): (Vec<_>, Vec<_>) =
        pack.select(ids)?.into_iter().partition(|level| level.is_exercise());
    match exercises.first() {
        Some(exercise) if played.is_empty() || !ids.is_empty() => Err(Error::input(format!(
            "level `{}` is an exercise, which has no match to play by hand; write its functions in a script, and \
             use `rhaid watch`",
            exercise.id
        ))),
        _ => Ok(played.iter().map(|level| level.id.clone()).collect()),
    }
}

/// Plays the first level, reading each action from a line of stdin.
fn play_by_lines(snapshot: &Snapshot, runner: &Runner) -> Result<()> {
    let trial = &snapshot.trials[0];
    let mut hand_match = HandMatch::new(trial.seat(trial.seed));
    let rules = snapshot.levels[0].rules.own.in_words();
    rules.iter().for_each(|rule| output::note(&printable(rule)));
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
