//! Finds each `a.push(b.pop())`, for the standard library to carry out without visiting the item.

use rhai::{ASTFlags, Engine, Expr, FnCallExpr, FnCallHashes, Token};

use super::build::Hashes;
use crate::core::script::tokens;

/// The native functions that the two calls are pointed at. No script can write their names.
pub const TAKE_TO_PUSH: &str = "take to push";
pub const PUSH_TAKEN: &str = "push taken";

const PUSH: &str = "push";

/// `call` is a method call that has been linked. Both calls keep their names, for messages to use.
pub fn link(call: &mut FnCallExpr, hashes: &mut Hashes, push_is_always_native: impl FnOnce() -> bool) {
    let operands = call.args.len() + 1;
    if call.name != PUSH || operands > 3 || !call.hashes.is_native_only() {
        return;
    }
    let Some(taking) = call.args.last_mut().and_then(last_method) else { return };
    let takes = matches!((taking.name.as_str(), taking.args.len()), ("pop" | "shift", 0) | ("remove", 1));
    if takes && taking.hashes.is_native_only() && push_is_always_native() {
        let mut native =
            |name: &str, operands| FnCallHashes::from_native_only(hashes.of(name.into(), operands));
        taking.hashes = native(TAKE_TO_PUSH, taking.args.len() + 1);
        call.hashes = native(PUSH_TAKEN, operands);
    }
}

/// The method that a chain ends in, if it ends in one.
fn last_method(chain: &mut Expr) -> Option<&mut FnCallExpr> {
    match chain {
        // With this flag, what follows is the index itself and not more of the chain.
        Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK) => None,
        Expr::Dot(parts, ..) | Expr::Index(parts, ..) => last_method(&mut parts.rhs),
        Expr::MethodCall(call, _) => Some(call),
        _ => None,
    }
}

/// Whether the code may keep a function of its own in a map's field `push`, where `map.push(…)` finds it.
pub fn has_push_field(text: &str) -> bool {
    tokens(&Engine::new_raw(), text).windows(2).any(|pair| match (&pair[0].0, &pair[1].0) {
        (Token::Identifier(name), next) => **name == PUSH && *next != Token::LeftParen,
        (Token::StringConstant(name), _) => **name == PUSH,
        _ => false,
    })
}
