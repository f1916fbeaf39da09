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
//! const LOW = 8;
//! fn turn(me) {
//!     while util::hurt(me, LOW) { … }
//! }
//! ```
//!
//! becomes the following, where `<…>` is a [hook](hooks::Hook) and the quoted names are ones that no
//! script can write:
//!
//! ```text
//! fn "anon$@0"() { const LOW = "define constant"(slot of LOW, 8); }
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
//! 4. Each function and each turn of the loop starts with a probe. Rhai's error for a stopped script has no
//!    position, so the next probe raises one that does. A probe costs the script no operation.

mod build;
mod closures;
mod frame;
mod hooks;
mod rewrite;

use std::rc::Rc;

use rhai::{AST, ImmutableString, Module, Position, Span};

pub use self::hooks::install;
use self::rewrite::Rewriter;
use crate::core::script::Script;
use crate::core::script::names::{FileNames, Names};

/// Rhai calls a function by any name that starts like a closure's, and no script can write one.
const HIDDEN: &str = "anon$";

pub struct Program {
    /// What Rhai searches for a function, last first.
    pub libraries: Vec<Rc<Module>>,
    /// The functions that run the files' top levels, imports before their importers.
    pub top_levels: Vec<ImmutableString>,
    pub loops: Vec<Loop>,
    /// Whether it has a `try`, which can swallow the error that tells where a limit struck.
    pub catches: bool,
}

pub struct Loop {
    pub file: usize,
    /// From its keyword to the end of its body.
    pub span: Span,
    /// Whether only a condition or a `break` ends it. Such a loop notes when each of its turns begins.
    pub open_ended: bool,
}

impl Loop {
    pub fn contains(&self, file: usize, position: Position) -> bool {
        self.file == file && (self.span.start()..=self.span.end()).contains(&position)
    }
}

impl Program {
    pub fn link(script: &Script, trees: &[AST], names: &Names) -> Self {
        let mut program =
            Self { libraries: Vec::new(), top_levels: Vec::new(), loops: Vec::new(), catches: false };
        if trees.len() > 1 {
            // Rhai runs a closure of the first library as part of whichever file calls it.
            program.libraries.push(Rc::default());
        }
        let mut order = Vec::new();
        order_imports(script, 0, &mut vec![false; trees.len()], &mut order);
        for file in order {
            let mut rewriter = Rewriter::new(names, file, &names.files[file], &mut program.loops);
            program.top_levels.extend(rewriter.top_level(trees[file].statements()));
            let mut library = rewriter.library();
            program.catches |= rewriter.catches;
            library.set_id(script.files[file].name.as_str());
            program.libraries.push(library.into());
        }
        program
    }

    /// The functions of `tree`, as if they stood in the script itself.
    pub fn link_addition(names: &Names, tree: &AST) -> Rc<Module> {
        Rewriter::new(names, 0, &FileNames::of_functions(tree), &mut Vec::new()).library().into()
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
    fn name(self, file: usize, closure: &str) -> ImmutableString {
        let label = match self {
            Self::Named(name) if file == 0 => return name.into(),
            Self::Named(name) => name,
            Self::Closure => "||",
            Self::Difference { reversed: false } => "a-b",
            Self::Difference { reversed: true } => "b-a",
            Self::TopLevel => "",
        };
        format!("{HIDDEN}{label}@{file}{closure}").into()
    }
}
