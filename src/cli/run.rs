//! `rhaid run`.

use std::path::{Path, PathBuf};

use super::budget::BudgetFlags;
use super::options::{Playing, Tuning, Versus, scripts_and_pack};
use super::{Status, output};
use crate::core::coach::Assessment;
use crate::core::engine::Detail;
use crate::core::error::Result;
use crate::core::judge::{Accounting, Listing};
use crate::core::pack::Pack;
use crate::core::report::wire::RunReport;
use crate::core::report::{Played, ScriptResult, diagnostics, profile, table, trace};
use crate::core::style::BOLD;
use crate::core::text::{count, printable_line};
use crate::core::tuning;
use crate::host::replays::RecordingRequest;
use crate::host::run::{Run, Stage};
use crate::host::runner::{Cancel, Runner};
use crate::host::{coach, replays};

/// See which levels each script clears
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid run warrior.rhai
  rhaid run old.rhai new.rhai --pack tower
  rhaid run bot.rhai --set DEPTH=2 --set DEPTH=3
  rhaid run bot.rhai --pack hex --level arena --vs hexbot --seed 7 --matches 1 --trace")]
pub struct Args {
    /// The scripts to play
    #[arg(value_name = "SCRIPT", required = true)]
    scripts: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Show every turn's action, line, operations and prints
    #[arg(long)]
    trace: bool,
    /// Show which functions and lines used the operations
    #[arg(long)]
    profile: bool,
    /// List every match, not only the first 1,000 and the first failures
    #[arg(long)]
    all_matches: bool,
    /// Judge each move of a one-player game against perfect play
    #[arg(long)]
    coach: bool,
    /// Write a replay of each listed match into this folder
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    versus: Versus,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let runner = self.playing.runner();
        let (scripts, pack) = scripts_and_pack(&self.scripts, &self.playing)?;
        let variants = scripts.iter().map(|script| tuning::variants(script, &self.tuning.settings));
        let scripts = variants.collect::<Result<Vec<_>>>()?.concat();
        let mut options = self.playing.options(&self.versus, &pack)?;
        options.budget = self.budget.budget();
        if self.profile {
            options.accounting = Accounting::Profile;
        }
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
        let results = run.play(&runner, &Cancel::default(), |_, stage| {
            if let Stage::Played(_) = stage {
                bar.inc(1);
            }
        })?;
        drop(bar);

        if self.json {
            let mut report = RunReport::new(run.pack, run.options.seed, &results);
            let mut levels = report.scripts.iter_mut().flat_map(|script| &mut script.levels);
            if self.coach {
                coach(&runner, &results, |_, assessment| {
                    levels
                        .next()
                        .into_iter()
                        .zip(assessment)
                        .for_each(|(level, assessment)| level.coach = Some(assessment));
                    Ok(())
                })?;
            }
            output::print_json(&report)?;
        } else {
            if self.trace {
                output::print(&trace::render(&results))?;
            }
            output::note(&diagnostics::render(&results));
            output::print(&table::render(&results))?;
            output::print(&profile::render(&results))?;
            if self.coach {
                coach(&runner, &results, |played, assessment| {
                    let heading =
                        format!("Coach: {}, level {}", played.trial.script.label(), played.level.id);
                    let heading = printable_line(&heading);
                    assessment.map_or(Ok(()), |assessment| {
                        output::print(&format!("\n{BOLD}{heading}{BOLD:#}\n{assessment}"))
                    })
                })?;
            }
        }
        if let Some(folder) = &self.replays {
            save_replays(&runner, &pack, &results, folder)?;
        }
        Ok(Status::yes_if(results.iter().all(|result| result.cleared() == result.levels.len())))
    }
}

/// Gives `show` every script's every level in order, with an assessment if the level has a coach.
fn coach(
    runner: &Runner,
    results: &[ScriptResult<'_>],
    mut show: impl FnMut(&Played<'_>, Option<Assessment>) -> Result<()>,
) -> Result<()> {
    let mut coached = false;
    for played in results.iter().flat_map(|result| &result.levels) {
        let adviser = coach::adviser(&played.trial);
        coached |= adviser.is_some();
        let adviser = adviser.filter(|_| !played.result.is_review());
        show(
            played,
            adviser.map(|adviser| coach::assess(&adviser, runner, &Cancel::default())).transpose()?,
        )?;
    }
    if !coached {
        output::note("no level here has a coach; it judges Yatzy games played alone");
    }
    Ok(())
}

fn save_replays(runner: &Runner, pack: &Pack, results: &[ScriptResult<'_>], folder: &Path) -> Result<()> {
    let mut requests = Vec::new();
    for script in results {
        for Played { level, trial, result } in &script.levels {
            // An exercise has no match.
            let matches = if level.is_exercise() { &[] } else { &result.listed[..] };
            requests.extend(matches.iter().map(|record| RecordingRequest {
                level,
                trial,
                result,
                seed: record.seed,
            }));
            // The levels after one that a clock stopped were not played.
            if result.timed_out() {
                break;
            }
        }
    }
    let bar = output::progress_bar(requests.len() as u64, "replays");
    let replays::Saved { shortened, undrawable } =
        replays::save_all(runner, pack, &requests, folder, || bar.inc(1))?;
    drop(bar);
    let saved = format!("Wrote {} to {}", count(requests.len(), "replay"), folder.display());
    output::note(&format!("{}; open one with `rhaid replay FILE`.", printable_line(&saved)));
    if let Some((first, fault)) = undrawable.first() {
        let place = fault.location.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        output::note(&printable_line(&format!(
            "warning: {} marked `review` and cut short, such as {}: {}{place}. The verdicts stand, since they need no drawing.",
            match undrawable.len() {
                1 => "1 replay is".to_owned(),
                several => format!("{} are", count(several, "replay")),
            },
            first.display(),
            fault.message,
        )));
    }
    if let [first, others @ ..] = &shortened[..] {
        let first = printable_line(&first.to_string_lossy());
        let which = match others.len() {
            0 => format!("{first} skips"),
            others => format!("{first} and {} skip", count(others, "other replay")),
        };
        output::note(&format!(
            "{which} from the first rounds to the end, because the match is too large to record in full; \
             `--trace` shows every turn of the script."
        ));
    }
    Ok(())
}
