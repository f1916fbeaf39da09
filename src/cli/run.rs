//! `rhaid run`.

use std::path::PathBuf;

use super::options::{Playing, Versus, scripts_and_pack};
use super::{Status, output};
use crate::engine::Detail;
use crate::error::Result;
use crate::report::wire::RunReport;
use crate::report::{Run, table, trace};
use crate::runner::{Cancel, Listing};

/// See which levels each script clears
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid run warrior.rhai
  rhaid run old.rhai new.rhai --pack tower
  rhaid run bot.rhai --pack hex --level arena --vs hexbot --seed 7 --matches 1 --trace")]
pub struct Args {
    /// The scripts to play
    #[arg(value_name = "SCRIPT", required = true)]
    scripts: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Show every turn's action, line and prints
    #[arg(long)]
    trace: bool,
    /// List every match, not only the first 1,000 and the first failures
    #[arg(long)]
    all_matches: bool,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    versus: Versus,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let runner = self.playing.runner();
        let (scripts, pack) = scripts_and_pack(&self.scripts, self.playing.pack.as_deref())?;
        let mut options = self.playing.options(&self.versus, pack.game)?;
        if self.trace {
            options.detail = Detail::Trace;
        }
        let listing = if self.all_matches { Listing::All } else { Listing::FirstThousand };
        let run = Run {
            pack: &pack,
            levels: pack.select(&self.playing.levels)?,
            scripts,
            options,
            listing,
            first: None,
        };

        let bar = output::progress_bar((run.scripts.len() * run.levels.len()) as u64, "levels");
        let results = run.play(&runner, &Cancel::default(), |_, _| bar.inc(1))?;
        drop(bar);

        if self.json {
            output::print_json(&RunReport::new(&run, &results))?;
        } else {
            if self.trace {
                output::print(&trace::render(&results))?;
            }
            output::note(&table::diagnostics(&results));
            output::print(&table::render(&results))?;
        }
        Ok(Status::yes_if(results.iter().all(|result| result.cleared() == result.levels.len())))
    }
}
