//! A script as a player of one match.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::{AST, Caches, Dynamic, EvalContext, Expr, GlobalRuntimeState, Map, Scope, Stmt};

use super::host::{Compiled, Host};
use super::meter::Account;
use super::session::Session;
use super::{Limits, NotAnAction, Script, ScriptResult, Scripted, memory, messages, preview};
use crate::engine::{
    Actor, Chosen, Decision, Fault, Location, Notes, Origin, Player, Question, Random, Seed,
};

/// The most text that all of a match's previews of `this` may take.
const PREVIEW_BYTES: usize = 16 << 20;

pub struct ScriptPlayer<'a> {
    host: &'a Host,
    limits: Limits,
    account: &'a Account,
    session: Rc<Session>,
    decisions: &'static [Decision],
    /// Present once the top level has run.
    state: Option<State>,
    last_preview: String,
    preview_bytes: usize,
}

/// Everything that a script keeps from call to call.
struct State {
    this: Dynamic,
    global: GlobalRuntimeState,
    /// Kept for the match, which spares each turn from looking its functions up again.
    caches: Caches,
}

/// What stopped a call.
enum Stop {
    Error(Box<rhai::EvalAltResult>),
    NotAnAction(NotAnAction),
    Panic,
}

impl<'a> ScriptPlayer<'a> {
    pub fn new<G: Scripted>(
        host: &'a Host,
        compiled: Rc<Compiled>,
        limits: Limits,
        account: &'a Account,
        game: &G,
        actor: Actor,
        seed: Seed,
    ) -> Self {
        Self {
            host,
            limits,
            account,
            session: Rc::new(Session::new(compiled, Random::for_actor(seed, actor), game.withheld(actor))),
            decisions: game.decisions(actor),
            state: None,
            last_preview: String::new(),
            preview_bytes: 0,
        }
    }

    /// Runs typed code as the body of a function of `me`, with the script's `this` and functions.
    /// Returns what it printed and its value. The player is not fit to play on afterwards.
    pub fn evaluate<G: Scripted>(
        &mut self,
        code: &str,
        view: &dyn Fn() -> G::View,
    ) -> Result<Vec<String>, Box<Fault>> {
        self.session.prints.borrow_mut().begin_call(true);
        let value =
            self.run_typed::<G, _>(code, view, |host, value| Ok(preview::of_value(&host.engine, &value)))?;
        let mut lines = self.session.prints.borrow_mut().take();
        lines.push(value);
        Ok(lines)
    }

    /// The action that typed code stands for.
    pub fn interpret<G: Scripted>(
        &mut self,
        code: &str,
        question: &Question<'_, G>,
    ) -> Result<G::Action, Box<Fault>> {
        self.run_typed::<G, _>(code, question.view, |_, value| {
            if value.is_unit() {
                return Err(Stop::NotAnAction(NotAnAction::Value(value)));
            }
            G::action(question.decision, value).map(|chosen| chosen.action).map_err(Stop::NotAnAction)
        })
    }

    /// Frees the script's values, on its own account. That can recurse as deep as they are nested.
    pub fn release(&mut self) {
        let (state, session) = (self.state.take(), &self.session);
        self.account
            .charge(&Limits::CEILING, || drop((state, session.constants.take(), session.modules.take())));
    }

    fn run_typed<G: Scripted, T>(
        &mut self,
        code: &str,
        view: &dyn Fn() -> G::View,
        read: impl FnOnce(&Host, Dynamic) -> Result<T, Stop>,
    ) -> Result<T, Box<Fault>> {
        const TYPED: Decision = Decision { name: "typed_line", ..Decision::TURN };
        let typed =
            self.host.compile(Script::from_text("the typed line", &format!("{TYPED} {{\n{code}\n}}")));
        let unplaced = |mut fault: Box<Fault>| {
            fault.location = None;
            fault.calls.clear();
            fault
        };
        let tree = &typed.trees.map_err(unplaced)?[0];
        let result = self.metered(TYPED, |player| {
            player.start()?.global.lib.push(Rc::clone(tree.shared_lib()));
            let value = player.call(TYPED, vec![Dynamic::from(view())]);
            let state = player.start()?;
            state.global.lib.pop();
            state.caches = Caches::new();
            read(player.host, value?)
        });
        result.map_err(unplaced)
    }

    fn entry(&self) -> Result<&AST, Box<Fault>> {
        self.session.compiled.trees.as_ref().map(|trees| &trees[0]).map_err(Clone::clone)
    }

    fn function(&self, decision: Decision) -> Option<&Rc<rhai::ScriptFuncDef>> {
        self.entry().ok()?.shared_lib().get_script_fn(decision.name, decision.parameters.len())
    }

    /// Refuses a script that does not compile, or lacks a function that the match will call.
    fn check_fit(&self) -> Result<(), Box<Fault>> {
        let tree = self.entry()?;
        for &decision in [Decision::INIT].iter().chain(self.decisions) {
            if self.function(decision).is_none()
                && let Some(fault) =
                    messages::missing_function(&self.host.api, &self.session.compiled.script, tree, decision)
            {
                return Err(fault);
            }
        }
        Ok(())
    }

    /// Runs script code under the limits, and puts whatever stops it into words.
    fn metered<T>(
        &mut self,
        decision: Decision,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Box<Fault>> {
        let (session, account, limits) = (Rc::clone(&self.session), self.account, self.limits);
        let (result, breach) = account.charge(&limits, || {
            session.enter(|| catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or(Err(Stop::Panic)))
        });
        let failed =
            messages::Failed { host: self.host, compiled: &session.compiled, decision, limits: &limits };
        let mut fault = match (result, breach) {
            (Ok(value), None) => return Ok(value),
            (Err(Stop::Error(error)), breach) => failed.with_error(&error, breach),
            (_, Some(breach)) => breach.fault(&limits),
            (Err(Stop::NotAnAction(problem)), None) => failed.without_action(problem),
            (Err(Stop::Panic), None) => failed.with_panic(),
        };
        fault.location = fault.location.or_else(|| self.place_of(decision));
        Err(fault.into())
    }

    /// Runs the top level if it hasn't run yet.
    fn start(&mut self) -> Result<&mut State, Stop> {
        let state = match self.state.take() {
            Some(state) => state,
            None => self.run_top_level().map_err(Stop::Error)?,
        };
        Ok(self.state.insert(state))
    }

    fn run_top_level(&self) -> ScriptResult<State> {
        let engine = &self.host.engine;
        let mut global = engine.new_global_runtime_state();
        if let Ok(tree) = self.entry() {
            if !tree.statements().is_empty() {
                let mut scope = Scope::new();
                engine.run_ast_with_scope(&mut scope, tree)?;
                self.keep_top_level(tree, &scope, &mut global);
            }
            global.lib.push(Rc::clone(tree.shared_lib()));
        }
        Ok(State { this: Map::new().into(), global, caches: Caches::new() })
    }

    /// Makes the top level's constants and imports visible in every function.
    fn keep_top_level(&self, tree: &AST, scope: &Scope<'_>, global: &mut GlobalRuntimeState) {
        let mut constants = self.session.constants.borrow_mut();
        for (name, is_constant, _) in scope.iter_raw() {
            if is_constant && let Some(value) = scope.get(name) {
                constants.insert(name.into(), value.flatten_clone());
            }
        }
        let imports = &self.session.compiled.script.files[0].imports;
        for statement in tree.statements() {
            if let Stmt::Import(parts, _) = statement
                && let (Expr::StringConstant(path, _), alias) = &**parts
                && let Some(import) = imports.iter().find(|import| import.path == path.as_str())
                && let Some(module) = self.session.modules.borrow().get(&import.file)
            {
                global.push_import(alias.name.clone(), Rc::clone(module));
            }
        }
    }

    fn call(&mut self, decision: Decision, mut arguments: Vec<Dynamic>) -> Result<Dynamic, Stop> {
        let engine = &self.host.engine;
        let State { this, global, caches } = self.start()?;
        let mut arguments: Vec<&mut Dynamic> = [this].into_iter().chain(&mut arguments).collect();
        // Rhai's way in counts two levels, and the limit is on the script's own calls.
        global.level = 0;
        let mut scope = Scope::new();
        let mut context = EvalContext::new(engine, global, caches, &mut scope, None);
        context
            .call_fn_raw(decision.name, true, true, &mut arguments)
            .map(Dynamic::flatten)
            .map_err(Stop::Error)
    }

    fn answer<G: Scripted>(
        &mut self,
        question: &Question<'_, G>,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>> {
        let decision = question.decision;
        if self.state.is_none() {
            self.check_fit()?;
            self.metered(decision, |player| player.start().map(drop))?;
        }
        if decision.optional && self.function(decision).is_none() {
            return Ok(None);
        }
        self.metered(decision, |player| {
            let value = player.call(decision, G::arguments(decision, (question.view)()))?;
            if decision == Decision::INIT || (decision.optional && value.is_unit()) {
                return Ok(None);
            }
            if value.is_unit() {
                return Err(Stop::NotAnAction(NotAnAction::Value(value)));
            }
            let chosen = G::action(decision, value).map_err(Stop::NotAnAction)?;
            // The game frees its copy later, so that one must not be on the script's account.
            Ok(Some(memory::unmetered(|| chosen.clone())))
        })
    }

    fn changed_preview(&mut self) -> Option<String> {
        if self.preview_bytes > PREVIEW_BYTES {
            return None;
        }
        let mut text = preview::of_memory(&self.host.engine, &self.state.as_ref()?.this);
        if text == self.last_preview {
            return None;
        }
        self.preview_bytes += text.len();
        if self.preview_bytes > PREVIEW_BYTES {
            text = "(`this` is not shown after this point: the match is too long)".to_owned();
        }
        self.last_preview.clone_from(&text);
        Some(text)
    }

    fn place_of(&self, decision: Decision) -> Option<Location> {
        let position =
            self.function(decision).map_or(rhai::Position::NONE, |function| function.body.start_position());
        Some(self.session.compiled.script.locate_position(0, position))
    }
}

impl<G: Scripted> Player<G> for ScriptPlayer<'_> {
    fn decide(
        &mut self,
        question: &Question<'_, G>,
        notes: &mut Notes,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>> {
        self.session.prints.borrow_mut().begin_call(notes.wants_prints);
        let answer = self.answer(question);
        notes.prints = self.session.prints.borrow_mut().take();
        if notes.wants_memory {
            notes.memory = self.changed_preview();
        }
        answer
    }

    fn locate(&self, decision: Decision, origin: Option<Origin>) -> Option<Location> {
        origin.map(|origin| self.session.compiled.script.locate(origin)).or_else(|| self.place_of(decision))
    }

    fn gambled(&self) -> bool {
        self.session.gambled.get()
    }
}
