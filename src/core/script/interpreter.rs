//! The Rhai engine of one game, set up for the script model and its limits.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use rhai::{Dynamic, Engine, ImmutableString, OptimizationLevel};

use crate::core::script::natives::Natives;
use crate::core::script::queries::Queries;
use crate::core::script::runtime::preview::Preview;
use crate::core::script::runtime::{meter, session};
use crate::core::script::{Api, Grid, Limits, Scripted, Without, link, standard};

/// Each `else if` of a chain counts as a level. This is far more than a person writes, and fits a worker's stack.
const EXPRESSION_DEPTH: usize = 1000;

pub struct Interpreter {
    pub(super) engine: Engine,
    /// The game's declarations. Their Rhai module and their queries have been moved out of them.
    pub(super) api: Api,
    pub(super) queries: Rc<Queries>,
    pub(super) constants: Vec<(ImmutableString, Dynamic)>,
    list_games: fn() -> Vec<Api>,
    /// By the list that a level gives.
    withouts: RefCell<HashMap<Vec<String>, Rc<Without>>>,
    // Only messages need these.
    all_games: OnceCell<Vec<Api>>,
    natives: OnceCell<Natives>,
}

impl Interpreter {
    pub fn new<G: Scripted>() -> Self {
        Self::of(super::library::api_of::<G>())
    }

    pub fn of(mut api: Api) -> Self {
        let module = std::mem::take(&mut api.module);
        let constants = api.constants.iter().map(|(&name, value)| (name.into(), value.clone())).collect();
        let mut engine = Engine::new_raw();
        standard::install(&mut engine);
        engine.register_global_module(module.into());
        link::install(&mut engine);
        // The optimiser lets a constant override a parameter of the same name.
        engine.set_optimization_level(OptimizationLevel::None);
        // Strings interned by one match would change the next one's memory count.
        engine.set_max_strings_interned(0);
        // The probe at the start of each function applies the real limit, with an error that has a position.
        engine.set_max_call_levels(2 * Limits::CALL_DEPTH);
        engine.set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH);
        engine.disable_symbol("eval");
        engine.on_print(session::print);
        engine.on_debug(|text, _, _| session::print(text));
        // `then_some` would build and drop a value on every operation.
        engine.on_progress(|_| if meter::tick() { Some(Dynamic::UNIT) } else { None });
        Self {
            engine,
            queries: std::mem::take(&mut api.queries).into(),
            api,
            constants,
            list_games: Vec::new,
            withouts: RefCell::default(),
            all_games: OnceCell::new(),
            natives: OnceCell::new(),
        }
    }

    /// Lets messages name the game that an unknown function belongs to.
    pub fn with_other_games(self, list_games: fn() -> Vec<Api>) -> Self {
        Self { list_games, ..self }
    }

    pub fn api(&self) -> &Api {
        &self.api
    }

    /// A value as a script would write it, cut short.
    pub fn show(&self, value: &Dynamic) -> String {
        crate::core::text::shortened(&self.preview().of_value(value), 300).into_owned()
    }

    /// The same, with a line for each field of a map, and for each row of a board.
    pub fn show_fields(&self, value: &Dynamic) -> String {
        self.preview().of_fields(value, |field| field.read_lock::<Grid>()?.as_rows())
    }

    /// What it takes to switch these names off. Nothing if there are none.
    pub fn without(&self, names: &[String]) -> Option<Rc<Without>> {
        if names.is_empty() {
            return None;
        }
        let mut known = self.withouts.borrow_mut();
        if !known.contains_key(names) {
            known.insert(names.to_vec(), Without::new(&self.api, self.natives(), names).into());
        }
        known.get(names).cloned()
    }

    pub(super) fn all_games(&self) -> &[Api] {
        self.all_games.get_or_init(self.list_games)
    }

    pub(super) fn preview(&self) -> Preview<'_> {
        Preview { engine: &self.engine, printers: &self.api.printers }
    }

    pub(super) fn natives(&self) -> &Natives {
        self.natives.get_or_init(|| Natives::of(&self.engine))
    }
}
