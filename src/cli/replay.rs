//! `rhaid replay`.

use std::path::{Path, PathBuf};

use super::{Status, output};
use crate::core::error::{Error, Result};
use crate::core::replay::{self, Replay};
use crate::core::text;
use crate::host::{disk, replays};
use crate::html::{self, Source};
use crate::tui;

/// Step through, export or re-simulate a saved match
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid run warrior.rhai --replays replays
  rhaid replay replays/warrior-corridor-seed0.replay
  rhaid replay replays/warrior-corridor-seed0.replay --html match.html --no-source")]
pub struct Args {
    /// A file that `rhaid run --replays DIR` wrote
    file: PathBuf,
    /// Write the match as one web page that needs no network
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Leave the script's text out
    #[arg(long)]
    no_source: bool,
    /// Play the recorded actions again, and name the first difference
    #[arg(long)]
    verify: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let unopened = |error| Error::input(format!("{} {error}", self.file.display()));
        let replay = replays::open(&self.file).map_err(unopened)?;
        if self.verify && self.check(&replay)? == Status::No {
            return Ok(Status::No);
        }
        match &self.html {
            Some(out) => self.export(&replay, out)?,
            None if self.verify => {}
            None if tui::available() => self.show(replay)?,
            None => output::print(&replay.transcript())?,
        }
        Ok(Status::Done)
    }

    fn check(&self, replay: &Replay) -> Result<Status> {
        let verdict = replay.verify();
        let finding = match &verdict {
            Ok(()) => format!("verifies. {}.", replay.verdict()),
            Err(mismatch) if replay.release == replay::RELEASE => format!("does not verify: {mismatch}"),
            Err(mismatch) => format!(
                "does not verify: {mismatch} (rhaid {} recorded it, and this is {})",
                replay.release,
                replay::RELEASE
            ),
        };
        output::print(&(text::printable_line(&format!("{} {finding}", self.file.display())) + "\n"))?;
        Ok(Status::yes_if(verdict.is_ok()))
    }

    fn export(&self, replay: &Replay, out: &Path) -> Result<()> {
        if let Some(what) = self.occupant(out) {
            let out = out.display();
            return Err(Error::input(format!(
                "{out} is {what}; give --html the page's name, such as match.html"
            )));
        }
        let source = if self.no_source { Source::LeftOut } else { Source::Shown };
        disk::write_atomically(out, html::replay_page(replay, source))
            .map_err(|error| Error::writing(out, error))?;
        output::note(&text::printable_line(&format!("Wrote {}; open it in a browser.", out.display())));
        Ok(())
    }

    /// What a slip such as `--html *.replay` would have the page replace.
    fn occupant(&self, out: &Path) -> Option<&'static str> {
        let is_file = out.metadata().ok()?.is_file();
        let is_input = out.canonicalize().ok() == self.file.canonicalize().ok();
        let ends_in =
            |ending| out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
        if !is_file {
            Some("not a plain file")
        } else if is_input || ends_in(replay::EXTENSION) {
            Some("a replay")
        } else {
            ends_in("rhai").then_some("a script")
        }
    }

    fn show(&self, replay: Replay) -> Result<()> {
        let title = format!("{} · seed {}", replay.heading(), replay.record.seed);
        let Replay { record, script, .. } = replay;
        let footage = tui::RecordedMatch {
            standing: record.standing().clone(),
            fault: record.fault().cloned(),
            explanation: record.explanation,
            recording: record.recording.unwrap_or_default(),
            script: script.filter(|_| !self.no_source),
        };
        tui::replay(&title, footage).map_err(|error| Error::input(format!("can't use the terminal: {error}")))
    }
}
