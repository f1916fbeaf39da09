//! A copy of a program in which the host works out the simple expressions, since it is quicker than Rhai.
//!
//! An expression such as `min(hex.army.total, limit) > 3` only reads variables and calls
//! [queries](crate::core::script::queries). It is replaced by a shortcut, which holds both the expression and a
//! [plan](plan::Plan) of it with every name looked up.
//!
//! A shortcut tries its plan first, and charges exactly the operations that Rhai would. The plan gives up at
//! anything unusual: another type, an overflow, a missing item or a limit. The meter is then set back, and Rhai
//! works out the expression from its start. So every error, and every rule of the language, is still Rhai's.
//!
//! A plan borrows some small values that Rhai would copy, so a script may be charged a few bytes less.

mod operators;
mod plan;
mod run;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use rhai::{
    ASTFlags, CustomExpr, Dynamic, Engine, EvalContext, Expr, Expression, FlowControl, FnCallExpr, Module,
    ScriptFuncDef, Stmt, StmtBlock,
};

use self::plan::Plan;
use crate::core::script::queries::Queries;
use crate::core::script::runtime::meter::{self, Wasted};
use crate::core::script::runtime::session;
use crate::core::script::{ScriptResult, syntax};

/// Rhai takes a shortcut for custom syntax that begins with this word. No script can write it.
const KEYWORD: &str = "a shortcut";

/// Nobody pays for the work of a plan that gives up, and Rhai may never do that work: it may fail sooner. So once
/// a player's plans have wasted this much in a match, Rhai works out all that is left.
const MOST_WASTED_OPS: i64 = 1_000_000;
/// To waste no more than this takes about as long as the operations that Rhai then counts.
const TRIFLING_OPS: i64 = 32;

pub fn install(engine: &mut Engine) {
    engine.register_custom_syntax_with_state_raw(KEYWORD, |_, _, _| Ok(None), false, take_shortcut);
}

fn take_shortcut(
    context: &mut EvalContext<'_, '_, '_, '_, '_, '_>,
    written: &[Expression<'_>],
    plan: &Dynamic,
) -> ScriptResult<Dynamic> {
    // Rhai has counted the shortcut itself, which is not the script's work.
    meter::refund();
    let plan = plan.read_lock::<Rc<Plan>>().expect("a shortcut holds its plan");
    if session::with(|session| session.wasted_ops.get()) < MOST_WASTED_OPS {
        match meter::attempt(|| run::run(&plan, context)) {
            Ok(value) => return Ok(value.into_dynamic()),
            Err(Wasted(..=TRIFLING_OPS)) => {}
            Err(Wasted(ops)) => session::with(|session| session.wasted_ops.update(|wasted| wasted + ops)),
        }
    }
    context.eval_expression_tree(&written[0])
}

/// What Rhai searches for a function, last first.
#[derive(Default)]
pub struct Libraries {
    pub plain: Vec<Rc<Module>>,
    /// The same with shortcuts. They would get round a level's `without`, so such a level uses `plain`.
    pub quick: Vec<Rc<Module>>,
}

impl Libraries {
    pub fn new(plain: Vec<Rc<Module>>, queries: &Queries) -> Self {
        let quick = plain.iter().map(|library| Shortener(queries).library(library).into()).collect();
        Self { plain, quick }
    }
}

/// Which of an expression's places Rhai gives in an error about its value. A shortcut has only one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blamed {
    Operator,
    Start,
}

struct Shortener<'a>(&'a Queries);

impl Shortener<'_> {
    fn library(&self, library: &Module) -> Module {
        let mut copy = Module::new();
        library.id().map(|id| copy.set_id(id));
        for (.., function) in library.iter_script_fn_info() {
            let mut function = ScriptFuncDef::clone(function);
            self.block(syntax::body_mut(&mut function));
            copy.set_script_fn(function);
        }
        copy
    }

    fn block(&self, block: &mut StmtBlock) {
        block.statements_mut().iter_mut().for_each(|statement| self.statement(statement));
    }

    fn statement(&self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) | Stmt::TryCatch(flow, _) => {
                self.flow(flow, Blamed::Operator)
            }
            Stmt::For(parts, _) => self.flow(&mut parts.2, Blamed::Start),
            Stmt::Switch(parts, _) => {
                self.all([&mut parts.0]);
                self.all(parts.1.expressions.iter_mut().flat_map(|case| [&mut case.lhs, &mut case.rhs]));
            }
            Stmt::Var(parts, ..) => self.all([&mut parts.1]),
            Stmt::Assignment(parts) => {
                self.parts_of(&mut parts.1.lhs, Blamed::Operator);
                self.all([&mut parts.1.rhs]);
            }
            Stmt::FnCall(call, _) => self.arguments(call),
            Stmt::Block(block) => self.block(block),
            Stmt::Expr(expr) | Stmt::Return(Some(expr), ..) | Stmt::BreakLoop(Some(expr), ..) => {
                self.all([&mut **expr])
            }
            _ => {}
        }
    }

    fn flow(&self, flow: &mut FlowControl, blamed: Blamed) {
        self.expr(&mut flow.expr, blamed);
        self.block(&mut flow.body);
        self.block(&mut flow.branch);
    }

    fn all<'e>(&self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr, Blamed::Operator));
    }

    fn arguments(&self, call: &mut FnCallExpr) {
        call.args.iter_mut().for_each(|argument| self.expr(argument, Blamed::Start));
    }

    fn expr(&self, expr: &mut Expr, blamed: Blamed) {
        let Some(plan) = Plan::of(expr, self.0) else { return self.parts_of(expr, blamed) };
        let position = if blamed == Blamed::Start { expr.start_position() } else { expr.position() };
        let shortcut = CustomExpr {
            inputs: [expr.take()].into_iter().collect(),
            tokens: [KEYWORD.into()].into_iter().collect(),
            state: Dynamic::from(Rc::new(plan)),
            scope_may_be_changed: false,
            self_terminated: false,
        };
        *expr = Expr::Custom(shortcut.into(), position);
    }

    fn parts_of(&self, expr: &mut Expr, blamed: Blamed) {
        match expr {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => self.all(items.iter_mut()),
            // Both places of the first may be needed: its own operator, and the start of the whole.
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _)
                if blamed == Blamed::Start =>
            {
                self.parts_of(&mut items[0], blamed);
                self.all(&mut items[1..]);
            }
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => self.all(items.iter_mut()),
            Expr::Map(parts, _) => self.all(parts.0.iter_mut().map(|(_, value)| value)),
            Expr::Stmt(block) => self.block(block),
            Expr::FnCall(call, _) => self.arguments(call),
            Expr::MethodCall(call, _) => self.all(&mut call.args),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expr),
            _ => {}
        }
    }

    /// A chain is nested to the right, and only its root and what is in its brackets are expressions of their own.
    fn chain(&self, mut link: &mut Expr) {
        loop {
            let ends = matches!(link, Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK));
            let (Expr::Dot(parts, ..) | Expr::Index(parts, ..)) = link else {
                return self.expr(link, Blamed::Start);
            };
            self.expr(&mut parts.lhs, Blamed::Start);
            if ends {
                return self.expr(&mut parts.rhs, Blamed::Start);
            }
            link = &mut parts.rhs;
        }
    }
}
