//! The functions that no game calls: tests, and a level's judge.

use std::rc::Rc;

use rhai::{Dynamic, Map, Variant};

use super::ScriptPlayer;
use crate::core::engine::{Decision, Fault, FaultKind, Location};
use crate::core::script::compiled::Compiled;
use crate::core::script::diagnostic::Severity;
use crate::core::script::link::Linked;
use crate::core::script::runtime::assertions::Assertions;
use crate::core::script::test_functions::PLAYER_ALIAS;
use crate::core::script::{Interpreter, TestFunction, analysis, messages};
use crate::core::text;

impl ScriptPlayer<'_> {
    /// Runs one test. The player must be new, and must not be used again.
    pub fn test(
        &mut self,
        test: &TestFunction,
        me: Option<impl Variant + Clone>,
        prints: &mut Vec<String>,
    ) -> Result<(), Box<Fault>> {
        self.session.assertions.replace(Some(Assertions::default()));
        let name = Linked::Named(&test.name).name(test.file);
        let returned_false =
            self.call_once(Decision::TEST, &name, me.map(Dynamic::from), prints, |_, value| {
                value.as_bool() == Ok(false)
            });
        let Assertions { any_made, failure } = self.session.assertions.take().unwrap_or_default();
        match (returned_false, failure) {
            (Err(fault), None) => Err(fault),
            // The error has the chain of calls too, if it is this very assertion's.
            (Err(fault), Some(failure)) if fault.message == failure.message || fault.needs_review => {
                Err(fault)
            }
            (_, Some(failure)) => Err(failure.into()),
            (Ok(true), None) if !(any_made && test.returns_by_accident) => {
                Err(Fault::new(FaultKind::Runtime, "the test returned false")
                    .help("a test checks with `assert(…)` or `assert_eq(got, expected)`")
                    .into())
            }
            (Ok(_), None) => Ok(()),
        }
    }

    /// What a judge has against a win, if anything.
    pub fn judge(&mut self, played: Map, prints: &mut Vec<String>) -> Result<Option<String>, Box<Fault>> {
        let judge = Decision::JUDGE;
        let answer =
            self.call_once(judge, judge.name, Some(played.into()), prints, |interpreter, value| match value
                .as_immutable_string_ref()
            {
                Ok(objection) => Ok(Some(text::prefix(&objection, messages::MESSAGE_BYTES).to_owned())),
                Err(_) if value.is_unit() => Ok(None),
                Err(_) => Err(interpreter.preview().bounded(&value, 200)),
            })?;
        answer.map_err(|value| {
            Fault::new(FaultKind::Runtime, format!("`judge` returned {value}"))
                .help("return nothing to accept the win, or a string that tells the player what was wrong")
                .at(self.place_of(Some(judge)))
                .into()
        })
    }

    fn call_once<T>(
        &mut self,
        decision: Decision,
        name: &str,
        argument: Option<Dynamic>,
        prints: &mut Vec<String>,
        read: impl FnOnce(&Interpreter, Dynamic) -> T,
    ) -> Result<T, Box<Fault>> {
        self.session.prints.borrow_mut().begin_call(true);
        let result = self.start().and_then(|()| {
            self.metered(Some(decision), |player, state| {
                let value = state.call(player.interpreter, name, &mut Vec::from_iter(argument))?;
                Ok(read(player.interpreter, value))
            })
        });
        *prints = self.session.prints.borrow_mut().take();
        result
    }
}

impl Compiled {
    /// Fails with the reason why the script does not compile.
    pub fn checked(self: Rc<Self>) -> Result<Rc<Self>, Box<Fault>> {
        self.code.as_ref().map_err(Clone::clone)?;
        Ok(self)
    }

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
