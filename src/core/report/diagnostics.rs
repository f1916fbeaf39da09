//! The faults and warnings of a run, as a compiler would show them.

use std::fmt::Write;

use super::{Played, ScriptResult, tested};
use crate::core::engine::Fault;
use crate::core::script::diagnostic::{self, Severity};
use crate::core::script::source_of;

/// Beyond these, a script's further faults show only in the table.
const DIAGNOSTICS: usize = 3;

/// Each distinct fault and warning, with its source line.
pub fn render(results: &[ScriptResult<'_>]) -> String {
    let mut out = String::new();
    for result in results {
        let played = || result.levels.iter().filter(|played| played.result.tally.played > 0);
        // Only the first exercise that fails, which is the one to work on.
        let failed =
            played().find(|played| played.result.tests().iter().any(|test| test.failure().is_some()));
        for Played { trial, result, .. } in
            failed.into_iter().filter(|played| played.result.fault().is_none())
        {
            tested::failures(result.tests(), trial, DIAGNOSTICS, true)
                .for_each(|it| _ = writeln!(out, "{it}\n"));
        }
        let mut show = |fault: &Fault, severity, source: Option<&str>| {
            let shown = diagnostic::render(fault, severity, source, true);
            // The combinations of `--set` share their text, and so their warnings.
            if result.script.settings.is_empty() || !out.contains(&shown) {
                let _ = writeln!(out, "{shown}\n");
            }
        };
        let mut seen = Vec::new();
        for (trial, fault) in played().filter_map(|played| Some((&played.trial, played.result.fault()?))) {
            if seen.len() < DIAGNOSTICS && !seen.contains(&(&fault.location, fault.kind)) {
                seen.push((&fault.location, fault.kind));
                show(fault, Severity::Error, trial.source_for_player(fault));
            }
        }
        result
            .warnings()
            .for_each(|warning| show(warning, Severity::Warning, source_of(warning, [&*result.script])));
        for Played { trial, result, .. } in played() {
            let first = result.listed.iter().find_map(|record| record.other_faults().next());
            if let Some((actor, fault)) =
                first.filter(|(_, fault)| !seen.contains(&(&fault.location, fault.kind)))
            {
                seen.push((&fault.location, fault.kind));
                let who = if actor.seat().is_some() { "an opponent" } else { "a scripted unit" };
                let theirs = Fault { message: format!("{who} faulted: {}", fault.message), ..fault.clone() };
                let scripts = trial.opponents.iter().chain(&trial.rules.unit_scripts).map(|script| &**script);
                show(&theirs, Severity::Warning, source_of(fault, scripts));
            }
        }
    }
    out
}
