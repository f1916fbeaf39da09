//! `rhaid pack check`.

use indicatif::ProgressBar;
use serde::Serialize;

use crate::cli::options::Jobs;
use crate::cli::{Status, output};
use crate::engine::Proof;
use crate::error::Result;
use crate::pack::{Level, Pack, Problem};
use crate::proof::{self, Checkup};
use crate::report::table::{self, BAD, Cell, DIM, GOOD};
use crate::report::wire::ErrorReport;
use crate::script::diagnostic::Severity;
use crate::text;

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
    levels: Vec<LevelProof<'a>>,
}

#[derive(Serialize)]
struct LevelProof<'a> {
    id: &'a str,
    fewest_rounds: Option<u32>,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let (pack, mut errors) = match Pack::find(&self.pack) {
            Ok(pack) => (Some(pack), Vec::new()),
            Err(error) if error.found => (error.remains.map(|pack| *pack), error.problems),
            Err(error) => return Err(error.into()),
        };
        let name = match &pack {
            Some(pack) if errors.is_empty() => super::describe(pack),
            _ => text::printable_line(&self.pack),
        };
        let mut checkup = Checkup::default();
        if let Some(pack) = &pack {
            let spinner = ProgressBar::new_spinner().with_message("playing the levels");
            checkup = proof::check(pack, &self.jobs.runner(), || spinner.tick())?;
        }
        errors.append(&mut checkup.errors);
        errors.sort_by(|a, b| a.fault.location.cmp(&b.fault.location));
        checkup.errors = errors;

        let levels = pack.iter().flat_map(|pack| &pack.levels).zip(checkup.proofs.iter().copied());
        if self.json {
            let wire = |problems: &[Problem]| {
                problems.iter().map(|problem| ErrorReport::new(&problem.fault)).collect()
            };
            let levels = levels.map(|(level, proof)| LevelProof {
                id: &level.id,
                fewest_rounds: if let Proof::Fewest { rounds } = proof { Some(rounds) } else { None },
            });
            output::print_json(&Report {
                format: 1,
                errors: wire(&checkup.errors),
                warnings: wire(&checkup.warnings),
                levels: levels.collect(),
            })?;
        } else {
            for (problems, severity) in
                [(&checkup.errors, Severity::Error), (&checkup.warnings, Severity::Warning)]
            {
                problems.iter().for_each(|problem| {
                    output::note(&format!("{}\n", output::describe_problem(problem, severity)))
                });
            }
            if checkup.proofs.iter().any(|&proof| proof != Proof::Unknown) {
                output::print(&format!("{}\n", table::columns(&levels.map(row).collect::<Vec<_>>())))?;
            }
            let verdict = if checkup.errors.is_empty() { "passes" } else { "fails" };
            let (errors, warnings) =
                (text::count(checkup.errors.len(), "error"), text::count(checkup.warnings.len(), "warning"));
            output::print(&format!("{name} {verdict} its check: {errors}, {warnings}\n"))?;
        }
        Ok(Status::yes_if(checkup.errors.is_empty()))
    }
}

fn row((level, proof): (&Level, Proof)) -> Vec<Cell> {
    let proof = match proof {
        Proof::Fewest { rounds } => {
            Cell::new(GOOD, format!("can be won in {}, and no fewer", text::count(rounds, "round")))
        }
        Proof::Unwinnable => Cell::new(BAD, "can't be won"),
        Proof::Unknown => Cell::new(DIM, "fewest rounds unknown"),
    };
    vec![Cell::plain(&level.id), proof]
}
