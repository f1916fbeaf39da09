//! Spots the commonest loop that never stops, as in `while me.health < 20 { heal(); }`.
//!
//! It is only a guess, which spares a call that has gone over its limit from being played on for longer.
//! Where in doubt, it says that the loop may end.

use rhai::{ASTNode, Expr, FlowControl, FnCallExpr, ImmutableString, Stmt};

use crate::core::script::syntax::{self, Chain};

/// Functions that may give something else each time.
const CHANGEABLE: [&str; 7] = ["call", "match_ops_left", "ops_left", "pick", "playout", "rand", "rand_float"];

/// Whether a linked loop's condition depends only on variables that the loop leaves alone.
pub fn keeps_its_condition(flow: &FlowControl) -> bool {
    let mut read: Vec<ImmutableString> = Vec::new();
    let is_steady = flow.expr.walk(&mut Vec::new(), &mut |path| match path.last() {
        Some(ASTNode::Expr(Expr::ThisPtr(_) | Expr::Stmt(_))) => false,
        Some(ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))) => !may_change(call),
        Some(ASTNode::Expr(expr)) => {
            read.extend(syntax::variable(expr).cloned());
            true
        }
        _ => true,
    });
    let is_read =
        |expr: &Expr| syntax::variable(Chain::of(expr).root).is_some_and(|name| read.contains(name));
    let changes_first = |call: &FnCallExpr| {
        call.name == "call" || syntax::mutates(&call.name) && call.args.first().is_some_and(is_read)
    };
    let mut leaves_alone = |path: &[ASTNode<'_>]| match path.last() {
        Some(ASTNode::Stmt(Stmt::Assignment(parts))) => !is_read(&parts.1.lhs),
        Some(ASTNode::Stmt(Stmt::Share(shared))) => shared.iter().all(|(it, _)| !read.contains(&it.name)),
        Some(ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _))) => {
            !changes_first(call)
        }
        Some(ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..)))) => {
            let steps = Chain::of(chain).steps;
            let mut methods = steps.iter().filter_map(|step| step.method());
            !methods.any(|call| call.name == "call" || is_read(chain) && may_change(call))
        }
        _ => true,
    };
    is_steady
        && flow.body.statements().iter().all(|statement| statement.walk(&mut Vec::new(), &mut leaves_alone))
}

/// Whether a call may change its owner, or give another result for the same arguments.
fn may_change(call: &FnCallExpr) -> bool {
    !call.hashes.is_native_only() || syntax::mutates(&call.name) || CHANGEABLE.contains(&call.name.as_str())
}
