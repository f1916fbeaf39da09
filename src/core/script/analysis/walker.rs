//! One pass over a script's statements and expressions.

use std::collections::HashSet;

use rhai::{ASTFlags, Expr, FlowControl, Position, ScriptFuncDef, Stmt, StmtBlock, Token};

use super::facts::{Facts, Function};
use super::scope::{Origin, Scope};
use super::{Finding, Inspection};
use crate::core::engine::{Decision, Fault};
use crate::core::script::diagnostic::Severity;
use crate::core::script::messages::Explainer;
use crate::core::script::syntax::{self, Access, Chain};
use crate::core::script::tokens;
use crate::core::script::types::Type;

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Used,
    Dropped,
}

pub struct Walker<'a> {
    pub(super) at: Inspection<'a>,
    /// Nothing in the first pass.
    pub known: Option<&'a Facts>,
    pub learnt: Facts,
    pub file: usize,
    /// The file's, in the pass that reports.
    pub tokens: Vec<(Token, Position)>,
    /// Nothing at the top level.
    pub function: Option<&'a ScriptFuncDef>,
    pub this: Type,
    /// Whether this is inside a closure that gets no `this` like the script's.
    pub in_callback: bool,
    pub scope: Scope<'a>,
    /// The functions that have been reported for replacing another.
    pub shadowed: HashSet<*const ScriptFuncDef>,
    returns: Type,
    /// How many `try` blocks enclose this point.
    tries: usize,
    findings: Vec<Finding>,
    /// The place of the finding that is being explained.
    place: Position,
    /// How many more to report.
    room: usize,
}

impl<'a> Walker<'a> {
    pub(super) fn new(at: Inspection<'a>, known: Option<&'a Facts>, room: usize) -> Self {
        let (learnt, this, scope, shadowed, returns) = Default::default();
        let findings = Vec::new();
        Self {
            at,
            known,
            learnt,
            file: 0,
            tokens: Vec::new(),
            function: None,
            this,
            in_callback: false,
            scope,
            shadowed,
            returns,
            tries: 0,
            findings,
            place: Position::NONE,
            room,
        }
    }

    pub(super) fn walk(mut self) -> (Facts, Vec<Finding>) {
        for (file, tree) in self.at.trees.iter().enumerate() {
            (self.file, self.function, self.scope, self.this) = (file, None, Scope::default(), Type::Unknown);
            if self.reporting() {
                self.tokens = tokens(&self.at.interpreter.engine, &self.at.script.files[file].text);
            }
            for statement in tree.statements() {
                self.statement(statement, Fate::Dropped);
            }
            for function in &self.at.names.files[file].functions {
                self.function(function);
            }
            if self.reporting() {
                self.comments();
            }
        }
        (self.learnt, self.findings)
    }

    pub fn explainer(&self) -> Explainer<'a> {
        self.explainer_at(self.place)
    }

    pub fn explainer_at(&self, position: Position) -> Explainer<'a> {
        let Inspection { interpreter, script, names, .. } = self.at;
        Explainer { interpreter, script, names, file: self.file, position }
    }

    /// What is known of the function being walked.
    pub fn current(&self) -> Option<&'a Function> {
        self.known?.function(self.function?)
    }

    pub fn reporting(&self) -> bool {
        self.room > 0
    }

    /// Reports what can't be right even if the script catches it.
    pub fn fail(&mut self, position: Position, explain: impl FnOnce(&Self) -> Fault) {
        self.report(Severity::Error, position, explain);
    }

    /// Reports what fails when it runs, unless the script expects that.
    pub fn error(&mut self, position: Position, explain: impl FnOnce(&Self) -> Fault) {
        if self.tries == 0 {
            self.fail(position, explain);
        }
    }

    pub fn warn(&mut self, position: Position, explain: impl FnOnce(&Self) -> Fault) {
        self.report(Severity::Warning, position, explain);
    }

    fn report(&mut self, severity: Severity, position: Position, explain: impl FnOnce(&Self) -> Fault) {
        let repeats = |found: &Finding| (found.file, found.position) == (self.file, position);
        if self.reporting() && !self.findings.iter().any(repeats) {
            self.room -= 1;
            self.place = position;
            let fault = explain(self).at(self.at.script.locate_position(self.file, position));
            self.findings.push(Finding { severity, file: self.file, position, fault });
        }
    }

    fn function(&mut self, function: &'a ScriptFuncDef) {
        let answers =
            |it: &Decision| it.name == function.name && it.parameters.len() == function.params.len();
        let decisions = self.at.interpreter.api.decisions.iter().map(|doc| doc.decision);
        let decision = decisions.chain([Decision::TURN]).find(answers).filter(|_| self.file == 0);
        let me = Type::declared(&self.at.interpreter.api, "me");
        if let Some(decision) = decision {
            let given = |&name| if name == "me" { me.clone() } else { Type::Unknown };
            self.learnt.note_call(
                function,
                Type::Memory,
                &decision.parameters.iter().map(given).collect::<Vec<_>>(),
            );
        }
        (self.function, self.scope, self.returns) = (Some(function), Scope::default(), Type::Nothing);
        let by_name = self.known.is_some_and(|known| known.keys.contains(&function.name));
        let operands =
            self.current().filter(|it| !it.passed_around && !by_name).map(|it| it.operands.as_slice());
        self.this =
            operands.and_then(<[_]>::first).filter(|it| **it != Type::Nothing).cloned().unwrap_or_default();
        let body = syntax::body(function);
        let last = self.scoped(|this| {
            for (index, name) in function.params.iter().enumerate() {
                let kind = match operands.map(|operands| operands.get(index + 1)) {
                    Some(None) if name == "me" => me.clone(),
                    Some(Some(kind)) => this.handed_over(kind.clone()),
                    _ => Type::Unknown,
                };
                this.declare(name, body.position(), kind, Origin::Parameter);
            }
            this.block(body, if decision == Some(Decision::INIT) { Fate::Dropped } else { Fate::Used })
        });
        self.learnt.function_mut(function).returns = std::mem::take(&mut self.returns).or(last);
        self.name_of_function(function);
        if decision == Some(Decision::TURN) && self.reporting() {
            self.forgetting(function);
        }
    }

    /// A helper may guard against words that it is never given, and hand back an action that it only noted.
    fn handed_over(&self, kind: Type) -> Type {
        match kind {
            Type::Word(_) => Type::String,
            Type::List(item) => Type::list_of(self.handed_over(*item)),
            _ if self.is_action(&kind) => Type::Unknown,
            _ => kind,
        }
    }

    pub fn is_action(&self, kind: &Type) -> bool {
        kind.name().is_some_and(|name| self.at.interpreter.api.is_action(name))
    }

    pub fn block(&mut self, block: &'a StmtBlock, fate: Fate) -> Type {
        let Some((last, rest)) = block.statements().split_last() else { return Type::Nothing };
        self.unreached(block);
        self.scoped(|this| {
            for statement in rest {
                this.statement(statement, Fate::Dropped);
            }
            this.statement(last, fate)
        })
    }

    fn statement(&mut self, statement: &'a Stmt, fate: Fate) -> Type {
        match statement {
            Stmt::Expr(expr) => return self.expr(expr, fate),
            Stmt::Block(block) => return self.block(block, fate),
            Stmt::If(flow, _) => {
                self.condition(&flow.expr);
                return self.block(&flow.body, fate).or(self.block(&flow.branch, fate));
            }
            Stmt::Switch(parts, position) => {
                let subject = self.operand(&parts.0);
                self.cases(&parts.0, &subject, *position);
                return parts.1.expressions.iter().fold(Type::Nothing, |result, case| {
                    self.condition(&case.lhs);
                    result.or(self.expr(&case.rhs, fate))
                });
            }
            Stmt::While(flow, position) | Stmt::Do(flow, _, position) => {
                if matches!(statement, Stmt::While(..)) {
                    self.single_pass(flow, false, *position);
                }
                return self.repetition(flow, |this| this.condition(&flow.expr));
            }
            Stmt::For(parts, position) => {
                let (item, counter, flow) = &**parts;
                self.single_pass(flow, true, *position);
                let kind = self.iterated(&flow.expr);
                return self.repetition(flow, |this| {
                    this.declare(&item.name, item.pos, kind, Origin::LoopItem);
                    counter.iter().for_each(|it| this.declare(&it.name, it.pos, Type::Int, Origin::Fresh));
                });
            }
            Stmt::TryCatch(flow, _) => return self.attempt(flow),
            Stmt::Var(parts, flags, _) => {
                self.definition(&parts.0, &parts.1, flags.contains(ASTFlags::CONSTANT))
            }
            Stmt::Assignment(parts) => self.assignment(&parts.0, &parts.1.lhs, &parts.1.rhs),
            Stmt::Return(Some(expr), flags, _) if !flags.contains(ASTFlags::BREAK) => {
                let kind = self.returned(expr);
                self.returns = std::mem::take(&mut self.returns).or(kind);
            }
            Stmt::Return(Some(expr), ..) | Stmt::BreakLoop(Some(expr), ..) => drop(self.value(expr)),
            _ => {}
        }
        Type::Nothing
    }

    fn repetition(&mut self, flow: &'a FlowControl, begin: impl FnOnce(&mut Self)) -> Type {
        self.scope.loops.push(self.scope.time);
        self.scoped(|this| {
            begin(this);
            this.block(&flow.body, Fate::Dropped);
        });
        self.scope.loops.pop();
        Type::Unknown
    }

    /// The type of each item.
    fn iterated(&mut self, expr: &'a Expr) -> Type {
        match self.stored(expr) {
            Type::List(item) => *item,
            Type::Range if matches!(expr, Expr::FnCall(call, _) if call.is_operator_call()) => Type::Int,
            kind @ (Type::Int | Type::Float | Type::Bool | Type::Map | Type::Memory | Type::Function) => {
                self.error(expr.start_position(), |it| it.explainer().iteration(&kind));
                Type::Unknown
            }
            _ => Type::Unknown,
        }
    }

    fn attempt(&mut self, flow: &'a FlowControl) -> Type {
        self.tries += 1;
        // A script may build an action only to see whether that fails.
        self.scoped(|this| {
            flow.body.iter().for_each(|statement| drop(this.statement(statement, Fate::Used)))
        });
        self.tries -= 1;
        self.scoped(|this| {
            if let Some(name) = syntax::variable(&flow.expr) {
                this.declare(name, flow.expr.position(), Type::Unknown, Origin::Fresh);
            }
            this.block(&flow.branch, Fate::Dropped);
        });
        Type::Unknown
    }

    fn definition(&mut self, variable: &rhai::Ident, value: &'a Expr, constant: bool) {
        let (kind, chain) = (self.stored(value), Chain::of(value));
        let lives_elsewhere = matches!(chain.root, Expr::Variable(..) | Expr::ThisPtr(_))
            && chain.steps.iter().all(|step| !matches!(step.access, Access::Method(_)));
        let origin = match (constant, lives_elsewhere) {
            (true, _) => Origin::Constant,
            (_, true) => Origin::Copy,
            _ => Origin::Fresh,
        };
        let slot = self.at.names.files[self.file].constants.get(&variable.name);
        if let Some(&slot) = slot.filter(|_| constant && self.function.is_none()) {
            // One that is named like the API's holds the API's value first.
            let unsure = kind == Type::Nothing || self.at.names.preset(&variable.name).is_some();
            let kind = if unsure { Type::Unknown } else { kind.clone() };
            let known = self.learnt.constants.entry(slot).or_insert(Type::Nothing);
            *known = std::mem::take(known).or(kind);
        }
        self.define(variable, value, kind, origin);
    }

    fn condition(&mut self, expr: &'a Expr) {
        let kind = self.operand(expr);
        if !matches!(kind, Type::Bool | Type::Unknown | Type::Nothing) {
            self.error(expr.position(), |it| it.explainer().condition(&kind));
        }
    }

    pub fn value(&mut self, expr: &'a Expr) -> Type {
        self.expr(expr, Fate::Used)
    }

    fn expr(&mut self, expr: &'a Expr, fate: Fate) -> Type {
        if syntax::closure(expr).is_some() {
            return self.closure(expr, &[], false);
        }
        let kind = match expr {
            Expr::BoolConstant(..) => Type::Bool,
            Expr::IntegerConstant(..) => Type::Int,
            Expr::FloatConstant(..) => Type::Float,
            Expr::CharConstant(..) => Type::Char,
            Expr::Unit(_) => Type::Nothing,
            Expr::StringConstant(text, position) => {
                self.placeholder(text, *position);
                self.learnt.keys.insert(text.clone());
                Type::String
            }
            Expr::InterpolatedString(parts, _) => {
                parts.iter().for_each(|part| drop(self.operand(part)));
                Type::String
            }
            Expr::Array(items, _) => match self.either(items) {
                Type::Nothing => Type::list_of(Type::Unknown),
                item => Type::list_of(item),
            },
            Expr::Map(parts, _) => {
                for (key, value) in &parts.0 {
                    self.learnt.keys.insert(key.name.clone());
                    self.operand(value);
                }
                Type::Map
            }
            Expr::And(operands, _) | Expr::Or(operands, _) => {
                operands.iter().for_each(|operand| self.condition(operand));
                Type::Bool
            }
            Expr::Coalesce(operands, _) => {
                self.default_in_a_sum(operands);
                self.either(operands)
            }
            Expr::Stmt(block) => return self.block(block, fate),
            Expr::FnCall(call, position) => self.call(call, *position, fate),
            Expr::ThisPtr(_) | Expr::Variable(..) | Expr::Dot(..) | Expr::Index(..) => self.chain(expr, fate),
            _ => Type::Unknown,
        };
        let acts = match &kind {
            Type::List(item) => matches!(expr, Expr::Array(..)) && self.is_action(item),
            kind => {
                self.is_action(kind)
                    && !Chain::of(expr)
                        .steps
                        .last()
                        .and_then(|it| it.method())
                        .is_some_and(|it| syntax::mutates(&it.name))
            }
        };
        if acts && fate == Fate::Dropped {
            self.warn(expr.start_position(), Self::dropped_action);
        }
        kind
    }

    fn either(&mut self, exprs: &'a [Expr]) -> Type {
        exprs.iter().fold(Type::Nothing, |kind, expr| kind.or(self.operand(expr)))
    }

    /// `given` are the types of its first parameters. A `callback` goes straight to a method such as `map`.
    pub fn closure(&mut self, expr: &Expr, given: &[Type], callback: bool) -> Type {
        let Some((name, captures)) = syntax::closure(expr) else { return Type::Unknown };
        let Some(function) = self.at.names.files[self.file].named(&name).first() else {
            return Type::Function;
        };
        let body = syntax::body(function);
        let outer = (std::mem::take(&mut self.this), std::mem::take(&mut self.returns), self.in_callback);
        // Rhai binds the item to `this` in a callback that has no parameter for it.
        self.in_callback = callback && function.params.len() > captures;
        self.scope.closures += 1;
        self.scoped(|this| {
            for (index, name) in function.params[captures..].iter().enumerate() {
                this.declare(
                    name,
                    body.position(),
                    given.get(index).cloned().unwrap_or_default(),
                    Origin::Parameter,
                );
            }
            match body.statements() {
                [Stmt::Expr(result)] if callback => this.returned(result),
                _ => this.block(body, Fate::Used),
            };
        });
        self.scope.closures -= 1;
        (self.this, self.returns, self.in_callback) = outer;
        Type::Function
    }
}
