//! `rhaid pack check`.

use indicatif::ProgressBar;
use serde::Serialize;

use crate::cli::options::Jobs;
use crate::cli::{Status, output};
use crate::core::columns::{Cell, columns};
use crate::core::engine::Winnability;
use crate::core::error::Result;
use crate::core::pack::{Level, Problem};
use crate::core::report::wire::ErrorReport;
use crate::core::script::diagnostic::Severity;
use crate::core::style::{BAD, DIM, GOOD};
use crate::core::text;
use crate::host::packs;
use crate::host::packs::check::CheckReport;

/// Prove that a pack's levels can be cleared, and report every problem
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid pack check crypt
  rhaid pack check crypt.zip --json")]
pub struct Check {
    /// A pack's folder, YAML file or zip, or its name
    #[arg(value_name = "P")]
    pack: String,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    errors: Vec<ErrorReport>,
    warnings: Vec<ErrorReport>,
    levels: Vec<LevelWinnability<'a>>,
}

#[derive(Serialize)]
struct LevelWinnability<'a> {
    id: &'a str,
    fewest_rounds: Option<u32>,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let (pack, mut errors) = match packs::find(&self.pack) {
            Ok(pack) => (Some(pack), Vec::new()),
            Err(error) if error.found => (error.remains.map(|pack| *pack), error.problems),
            Err(error) => return Err(error.into()),
        };
        let name = match &pack {
            Some(pack) if errors.is_empty() => output::describe_pack(pack),
            _ => text::printable_line(&self.pack),
        };
        let mut report = CheckReport::default();
        if let Some(pack) = &pack {
            let spinner = ProgressBar::new_spinner().with_message("playing the levels");
            report = packs::check::check(pack, &self.jobs.runner(), || spinner.tick())?;
        }
        errors.append(&mut report.errors);
        errors.sort_by(|a, b| a.fault.location.cmp(&b.fault.location));
        report.errors = errors;

        let levels = pack.iter().flat_map(|pack| &pack.levels).zip(report.winnability.iter().copied());
        if self.json {
            let wire = |problems: &[Problem]| {
                problems.iter().map(|problem| ErrorReport::new(&problem.fault)).collect()
            };
            let levels = levels.map(|(level, winnability)| LevelWinnability {
                id: &level.id,
                fewest_rounds: if let Winnability::Fewest { rounds } = winnability {
                    Some(rounds)
                } else {
                    None
                },
            });
            output::print_json(&Report {
                format: 1,
                errors: wire(&report.errors),
                warnings: wire(&report.warnings),
                levels: levels.collect(),
            })?;
        } else {
            for (problems, severity) in
                [(&report.errors, Severity::Error), (&report.warnings, Severity::Warning)]
            {
                problems.iter().for_each(|problem| {
                    output::note(&format!("{}\n", output::describe_problem(problem, severity)))
                });
            }
            if report.winnability.iter().any(|&winnability| winnability != Winnability::Unknown) {
                output::print(&format!("{}\n", columns(&levels.map(row).collect::<Vec<_>>())))?;
            }
            if report.random_matches > 0 {
                let matches = text::grouped(report.random_matches.into());
                output::print(&format!("Played {matches} random matches to try the rules.\n"))?;
            }
            let verdict = if report.errors.is_empty() { "passes" } else { "fails" };
            let (errors, warnings) =
                (text::count(report.errors.len(), "error"), text::count(report.warnings.len(), "warning"));
            output::print(&format!("{name} {verdict} its check: {errors}, {warnings}\n"))?;
        }
        Ok(Status::yes_if(report.errors.is_empty()))
    }
}

fn row((level, winnability): (&Level, Winnability)) -> Vec<Cell> {
    let winnability = match winnability {
        Winnability::Fewest { rounds } => {
            let which = if level.outline.chance && level.matches > 1 { "its first match " } else { "" };
            Cell::new(GOOD, format!("{which}can be won in {}, and no fewer", text::count(rounds, "round")))
        }
        Winnability::Unwinnable => Cell::new(BAD, "can't be won"),
        Winnability::Unknown if level.is_exercise() => Cell::new(DIM, "an exercise"),
        Winnability::Unknown => Cell::new(DIM, "fewest rounds unknown"),
    };
    vec![Cell::plain(&level.id), winnability]
}
