//! Tells whether a function only reads its first argument, so that it need not be given a copy.
//!
//! The answer is yes only for the plainest functions. A wrong yes would let one change its caller's value.

use rhai::{ASTNode, Expr, FnCallExpr, ScriptFuncDef, Stmt};

use super::names::Names;
use super::syntax;

/// The library's methods that change nothing and call nothing.
const READING: [&str; 6] = ["contains", "get", "is_empty", "len", "line", "longest_run"];

pub fn only_reads_first_argument(function: &ScriptFuncDef, names: &Names) -> bool {
    let Some(parameter) = function.params.first() else { return false };
    let is_parameter = |expr: &Expr| matches!(expr, Expr::Variable(variable, ..) if variable.1 == *parameter);
    // A native function may change a variable that is passed to it, and `f!()` any variable.
    let is_harmless = |call: &FnCallExpr| !call.capture_parent_scope && !call.args.iter().any(is_parameter);
    let is_reading =
        |name: &str| READING.contains(&name) && names.files.iter().all(|it| it.named(name).is_empty());
    let mut reads = |path: &[ASTNode<'_>]| match path.last() {
        Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => match &assignment.1.lhs {
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) => !is_parameter(&chain.lhs),
            target => !is_parameter(target),
        },
        Some(ASTNode::Stmt(Stmt::Share(..))) => false,
        Some(ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _))) => {
            is_harmless(call)
        }
        Some(ASTNode::Expr(Expr::MethodCall(call, _))) => is_reading(&call.name) && is_harmless(call),
        _ => true,
    };
    syntax::body(function).statements().iter().all(|statement| statement.walk(&mut Vec::new(), &mut reads))
}
