//! Makes a function such as `turn` note which of its lines gave its result.
//!
//! Most actions remember the line that built them. One that the game built, such as an item of
//! `me.moves()`, is shown with the line that returned it instead.

use rhai::{ASTFlags, Expr, Position, Stmt, StmtBlock};

use super::build;
use super::hooks::Hook;
use crate::core::script::syntax;

/// Puts a probe before each statement of `body` that can give its result, and lists their places.
pub fn add_probes(body: &mut StmtBlock, places: &mut Vec<Position>) {
    Returns(places).block(body, true);
}

/// Throughout, `is_result` says whether the value of the code at hand becomes the function's result.
struct Returns<'a>(&'a mut Vec<Position>);

impl Returns<'_> {
    fn block(&mut self, block: &mut StmtBlock, is_result: bool) {
        let statements = std::mem::take(block.statements_mut());
        let count = statements.len();
        for (index, mut statement) in statements.into_iter().enumerate() {
            let place = self.statement(&mut statement, is_result && index + 1 == count);
            let probe = place.map(|place| build::probe(Hook::Return(self.add(place)), place));
            block.statements_mut().extend(probe.into_iter().chain([statement]));
        }
    }

    /// Returns the statement's place if it needs a probe.
    fn statement(&mut self, statement: &mut Stmt, is_result: bool) -> Option<Position> {
        let mut place = statement.position();
        match statement {
            Stmt::Return(Some(value), ASTFlags::NONE, _) => {
                self.expr(value, true);
                return Some(place);
            }
            Stmt::If(flow, _) | Stmt::TryCatch(flow, _) => {
                self.block(&mut flow.body, is_result);
                self.block(&mut flow.branch, is_result);
                return None;
            }
            Stmt::Switch(parts, _) => {
                parts.1.expressions.iter_mut().for_each(|case| self.case(&mut case.rhs, is_result));
                return None;
            }
            Stmt::Block(block) => self.block(block, is_result),
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.block(&mut flow.body, false),
            Stmt::For(parts, _) => self.block(&mut parts.2.body, false),
            Stmt::Var(parts, ..) => self.expr(&mut parts.1, false),
            Stmt::Assignment(parts) => self.expr(&mut parts.1.rhs, false),
            Stmt::Expr(value) => {
                place = value.start_position();
                self.expr(value, is_result);
            }
            Stmt::FnCall(..) => {}
            _ => return None,
        }
        is_result.then_some(place)
    }

    fn expr(&mut self, expr: &mut Expr, is_result: bool) {
        if syntax::closure(expr).is_none()
            && let Expr::Stmt(block) = expr
        {
            self.block(block, is_result);
        }
    }

    /// A case of a `switch` may be a bare expression, which needs a block to hold its probe.
    fn case(&mut self, value: &mut Expr, is_result: bool) {
        if !is_result || matches!(value, Expr::Stmt(_)) {
            return self.expr(value, is_result);
        }
        let place = value.start_position();
        let probe = build::probe(Hook::ReturnInBlock(self.add(place)), place);
        *value = build::block([probe, Stmt::Expr(value.take().into())], place);
    }

    fn add(&mut self, place: Position) -> usize {
        self.0.push(place);
        self.0.len() - 1
    }
}
