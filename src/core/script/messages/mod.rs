//! Puts a script's mistakes into a learner's words. The checks and the running script share them.

mod calls;
mod code;
mod declarations;
mod elsewhere;
mod equivalents;
mod habits;
mod idioms;
mod members;
mod operators;
mod parsing;
mod rewriting;
mod variables;

use rhai::Position;

pub use self::calls::Call;
use self::code::Code;
pub use self::habits::misspelt;
pub use self::members::Subject;
pub use self::parsing::syntax_error;
pub use self::variables::Surroundings;
use crate::core::engine::{Decision, Fault, FaultKind, Location};
use crate::core::script::names::{FileNames, Names};
pub use crate::core::script::runtime::MESSAGE_BYTES;
use crate::core::script::{Api, Entry, Interpreter, Script};
use crate::core::text;

/// Explains what goes wrong in one file of a script. Its faults have no place yet.
#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    pub interpreter: &'a Interpreter,
    pub script: &'a Script,
    pub names: &'a Names,
    pub file: usize,
    /// Of the fault, if it lies in that file.
    pub position: Position,
}

impl<'a> Explainer<'a> {
    fn api(&self) -> &'a Api {
        &self.interpreter.api
    }

    fn own(&self) -> &'a FileNames {
        &self.names.files[self.file]
    }

    fn entries(&self, name: &str) -> Vec<&'a Entry> {
        self.api().entries.iter().filter(|entry| entry.signature.name == name).collect()
    }

    /// The file's code, and the word at the fault.
    pub fn place(&self) -> Option<(Code<'a>, usize)> {
        let code = Code::new(&self.script.files[self.file].text);
        code.at(self.position).map(|at| (code, at))
    }
}

pub fn mistake(message: impl Into<String>, help: impl Into<String>) -> Fault {
    let bounded = |words: String| text::shortened(&words, MESSAGE_BYTES).into_owned();
    Fault::new(FaultKind::Runtime, bounded(message.into())).help(bounded(help.into()))
}

/// A name of the script's, short enough to quote.
pub fn quoted(name: &str) -> String {
    format!("`{}`", text::shortened(name, 80))
}

pub fn constant_changed(name: Option<&str>) -> Fault {
    let subject =
        name.map_or("this value is a constant".to_owned(), |name| format!("{} is a constant", quoted(name)));
    mistake(
        format!("{subject}, and a constant can't change"),
        "to keep something that changes from turn to turn, put it in `this`; for a scratch copy, use `let`",
    )
}

/// `this` in a function that was called without one, or else in a closure.
pub fn no_this(function: Option<&str>) -> Fault {
    match function {
        Some(name) => mistake(
            format!("{} uses `this`, but a plain call doesn't pass `this` along", quoted(name)),
            format!("call it as {}", quoted(&format!("this.{name}(…)"))),
        ),
        None => mistake(
            "a closure doesn't see the `this` of the function around it",
            "copy the value into a variable first, as in `let seen = this.seen;`, and use that in the closure",
        ),
    }
}

pub fn this_at_top_level() -> Fault {
    mistake(
        "`this` exists only inside functions",
        "set its fields in `fn init(me) { … }`, which runs once a match",
    )
}

/// The fault of a script with no function for `decision`, unless it can do without.
pub fn missing_function(
    api: &Api,
    script: &Script,
    own: &FileNames,
    decision: Decision,
) -> Option<Box<Fault>> {
    if own.function(decision.name, decision.parameters.len()).is_some() {
        return None;
    }
    let at = |position: Position| script.locate_position(0, position);
    let fault = |message: String| Fault::new(FaultKind::Syntax, message);
    if let Some(found) = own.named(decision.name).first() {
        let (wanted, has) = (decision.parameters.len(), found.params.len());
        let message =
            format!("`{}` must take {}, not {has}", decision.name, text::count(wanted, "parameter"));
        return Some(
            fault(message)
                .help(format!("write `{decision}`"))
                .fix(format!("fn {}()", decision.name), (has == 0).then(|| decision.to_string()))
                .at(at(name_of(script, 0, found)))
                .into(),
        );
    }
    if decision.optional {
        return None;
    }
    if let Some(fenced) = parsing::fenced_script(script).filter(|_| own.functions.is_empty()) {
        return Some(fenced.into());
    }
    let missing = fault(format!("the script has no `{decision}`, which the game calls"));
    let names = || own.functions.iter().map(|function| function.name.as_str());
    let near = text::nearest(decision.name, names())
        .or_else(|| names().find(|name| name.to_lowercase().contains(decision.name)));
    let fault = match near.and_then(|name| own.named(name).first()) {
        Some(found) => missing
            .help(format!("rename {}: write `{decision}`", quoted(&found.name)))
            .fix(found.name.as_str(), decision.name.to_owned())
            .at(at(name_of(script, 0, found))),
        None if decision == Decision::TURN => missing
            .help(format!("write `{decision} {{ {} }}`", api.example_action))
            .fix("", format!("{decision} {{ {} }}", api.example_action))
            .at(Location::file(script.path())),
        None => missing.help(format!("write `{decision} {{ … }}`")).at(Location::file(script.path())),
    };
    Some(fault.into())
}

/// Where a function's name stands. Rhai keeps only the place of its body, which is on or below that line.
pub fn name_of(script: &Script, file: usize, function: &rhai::ScriptFuncDef) -> Position {
    let body = function.body.start_position();
    let (line, column) = (body.line().unwrap_or(1), body.position().unwrap_or(1));
    let lines: Vec<&str> = script.files[file].text.split('\n').take(line).collect();
    let heading = format!("fn {}", function.name);
    let found = lines.iter().enumerate().rev().find_map(|(index, text)| {
        let before: String = text.chars().take(if index + 1 == line { column } else { usize::MAX }).collect();
        let start = before[..before.rfind(&heading)?].chars().count() + "fn ".len();
        Some(Position::new(u16::try_from(index + 1).ok()?, u16::try_from(start + 1).ok()?))
    });
    found.unwrap_or(body)
}

/// The fault of a script that stalled or killed a worker before any of it ran.
pub fn too_intricate(script: &Script, verb: &str) -> Fault {
    Fault::new(FaultKind::Limit, format!("the script is too large or too intricate to {verb}"))
        .help("shorten any generated code, and look for thousands of variables or closures in one function")
        .at(Location::file(script.path()))
}
