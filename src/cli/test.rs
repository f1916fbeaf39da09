//! `rhaid test`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Serialize;

use super::budget::{BudgetFlags, WithBudget};
use super::options::parse_seed;
use super::{Status, output};
use crate::core::engine::Seed;
use crate::core::error::{Error, Result};
use crate::core::judge::{Options, Trial};
use crate::core::report::tested::Tested;
use crate::core::report::wire::{BudgetReport, TestReport};
use crate::core::style::NOTABLE;
use crate::core::text::{self, printable_line};
use crate::host::packs;
use crate::host::runner::{Cancel, Runner};
use crate::host::scripts::open_script;

const FORMAT: u32 = 1;

/// Run every `fn test_*()` in a file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid test warrior.rhai
  rhaid test paths_test.rhai --level maze
  rhaid test bots/*.rhai --pack hex --json")]
pub struct Args {
    /// The files whose tests to run. They need no `turn`
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A pack's folder, YAML file or zip, or its name [default: each file's `// pack:` line, else dungeon]
    #[arg(long, value_name = "P")]
    pack: Option<String>,
    /// The level whose limits apply, and whose first match gives `fn test_*(me)` its `me` [default: the first]
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// The seed of that match, and of `rand`
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_seed)]
    seed: Seed,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    tests: Vec<TestReport>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (results, budget) = (self.test()?, self.budget.budget());
        if self.json {
            let tests = results.iter().flat_map(|result| &result.tests).map(TestReport::new).collect();
            let report = Report { format: FORMAT, tests };
            // A file that is too broken to show its tests has no entry to carry its error.
            let unlisted = results.iter().filter(|result| result.tests.is_empty());
            unlisted.for_each(|result| output::note(&result.diagnostics()));
            output::print_json(&WithBudget { report, budget: BudgetReport::new(budget) })?;
        } else {
            for result in &results {
                output::note(&result.diagnostics());
                output::print(&result.table())?;
            }
            budget
                .notice()
                .map_or(Ok(()), |notice| output::print(&format!("{NOTABLE}{notice}{NOTABLE:#}\n")))?;
        }
        Ok(Status::yes_if(results.iter().all(Tested::all_passed)))
    }

    /// Files without tests are passed over, so that a pattern such as `*.rhai` can name them too.
    fn test(&self) -> Result<Vec<Tested>> {
        let runner = Runner::new(None, Some(NonZeroUsize::MIN)).warmed();
        let options = Options { seed: self.seed, budget: self.budget.budget(), ..Options::default() };
        let mut results = Vec::new();
        for path in &self.files {
            let script = open_script(path)?;
            for (location, why) in script.skipped_tests() {
                output::note(&printable_line(&format!("note: {location}: {why}")));
            }
            let pack = packs::for_script(self.pack.as_deref(), &script, path, self.level.as_slice())?;
            let level = match &self.level {
                Some(id) => pack.level(id)?,
                None => Trial::level_for_tests(&pack.levels),
            };
            // A file with no test to be seen is compiled too, since a mistake such as an open quote can hide them.
            let result =
                runner.test(Trial::for_tests(level, &script, &options), false, &Cancel::default())?;
            results.extend((result.fault.is_some() || !result.tests.is_empty()).then_some(result));
        }
        if results.iter().all(|result| result.tests.is_empty()) {
            results.iter().for_each(|result| output::note(&result.diagnostics()));
            let files = text::few(self.files.iter().map(|path| path.display()), "or");
            return Err(Error::input(format!(
                "there is no test in {files}; write one, such as `fn test_sum() {{ assert_eq(1 + 1, 2); }}`"
            )));
        }
        Ok(results)
    }
}
