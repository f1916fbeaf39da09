//! `rhaid replay`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::{Status, output};
use crate::core::error::{Error, Result};
use crate::core::replay::{self, Replay, Source};
use crate::core::text;
use crate::host::output::{Kind, OutputFile};
use crate::host::replays;
use crate::host::runner::Runner;
use crate::{html, tui};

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
        let verdict = Runner::new(None, Some(NonZeroUsize::MIN)).verify(replay)?;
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
        let source = if self.no_source { Source::LeftOut } else { Source::Shown };
        OutputFile::claim(out, Kind::Page)?.write(html::replay_page(replay, source))?;
        output::note(&text::printable_line(&format!("Wrote {}; open it in a browser.", out.display())));
        Ok(())
    }

    fn show(&self, replay: Replay) -> Result<()> {
        let title = format!("{} · seed {}", replay.heading(), replay.record.seed);
        let Replay { record, script, goal, .. } = replay;
        let recorded = tui::RecordedMatch {
            standing: record.standing().clone(),
            fault: record.fault().cloned(),
            cost: record.cost,
            explanation: record.explanation,
            recording: record.recording.unwrap_or_default(),
            script: script.filter(|_| !self.no_source),
        };
        tui::replay(&title, recorded, goal)
            .map_err(|error| Error::input(format!("can't use the terminal: {error}")))
    }
}
