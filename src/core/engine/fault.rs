//! A player's mistake. It is a result, recorded like any other.

use std::fmt;

use serde::{Deserialize, Serialize};

super::words! {
    /// What sort of mistake ended a player's match.
    #[non_exhaustive]
    pub enum FaultKind: "fault kind" {
        /// The script does not compile, or lacks a function that the level calls.
        Syntax = "syntax",
        /// The script raised an error while running.
        Runtime = "runtime",
        /// The script returned no action, or one against the rules.
        Illegal = "illegal",
        /// The script went over a budget.
        Limit = "limit",
        /// The pack's own code failed. The script is not to blame, and its result is `review`.
        Rules = "rules",
    }
}

/// A place in a script or a pack. Lines and columns count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
}

impl Location {
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, column: None }
    }

    pub fn at(file: impl Into<String>, line: u32, column: u32) -> Self {
        Self { file: file.into(), line: Some(line), column: Some(column) }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        [self.line, self.column].iter().flatten().try_for_each(|number| write!(f, ":{number}"))
    }
}

/// One link in the chain of calls that led to a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallSite {
    /// A function's name, [`CallSite::CLOSURE`] or [`CallSite::IMPORT`].
    pub function: String,
    /// Where it was called; nowhere if the game called it.
    pub location: Option<Location>,
}

impl CallSite {
    pub const CLOSURE: &str = "a closure";
    /// Stands for the statements of an imported file that are outside its functions.
    pub const IMPORT: &str = "an imported file";
}

/// The edit that mends a mistake: the code `old`, which includes the fault's place, becomes `new`.
/// Spacing need not match. With no `old`, `new` is inserted there, or at the end if the fault has no line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub old: String,
    pub new: String,
}

/// It is boxed in every `Result`, which keeps a successful result small.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    pub location: Option<Location>,
    pub round: Option<u32>,
    /// Innermost first.
    pub calls: Vec<CallSite>,
    /// Whether another machine might give another result, as when the script ran out of time.
    pub needs_review: bool,
    /// For an editor, which reads it in the worker that found the fault.
    #[serde(skip)]
    pub fix: Option<Box<Fix>>,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            help: None,
            location: None,
            round: None,
            calls: Vec::new(),
            needs_review: false,
            fix: None,
        }
    }

    /// The same mistake, made by the pack's own code. `what` leads its message: "the game's rules failed".
    pub fn of_rules(self, what: &str) -> Self {
        let message = format!("{what}: {}", self.message);
        Self { kind: FaultKind::Rules, message, needs_review: true, fix: None, ..self }
    }

    /// Whether a clock or the system stopped the script, so that playing on could take as long again.
    pub fn is_timeout(&self) -> bool {
        self.needs_review && self.kind != FaultKind::Rules
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers to change the code `old` into `new`, if there is a `new`.
    pub fn fix(self, old: impl Into<String>, new: impl Into<Option<String>>) -> Self {
        Self { fix: new.into().map(|new| Fix { old: old.into(), new }.into()), ..self }
    }

    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        Self { location: location.into(), ..self }
    }

    /// For a fault inside an imported file, the line of the script itself that led there.
    pub fn caller(&self) -> Option<&Location> {
        let places = || self.calls.iter().filter_map(|call| call.location.as_ref());
        let script = &places().next_back()?.file;
        places()
            .find(|place| place.file == *script)
            .filter(|_| self.location.as_ref().is_some_and(|own| own.file != *script))
    }

    /// What the log of the script's own match says.
    pub(super) fn as_event(&self) -> String {
        format!("The script stops: {}", self.message)
    }

    /// The message, with its line and round.
    pub fn summary(&self) -> String {
        let line = self.location.as_ref().and_then(|location| {
            let line = location.line?;
            Some(match self.caller().and_then(|caller| caller.line) {
                Some(caller) => {
                    let file = location.file.rsplit(['/', '\\']).next()?;
                    format!("line {line} of {file}, reached from line {caller}")
                }
                None => format!("line {line}"),
            })
        });
        let place: Vec<String> =
            line.into_iter().chain(self.round.map(|round| format!("round {round}"))).collect();
        if place.is_empty() {
            self.message.clone()
        } else {
            format!("{} ({})", self.message, place.join(", "))
        }
    }
}

/// The message and the help, as one line.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}
