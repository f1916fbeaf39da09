//! Rhai's errors as faults.

use rhai::{AST, EvalAltResult, ParseError};

use super::host::{Compiled, Host};
use super::meter::Breach;
use super::{Api, Limits, NotAnAction, Script, preview};
use crate::engine::{CallSite, Decision, Fault, FaultKind, Location};
use crate::text;

pub fn syntax_error(_api: &Api, script: &Script, file: usize, error: &ParseError) -> Box<Fault> {
    Fault::new(FaultKind::Syntax, error.err_type().to_string())
        .at(script.locate_position(file, error.position()))
        .into()
}

/// The fault of a script with no function for `decision`, unless it can do without.
pub fn missing_function(api: &Api, script: &Script, tree: &AST, decision: Decision) -> Option<Box<Fault>> {
    if decision.optional && !tree.iter_functions().any(|function| function.name == decision.name) {
        return None;
    }
    let fault = Fault::new(FaultKind::Syntax, format!("the script has no `{decision}`"))
        .help(format!("write `{decision} {{ {} }}`", api.example_action));
    Some(fault.at(Location::file(script.path())).into())
}

/// A call that gave no answer.
pub struct Failed<'a> {
    pub host: &'a Host,
    pub compiled: &'a Compiled,
    pub decision: Decision,
    pub limits: &'a Limits,
}

impl Failed<'_> {
    pub fn with_error(&self, mut error: &EvalAltResult, breach: Option<Breach>) -> Fault {
        let script = &self.compiled.script;
        let place = |file, position: rhai::Position| {
            (!position.is_none()).then(|| script.locate_position(file, position))
        };
        let (mut file, mut calls) = (0, Vec::new());
        loop {
            match error {
                EvalAltResult::ErrorInFunctionCall(function, source, inner, position) => {
                    calls
                        .insert(0, CallSite { function: function.clone(), location: place(file, *position) });
                    (file, error) = (script.file_index(Some(source)), inner);
                }
                EvalAltResult::ErrorInModule(source, inner, _) => {
                    (file, error) = (script.file_index(Some(source)), inner)
                }
                _ => break,
            }
        }
        let too_deep = matches!(error, EvalAltResult::ErrorStackOverflow(_)).then_some(Breach::Depth);
        let fault = match (breach.or(too_deep), error) {
            (Some(breach), _) => breach.fault(self.limits),
            (None, EvalAltResult::ErrorRuntime(value, _)) => {
                let message = value
                    .as_immutable_string_ref()
                    .map(|message| text::shortened(&message, 2000).into_owned());
                Fault::new(
                    FaultKind::Runtime,
                    message.unwrap_or_else(|_| preview::of_value(&self.host.engine, value)),
                )
            }
            (None, _) => {
                let message = error.to_string();
                let message = message.strip_suffix(&format!(" ({})", error.position())).unwrap_or(&message);
                Fault::new(FaultKind::Runtime, text::shortened(message, 2000))
            }
        };
        Fault { calls, ..fault.at(place(file, error.position())) }
    }

    pub fn without_action(&self, problem: NotAnAction) -> Fault {
        let name = self.decision.name;
        let help = format!(
            "every way through `{name}` must end in an action, such as `{}`",
            self.host.api.example_action
        );
        match problem {
            NotAnAction::Value(value) if value.is_unit() => {
                Fault::new(FaultKind::Illegal, format!("`{name}` returned nothing")).help(help)
            }
            NotAnAction::Value(value) => {
                let value = preview::of_value(&self.host.engine, &value);
                Fault::new(FaultKind::Illegal, format!("`{name}` returned {value}, which is not an action"))
                    .help(help)
            }
            NotAnAction::Other(message) => Fault::new(FaultKind::Illegal, message),
        }
    }

    pub fn with_panic(&self) -> Fault {
        Fault::new(FaultKind::Runtime, "one of Rhai's own functions failed on these values")
            .help("look for a value that contains itself, or an extreme number")
    }
}
