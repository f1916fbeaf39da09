//! The functions that no game calls: tests, and a level's judge.

use rhai::{Dynamic, Map, Variant};

use super::ScriptPlayer;
use crate::core::engine::{Decision, Fault, FaultKind};
use crate::core::script::link::Linked;
use crate::core::script::runtime::assertions::Assertions;
use crate::core::script::{Interpreter, TestFunction, messages};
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
                .at(self.compiled.place_of(Some(judge)))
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
