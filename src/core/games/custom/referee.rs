//! Runs a pack's rules for one match: under their own budgets, and under the worker's guard.
//!
//! The first mistake of the rules is kept. It ends the match, whoever asked and whether or not they caught it.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::drawing::Target;
use super::functions::LIMITS;
use crate::core::engine::{Fault, Location};
use crate::core::script::guard::{self, Purpose, Scrutiny};
use crate::core::script::{
    Account, Calls, Failure, Functions, Interpreter, Prepared, ScriptResult, Stop, memory,
};

/// One copy of the rules, and what it has used.
pub struct Instance {
    functions: Functions,
    account: Account,
}

impl Instance {
    pub fn new(prepared: &Rc<Prepared>) -> Self {
        Self { functions: Functions::new(prepared), account: Account::default() }
    }

    pub fn run<T>(&self, work: impl FnOnce(&mut Calls<'_>) -> Result<T, Stop>) -> Result<T, Box<Failure>> {
        self.functions.run(&self.account, &LIMITS, work)
    }

    /// Frees its constants, and `held`, which it made. Returns the bytes that have leaked.
    pub fn release(&self, held: impl Sized) -> u64 {
        self.account.charge(&LIMITS, || drop(held));
        self.functions.release(&self.account);
        self.account.live_bytes()
    }
}

pub struct Referee {
    pub max_rounds: u32,
    pub has_secrets: bool,
    /// Where the latest drawing lets a person make each move.
    pub targets: RefCell<Vec<Target>>,
    rules_file: Location,
    prepared: OnceCell<Rc<Prepared>>,
    playing: OnceCell<Instance>,
    /// A second copy, so that recording a match changes none of its counts.
    drawing: OnceCell<Instance>,
    failure: OnceCell<Fault>,
    is_released: Cell<bool>,
}

impl Referee {
    pub fn new(max_rounds: u32, has_secrets: bool, rules_file: Location) -> Self {
        Self {
            max_rounds,
            has_secrets,
            targets: RefCell::default(),
            rules_file,
            prepared: OnceCell::new(),
            playing: OnceCell::new(),
            drawing: OnceCell::new(),
            failure: OnceCell::new(),
            is_released: Cell::new(false),
        }
    }

    /// Takes the rules from `prepare`, which counts as compiling.
    pub fn begin(&self, prepare: impl FnOnce() -> Result<Rc<Prepared>, Box<Failure>>) {
        if let Some(prepared) = self.guarded(Purpose::Compiling, prepare) {
            self.prepared.get_or_init(|| prepared);
        }
    }

    pub fn failure(&self) -> Option<&Fault> {
        self.failure.get()
    }

    pub fn interpreter(&self) -> Option<&Interpreter> {
        self.prepared.get().map(|prepared| &*prepared.interpreter)
    }

    /// Plays a step of the real match. Also returns what the rules print, if that is wanted and no secret.
    pub fn play<T>(
        &self,
        wants_prints: bool,
        work: impl FnOnce(&mut Calls<'_>) -> Result<T, Stop>,
    ) -> (Option<T>, Vec<String>) {
        let Some(rules) = self.instance(&self.playing) else { return (None, Vec::new()) };
        let step =
            || self.guarded(Purpose::Playing, || rules.functions.run_warm(&rules.account, &LIMITS, work));
        rules.functions.with_prints(wants_prints && !self.has_secrets, step)
    }

    pub fn draw<T>(&self, work: impl FnOnce(&mut Calls<'_>) -> Result<T, Stop>) -> Option<T> {
        let rules = self.instance(&self.drawing)?;
        self.guarded(Purpose::Drawing, || rules.run(work))
    }

    /// Runs the rules for a player who is looking ahead, and then charges that player.
    ///
    /// They run under their own limits, not under what the player has left. So rules that never stop are
    /// told apart from a search that is too large.
    pub fn look_ahead<T>(&self, work: impl FnOnce(&mut Calls<'_>) -> Result<T, Stop>) -> ScriptResult<T> {
        let account = Account::default();
        let result = self.instance(&self.playing).and_then(|rules| {
            self.guarded(Purpose::Playing, || rules.functions.run(&account, &LIMITS, work))
        });
        match result {
            Some(value) => account.pass_to_running_call().map(|()| value),
            None => Err(self.failure().map(Fault::summary).unwrap_or_default().into()),
        }
    }

    /// Frees all that the rules hold, with the match's `last` position. Returns the bytes that have leaked.
    pub fn release(&self, last: impl Sized) -> u64 {
        if self.is_released.replace(true) || self.playing.get().is_none() {
            return 0;
        }
        let release = || {
            let drawing = self.drawing.get().map_or(0, |rules| rules.release(()));
            drawing + self.playing.get().map_or(0, |rules| rules.release(last))
        };
        // If freeing them ended an earlier worker, this one leaves them, and is replaced after the job.
        guard::run(Purpose::Playing, release).unwrap_or_else(|_| {
            self.playing.get().into_iter().chain(self.drawing.get()).for_each(|it| it.functions.abandon());
            0
        })
    }

    fn instance<'a>(&self, cell: &'a OnceCell<Instance>) -> Option<&'a Instance> {
        let prepared = self.prepared.get().filter(|_| self.failure.get().is_none())?;
        Some(cell.get_or_init(|| Instance::new(prepared)))
    }

    fn guarded<T>(&self, purpose: Purpose, code: impl FnOnce() -> Result<T, Box<Failure>>) -> Option<T> {
        let result = guard::run(purpose, code).unwrap_or_else(|fault| Err(fault.into()));
        result.map_err(|failure| self.fail(*failure)).ok()
    }

    #[cold]
    fn fail(&self, Failure { fault, discreet }: Failure) {
        memory::unmetered(|| {
            let fault = match discreet.filter(|_| self.has_secrets && guard::scrutiny() == Scrutiny::Player) {
                Some(discreet) => discreet
                    .help("the rest of the message could give away a secret; `rhaid pack check` shows it"),
                None => fault,
            };
            let location = fault.location.clone().unwrap_or_else(|| self.rules_file.clone());
            self.failure.get_or_init(|| fault.at(location).of_rules("the game's rules failed"));
        });
    }
}
