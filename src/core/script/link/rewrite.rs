//! Links the functions of one file.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{
    ASTFlags, BinaryExpr, Expr, FlowControl, FnCallExpr, FnCallHashes, Ident, ImmutableString, Module,
    Namespace, Position, ScriptFuncDef, Span, Stmt, StmtBlock, Token,
};

use super::build::{self, Hashes};
use super::frame::Frame;
use super::hooks::{DEFINE, Hook};
use super::literals::{self, Literals};
use super::methods::{MethodSet, MethodSets};
use super::{Linked, Loop, fields, returns, slices, transfers};
use crate::core::script::names::{FileNames, Meaning, Names, Place, Slot};
use crate::core::script::source::SourceFile;
use crate::core::script::syntax::{self, Access, Chain};

/// What the rewriters of all a program's files share.
#[derive(Default)]
pub struct Linking<'p> {
    files: &'p [SourceFile],
    decisions: &'p [&'p str],
    /// Whether this is a typed line, which joins a program that has been linked already.
    pub is_addition: bool,
    /// Which of the additions it is.
    pub number: usize,
    has_push_field: OnceCell<bool>,
    function_fields: OnceCell<BTreeSet<String>>,
    pub loops: Vec<Loop>,
    pub returns: Vec<Position>,
    pub methods: MethodSets,
    pub literals: Literals,
    /// The script's own functions that need a copy under a hidden name as well.
    pub hidden_copies: BTreeSet<ImmutableString>,
    pub catches: bool,
}

impl<'p> Linking<'p> {
    pub fn of_files(files: &'p [SourceFile], decisions: &'p [&'p str]) -> Self {
        Self { files, decisions, ..Self::default() }
    }

    pub fn of_addition(number: usize) -> Self {
        Self { is_addition: true, number, ..Self::default() }
    }

    /// Whether the script puts a function into a map's field of that name.
    pub fn may_hold_function(&self, field: &str) -> bool {
        let fields = || self.files.iter().flat_map(|file| fields::holding_functions(&file.text)).collect();
        self.function_fields.get_or_init(fields).contains(field)
    }

    fn push_is_always_native(&self) -> bool {
        !self.is_addition
            && !self
                .has_push_field
                .get_or_init(|| self.files.iter().any(|file| transfers::has_push_field(&file.text)))
    }
}

pub struct Rewriter<'a, 'p> {
    pub(super) names: &'a Names,
    pub(super) file: usize,
    /// The functions and closures that are being linked.
    pub(super) source: &'a FileNames,
    pub(super) program: &'a mut Linking<'p>,
    pub(super) library: Module,
    pub(super) hashes: Hashes,
    /// The function, then each closure that encloses this point.
    frames: Vec<Frame>,
    place: Place,
    variables_read: usize,
    /// How many calls so far are of a function that is held in a value.
    pub(super) unknown_calls: usize,
}

impl<'a, 'p> Rewriter<'a, 'p> {
    pub fn new(names: &'a Names, file: usize, source: &'a FileNames, program: &'a mut Linking<'p>) -> Self {
        let (library, hashes) = Default::default();
        Self {
            names,
            file,
            source,
            program,
            library,
            hashes,
            frames: Vec::new(),
            place: Place::Function,
            variables_read: 0,
            unknown_calls: 0,
        }
    }

    /// Makes a function of the top level, unless that has nothing to do, and returns its name.
    pub fn top_level(&mut self, statements: &[Stmt]) -> Option<ImmutableString> {
        let own = &self.names.files[self.file];
        let runs = |statement: &&Stmt| !matches!(statement, Stmt::Import(..) | Stmt::Export(..));
        let mut body =
            StmtBlock::new(statements.iter().filter(runs).cloned(), Position::NONE, Position::NONE);
        if body.is_empty() {
            return None;
        }
        self.frames.push(Frame::default());
        self.place = Place::TopLevel;
        self.block(&mut body);
        self.place = Place::Function;
        self.frames.pop();
        for statement in body.statements_mut() {
            if let Stmt::Var(parts, flags, position) = statement {
                flags.remove(ASTFlags::EXPORTED);
                if flags.contains(ASTFlags::CONSTANT) {
                    parts.1 = self.define(own.constants[&parts.0.name], parts.1.take(), *position);
                }
            }
        }
        for (name, slot) in own.exports.values().filter(|(name, slot)| own.constants.get(name) != Some(slot))
        {
            let export = self.define(*slot, build::variable(name, None, Position::NONE), Position::NONE);
            body.statements_mut().push(Stmt::Expr(export.into()));
        }
        let name = Linked::TopLevel.name(self.file);
        self.library.set_script_fn(build::function(name.clone(), &[], body));
        Some(name)
    }

    /// Adds the file's functions to its library, and returns them in the order of the source.
    pub fn functions(&mut self) -> Vec<Rc<ScriptFuncDef>> {
        self.source.functions.iter().map(|function| self.function(function)).collect()
    }

    fn function(&mut self, function: &ScriptFuncDef) -> Rc<ScriptFuncDef> {
        let mut linked = function.clone();
        self.function_body(syntax::body_mut(&mut linked), &function.params);
        // A test's function gets no plain name, by which the player's script could call the test's own answer.
        let is_players = !self.source.of_level;
        if is_players && self.file > 0 {
            // Only a name that is worked out while running, as in `Fn(name)`, reaches this one.
            self.library.set_script_fn(linked.clone());
        } else if is_players && self.program.decisions.contains(&function.name.as_str()) {
            returns::add_probes(syntax::body_mut(&mut linked), &mut self.program.returns);
        }
        let linked = Rc::new(ScriptFuncDef { name: Linked::Named(&function.name).name(self.file), ..linked });
        self.library.set_script_fn(Rc::clone(&linked));
        linked
    }

    fn define(&mut self, Slot(slot): Slot, value: Expr, position: Position) -> Expr {
        self.hashes.native_call(DEFINE, vec![Expr::IntegerConstant(slot as i64, position), value], position)
    }

    pub(super) fn function_body(&mut self, body: &mut StmtBlock, params: &[ImmutableString]) -> Frame {
        self.frames.push(Frame { locals: params.to_vec(), ..Frame::default() });
        self.block(body);
        let probe = build::probe(Hook::Call, body.position());
        body.statements_mut().insert(0, probe);
        self.frames.pop().unwrap_or_default()
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("code is always inside a function")
    }

    fn block(&mut self, block: &mut StmtBlock) {
        self.scoped([], |this| {
            block.statements_mut().iter_mut().for_each(|statement| this.statement(statement))
        });
    }

    fn scoped(&mut self, locals: impl IntoIterator<Item = ImmutableString>, link: impl FnOnce(&mut Self)) {
        let outer = self.frame().locals.len();
        self.frame().locals.extend(locals);
        link(self);
        self.frame().locals.truncate(outer);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) => {
                self.expr_or_literal(&mut flow.expr);
                self.block(&mut flow.body);
                self.block(&mut flow.branch);
            }
            Stmt::Switch(parts, _) => {
                self.expr(&mut parts.0);
                for case in &mut parts.1.expressions {
                    self.expr(&mut case.lhs);
                    self.expr(&mut case.rhs);
                }
            }
            Stmt::While(flow, position) | Stmt::Do(flow, _, position) => {
                self.repetition(flow, *position, None)
            }
            Stmt::For(parts, position) => {
                let (item, counter, flow) = &mut **parts;
                let variables = counter.iter().chain([&*item]).map(|variable| variable.name.clone());
                self.repetition(flow, *position, Some(variables.collect()));
            }
            Stmt::Var(parts, ..) => {
                self.expr_or_literal(&mut parts.1);
                self.frame().locals.push(parts.0.name.clone());
            }
            Stmt::Assignment(parts) => {
                self.expr_or_literal(&mut parts.1.rhs);
                self.target(&mut parts.1.lhs);
            }
            Stmt::FnCall(call, _) => self.call(call, false),
            Stmt::Block(block) => self.block(block),
            Stmt::TryCatch(flow, _) => {
                self.program.catches = true;
                self.block(&mut flow.body);
                self.scoped(syntax::variable(&flow.expr).cloned(), |this| this.block(&mut flow.branch));
            }
            Stmt::Expr(expr) | Stmt::Return(Some(expr), ..) => self.expr_or_literal(expr),
            Stmt::BreakLoop(Some(expr), ..) => self.expr(expr),
            _ => {}
        }
    }

    /// Links a loop. Only a `for` has `variables`.
    fn repetition(
        &mut self,
        flow: &mut FlowControl,
        start: Position,
        variables: Option<Vec<ImmutableString>>,
    ) {
        let (id, open_ended) = (self.program.loops.len(), variables.is_none());
        let end = flow.body.end_position().max(flow.expr.position());
        self.program.loops.push(Loop { file: self.file, span: Span::new(start, end), open_ended });
        self.expr(&mut flow.expr);
        let read_before = self.variables_read;
        self.scoped(variables.into_iter().flatten(), |this| this.block(&mut flow.body));
        // Reading a variable raises an error with a position too, so a `for` that reads one needs no probe.
        if open_ended || self.variables_read == read_before {
            let body = flow.body.statements_mut();
            if body.is_empty() {
                // The probe costs nothing, so an empty body needs a statement for each iteration to pay for.
                body.push(Stmt::Noop(start));
            }
            body.insert(0, build::probe(Hook::Loop(id), start));
        }
    }

    /// Links what is assigned to.
    fn target(&mut self, target: &mut Expr) {
        slices::link(target, &mut self.hashes);
        let root = match target {
            Expr::Dot(parts, ..) | Expr::Index(parts, ..) => {
                self.expr(&mut parts.rhs);
                &mut parts.lhs
            }
            variable => variable,
        };
        self.frame().changed.extend(syntax::variable(root).cloned());
        if let Expr::Variable(parts, _, position) = root
            && self.meaning(parts.0.is_some(), &parts.2, &parts.1, *position).is_some()
        {
            *root = build::variable(&parts.1, Some(Hook::Write), *position);
        }
    }

    pub(super) fn expr(&mut self, expr: &mut Expr) {
        if let Some((name, captures)) = syntax::closure(expr) {
            return self.closure(expr, &name, captures);
        }
        match expr {
            Expr::Variable(parts, _, position) => {
                match self.meaning(parts.0.is_some(), &parts.2, &parts.1, *position) {
                    Some(Meaning::Constant(slot)) => {
                        *expr = build::variable(&parts.1, Some(Hook::Read(slot)), *position)
                    }
                    Some(Meaning::Function(file, function)) => {
                        *expr = self.pointer(file, function, *position)
                    }
                    None => {}
                }
            }
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => self.all(items),
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => self.all(items),
            Expr::Map(parts, _) => parts.0.iter_mut().for_each(|(_, value)| self.expr(value)),
            Expr::Stmt(block) => self.block(block),
            Expr::MethodCall(call, _) => self.call(call, true),
            Expr::FnCall(call, position) => {
                self.call(call, false);
                if let Some(better) =
                    self.named_pointer(call, *position).or_else(|| search_in_place(call, *position))
                {
                    *expr = better;
                }
            }
            Expr::Dot(..) | Expr::Index(..) => {
                slices::link(expr, &mut self.hashes);
                self.chain(expr);
            }
            _ => {}
        }
    }

    /// Links an expression in a place where a [literal](literals) does and costs the same as a constant.
    fn expr_or_literal(&mut self, expr: &mut Expr) {
        self.expr(expr);
        if let Expr::Variable(parts, None, position) = expr
            && let Some(slot) = parts.0.and_then(Hook::slot_read)
            && let Some(literal) = self.program.literals.get(slot, *position)
        {
            *expr = literal;
            self.variables_read -= 1;
        }
    }

    fn all(&mut self, exprs: &mut [Expr]) {
        exprs.iter_mut().for_each(|expr| self.expr(expr));
    }

    /// What a name stands for, or nothing if it is unknown or a local variable. A closure that uses a local
    /// variable from outside itself captures it here. `has_index` says that Rhai's parser found the variable.
    pub(super) fn meaning(
        &mut self,
        has_index: bool,
        module: &Namespace,
        name: &ImmutableString,
        pos: Position,
    ) -> Option<Meaning<'a>> {
        self.variables_read += 1;
        if module.is_empty() {
            if has_index || self.frame().locals.contains(name) {
                return None;
            }
            if self.frames.iter().any(|frame| frame.locals.contains(name)) {
                let captures = &mut self.frame().captures;
                if !captures.iter().any(|capture| capture.name == *name) {
                    captures.push(Ident { name: name.clone(), pos });
                }
                return None;
            }
        }
        self.names.value(self.file, self.place, module, name)
    }

    fn call(&mut self, call: &mut FnCallExpr, is_method: bool) {
        self.note_call(call, is_method);
        if !is_method && ["call", "curry"].contains(&call.name.as_str()) {
            call.args.iter_mut().for_each(|argument| self.copied(argument));
        } else if literals::may_be_passed_to(call) {
            call.args.iter_mut().for_each(|argument| self.expr_or_literal(argument));
        } else {
            self.all(&mut call.args);
        }
        if call.op_token == Some(Token::PowerOf) {
            // Rhai's shortcut for operators would bypass the portable `**`.
            call.op_token = None;
        }
        let native = call.hashes.native();
        match self.imported_method(call, is_method).or_else(|| self.script_function(call)) {
            Some(name) => {
                let script = self.hashes.of(name, call.args.len());
                call.hashes = FnCallHashes::from_script_and_native(script, native);
                call.namespace = Namespace::NONE;
            }
            None => call.hashes = FnCallHashes::from_native_only(native),
        }
        if is_method {
            transfers::link(call, &mut self.hashes, || self.program.push_is_always_native());
        }
    }

    /// The linked name of the script function that the call names.
    fn script_function(&self, call: &FnCallExpr) -> Option<ImmutableString> {
        let (file, function) =
            self.names.function(self.file, &call.namespace, &call.name, call.args.len())?;
        Some(Linked::Named(&function.name).name(file))
    }

    /// The name to call, if an imported file has a method that the call may mean.
    fn imported_method(&mut self, call: &FnCallExpr, is_method: bool) -> Option<ImmutableString> {
        let imports = is_method.then(|| self.names.imported_methods(self.file, call))?;
        if imports.is_empty() {
            return None;
        }
        if self.program.is_addition {
            // It is too late to make copies, but every function can also be reached by its plain name.
            return Some(call.name.clone());
        }
        let (arguments, own) = (call.args.len(), self.script_function(call).map(|_| self.file));
        Some(self.program.methods.name_for(&call.name, MethodSet { arguments, own, imports }))
    }

    /// `call(f, LIST)` and `curry(f, LIST)` would hand on the constant itself. A block gives a copy.
    fn copied(&mut self, argument: &mut Expr) {
        if let Expr::Variable(parts, _, position) = argument
            && let Some(Meaning::Constant(slot)) =
                self.meaning(parts.0.is_some(), &parts.2, &parts.1, *position)
        {
            let read = build::variable(&parts.1, Some(Hook::ReadInBlock(slot)), *position);
            *argument = build::block([Stmt::Expr(read.into())], *position);
        } else {
            self.expr(argument);
        }
    }
}

/// Turns `key in this.seen` into `this.seen.contains(key)`, which doesn't copy what it searches. The same
/// goes for `key in CONSTANT`.
fn search_in_place(call: &mut FnCallExpr, position: Position) -> Option<Expr> {
    if call.name != rhai::OP_CONTAINS || call.args.len() != 2 || !call.hashes.is_native_only() {
        return None;
    }
    let chain = Chain::of(&call.args[0]);
    let plain = chain.steps.iter().all(|step| matches!(step.access, Access::Property(_)) && !step.optional);
    let root_fits = match chain.root {
        Expr::ThisPtr(_) => true,
        // A constant. Rhai already searches a local variable in place.
        Expr::Variable(parts, None, _) => parts.0.is_some() && chain.steps.is_empty(),
        _ => false,
    };
    if !(plain && root_fits) {
        return None;
    }
    let mut owner = call.args.remove(0);
    let mut end = &mut owner;
    while let Expr::Dot(parts, ..) = end {
        end = &mut parts.rhs;
    }
    let method = Expr::MethodCall(Box::new(FnCallExpr { op_token: None, ..call.clone() }), position);
    *end = Expr::Dot(Box::new(BinaryExpr { lhs: end.take(), rhs: method }), ASTFlags::NONE, position);
    Some(owner)
}
