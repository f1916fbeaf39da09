//! The Rhai engine of one game, set up for the script model and its limits.

use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{
    AST, Dynamic, Engine, EvalAltResult, EvalContext, Expr, GlobalRuntimeState, Module, ModuleResolver,
    OptimizationLevel, Position, Scope, Stmt,
};

use super::meter::{self, Breach};
use super::{Api, Limits, Script, ScriptResult, Scripted, messages, session};
use crate::engine::{Fault, FaultKind};

/// Far more than a person writes, as in a chain of `else if`, and well within a worker's stack.
const EXPRESSION_DEPTH: usize = 1000;

pub struct Host {
    pub(super) engine: Engine,
    /// The declarations. Their module has moved into the engine.
    pub(super) api: Api,
    /// Called only when a name is unknown, to say which game has it.
    pub(super) all_games: fn() -> Vec<Api>,
}

/// A script ready to play any number of matches.
pub struct Compiled {
    pub script: Script,
    /// By file.
    pub(super) trees: Result<Vec<AST>, Box<Fault>>,
}

impl Host {
    pub fn new<G: Scripted>() -> Self {
        Self::with_api(Api::of::<G>())
    }

    pub fn with_api(mut api: Api) -> Self {
        thread_local! {
            static STANDARD: Rc<Module> = StandardPackage::new().as_shared_module();
        }
        let module = Rc::new(std::mem::take(&mut api.module));
        let mut engine = Engine::new_raw();
        engine.register_global_module(STANDARD.with(Rc::clone));
        engine.register_global_module(Rc::clone(&module));
        // The optimiser lets a constant override a parameter of the same name.
        engine.set_optimization_level(OptimizationLevel::None);
        // Strings interned by one match would change the next one's memory count.
        engine.set_max_strings_interned(0);
        engine.set_max_call_levels(Limits::CALL_DEPTH + 1);
        engine.set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH);
        engine.disable_symbol("eval");
        engine.set_module_resolver(Imports);
        engine.on_print(session::print);
        engine.on_debug(|text, _, _| session::print(text));
        engine.on_progress(|_| meter::tick().then_some(Dynamic::UNIT));
        #[expect(deprecated, reason = "Rhai marks this hook as volatile, and its version is pinned")]
        engine.on_var(move |name, index, context| resolve(name, index, &context, &module));
        Self { engine, api, all_games: Vec::new }
    }

    /// Lets messages name the game that an unknown function belongs to.
    pub fn knowing(self, all_games: fn() -> Vec<Api>) -> Self {
        Self { all_games, ..self }
    }

    pub fn compile(&self, script: Script) -> Compiled {
        let trees = match &script.problem {
            Some(problem) => Err(Box::new(problem.clone())),
            None => (0..script.files.len()).map(|file| self.compile_file(&script, file)).collect(),
        };
        Compiled { script, trees }
    }

    fn compile_file(&self, script: &Script, file: usize) -> Result<AST, Box<Fault>> {
        let source = &script.files[file];
        // A first line of `#!` is for the shell; keeping its length keeps every position.
        let text = source.text.strip_prefix("#!").map(|rest| format!("//{rest}"));
        let compiled = self.engine.compile(text.as_deref().unwrap_or(&source.text));
        let mut tree = compiled.map_err(|error| messages::syntax_error(&self.api, script, file, &error))?;
        tree.set_source(source.name.as_str());
        match misplaced_import(&tree) {
            None => Ok(tree),
            Some(position) => {
                let fault = Fault::new(FaultKind::Syntax, "an import needs a quoted name, at the top level of the file")
                    .help("write `import \"util\" as util;` outside every function; `util::f()` then works everywhere");
                Err(fault.at(script.locate_position(file, position)).into())
            }
        }
    }
}

fn misplaced_import(tree: &AST) -> Option<Position> {
    let mut misplaced = None;
    tree.walk(&mut |path| {
        if let Some(rhai::ASTNode::Stmt(statement @ Stmt::Import(import, position))) = path.last() {
            let top_level = tree.statements().iter().any(|top| std::ptr::eq(top, *statement));
            if !top_level || !matches!(import.0, Expr::StringConstant(..)) {
                misplaced = Some(*position);
            }
        }
        misplaced.is_none()
    });
    misplaced
}

/// Finds a name that is not a local variable: the running file's constant, the script's, or the API's.
#[inline]
fn resolve(name: &str, index: usize, context: &EvalContext, api: &Module) -> ScriptResult<Option<Dynamic>> {
    if let Some(breach) = meter::breach() {
        return Err(meter::trip(breach));
    }
    if context.call_level() > Limits::CALL_DEPTH {
        return Err(meter::trip(Breach::Depth));
    }
    if index > 0 || context.scope().contains(name) {
        return Ok(None);
    }
    let of_file = context.global_runtime_state().constants.as_ref();
    let constant = of_file
        .and_then(|constants| constants.borrow_mut().get_mut(name).map(share))
        .or_else(|| session::with(|session| session.constants.borrow_mut().get_mut(name).map(share)));
    Ok(constant.or_else(|| api.get_var(name)))
}

/// A handle on a constant, so that reading a large table doesn't copy it.
fn share(constant: &mut Dynamic) -> Dynamic {
    if !constant.is_shared() && (constant.is_array() || constant.is_map() || constant.is_blob()) {
        *constant = constant.take().into_read_only().into_shared();
    }
    constant.clone()
}

/// Serves imports from the files that were read with the script.
struct Imports;

impl ModuleResolver for Imports {
    fn resolve(
        &self,
        engine: &Engine,
        source: Option<&str>,
        path: &str,
        position: Position,
    ) -> ScriptResult<Rc<Module>> {
        let compiled = session::with(|session| Rc::clone(&session.compiled));
        let importer = &compiled.script.files[compiled.script.file_index(source)];
        let import = importer.imports.iter().find(|import| import.path == path);
        let (Some(import), Ok(trees)) = (import, &compiled.trees) else {
            return Err(EvalAltResult::ErrorModuleNotFound(path.to_owned(), position).into());
        };
        if let Some(module) = session::with(|session| session.modules.borrow().get(&import.file).cloned()) {
            return Ok(module);
        }
        let mut global: GlobalRuntimeState = engine.new_global_runtime_state();
        let module = Module::eval_ast_as_new_raw(engine, &mut Scope::new(), &mut global, &trees[import.file]);
        let name = &compiled.script.files[import.file].name;
        let module =
            Rc::new(module.map_err(|error| EvalAltResult::ErrorInModule(name.clone(), error, position))?);
        session::with(|session| session.modules.borrow_mut().insert(import.file, Rc::clone(&module)));
        Ok(module)
    }
}
