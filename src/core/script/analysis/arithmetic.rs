//! Calculations that mean something else here than in other languages, or on paper.

use rhai::{Expr, FnCallExpr, Position, Stmt};

use super::walker::Walker;
use crate::core::script::messages::{mistake, quoted};
use crate::core::script::syntax;
use crate::core::script::types::Type;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl<'a> Walker<'a> {
    pub fn arithmetic(&mut self, call: &'a FnCallExpr, kinds: &[Type], position: Position) {
        let ([left, right], [left_kind, right_kind]) = (&call.args[..], kinds) else { return };
        let is_whole = |walker: &mut Self, expr: &Expr, kind: &Type| {
            *kind == Type::Int
                || syntax::variable(expr).and_then(|it| walker.scope.find(it)).is_some_and(|it| it.counts)
        };
        match (call.name.as_str(), left, right) {
            ("/", Expr::IntegerConstant(a @ 1.., _), Expr::IntegerConstant(b, _)) if a < b => {
                self.dropped_remainder(call, position);
            }
            ("/", ..) if is_whole(self, left, left_kind) && is_whole(self, right, right_kind) => {
                self.learnt.quotients.insert((self.file, position));
            }
            ("^", Expr::IntegerConstant(2 | 10, _), Expr::IntegerConstant(2.., _)) => self.caret(position),
            // `dx ^ 2 + dy ^ 2` is read as `dx ^ (2 + dy) ^ 2`.
            ("^", _, Expr::FnCall(sum, _))
                if sum.name == "+" && matches!(sum.args[..], [Expr::IntegerConstant(2, _), _]) =>
            {
                self.caret(position);
            }
            ("&" | "|" | "^", ..) => {
                let compares = |expr: &Expr| matches!(expr, Expr::FnCall(it, _) if COMPARISONS.contains(&it.name.as_str()));
                let has_number = |expr: &Expr| matches!(expr, Expr::FnCall(it, _) if ["<<", ">>"].contains(&it.name.as_str()));
                if compares(right) && (left_kind.is_number() || has_number(left))
                    || compares(left) && right_kind.is_number()
                {
                    self.warn(position, |it| it.explainer().bits_and_comparison(&call.name));
                }
            }
            (operator, ..) if self.reporting() => {
                for (one, other) in [(left, right), (right, left)] {
                    let Some((division, at)) = self.quotient(one) else { continue };
                    let is_lost = COMPARISONS.contains(&operator) && self.is_fraction(other)
                        || operator == "*" && is_share(division);
                    if is_lost {
                        self.dropped_remainder(division, at);
                    }
                }
            }
            _ => {}
        }
    }

    /// The division of whole numbers that gives an expression its value.
    fn quotient(&mut self, expr: &'a Expr) -> Option<(&'a FnCallExpr, Position)> {
        let Expr::FnCall(call, position) = self.definition_of(expr) else { return None };
        let (call, position) = match self.at.names.files[self.file].function(&call.name, call.args.len()) {
            Some(function) if !call.is_qualified() => match syntax::body(function).statements() {
                [Stmt::Expr(result) | Stmt::Return(Some(result), ..)] => match &**result {
                    Expr::FnCall(call, position) => (call, position),
                    _ => return None,
                },
                _ => return None,
            },
            _ => (call, position),
        };
        self.known?.quotients.contains(&(self.file, *position)).then_some((call, *position))
    }

    fn is_fraction(&mut self, expr: &'a Expr) -> bool {
        match self.definition_of(expr) {
            Expr::FloatConstant(value, _) => value.abs() < 1.0 && **value != 0.0,
            Expr::FnCall(call, _) => call.name == "rand_float",
            _ => false,
        }
    }

    fn dropped_remainder(&mut self, division: &FnCallExpr, position: Position) {
        self.warn(position, |it| {
            let written = syntax::sketch_all(&division.args).join(" / ");
            let message =
                format!("whole numbers divide to a whole number, so {} has no fraction", quoted(&written));
            it.explainer().decimal_division(message)
        });
    }

    fn caret(&mut self, position: Position) {
        // Brackets, or a number in binary or hex, show that the writer does mean bits.
        let is_plain = |walker: &Self| {
            let (code, at) = walker.explainer_at(position).place()?;
            let is_decimal = |word: &str| !word.starts_with('0') && word != "(";
            (is_decimal(code.before(at)) && is_decimal(code.word(at + 1))).then_some(())
        };
        if self.reporting() && is_plain(self).is_some() {
            self.warn(position, |_| {
                mistake("`^` is the exclusive or of bits, not a power", "a power is `**`")
                    .fix("^", "**".to_owned())
            });
        }
    }

    /// `counts[key] ?? 0 + 1`, in which the sum is only the default.
    pub fn default_in_a_sum(&mut self, operands: &[Expr]) {
        if let Some(Expr::FnCall(sum, _)) = operands.last()
            && let ("+" | "-", [Expr::IntegerConstant(0, zero), _]) = (sum.name.as_str(), &sum.args[..])
            && self.reporting()
            && let Some(fault) = self.explainer_at(*zero).unbracketed_default()
        {
            self.warn(*zero, |_| fault);
        }
    }
}

/// `health / max_health`, which is only ever 0 or 1.
fn is_share(division: &FnCallExpr) -> bool {
    let [part, whole] = &syntax::sketch_all(&division.args)[..] else { return false };
    *whole != *part && whole.replace("max_", "") == *part
}
