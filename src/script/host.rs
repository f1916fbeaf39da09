//! The Rhai engine of one game, set up for the script model and its limits.

use std::cell::OnceCell;

use rhai::{AST, Dynamic, Engine, Expr, ImmutableString, OptimizationLevel, Position, Stmt};

use super::link::{self, Program};
use super::lint::Finding;
use super::names::Names;
use super::natives::Natives;
use super::{Api, Limits, Script, Scripted, messages, meter, session, standard};
use crate::engine::{Fault, FaultKind};

/// Far more than a person writes, as in a chain of `else if`, and well within a worker's stack.
const EXPRESSION_DEPTH: usize = 1000;

pub struct Host {
    pub(super) engine: Engine,
    /// The declarations. Their module has moved into the engine.
    pub(super) api: Api,
    constants: Vec<(ImmutableString, Dynamic)>,
    list_games: fn() -> Vec<Api>,
    // Only messages need these.
    all_games: OnceCell<Vec<Api>>,
    natives: OnceCell<Natives>,
}

/// A script ready to play any number of matches.
pub struct Compiled {
    pub script: Script,
    pub(super) code: Result<Code, Box<Fault>>,
}

pub(super) struct Code {
    /// By file, as written.
    pub trees: Vec<AST>,
    pub names: Names,
    pub program: Program,
    /// What the checks find, once a fault has needed it.
    pub findings: OnceCell<Vec<Finding>>,
}

impl Compiled {
    /// A script that plays no turn, and has this fault instead.
    pub fn refused(script: Script, fault: Fault) -> Self {
        Self { script, code: Err(fault.into()) }
    }
}

impl Host {
    pub fn new<G: Scripted>() -> Self {
        let mut api = Api::of::<G>();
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
        // Only a backstop: each function's probe applies the limit, and keeps the error's place.
        engine.set_max_call_levels(2 * Limits::CALL_DEPTH);
        engine.set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH);
        engine.disable_symbol("eval");
        engine.on_print(session::print);
        engine.on_debug(|text, _, _| session::print(text));
        // `then_some` would build and drop a value on every operation.
        engine.on_progress(|_| if meter::tick() { Some(Dynamic::UNIT) } else { None });
        Self {
            engine,
            api,
            constants,
            list_games: Vec::new,
            all_games: OnceCell::new(),
            natives: OnceCell::new(),
        }
    }

    /// Lets messages name the game that an unknown function belongs to.
    pub fn knowing(self, list_games: fn() -> Vec<Api>) -> Self {
        Self { list_games, ..self }
    }

    pub fn compile(&self, script: Script) -> Compiled {
        let code = self.parse(&script).map(|(trees, names)| {
            let program = Program::link(&script, &trees, &names);
            Code { trees, names, program, findings: OnceCell::new() }
        });
        Compiled { script, code }
    }

    pub(super) fn parse(&self, script: &Script) -> Result<(Vec<AST>, Names), Box<Fault>> {
        if let Some(problem) = &script.problem {
            return Err(problem.clone().into());
        }
        let trees = (0..script.files.len())
            .map(|file| self.parse_file(script, file))
            .collect::<Result<Vec<_>, _>>()?;
        let names = Names::of(script, &trees, &self.constants);
        Ok((trees, names))
    }

    pub(super) fn all_games(&self) -> &[Api] {
        self.all_games.get_or_init(self.list_games)
    }

    pub(super) fn natives(&self) -> &Natives {
        self.natives.get_or_init(|| Natives::of(&self.engine))
    }

    fn parse_file(&self, script: &Script, file: usize) -> Result<AST, Box<Fault>> {
        let source = &script.files[file];
        // A first line of `#!` is for the shell; keeping its length keeps every position.
        let text = source.text.strip_prefix("#!").map(|rest| format!("//{rest}"));
        let compiled = self.engine.compile(text.as_deref().unwrap_or(&source.text));
        let tree = compiled.map_err(|error| messages::syntax_error(script, file, &error))?;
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
            let top_level = tree.statements().as_ptr_range().contains(&std::ptr::from_ref(*statement));
            if !top_level || !matches!(import.0, Expr::StringConstant(..)) {
                misplaced = Some(*position);
            }
        }
        misplaced.is_none()
    });
    misplaced
}
