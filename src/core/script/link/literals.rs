//! Finds the constants whose values are known before the script runs, such as `const LOW = 8`.
//!
//! The linker writes such a value in place of the name, which is quicker to run than a read of its slot.
//! Rhai counts one operation for either, except where it takes a shortcut for literals: in an array, a
//! map, a template, an index, a range and the condition of a loop or a case. There the name stays.

use std::collections::BTreeMap;

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, ImmutableString, Position, Stmt, Token};

use crate::core::script::names::{FileNames, Slot};
use crate::core::script::syntax;

/// The functions that can tell a literal from a constant, or that cost less with one.
const NEED_THE_NAME: [&str; 7] = ["..", "..=", "Fn", "call", "curry", "is_shared", rhai::OP_CONTAINS];

#[derive(Default)]
pub struct Literals(BTreeMap<Slot, Expr>);

impl Literals {
    /// Notes the constants of one file's top level.
    pub fn add_file(&mut self, names: &FileNames, top_level: &[Stmt]) {
        let mut declarations: BTreeMap<&ImmutableString, usize> = BTreeMap::new();
        for statement in top_level {
            if let Stmt::Var(parts, ..) = statement {
                *declarations.entry(&parts.0.name).or_default() += 1;
            }
        }
        // Once a function may have run, it may have read a later constant, and that must remain an error.
        for statement in top_level.iter().take_while(|statement| !may_run_function(statement)) {
            if let Stmt::Var(parts, flags, _) = statement
                && flags.contains(ASTFlags::CONSTANT)
                && declarations[&parts.0.name] == 1
                && let Some(value) = self.value_of(&parts.1, names)
            {
                self.0.insert(names.constants[&parts.0.name], value);
            }
        }
    }

    pub fn get(&self, slot: Slot, position: Position) -> Option<Expr> {
        let mut literal = self.0.get(&slot)?.clone();
        literal.set_position(position);
        Some(literal)
    }

    fn value_of(&self, expr: &Expr, names: &FileNames) -> Option<Expr> {
        match expr {
            Expr::IntegerConstant(..)
            | Expr::FloatConstant(..)
            | Expr::BoolConstant(..)
            | Expr::CharConstant(..)
            | Expr::StringConstant(..) => Some(expr.clone()),
            Expr::FnCall(call, position) => {
                let whole = |operand| match self.value_of(operand, names)? {
                    Expr::IntegerConstant(number, _) => Some(number),
                    _ => None,
                };
                let [left, right] = call.args.as_slice() else { return None };
                let operator = match call.op_token.as_ref()? {
                    Token::Plus => i64::checked_add,
                    Token::Minus => i64::checked_sub,
                    Token::Multiply => i64::checked_mul,
                    _ => return None,
                };
                Some(Expr::IntegerConstant(operator(whole(left)?, whole(right)?)?, *position))
            }
            _ => self.0.get(names.constants.get(syntax::variable(expr)?)?).cloned(),
        }
    }
}

/// Whether literals may stand for the constants among a call's arguments.
pub fn may_be_passed_to(call: &FnCallExpr) -> bool {
    !NEED_THE_NAME.contains(&call.name.as_str())
}

fn may_run_function(statement: &Stmt) -> bool {
    let mut is_plain = |path: &[ASTNode<'_>]| match path.last() {
        Some(ASTNode::Expr(Expr::FnCall(call, _))) => call.op_token.is_some(),
        Some(ASTNode::Expr(Expr::MethodCall(..) | Expr::Stmt(..))) => false,
        _ => true,
    };
    match statement {
        Stmt::Var(parts, ..) => !parts.1.walk(&mut Vec::new(), &mut is_plain),
        _ => !matches!(statement, Stmt::Import(..) | Stmt::Export(..) | Stmt::Noop(..)),
    }
}
