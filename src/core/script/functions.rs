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
use crate::core::script::readers::only_reads_first_argument;
use crate::core::script::runtime::constants::Constants;
use crate::core::script::runtime::meter::{Account, Breach};
use crate::core::script::runtime::panics;
use crate::core::script::runtime::session::Session;
use crate::core::script::{Interpreter, Limits, Script, messages};

/// What all matches share of the script.
pub struct Prepared {
    pub interpreter: Rc<Interpreter>,
    compiled: Compiled,
    /// The functions that only read their first argument.
    readers: Vec<&'static str>,
    /// For [`Functions::run_warm`].
    workspace: RefCell<Workspace>,
}

/// What Rhai would otherwise look up, or allocate, again for each call.
#[derive(Default)]
struct Workspace {
    caches: Caches,
    /// It is empty between calls.
    scope: Scope<'static>,
}

/// One match's copy of the script.
pub struct Functions {
    prepared: Rc<Prepared>,
    session: Rc<Session>,
    /// Present from the run of the top level until the release.
    global: RefCell<Option<GlobalRuntimeState>>,
    workspace: RefCell<Workspace>,
    /// The function that was called last, or none while the top level runs.
    latest: Cell<Option<Decision>>,
}

/// The way to call the functions, for the length of one [`Functions::run`].
pub struct Calls<'a> {
    functions: &'a Functions,
    global: &'a mut GlobalRuntimeState,
    workspace: &'a mut Workspace,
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

impl Prepared {
    /// Refuses a script that does not compile, or lacks a function that the interpreter's API requires.
    pub fn new(interpreter: Rc<Interpreter>, script: Script) -> Result<Self, Box<Fault>> {
        let compiled = Compiled::new(&interpreter, script);
        let Code { names, .. } = compiled.code.as_ref().map_err(Clone::clone)?;
        let (api, own) = (&interpreter.api, &names.files[0]);
        let functions = || api.decisions.iter().map(|doc| doc.decision);
        functions()
            .find_map(|it| messages::missing_function(api, &compiled.script, own, it))
            .map_or(Ok(()), Err)?;
        let reads = |it: &Decision| {
            own.function(it.name, it.parameters.len())
                .is_some_and(|found| only_reads_first_argument(found, names))
        };
        let readers = functions().filter(reads).map(|it| it.name).collect();
        Ok(Self { interpreter, compiled, readers, workspace: RefCell::default() })
    }

    fn code(&self) -> &Code {
        self.compiled.code.as_ref().expect("`new` refuses a script that does not compile")
    }
}

impl Functions {
    pub fn new(prepared: &Rc<Prepared>) -> Self {
        let (script, loops) = (Rc::clone(&prepared.compiled.script), prepared.code().program.loops.len());
        let unused = Random::for_game(Seed(0));
        Self {
            prepared: Rc::clone(prepared),
            session: Session::new(script, loops, unused, Vec::new()).into(),
            global: RefCell::new(None),
            workspace: RefCell::default(),
            latest: Cell::new(None),
        }
    }

    /// Runs `work` as one call of `account`, after the top level if that has not run yet.
    pub fn run<T>(
        &self,
        account: &Account,
        limits: &Limits,
        work: impl FnOnce(&mut Calls<'_>) -> Result<T, Stop>,
    ) -> Result<T, Box<Failure>> {
        self.run_with(&mut self.workspace.borrow_mut(), account, limits, work)
    }

    /// The same but quicker, since it keeps what Rhai has looked up from one match to the next. Its count of
    /// bytes then depends a little on earlier matches, so no player may be charged for it.
    pub fn run_warm<T>(
        &self,
        account: &Account,
        limits: &Limits,
        work: impl FnOnce(&mut Calls<'_>) -> Result<T, Stop>,
    ) -> Result<T, Box<Failure>> {
        let mut workspace = self.prepared.workspace.borrow_mut();
        self.run_with(&mut workspace, account, limits, work)
            .inspect_err(|_| *workspace = Workspace::default())
    }

    fn run_with<T>(
        &self,
        workspace: &mut Workspace,
        account: &Account,
        limits: &Limits,
        work: impl FnOnce(&mut Calls<'_>) -> Result<T, Stop>,
    ) -> Result<T, Box<Failure>> {
        let mut global = self.global.borrow_mut();
        let run = || {
            let is_new = global.is_none();
            let global =
                global.get_or_insert_with(|| self.prepared.interpreter.engine.new_global_runtime_state());
            let mut calls = Calls { functions: self, global, workspace };
            if is_new {
                calls.run_top_levels()?;
            }
            work(&mut calls)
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
        account.charge(&Limits::CEILING, || {
            drop((self.global.take(), self.workspace.take(), self.session.constants.take()))
        });
    }

    /// Leaves the constants unfreed for good, because freeing them has ended a worker.
    pub fn abandon(&self) {
        std::mem::forget(self.session.constants.take());
    }

    #[cold]
    fn failure(&self, stop: Option<Stop>, breach: Option<Breach>, limits: &Limits) -> Failure {
        let function = self.latest.get();
        let failed = Failed {
            interpreter: &self.prepared.interpreter,
            script: &self.prepared.compiled.script,
            code: self.prepared.code(),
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
        let fault = Fault {
            location: fault.location.or_else(|| Some(self.prepared.compiled.place_of(function))),
            ..fault
        };
        let discreet = discreet.map(|message| Fault { message, help: None, ..fault.clone() });
        Failure { fault, discreet }
    }

    /// Where the latest function returned. A function that it called may have returned since.
    fn last_return(&self) -> Option<Location> {
        let body = &self.prepared.compiled.function(self.latest.get()?)?.body;
        let place = self.prepared.code().program.returns[self.session.latest_return.get()?];
        let is_own = (body.start_position()..=body.end_position()).contains(&place);
        is_own.then(|| self.prepared.compiled.script.locate_position(0, place))
    }
}

impl Calls<'_> {
    /// Takes the arguments' values.
    pub fn call(&mut self, function: Decision, arguments: &mut [&mut Dynamic]) -> Result<Dynamic, Stop> {
        self.functions.latest.set(Some(function));
        self.functions.session.latest_return.set(None);
        self.call_named(function.name, arguments)
    }

    /// Whether it is safe to give the function a shared value, in place of a copy, as its first argument.
    pub fn only_reads(&self, function: Decision) -> bool {
        self.functions.prepared.readers.contains(&function.name)
    }

    pub fn defines(&self, function: Decision) -> bool {
        self.functions.prepared.compiled.function(function).is_some()
    }

    /// A value as a script would write it, cut short.
    pub fn show(&self, value: &Dynamic) -> String {
        self.functions.prepared.interpreter.show(value)
    }

    fn run_top_levels(&mut self) -> Result<(), Stop> {
        let Functions { prepared, session, latest, .. } = self.functions;
        let Code { names, program, .. } = prepared.code();
        session.constants.replace(Constants::new(names));
        self.global.lib.extend(program.libraries.quick.iter().cloned());
        latest.set(None);
        program.top_levels.iter().try_for_each(|name| self.call_named(name, &mut []).map(drop))
    }

    fn call_named(&mut self, name: &str, arguments: &mut [&mut Dynamic]) -> Result<Dynamic, Stop> {
        let (engine, Workspace { caches, scope }) =
            (&self.functions.prepared.interpreter.engine, &mut *self.workspace);
        let mut context = EvalContext::new(engine, self.global, caches, scope, None);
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
