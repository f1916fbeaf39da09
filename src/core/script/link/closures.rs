//! Closures, and the variables that they capture.
//!
//! Rhai locks a captured variable for the whole of a chain that starts with it, and calls any use of it
//! meanwhile a data race. `me.listen().filter(|tile| me.distance_to(tile.position) < 3)` would fail. So a
//! chain that only reads its variable works on a copy, and one that may change it gives its closures a copy.
//! A chain is an expression such as `a.b[c].d()`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use rhai::{ASTFlags, Expr, FnCallExpr, Ident, ImmutableString, Namespace, Stmt, StmtBlock, Token};

use super::frame::Frame;
use super::hooks::SNAPSHOT;
use super::rewrite::Rewriter;
use super::{Linked, build};
use crate::core::script::syntax::{self, Chain};

/// Methods that change their owner and call a function on its items.
const REARRANGING: &[&str] = &["dedup", "drain", "for_each", "retain", "sort", "sort_by", "sort_by_key"];

impl Rewriter<'_, '_> {
    pub(super) fn chain(&mut self, expr: &mut Expr) {
        let chain = Chain::of(expr);
        let mut methods = chain.steps.iter().filter_map(|step| step.method());
        let calls_back = methods.clone().any(|call| self.is_own(call) || self.takes_function(call));
        // Past its first method, a chain works on that method's result and no longer on the variable.
        let changes = methods.next().is_some_and(|call| self.is_own(call) || self.mutates(call));
        let root = syntax::variable(chain.root).cloned();
        let (Expr::Dot(parts, ..) | Expr::Index(parts, ..)) = expr else { return };

        let frame = self.frame();
        let (captured_before, locked_before) = (frame.captured_by_closures.len(), frame.locked.len());
        frame.changed.extend(root.clone().filter(|_| changes));
        frame.locked.extend(root.clone().filter(|_| changes && calls_back));
        let unknown_before = self.unknown_calls;
        self.expr(&mut parts.lhs);
        self.expr(&mut parts.rhs);
        let calls_unknown = self.unknown_calls > unknown_before;
        let frame = self.frame();
        frame.locked.truncate(locked_before);

        let races = |root| {
            frame.captured_by_closures[captured_before..].contains(&root)
                || calls_unknown && frame.shares(&root)
        };
        if calls_back && !changes && root.is_some_and(races) {
            let position = parts.lhs.position();
            parts.lhs = build::block([Stmt::Expr(parts.lhs.take().into())], position);
        }
    }

    /// Notes what a call may do to captured variables. Its closures must not be linked yet.
    pub(super) fn note_call(&mut self, call: &FnCallExpr, is_method: bool) {
        let first = call.args.first();
        // `index_of` can take a function, but is nearly always given an item to look for.
        let stored =
            first.is_some_and(|it| matches!(it, Expr::Variable(..) | Expr::Dot(..) | Expr::Index(..)));
        if call.name == "call" || self.takes_function(call) && stored && call.name != "index_of" {
            self.unknown_calls += 1;
        }
        if !is_method && self.mutates(call) {
            self.frame().changed.extend(first.and_then(syntax::variable).cloned());
        }
    }

    /// Whether a method may be one of the script's own functions.
    fn is_own(&self, call: &FnCallExpr) -> bool {
        self.names.files[self.file].function(&call.name, call.args.len()).is_some()
            || !self.names.imported_methods(self.file, call).is_empty()
    }

    fn mutates(&self, call: &FnCallExpr) -> bool {
        syntax::mutates(&call.name) && !self.may_predate_library(call)
    }

    fn takes_function(&self, call: &FnCallExpr) -> bool {
        let name = call.name.as_str();
        // What `count` is given in a variable is nearly always a value to look for, as in Yatzy's `me.count(face)`.
        let fits = if name == "count" { is_given_closure(call) } else { !call.args.is_empty() };
        fits && (syntax::VISITING.contains(&name) || REARRANGING.contains(&name))
            && !self.may_predate_library(call)
    }

    /// Whether a call of one of the library's newer names may mean the script's own function, or one in a map's
    /// field. It must then be linked as it always was, or its count of operations would change.
    fn may_predate_library(&self, call: &FnCallExpr) -> bool {
        syntax::NEWER.contains(&call.name.as_str())
            && (call.is_qualified() || self.is_own(call) || self.program.may_hold_function(&call.name))
    }

    /// Links a closure. Its captures are worked out again, because Rhai's list includes constants and misses
    /// any variable that is named like a function.
    pub(super) fn closure(&mut self, expr: &mut Expr, name: &str, old_captures: usize) {
        let Some(function) = self.source.named(name).first() else { return };
        let position = expr.position();
        let (own, mut body) = (&function.params[old_captures..], syntax::body(function).clone());
        let name = closure_kind(own, &body).name(self.file);
        let indices = indices_of_captures(expr);
        let Frame { captures, changed, .. } = self.function_body(&mut body, own);
        let params: Vec<_> = captures.iter().map(|capture| &capture.name).chain(own).cloned().collect();
        // Scripts can print the name, so it is numbered. Rhai's own has a hash that differs between machines.
        let part =
            if self.program.is_addition { format!(" typed {}", self.program.number) } else { String::new() };
        let name = ImmutableString::from(format!("{name}{part}.{}", self.library.count().1));
        self.library.set_script_fn(build::function(name.clone(), &params, body));
        *expr = build::pointer(name, &params, position);
        if captures.is_empty() {
            return;
        }
        let (mut arguments, mut shared) = (vec![expr.take()], Vec::new());
        for capture in captures {
            let Ident { name, pos } = &capture;
            self.meaning(false, &Namespace::NONE, name, *pos);
            let index = indices.get(name).copied();
            let (variable, changes) = (build::local(name, index, *pos), changed.contains(name));
            let frame = self.frame();
            frame.changed.extend(changes.then(|| name.clone()));
            if frame.locked.contains(name) && !changes {
                arguments.push(self.hashes.native_call(SNAPSHOT, vec![variable], *pos));
            } else {
                frame.captured_by_closures.push(name.clone());
                arguments.push(variable);
                shared.push((capture, index));
            }
        }
        // Rhai takes the place of this statement from its first variable, so it must have one.
        let share = (!shared.is_empty()).then(|| Stmt::Share(Box::new(shared.into_iter().collect())));
        let curried = self.hashes.native_call("curry", arguments, position);
        *expr = build::block(share.into_iter().chain([Stmt::Expr(curried.into())]), position);
    }
}

/// Where Rhai's parser found each captured variable in the scope. Without that, making the closure would
/// search the scope by name, which is slow in a function with thousands of variables.
fn indices_of_captures(closure: &Expr) -> BTreeMap<ImmutableString, NonZeroUsize> {
    let Expr::Stmt(block) = closure else { return BTreeMap::new() };
    let [Stmt::Share(captures), ..] = block.statements() else { return BTreeMap::new() };
    captures.iter().filter_map(|(variable, index)| Some((variable.name.clone(), (*index)?))).collect()
}

fn is_given_closure(call: &FnCallExpr) -> bool {
    call.args.last().and_then(syntax::closure).is_some()
}

fn closure_kind(params: &[ImmutableString], body: &StmtBlock) -> Linked<'static> {
    if let ([a, b], [Stmt::Expr(expr) | Stmt::Return(Some(expr), ASTFlags::NONE, _)]) =
        (params, body.statements())
        && let Expr::FnCall(call, _) = &**expr
        && let (Some(Token::Minus), [left, right]) = (&call.op_token, call.args.as_slice())
        && let (Some(left), Some(right)) = (syntax::variable(left), syntax::variable(right))
        && [(a, b), (b, a)].contains(&(left, right))
    {
        return Linked::Difference { reversed: left == b };
    }
    Linked::Closure
}
