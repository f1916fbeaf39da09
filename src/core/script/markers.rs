//! Whether a script is fit to mark players, as an exercise's tests or as a level's judge.

use super::diagnostic::Severity;
use super::test_functions::PLAYER_ALIAS;
use super::{Compiled, Interpreter, analysis};
use crate::core::engine::{Decision, Fault, FaultKind, Location};

impl Compiled {
    /// Fails if these can't be an exercise's tests.
    pub fn check_as_exercise(&self) -> Result<(), Box<Fault>> {
        let names = &self.code.as_ref().map_err(Clone::clone)?.names;
        let refuse = |file, message: &str, help: &str| {
            Err(Fault::new(FaultKind::Syntax, message)
                .help(help)
                .at(Location::file(self.script.file_path(file)))
                .into())
        };
        if let Some(file) = names.files.iter().position(|file| file.imports.contains_key(PLAYER_ALIAS)) {
            let help = "remove that import: rhaid gives the player's script this name by itself";
            return refuse(file, "a file is imported as `bot`", help);
        }
        if self.script.tests_in(0).is_empty() {
            return refuse(
                0,
                "the file has no test",
                "write `fn test_double() { assert_eq(bot::double(2), 4); }`",
            );
        }
        Ok(())
    }

    /// Fails if this can't be a level's judge.
    pub fn check_as_judge(&self) -> Result<(), Box<Fault>> {
        let (own, judge) = (&self.code.as_ref().map_err(Clone::clone)?.names.files[0], Decision::JUDGE);
        if own.function(judge.name, judge.parameters.len()).is_some() {
            return Ok(());
        }
        Err(Fault::new(FaultKind::Syntax, format!("the file has no `{judge}`"))
            .help("write one that returns nothing to accept a win, or a string to refuse it")
            .at(Location::file(self.script.path()))
            .into())
    }

    /// What the checks find that fails whenever it is reached.
    pub fn mistakes(&self, interpreter: &Interpreter) -> Vec<Fault> {
        let Ok(code) = &self.code else { return Vec::new() };
        let findings = code
            .findings
            .get_or_init(|| analysis::inspect(interpreter, &self.script, &code.trees, &code.names));
        findings.iter().filter(|it| it.severity == Severity::Error).map(|it| it.fault.clone()).collect()
    }
}
