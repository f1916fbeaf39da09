//! A script whose functions the game calls for their results, as it does those of a pack's rules.
//!
//! Unlike a player it has no `this`, so nothing lasts from one call to the next.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, GlobalRuntimeState, Scope};

use crate::core::engine::{Decision, Fault, FaultKind, Location, Random, Seed};
use crate::core::script::compiled::{Code, Compiled};
use crate::core::script::failure::Failed;
use crate::core::script::runtime::constants::Constants;
use crate::core::script::runtime::meter::{Account, Breach};
use crate::core::script::runtime::panics;
use crate::core::script::runtime::session::Session;
use crate::core::script::{Interpreter, Limits, messages};

/// One match's copy of the script.
pub struct Functions {
    interpreter: Rc<Interpreter>,
    compiled: Rc<Compiled>,
    session: Rc<Session>,
    /// Present from the run of the top level until the release.
    state: RefCell<Option<State>>,
    /// The function that was called last, or none while the top level runs.
    latest: Cell<Option<Decision>>,
}

struct State {
    global: GlobalRuntimeState,
    caches: Caches,
}

/// The way to call the functions, for the length of one [`Functions::run`].
pub struct Calls<'a> {
    functions: &'a Functions,
    state: &'a mut State,
}

/// What ended a run early.
pub enum Stop {
    Error(Box<EvalAltResult>),
    /// The latest function's result is not what the game needs.
    Nonsense(Box<Nonsense>),
    Panic,
}

pub struct Nonsense {
    /// Follows the function's name: "must return an array".
    pub complaint: String,
    /// What it gave instead. This is kept apart because it may hold a secret.
    pub detail: Option<String>,
    pub help: String,
}

impl Stop {
    pub fn nonsense(complaint: impl Into<String>, detail: Option<String>, help: impl Into<String>) -> Self {
        Self::Nonsense(Nonsense { complaint: complaint.into(), detail, help: help.into() }.into())
    }
}

/// A mistake of the script's, in two wordings.
#[derive(Clone, Debug)]
pub struct Failure {
    pub fault: Fault,
    /// The same without any of the script's values, if the fault may quote one.
    pub discreet: Option<Fault>,
}

impl From<Box<Fault>> for Box<Failure> {
    fn from(fault: Box<Fault>) -> Self {
        Failure { fault: *fault, discreet: None }.into()
    }
}

impl Functions {
    /// Refuses a script that does not compile, or lacks a function that the interpreter's API requires.
    pub fn new(interpreter: &Rc<Interpreter>, compiled: &Rc<Compiled>) -> Result<Self, Box<Fault>> {
        let Code { names, program, .. } = compiled.code.as_ref().map_err(Clone::clone)?;
        let (api, script) = (&interpreter.api, &compiled.script);
        let missing = |it| messages::missing_function(api, script, &names.files[0], it);
        api.decisions.iter().find_map(|doc| missing(doc.decision)).map_or(Ok(()), Err)?;
        let unused = Random::for_game(Seed(0));
        Ok(Self {
            interpreter: Rc::clone(interpreter),
            compiled: Rc::clone(compiled),
            session: Session::new(Rc::clone(script), program.loops.len(), unused, Vec::new()).into(),
            state: RefCell::new(None),
            latest: Cell::new(None),
        })
    }

    pub fn defines(&self, function: Decision) -> bool {
        self.definition(function).is_some()
    }

    /// Runs `work` as one call of `account`, after the top level if that has not run yet.
    pub fn run<T>(
        &self,
        account: &Account,
        limits: &Limits,
        work: impl FnOnce(&mut Calls<'_>) -> Result<T, Stop>,
    ) -> Result<T, Box<Failure>> {
        let mut state = self.state.borrow_mut();
        let run = || {
            let state = match &mut *state {
                Some(state) => state,
                unstarted => unstarted.insert(self.run_top_levels()?),
            };
            work(&mut Calls { functions: self, state })
        };
        let caught = || catch_unwind(AssertUnwindSafe(run)).unwrap_or(Err(Stop::Panic));
        match account.charge(limits, || self.session.enter(caught)) {
            (Ok(value), None) => Ok(value),
            (result, breach) => Err(self.failure(result.err(), breach, limits).into()),
        }
    }

    /// Runs `work`, and also returns what the script prints meanwhile, if that is `wanted`.
    pub fn with_prints<T>(&self, wanted: bool, work: impl FnOnce() -> T) -> (T, Vec<String>) {
        self.session.prints.borrow_mut().begin_call(wanted);
        let result = work();
        let mut prints = self.session.prints.borrow_mut();
        prints.begin_call(false);
        (result, prints.take())
    }

    /// Frees the script's constants. This recurses as deep as they are nested.
    pub fn release(&self, account: &Account) {
        account.charge(&Limits::CEILING, || drop((self.state.take(), self.session.constants.take())));
    }

    /// Leaves the constants unfreed for good, because freeing them has ended a worker.
    pub fn abandon(&self) {
        std::mem::forget(self.session.constants.take());
    }

    fn code(&self) -> &Code {
        self.compiled.code.as_ref().expect("`new` refuses a script that does not compile")
    }

    fn definition(&self, function: Decision) -> Option<&Rc<rhai::ScriptFuncDef>> {
        self.code().names.files[0].function(function.name, function.parameters.len())
    }

    fn run_top_levels(&self) -> Result<State, Stop> {
        let Code { names, program, .. } = self.code();
        let global = self.interpreter.engine.new_global_runtime_state();
        let mut state = State { global, caches: Caches::new() };
        self.session.constants.replace(Constants::new(names));
        state.global.lib.extend(program.libraries.iter().cloned());
        self.latest.set(None);
        for name in &program.top_levels {
            drop(state.call(&self.interpreter, name, &mut [])?);
        }
        Ok(state)
    }

    #[cold]
    fn failure(&self, stop: Option<Stop>, breach: Option<Breach>, limits: &Limits) -> Failure {
        let function = self.latest.get();
        let failed = Failed {
            interpreter: &self.interpreter,
            script: &self.compiled.script,
            code: self.code(),
            decision: function,
            limits,
            loop_marks: &self.session.loop_marks.borrow(),
            typed: false,
        };
        let name = function.map_or("the top level".to_owned(), |function| format!("`{}`", function.name));
        let (fault, discreet) = match (stop, breach) {
            (Some(Stop::Error(error)), breach) => {
                let quotes = breach.is_none() && may_quote_values(&error);
                (failed.with_error(&error, breach), quotes.then(|| format!("{name} raised an error")))
            }
            (_, Some(breach)) => (failed.with_breach(breach), None),
            (Some(Stop::Nonsense(nonsense)), None) => {
                let plain = format!("{name} {}", nonsense.complaint);
                let (message, discreet) = match nonsense.detail {
                    Some(detail) => (format!("{plain}: {detail}"), Some(plain)),
                    None => (plain, None),
                };
                (Fault::new(FaultKind::Runtime, message).help(nonsense.help).at(self.last_return()), discreet)
            }
            (_, None) => (panics::panic_fault(panics::was_in_rhaid()), None),
        };
        let fault = Fault { location: fault.location.or_else(|| Some(self.start_of_latest())), ..fault };
        let discreet = discreet.map(|message| Fault { message, help: None, ..fault.clone() });
        Failure { fault, discreet }
    }

    /// Where the latest function returned. A function that it called may have returned since.
    fn last_return(&self) -> Option<Location> {
        let body = &self.definition(self.latest.get()?)?.body;
        let place = self.code().program.returns[self.session.latest_return.get()?];
        let is_own = (body.start_position()..=body.end_position()).contains(&place);
        is_own.then(|| self.compiled.script.locate_position(0, place))
    }

    fn start_of_latest(&self) -> Location {
        let script = &self.compiled.script;
        let definition = self.latest.get().and_then(|function| self.definition(function));
        script.locate_position(
            0,
            definition.map_or(rhai::Position::NONE, |it| messages::name_of(script, 0, it)),
        )
    }
}

impl Calls<'_> {
    /// Takes the arguments' values.
    pub fn call(&mut self, function: Decision, arguments: &mut [&mut Dynamic]) -> Result<Dynamic, Stop> {
        self.functions.latest.set(Some(function));
        self.functions.session.latest_return.set(None);
        self.state.call(&self.functions.interpreter, function.name, arguments)
    }

    pub fn defines(&self, function: Decision) -> bool {
        self.functions.defines(function)
    }

    /// A value as a script would write it, cut short.
    pub fn show(&self, value: &Dynamic) -> String {
        self.functions.interpreter.show(value)
    }
}

impl State {
    fn call(
        &mut self,
        interpreter: &Interpreter,
        name: &str,
        arguments: &mut [&mut Dynamic],
    ) -> Result<Dynamic, Stop> {
        let mut scope = Scope::new();
        let mut context =
            EvalContext::new(&interpreter.engine, &mut self.global, &mut self.caches, &mut scope, None);
        context.call_fn_raw(name, false, false, arguments).map(Dynamic::flatten).map_err(Stop::Error)
    }
}

/// False for the errors whose messages are made only of the script's text and the names of types.
fn may_quote_values(error: &EvalAltResult) -> bool {
    use EvalAltResult::*;
    !matches!(
        error.unwrap_inner(),
        ErrorFunctionNotFound(..)
            | ErrorVariableNotFound(..)
            | ErrorDotExpr(..)
            | ErrorIndexingType(..)
            | ErrorMismatchDataType(..)
            | ErrorFor(..)
            | ErrorUnboundThis(..)
            | ErrorAssignmentToConstant(..)
            | ErrorNonPureMethodCallOnConstant(..)
            | ErrorDataRace(..)
            | ErrorStackOverflow(..)
    )
}
