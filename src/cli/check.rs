//! `rhaid check`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::{Status, output};
use crate::core::engine::Fault;
use crate::core::error::Result;
use crate::core::report::wire::ErrorReport;
use crate::core::script::diagnostic::{self, Severity};
use crate::core::script::{Findings, Script, source_of};
use crate::core::style::{BAD, GOOD};
use crate::core::text;
use crate::host::packs;
use crate::host::runner::{Cancel, Runner};
use crate::host::scripts::open_script;

const FORMAT: u32 = 1;

/// Find a script's errors and likely mistakes, without playing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid check warrior.rhai
  rhaid check bots/*.rhai --pack hex --json")]
pub struct Args {
    /// The scripts to check
    #[arg(value_name = "SCRIPT", required = true)]
    scripts: Vec<PathBuf>,
    /// A pack's folder, YAML file or zip, or its name [default: each script's `// pack:` line, else dungeon]
    #[arg(long, value_name = "P")]
    pack: Option<String>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

struct Checked {
    script: Arc<Script>,
    findings: Findings,
}

#[derive(Serialize)]
struct CheckReport {
    format: u32,
    scripts: Vec<ScriptFindings>,
}

#[derive(Serialize)]
struct ScriptFindings {
    path: String,
    errors: Vec<ErrorReport>,
    warnings: Vec<ErrorReport>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let checked = self.check()?;
        if self.json {
            output::print_json(&CheckReport {
                format: FORMAT,
                scripts: checked.iter().map(Checked::report).collect(),
            })?;
        } else {
            checked.iter().try_for_each(Checked::show)?;
        }
        Ok(Status::yes_if(checked.iter().all(|checked| checked.findings.errors.is_empty())))
    }

    /// Unlike `run`, which fills one table, it lets each script name its own pack.
    fn check(&self) -> Result<Vec<Checked>> {
        let runner = Runner::new(None, Some(NonZeroUsize::MIN)).warmed();
        let (chosen, mut packs, mut checked) = (self.pack.as_deref(), HashMap::new(), Vec::new());
        for path in &self.scripts {
            let script = open_script(path)?;
            let named = script.header("pack").filter(|_| chosen.is_none());
            let pack = match packs.entry(named.map(|name| (name.to_owned(), path.parent()))) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(packs::for_script(chosen, &script, path, &[])?),
            };
            let findings = runner.check(pack, &pack.select(&[])?, &script, &Cancel::default())?;
            checked.push(Checked { script, findings });
        }
        Ok(checked)
    }
}

impl Checked {
    fn report(&self) -> ScriptFindings {
        let reports = |faults: &[Fault]| faults.iter().map(ErrorReport::new).collect();
        let Findings { errors, warnings } = &self.findings;
        ScriptFindings { path: self.script.path(), errors: reports(errors), warnings: reports(warnings) }
    }

    fn show(&self) -> Result<()> {
        let Findings { errors, warnings } = &self.findings;
        let mut counts = Vec::new();
        for (faults, severity, noun) in
            [(errors, Severity::Error, "error"), (warnings, Severity::Warning, "warning")]
        {
            for fault in faults {
                let source = source_of(fault, [&*self.script]);
                output::note(&format!("{}\n\n", diagnostic::render(fault, severity, source, true)));
            }
            counts.extend((!faults.is_empty()).then(|| text::count(faults.len(), noun)));
        }
        let summary = if counts.is_empty() { "no mistakes found".to_owned() } else { counts.join(", ") };
        let style = if errors.is_empty() { GOOD } else { BAD };
        output::print(&format!("{}: {style}{summary}{style:#}\n", text::printable_line(&self.script.path())))
    }
}
