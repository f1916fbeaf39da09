//! Statements that can't be reached, and loops that can't go round.

use rhai::{ASTFlags, ASTNode, Expr, FlowControl, Position, Stmt, StmtBlock};

use super::walker::Walker;
use crate::core::script::messages::mistake;
use crate::core::script::syntax;

impl Walker<'_> {
    pub fn unreached(&mut self, block: &StmtBlock) {
        if !self.reporting() {
            return;
        }
        let statements: Vec<&Stmt> = block.iter().filter(|it| !matches!(it, Stmt::Noop(_))).collect();
        let Some(last) = statements.iter().position(|it| leaves(it)) else { return };
        let why = match (statements[last], &statements[last + 1..]) {
            // A `break` after a `return` is a harmless habit from other languages' `switch`.
            (_, [] | [Stmt::BreakLoop(None, ..)]) => return,
            (Stmt::Return(_, flags, _), _) if flags.contains(ASTFlags::BREAK) => {
                "the `throw` before it stops the script"
            }
            (Stmt::Return(..), _) => "the `return` before it ends the function",
            (Stmt::BreakLoop(..), _) => "the statement before it leaves the loop's block",
            // A last resort after branches that all return is only caution.
            (_, [Stmt::Return(..) | Stmt::Expr(_)]) => return,
            _ => "every branch before it leaves",
        };
        self.warn(start_of(statements[last + 1]), |_| {
            mistake("this is never reached", format!("{why}, so move this further up, or remove it"))
        });
    }

    /// A loop whose body always leaves it. `for item in list { return item; }` is a way to take the first
    /// item, and `while` can stand for `if`, so only a body that chooses between ways out is a mistake.
    pub fn single_pass(&mut self, flow: &FlowControl, is_for: bool, position: Position) {
        if !self.reporting() || !flow.body.iter().any(leaves) || continues(&flow.body) {
            return;
        }
        let chooses =
            flow.body.iter().any(|it| matches!(it, Stmt::If(..) | Stmt::Switch(..) | Stmt::For(..)));
        let is_constant = |name: &rhai::ImmutableString| self.at.names.preset(name).is_some();
        let is_mistake = match &flow.expr {
            Expr::Unit(_) | Expr::BoolConstant(..) => false,
            items if is_for => chooses || syntax::variable(items).is_some_and(is_constant),
            _ => chooses && flow.body.len() > 2,
        };
        if is_mistake {
            let first = if is_for { "item" } else { "pass" };
            self.warn(position, |_| {
                mistake(
                    format!("this loop never gets past its first {first}, as every way through it leaves"),
                    "leave only when you have found what you want, and move the other `return` or `break` below the loop",
                )
            });
        }
    }
}

/// Whether what follows a statement in its block can't run after it.
fn leaves(statement: &Stmt) -> bool {
    match statement {
        Stmt::Return(..) | Stmt::BreakLoop(..) => true,
        Stmt::If(flow, _) => flow.body.iter().any(leaves) && flow.branch.iter().any(leaves),
        Stmt::Block(block) => block.iter().any(leaves),
        _ => false,
    }
}

/// Whether a loop's body has a `continue` of its own.
fn continues(body: &StmtBlock) -> bool {
    let is_loop =
        |node: &ASTNode<'_>| matches!(node, ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..)));
    !body.iter().all(|statement| {
        statement.walk(&mut Vec::new(), &mut |path| match path.last() {
            Some(ASTNode::Stmt(Stmt::BreakLoop(_, flags, _))) => {
                flags.contains(ASTFlags::BREAK) || path.iter().any(is_loop)
            }
            _ => true,
        })
    })
}

fn start_of(statement: &Stmt) -> Position {
    match statement {
        Stmt::Assignment(parts) => parts.1.lhs.start_position(),
        Stmt::Expr(expr) => expr.start_position(),
        other => other.position(),
    }
}
