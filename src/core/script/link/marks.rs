//! A copy of a linked program that tells a [`Tracker`](super::super::runtime::tracker::Tracker) where it is.
//!
//! Only profiles, the explanation of a `limit` fault and the console run this copy, so that ordinary play
//! pays nothing for it. It behaves as the original does, and its marks cost the script no operation.
//!
//! ```text
//! fn far(me) {                      fn far(me) { switch <Function> { _ => {
//!     let n = 0;                        <Statement> let n = 0;
//!     while n < me.round {              <Statement> switch <Loop> { _ => {
//!         n += 1;                           while <Condition> ?? n < me.round { <Statement> n += 1; }
//!     }                                 } }
//!     n                                 <Statement> n
//! }                                 } } }
//! ```
//!
//! Rhai has no hook for the end of a function. But a `switch` keeps its value until it is left, whether by
//! `return`, `break` or an error, so the hook gives it a value that tells the tracker when it is dropped.

use std::collections::BTreeMap;

use rhai::{
    ASTFlags, BinaryExpr, Expr, FlowControl, FnCallExpr, Ident, ImmutableString, Module, Position,
    ScriptFuncDef, Stmt, StmtBlock, SwitchCasesCollection,
};

use super::hooks::Hook;
use super::{Libraries, Linked, Program, build, stuck};
use crate::core::engine::{Profile, Routine, RoutineCost, RoutineKind, SourceLine};
use crate::core::script::runtime::tracker::{Ending, Mark, Site, Spent};
use crate::core::script::{Script, syntax};

/// The variable that holds a function's result for a moment. No script can write its name.
pub const RESULT: &str = "the result";

/// The methods that may go through a whole list to find one item. `a in b` calls the first.
const SEARCHES: [&str; 2] = ["contains", "index_of"];

/// What the marks are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Counting,
    /// There is also a mark once a result has been worked out, which may have changed the variables.
    Variables,
}

pub struct Marked {
    /// In place of the program's.
    pub libraries: Libraries,
    /// By [`Site`].
    pub sites: Vec<SiteFacts>,
    routines: Vec<(Routine, Site)>,
}

pub struct SiteFacts {
    pub file: usize,
    pub position: Position,
    /// Whether it has an `in`, a `contains` or an `index_of`.
    pub searches: bool,
    routine: usize,
}

impl Marked {
    pub fn new(program: &Program, script: &Script, purpose: Purpose) -> Self {
        let mut libraries = Vec::new();
        let mut marked = Self { libraries: Libraries::default(), sites: Vec::new(), routines: Vec::new() };
        // A function may be in a library under several names, and is one routine all the same.
        let mut bodies: BTreeMap<Routine, StmtBlock> = BTreeMap::new();
        for library in &program.libraries.plain {
            let (mut copy, file) = (Module::new(), script.file_index(library.id()));
            library.id().map(|id| copy.set_id(id));
            let mut functions: Vec<_> = library.iter_script_fn_info().map(|(.., it)| it).collect();
            functions.sort_by_key(|it| (syntax::body(it).position(), it.name.clone()));
            for function in functions {
                let body = bodies.entry(routine(function, file)).or_insert_with_key(|routine| {
                    let (catches, routine) = (program.catches, routine.clone());
                    Marker {
                        marked: &mut marked,
                        file,
                        purpose,
                        catches,
                        site: Site(0),
                        exits: Exits::default(),
                    }
                    .function(routine, syntax::body(function).clone())
                });
                let mut function = ScriptFuncDef::clone(function);
                syntax::body_mut(&mut function).clone_from(body);
                copy.set_script_fn(function);
            }
            libraries.push(copy.into());
        }
        Self { libraries: Libraries::new(libraries, &program.queries), ..marked }
    }

    pub fn routine_at(&self, Site(site): Site) -> &Routine {
        &self.routines[self.sites[site].routine].0
    }

    /// `spent` is by site.
    pub fn profile(&self, spent: &[Spent]) -> Profile {
        let mut profile = Profile::default();
        let mut routines = vec![0; self.routines.len()];
        for (facts, spent) in self.sites.iter().zip(spent).filter(|(_, spent)| spent.ops > 0) {
            routines[facts.routine] += spent.ops as u64;
            profile.add_line(line_of(facts.file, facts.position), spent.ops as u64);
        }
        for ((routine, Site(start)), ops) in self.routines.iter().zip(routines) {
            let calls = spent[*start].visits;
            if calls > 0 || ops > 0 {
                profile.add_routine(routine.clone(), RoutineCost { calls, ops });
            }
        }
        profile
    }
}

fn line_of(file: usize, position: Position) -> SourceLine {
    SourceLine { file: file as u16, line: position.line().unwrap_or(1) as u32 }
}

fn routine(function: &ScriptFuncDef, file: usize) -> Routine {
    let kind = match Linked::of(&function.name) {
        Linked::Named(name) => RoutineKind::Function(name.to_owned()),
        Linked::Closure | Linked::Difference { .. } => RoutineKind::Closure,
        Linked::TopLevel => RoutineKind::TopLevel,
    };
    let start = start_of_body(syntax::body(function));
    Routine { start: line_of(file, start), column: start.position().unwrap_or(1) as u32, kind }
}

fn start_of_body(body: &StmtBlock) -> Position {
    body.statements().iter().map(start_of).fold(body.position(), Position::or_else)
}

/// Rhai gives the place of a statement's operator, which may be on a later line.
fn start_of(statement: &Stmt) -> Position {
    fn of_call(call: &FnCallExpr, position: Position) -> Position {
        call.args.iter().take(2).map(of_expr).filter(|it| !it.is_none()).fold(position, Position::min)
    }
    fn of_expr(expr: &Expr) -> Position {
        match expr {
            Expr::FnCall(call, position) => of_call(call, *position),
            _ => expr.start_position(),
        }
    }
    match statement {
        Stmt::Assignment(parts) => of_expr(&parts.1.lhs),
        Stmt::FnCall(call, position) => of_call(call, *position),
        Stmt::Expr(expr) => of_expr(expr),
        _ => statement.position(),
    }
}

/// How many ways out of a loop have been seen so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Exits {
    breaks: usize,
    returns: usize,
}

/// Marks one function.
struct Marker<'a> {
    marked: &'a mut Marked,
    file: usize,
    purpose: Purpose,
    /// Whether the program has a `try`, with which any error may be a loop's way out.
    catches: bool,
    /// The statement that is being marked.
    site: Site,
    exits: Exits,
}

impl Marker<'_> {
    fn function(mut self, routine: Routine, mut body: StmtBlock) -> StmtBlock {
        self.marked.routines.push((routine, Site(self.marked.sites.len())));
        let start = self.add_site(start_of_body(&body));
        self.block(&mut body);
        enclose(&mut body, Mark::Function(start));
        body
    }

    fn add_site(&mut self, position: Position) -> Site {
        let routine = self.marked.routines.len() - 1;
        self.marked.sites.push(SiteFacts { file: self.file, position, searches: false, routine });
        self.site = Site(self.marked.sites.len() - 1);
        self.site
    }

    fn block(&mut self, block: &mut StmtBlock) {
        let (outer, mut gives_result) = (self.site, false);
        let statements = std::mem::take(block.statements_mut());
        let marked = block.statements_mut();
        for mut statement in statements {
            if let Stmt::Share(shared) = &statement {
                gives_result = shared[0].1.is_some_and(Hook::is_return);
                marked.push(statement);
                continue;
            }
            let position = start_of(&statement);
            if !position.is_none() {
                marked.push(probe(Mark::Statement(self.add_site(position))));
            }
            self.statement(&mut statement);
            if std::mem::take(&mut gives_result) && self.purpose == Purpose::Variables {
                marked.extend(keep_result(&mut statement));
            }
            marked.push(statement);
        }
        // These statements give nothing, as a probe does, so one after them leaves the block's value as it is.
        if self.purpose == Purpose::Variables
            && matches!(marked.last(), Some(Stmt::Var(..) | Stmt::Assignment(..)))
        {
            marked.push(probe(Mark::Statement(self.site)));
        }
        self.site = outer;
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::TryCatch(flow, _) => {
                self.expr(&mut flow.expr);
                self.block(&mut flow.body);
                self.block(&mut flow.branch);
            }
            Stmt::Switch(parts, _) => {
                self.expr(&mut parts.0);
                for case in &mut parts.1.expressions {
                    self.expr(&mut case.lhs);
                    self.case(&mut case.rhs);
                }
            }
            Stmt::While(flow, _) => {
                // Rhai tests no condition that is written like this.
                let is_tested = !matches!(flow.expr, Expr::Unit(..) | Expr::BoolConstant(true, ..));
                let mark = self.repetition(flow, is_tested);
                *statement = enclosed(mark, [statement.take()]);
            }
            Stmt::Do(flow, ..) => {
                let mark = self.repetition(flow, true);
                *statement = enclosed(mark, [statement.take()]);
            }
            Stmt::For(parts, _) => {
                self.expr(&mut parts.2.expr);
                let breaks = self.exits.breaks;
                self.block(&mut parts.2.body);
                self.exits.breaks = breaks;
            }
            Stmt::Var(parts, ..) => self.expr(&mut parts.1),
            Stmt::Assignment(parts) => {
                self.expr(&mut parts.1.lhs);
                self.expr(&mut parts.1.rhs);
            }
            Stmt::FnCall(call, _) => self.call(call),
            Stmt::Block(block) => self.block(block),
            Stmt::Expr(expr) => self.expr(expr),
            Stmt::BreakLoop(value, flags, _) => {
                self.exits.breaks += usize::from(flags.contains(ASTFlags::BREAK));
                value.iter_mut().for_each(|value| self.expr(value));
            }
            Stmt::Return(value, ..) => {
                self.exits.returns += 1;
                value.iter_mut().for_each(|value| self.expr(value));
            }
            _ => {}
        }
    }

    /// Marks the inside of a `while`, `loop` or `do`, and returns the mark that opens it.
    fn repetition(&mut self, flow: &mut FlowControl, is_tested: bool) -> Mark {
        let before = self.exits;
        let is_stuck = is_tested && stuck::keeps_its_condition(flow);
        self.expr(&mut flow.expr);
        self.block(&mut flow.body);
        if is_tested {
            prefix(&mut flow.expr, Mark::Condition);
        } else {
            flow.body.statements_mut().insert(0, probe(Mark::Pass));
        }
        let ending = match (self.catches || self.exits != before, is_tested) {
            (false, false) => Ending::Impossible,
            (false, true) if is_stuck => Ending::Unlikely,
            _ => Ending::Possible,
        };
        self.exits.breaks = before.breaks;
        Mark::Loop(self.site, ending)
    }

    fn case(&mut self, value: &mut Expr) {
        match value {
            Expr::Stmt(block) if !makes_closure(block) => self.block(block),
            _ if value.start_position().is_none() => self.expr(value),
            _ => {
                let (outer, site) = (self.site, self.add_site(value.start_position()));
                self.expr(value);
                prefix(value, Mark::Case(site));
                self.site = outer;
            }
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        match expr {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => self.all(items),
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => self.all(items),
            Expr::Map(parts, _) => parts.0.iter_mut().for_each(|(_, value)| self.expr(value)),
            Expr::MethodCall(call, _) | Expr::FnCall(call, _) => self.call(call),
            Expr::Dot(parts, ..) | Expr::Index(parts, ..) => {
                self.expr(&mut parts.lhs);
                self.expr(&mut parts.rhs);
            }
            Expr::Stmt(block) if !block.is_empty() && !makes_closure(block) => {
                self.block(block);
                enclose(block, Mark::Block);
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &mut FnCallExpr) {
        self.marked.sites[self.site.0].searches |= SEARCHES.contains(&call.name.as_str());
        self.all(&mut call.args);
    }

    fn all(&mut self, exprs: &mut [Expr]) {
        exprs.iter_mut().for_each(|expr| self.expr(expr));
    }
}

/// Whether the linker wrote this block, to give a closure the variables that it captures.
fn makes_closure(block: &StmtBlock) -> bool {
    matches!(block.statements(), [Stmt::Share(shared), _] if !shared[0].0.name.is_empty())
}

fn probe(mark: Mark) -> Stmt {
    build::probe(Hook::Mark(mark), Position::NONE)
}

fn hook(mark: Mark, position: Position) -> Expr {
    build::variable(&ImmutableString::new(), Some(Hook::Mark(mark)), position)
}

/// Turns `expr` into `<mark> ?? expr`.
fn prefix(expr: &mut Expr, mark: Mark) {
    let position = expr.position();
    *expr = Expr::Coalesce(Box::new([hook(mark, position), expr.take()].into_iter().collect()), position);
}

fn enclose(block: &mut StmtBlock, mark: Mark) {
    let statements = std::mem::take(block.statements_mut());
    block.statements_mut().push(enclosed(mark, statements));
}

/// `switch <mark> { _ => { statements } }`.
fn enclosed(mark: Mark, statements: impl IntoIterator<Item = Stmt>) -> Stmt {
    let nowhere = Position::NONE;
    let case = BinaryExpr { lhs: Expr::BoolConstant(true, nowhere), rhs: build::block(statements, nowhere) };
    let cases = SwitchCasesCollection {
        expressions: [case].into_iter().collect(),
        cases: Default::default(),
        ranges: Default::default(),
        def_case: Some(0),
    };
    Stmt::Switch(Box::new((hook(mark, nowhere), cases)), nowhere)
}

/// Makes a statement that gives a result read it from a variable, and returns the statements to put before it.
fn keep_result(statement: &mut Stmt) -> Vec<Stmt> {
    let (name, pos) = (ImmutableString::from(RESULT), statement.position());
    let read = build::local(&name, std::num::NonZeroUsize::new(1), pos);
    let (free, value) = match statement {
        // Such a block has marks of its own, where more of the variables are in scope.
        Stmt::Return(Some(value), ..) | Stmt::Expr(value) if matches!(**value, Expr::Stmt(_)) => {
            return Vec::new();
        }
        Stmt::Return(Some(value), ..) | Stmt::Expr(value) => (None, std::mem::replace(&mut **value, read)),
        Stmt::FnCall(call, _) => {
            let value = Expr::FnCall(call.clone(), pos);
            *statement = Stmt::Expr(read.into());
            // Rhai counts one more operation for a call that is not a statement of its own.
            (Some(probe(Mark::Free)), value)
        }
        _ => return Vec::new(),
    };
    let keep = Stmt::Var(Box::new((Ident { name, pos }, value, None)), ASTFlags::NONE, pos);
    free.into_iter().chain([keep, probe(Mark::Result)]).collect()
}
