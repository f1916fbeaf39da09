//! A script as a player of one match.

mod console;
mod outside_match;
mod overrun;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::{Caches, Dynamic, EvalContext, GlobalRuntimeState, Map, Module, Scope};

pub use self::console::{Bindings, Checkpoint, Variable};
pub use self::overrun::Investigation;
use self::overrun::SecondTry;
use crate::core::engine::{
    Actor, Chosen, Cost, Decision, Fault, FaultKind, Location, Notes, Origin, Player, Profile, Question,
    Random, Seed, Withheld,
};
use crate::core::script::compiled::{Code, Compiled};
use crate::core::script::failure::Failed;
use crate::core::script::link::{Libraries, Program, Purpose};
use crate::core::script::parse::parse;
use crate::core::script::runtime::constants::Constants;
use crate::core::script::runtime::meter::{Account, Breach};
use crate::core::script::runtime::session::{self, Session};
use crate::core::script::runtime::tracker::Tracker;
use crate::core::script::runtime::{memory, panics};
use crate::core::script::{Interpreter, Limits, NotAnAction, Script, Scripted, Without, messages};

/// The function that typed code becomes the body of.
const TYPED: Decision = Decision { name: "typed_line", ..Decision::TURN };

pub struct ScriptPlayer<'a> {
    interpreter: &'a Interpreter,
    limits: Limits,
    account: &'a Account,
    compiled: Rc<Compiled>,
    session: Rc<Session>,
    decisions: &'static [Decision],
    without: Option<Rc<Without>>,
    /// Present once the top level has run.
    state: Option<State>,
    /// What the marks are for, if it runs a program that has them.
    marks: Option<Purpose>,
    is_profiled: bool,
    investigation: Option<Rc<Investigation>>,
}

/// Everything that a script keeps from call to call.
struct State {
    this: Dynamic,
    global: GlobalRuntimeState,
    /// Kept for the match, which spares each turn from looking its functions up again.
    caches: Caches,
    /// Empty between calls. Keeping it spares each turn from allocating one.
    scope: Scope<'static>,
}

/// What stopped a call.
enum Stop {
    Error(Box<rhai::EvalAltResult>),
    NotAnAction(NotAnAction),
    Panic,
}

impl<'a> ScriptPlayer<'a> {
    pub fn new<G: Scripted>(
        interpreter: &'a Interpreter,
        compiled: Rc<Compiled>,
        limits: Limits,
        account: &'a Account,
        game: &G,
        actor: Actor,
        seed: Seed,
    ) -> Self {
        let random = Random::for_actor(seed, actor);
        let player =
            Self::outside_match(interpreter, compiled, limits, account, random, game.withheld(actor));
        Self { decisions: game.decisions(actor), ..player }
    }

    /// For a test or a judge, which no game asks anything.
    pub fn outside_match(
        interpreter: &'a Interpreter,
        compiled: Rc<Compiled>,
        limits: Limits,
        account: &'a Account,
        random: Random,
        withheld: Vec<Withheld>,
    ) -> Self {
        let loops = compiled.code.as_ref().map_or(0, |code| code.program.loops.len());
        Self {
            interpreter,
            limits,
            account,
            session: Rc::new(Session::new(Rc::clone(&compiled.script), loops, random, withheld)),
            compiled,
            decisions: &[],
            without: None,
            state: None,
            marks: None,
            is_profiled: false,
            investigation: None,
        }
    }

    /// Switches off the names that a level's `without` lists.
    pub fn without(self, names: &[String]) -> Self {
        let without = self.interpreter.without(names);
        self.session.switched_off.borrow_mut().extend(without.iter().flat_map(|it| &it.names));
        self.session.masked.borrow_mut().extend(without.iter().flat_map(|it| &it.masked));
        Self { without, ..self }
    }

    /// Keeps track of where the operations go, from the next call on.
    pub fn start_profile(&mut self) {
        self.is_profiled = true;
        self.track(Purpose::Counting);
    }

    /// Changes over to a program with marks, unless it has done so already.
    fn track(&mut self, purpose: Purpose) {
        let Some(marked) = self.compiled.marked(purpose).filter(|_| self.marks.is_none()) else { return };
        let (sites, libraries) = (marked.sites.len(), self.with_stand_ins(&marked.libraries).collect());
        self.marks = Some(purpose);
        self.session.tracker.replace(Some(Tracker::new(sites)));
        if let Some(state) = &mut self.state {
            state.global.lib = libraries;
            state.caches = Caches::new();
        }
    }

    /// A program's libraries, and then those that stand in for the names that are switched off.
    fn with_stand_ins<'b>(&'b self, own: &'b Libraries) -> impl Iterator<Item = Rc<Module>> + 'b {
        let (own, stand_ins) = match &self.without {
            Some(without) => (&own.plain, without.libraries.as_slice()),
            None => (&own.quick, &[][..]),
        };
        own.iter().chain(stand_ins).cloned()
    }

    /// The action that typed code stands for.
    pub fn interpret<G: Scripted>(
        &mut self,
        code: &str,
        question: &Question<'_, G>,
    ) -> Result<G::Action, Box<Fault>> {
        let action = self.run_typed::<G, _>(code, question.view, |_, value| {
            if value.is_unit() {
                return Err(Stop::NotAnAction(NotAnAction::Value(value)));
            }
            G::action(question.decision, value).map(|chosen| chosen.action).map_err(Stop::NotAnAction)
        })?;
        self.check_allowed(&action).map_err(|why| Fault::new(FaultKind::Runtime, why))?;
        Ok(action)
    }

    fn check_allowed(&self, action: &impl ToString) -> Result<(), String> {
        self.without.as_ref().map_or(Ok(()), |without| without.check_action(action))
    }

    /// Frees the script's values, and credits their bytes to its account. This recurses as deep as they are nested.
    pub fn release(&mut self) {
        let (state, session) = (self.state.take(), &self.session);
        self.account.charge(&Limits::CEILING, || drop((state, session.constants.take())));
    }

    fn run_typed<G: Scripted, T>(
        &mut self,
        code: &str,
        view: &dyn Fn() -> G::View,
        read: impl FnOnce(&Interpreter, Dynamic) -> Result<T, Stop>,
    ) -> Result<T, Box<Fault>> {
        let typed = Script::from_text("the typed line", &format!("{TYPED} {{\n{code}\n}}"));
        let (trees, _) = parse(self.interpreter, &typed).map_err(unplaced)?;
        let library = Program::link_addition(&self.code()?.names, &trees[0], 0);
        self.start().map_err(unplaced)?;
        let result = self.metered(Some(TYPED), |player, state| {
            state.global.lib.push(library);
            let value = state.call(player.interpreter, TYPED.name, &mut [Dynamic::from(view())]);
            state.global.lib.pop();
            state.caches = Caches::new();
            read(player.interpreter, value?)
        });
        result.map_err(unplaced)
    }

    fn code(&self) -> Result<&Code, Box<Fault>> {
        self.compiled.code.as_ref().map_err(Clone::clone)
    }

    /// Refuses a script that does not compile, or lacks a function that the match will call.
    fn check_can_play(&self) -> Result<(), Box<Fault>> {
        let (script, own) = (&self.compiled.script, &self.code()?.names.files[0]);
        let mut decisions = [Decision::INIT].iter().chain(self.decisions);
        decisions
            .find_map(|&it| messages::missing_function(&self.interpreter.api, script, own, it))
            .map_or(Ok(()), Err)
    }

    /// Runs the top levels if they haven't run yet.
    pub fn start(&mut self) -> Result<(), Box<Fault>> {
        if self.state.is_some() {
            return Ok(());
        }
        self.metered(None, |player, state| {
            let Ok(Code { names, program, .. }) = &player.compiled.code else { return Ok(()) };
            player.session.constants.replace(Constants::new(names));
            let marked = player.marks.and_then(|purpose| player.compiled.marked(purpose));
            state
                .global
                .lib
                .extend(player.with_stand_ins(marked.map_or(&program.libraries, |it| &it.libraries)));
            program
                .top_levels
                .iter()
                .try_for_each(|name| state.run(player.interpreter, name, false, &mut []).map(drop))
        })
    }

    /// Runs script code under the limits, and puts whatever stops it into words.
    fn metered<T>(
        &mut self,
        decision: Option<Decision>,
        work: impl FnOnce(&Self, &mut State) -> Result<T, Stop>,
    ) -> Result<T, Box<Fault>> {
        let later_ops = self.account.match_ops_left(&self.limits).saturating_sub(self.limits.turn_ops);
        self.session.later_ops.set(later_ops as i64);
        let extra = self.investigation.is_some().then(|| self.widen_for_investigation()).flatten();
        self.session.hidden_ops.set(extra.unwrap_or(0));
        let mut state = self.state.take();
        let (result, breach) = self.account.charge(&self.limits, || {
            let state = state.get_or_insert_with(|| State::new(self.interpreter));
            self.session.enter(|| {
                if self.marks.is_some() {
                    session::track(|tracker| tracker.begin_call(extra.unwrap_or(0)));
                }
                let result = catch_unwind(AssertUnwindSafe(|| work(self, state))).unwrap_or(Err(Stop::Panic));
                if self.marks.is_some() {
                    session::track(Tracker::end_call);
                }
                result
            })
        });
        self.state = state;
        if let Some(investigation) = self.investigation.as_ref().filter(|_| extra.is_some()) {
            let ended = breach.is_none() && matches!(result, Ok(_) | Err(Stop::NotAnAction(_)));
            investigation.call.set(SecondTry { decision, ended });
            if investigation.overrun.breach != Breach::MatchOps {
                // A fault is the one way for a player to leave a match.
                return Err(Fault::new(FaultKind::Limit, "the call has been investigated").into());
            }
        }
        match (result, breach) {
            (Ok(value), None) => Ok(value),
            (result, breach) => Err(self.fault(decision, result.err(), breach)),
        }
    }

    #[cold]
    fn fault(&self, decision: Option<Decision>, stop: Option<Stop>, breach: Option<Breach>) -> Box<Fault> {
        let code = match self.code() {
            Ok(code) => code,
            Err(fault) => return fault,
        };
        let failed = Failed {
            interpreter: self.interpreter,
            script: &self.compiled.script,
            code,
            decision,
            limits: &self.limits,
            loop_marks: &self.session.loop_marks.borrow(),
            typed: decision == Some(TYPED),
        };
        let mut fault = match (stop, breach) {
            (Some(Stop::Error(error)), breach) => failed.with_error(&error, breach),
            (_, Some(breach)) => failed.with_breach(breach),
            (Some(Stop::NotAnAction(problem)), None) => failed.without_action(problem),
            (_, None) => panics::panic_fault(panics::was_in_rhaid()),
        };
        fault.location = fault.location.or_else(|| Some(self.compiled.place_of(decision)));
        fault.into()
    }

    fn answer<G: Scripted>(
        &mut self,
        question: &Question<'_, G>,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>> {
        let decision = question.decision;
        if self.state.is_none() {
            self.check_can_play()?;
            self.start()?;
        }
        if decision.optional && self.compiled.function(decision).is_none() {
            return Ok(None);
        }
        self.session.latest_return.set(None);
        self.metered(Some(decision), |player, state| {
            let value = state.call(
                player.interpreter,
                decision.name,
                &mut G::arguments(decision, (question.view)()),
            )?;
            if decision == Decision::INIT || (decision.optional && value.is_unit()) {
                return Ok(None);
            }
            if value.is_unit() {
                return Err(Stop::NotAnAction(NotAnAction::Value(value)));
            }
            let mut chosen = G::action(decision, value).map_err(Stop::NotAnAction)?;
            chosen.origin = chosen.origin.or_else(|| player.returning_line());
            // The game frees its copy after this call has ended, so the script must not be charged for it.
            Ok(Some(memory::unmetered(|| chosen.clone())))
        })
    }

    /// The place from which the call that has just ended returned its result.
    fn returning_line(&self) -> Option<Origin> {
        let place = self.code().ok()?.program.returns[self.session.latest_return.get()?];
        Some(Origin { file: 0, line: place.line()? as u32, column: place.position().unwrap_or(1) as u32 })
    }
}

/// The places in a fault of typed code mean nothing in the script.
fn unplaced(mut fault: Box<Fault>) -> Box<Fault> {
    fault.location = None;
    fault.calls.clear();
    fault
}

impl State {
    fn new(interpreter: &Interpreter) -> Self {
        Self {
            this: Map::new().into(),
            global: interpreter.engine.new_global_runtime_state(),
            caches: Caches::new(),
            scope: Scope::new(),
        }
    }

    fn call(
        &mut self,
        interpreter: &Interpreter,
        name: &str,
        arguments: &mut [Dynamic],
    ) -> Result<Dynamic, Stop> {
        self.run(interpreter, name, true, arguments)
    }

    fn run(
        &mut self,
        interpreter: &Interpreter,
        name: &str,
        with_this: bool,
        arguments: &mut [Dynamic],
    ) -> Result<Dynamic, Stop> {
        let mut arguments: Vec<&mut Dynamic> =
            with_this.then_some(&mut self.this).into_iter().chain(arguments).collect();
        let mut context = EvalContext::new(
            &interpreter.engine,
            &mut self.global,
            &mut self.caches,
            self.scope.clear(),
            None,
        );
        context
            .call_fn_raw(name, with_this, with_this, &mut arguments)
            .map(Dynamic::flatten)
            .map_err(Stop::Error)
    }
}

impl<G: Scripted> Player<G> for ScriptPlayer<'_> {
    fn decide(
        &mut self,
        question: &Question<'_, G>,
        notes: &mut Notes,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>> {
        self.session.prints.borrow_mut().begin_call(notes.wants_prints);
        let before = self.account.ops_used();
        let answer = self.answer(question).and_then(|chosen| {
            let Some(Chosen { action, origin }) = &chosen else { return Ok(None) };
            let place = || Player::<G>::locate(self, question.decision, *origin);
            self.check_allowed(action).map_err(|why| Fault::new(FaultKind::Runtime, why).at(place()))?;
            Ok(chosen)
        });
        notes.ops = Some(self.account.ops_used() - before);
        notes.prints = self.session.prints.borrow_mut().take();
        answer
    }

    fn memory(&self) -> Option<String> {
        Some(self.interpreter.preview().of_memory(&self.state.as_ref()?.this))
    }

    fn locate(&self, decision: Decision, origin: Option<Origin>) -> Option<Location> {
        let compiled = &self.compiled;
        Some(
            origin.map_or_else(|| compiled.place_of(Some(decision)), |origin| compiled.script.locate(origin)),
        )
    }

    fn drew_random(&self) -> bool {
        self.session.drew_random.get()
    }

    fn cost(&self) -> Option<Cost> {
        Some(Cost {
            ops: self.account.ops_used(),
            peak_ops: self.account.peak_ops(),
            turn_limit: self.limits.turn_ops,
            match_limit: self.limits.match_ops,
        })
    }

    fn profile(&self) -> Option<Box<Profile>> {
        let tracker = self.session.tracker.borrow();
        let counted = || Some(self.compiled.marked(Purpose::Counting)?.profile(&tracker.as_ref()?.spent));
        self.is_profiled.then(|| counted().unwrap_or_default().into())
    }
}
