//! Turns a script's files into one program in which every name is already resolved.
//!
//! Rhai looks names up while running, through one cache and whichever files are on the call stack. A
//! script's `fn max` would then replace the `max` that its import calls, and closures would lose their
//! file. So the linker rewrites Rhai's syntax trees once, before any match.
//!
//! # An example
//!
//! ```text
//! // bot.rhai (file 0)                      // util.rhai (file 1)
//! import "util" as util;                    fn hurt(me, limit) { me.health < limit }
//! const LOW = max(8, 3);
//! fn turn(me) {
//!     while util::hurt(me, LOW) { … }
//! }
//! ```
//!
//! becomes the following, where `<…>` is a [hook](hooks::Hook) and the quoted names are ones that no
//! script can write:
//!
//! ```text
//! fn "anon$@0"() { const LOW = "define constant"(slot of LOW, max(8, 3)); }
//! fn turn(me) {
//!     <Call>
//!     while "anon$hurt@1"(me, <Read slot of LOW>) { <Loop 0> … }
//! }
//! fn "anon$hurt@1"(me, limit) { <Call> me.health < limit }
//! ```
//!
//! 1. The top level became a function, which runs once a match and stores each constant in a numbered slot.
//! 2. `LOW` became a read of that slot. A function of Rhai's could not have seen the constant at all.
//! 3. The import is gone. Its function has a name of its own, so a `fn hurt` in `bot.rhai` can't replace it.
//! 4. Each function and each iteration starts with a probe, which is a statement that only calls a hook.
//!    Rhai's error for a stopped script has no position, so the next probe raises one that does. A probe
//!    costs the script no operation.
//!
//! Smaller rewrites have a module each: `literals`, `methods`, `pointers`, `returns`, `slices` and `transfers`.
//! `marks` makes a copy of the program that says where it is as it runs, and `shortcuts` one that runs quicker.

mod build;
mod closures;
mod fields;
mod frame;
mod hooks;
mod literals;
mod marks;
mod methods;
mod pointers;
mod returns;
mod rewrite;
mod shortcuts;
mod slices;
mod stuck;
mod transfers;

use std::rc::Rc;

use rhai::{AST, Engine, ImmutableString, Module, Position, ScriptFuncDef, Span};

pub use self::marks::{Marked, Purpose, RESULT};
use self::rewrite::{Linking, Rewriter};
pub use self::shortcuts::Libraries;
pub use self::transfers::{PUSH_TAKEN, TAKE_TO_PUSH};
use crate::core::script::Script;
use crate::core::script::names::{FileNames, Names};
use crate::core::script::queries::Queries;

/// Rhai calls a function by any name that starts like a closure's, and no script can write one.
const HIDDEN: &str = "anon$";

/// Gives the engine the hooks and hidden functions that a linked program calls.
pub fn install(engine: &mut Engine) {
    hooks::install(engine);
    shortcuts::install(engine);
    slices::install(engine);
}

pub struct Program {
    pub libraries: Libraries,
    /// The functions that run the files' top levels, imports before their importers.
    pub top_levels: Vec<ImmutableString>,
    pub loops: Vec<Loop>,
    /// The places in the script's own file at which a function that the game calls can give its result.
    pub returns: Vec<Position>,
    /// Whether it has a `try`, which can swallow the error that tells where a limit was reached.
    pub catches: bool,
    queries: Rc<Queries>,
}

pub struct Loop {
    pub file: usize,
    /// From its keyword to the end of its body.
    pub span: Span,
    /// Whether only a condition or a `break` ends it. Such a loop notes when each iteration begins.
    pub open_ended: bool,
}

impl Loop {
    pub fn contains(&self, file: usize, position: Position) -> bool {
        self.file == file && (self.span.start()..=self.span.end()).contains(&position)
    }
}

impl Program {
    /// `decisions` are the names of the functions that the game calls.
    pub fn link(
        script: &Script,
        trees: &[AST],
        names: &Names,
        decisions: &[&str],
        queries: &Rc<Queries>,
    ) -> Self {
        let mut linking = Linking::of_files(&script.files, decisions);
        let (mut order, mut top_levels, mut linked) = (Vec::new(), Vec::new(), Vec::new());
        // An exercise's tests go first, so that nothing the player does can change their constants.
        let mut seen = vec![false; trees.len()];
        for entry in script.files.iter().position(|file| file.of_level).into_iter().chain([0]) {
            order_imports(script, entry, &mut seen, &mut order);
        }
        for file in order {
            linking.literals.add_file(&names.files[file], trees[file].statements());
            let mut rewriter = Rewriter::new(names, file, &names.files[file], &mut linking);
            top_levels.extend(rewriter.top_level(trees[file].statements()));
            let functions = rewriter.functions();
            linked.push((file, functions, rewriter.library));
        }
        // Rhai runs a closure of the first library as part of whichever file calls it, so that one is empty.
        let mut libraries: Vec<Rc<Module>> = (trees.len() > 1).then(Rc::default).into_iter().collect();
        for (file, functions, mut library) in linked {
            for (written, function) in names.files[file].functions.iter().zip(&functions) {
                linking.methods.add_copies(file, &written.name, function, &mut library);
                if file == 0 && linking.hidden_copies.contains(&written.name) {
                    let name = Linked::hidden_name(&written.name, file);
                    library.set_script_fn(ScriptFuncDef { name, ..ScriptFuncDef::clone(function) });
                }
            }
            library.set_id(script.files[file].name.as_str());
            libraries.push(library.into());
        }
        let Linking { loops, returns, catches, .. } = linking;
        Self {
            libraries: Libraries::new(libraries, queries),
            top_levels,
            loops,
            returns,
            catches,
            queries: Rc::clone(queries),
        }
    }

    /// The functions of `tree`, as if they stood in the script itself. Two additions whose closures may meet
    /// need different numbers.
    pub fn link_addition(names: &Names, tree: &AST, number: usize) -> Rc<Module> {
        let (source, mut linking) = (FileNames::of_functions(tree), Linking::of_addition(number));
        let mut rewriter = Rewriter::new(names, 0, &source, &mut linking);
        rewriter.functions();
        rewriter.library.into()
    }
}

fn order_imports(script: &Script, file: usize, seen: &mut [bool], order: &mut Vec<usize>) {
    if !std::mem::replace(&mut seen[file], true) {
        script.files[file].imports.iter().for_each(|import| order_imports(script, import.file, seen, order));
        order.push(file);
    }
}

/// What a function of a linked program was in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linked<'a> {
    Named(&'a str),
    Closure,
    /// The closure `|a, b| a - b` or `|a, b| b - a`, which `sort` needn't call to order numbers.
    Difference {
        reversed: bool,
    },
    TopLevel,
}

impl<'a> Linked<'a> {
    pub fn of(name: &'a str) -> Self {
        match name.strip_prefix(HIDDEN).and_then(|rest| rest.split('@').next()) {
            None => Self::Named(name),
            Some("||") => Self::Closure,
            Some("a-b") => Self::Difference { reversed: false },
            Some("b-a") => Self::Difference { reversed: true },
            Some("") => Self::TopLevel,
            Some(name) => Self::Named(name),
        }
    }

    /// The script's own functions keep their names, for the game and for `Fn(name)` to call.
    pub(super) fn name(self, file: usize) -> ImmutableString {
        let label = match self {
            Self::Named(name) if file == 0 => return name.into(),
            Self::Named(name) => name,
            Self::Closure => "||",
            Self::Difference { reversed: false } => "a-b",
            Self::Difference { reversed: true } => "b-a",
            Self::TopLevel => "",
        };
        Self::hidden_name(label, file)
    }

    fn hidden_name(label: &str, file: usize) -> ImmutableString {
        format!("{HIDDEN}{label}@{file}").into()
    }
}
