//! Makes `text[a..b]` give the same result with 32-bit addresses, as in a browser, as with 64-bit ones.
//!
//! Rhai drops the high bits of a string slice's bounds to fit them into an address, so `text[0..1 << 32]`
//! would be empty there. A bound that large is therefore replaced by one whose low bits are all set.

use rhai::{ASTFlags, Engine, Expr, FnCallHashes, Token};

use super::build::Hashes;
use crate::core::script::runtime::meter;

/// The native functions that stand for `..` and `..=`. No script can write their names.
const EXCLUSIVE: &str = "exclusive slice";
const INCLUSIVE: &str = "inclusive slice";

pub fn install(engine: &mut Engine) {
    // Rhai counts a call of a function, but not of an operator that it knows.
    fn free<T>(range: T) -> T {
        if meter::breach().is_none() {
            meter::refund();
        }
        range
    }
    engine.register_fn(EXCLUSIVE, |start: i64, end: i64| free(bound(start)..bound(end)));
    engine.register_fn(EXCLUSIVE, |start: i64, (): ()| free(bound(start)..i64::MAX));
    engine.register_fn(EXCLUSIVE, |(): (), end: i64| free(0..bound(end)));
    engine.register_fn(INCLUSIVE, |start: i64, end: i64| free(bound(start)..=bound(end)));
    engine.register_fn(INCLUSIVE, |start: i64, (): ()| free(bound(start)..=i64::MAX));
    engine.register_fn(INCLUSIVE, |(): (), end: i64| free(0..=bound(end)));
}

fn bound(number: i64) -> i64 {
    let low_bits = i64::from(u32::MAX);
    if number > low_bits { number | low_bits } else { number }
}

/// Links the first index of a chain, if it is a range.
pub fn link(chain: &mut Expr, hashes: &mut Hashes) {
    let Expr::Index(parts, flags, _) = chain else { return };
    let index = match &mut parts.rhs {
        Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => &mut rest.lhs,
        index => index,
    };
    let Expr::FnCall(call, _) = index else { return };
    let name = match call.op_token {
        Some(Token::ExclusiveRange) => EXCLUSIVE,
        Some(Token::InclusiveRange) => INCLUSIVE,
        _ => return,
    };
    for end in &mut call.args {
        if let Expr::IntegerConstant(number, _) = end {
            *number = bound(*number);
        }
    }
    // Rhai evaluates every operator's operands in the same way, but has no shortcut for this one, and so
    // calls the function that the hash stands for.
    call.op_token = Some(Token::Colon);
    call.hashes = FnCallHashes::from_native_only(hashes.of(name.into(), call.args.len()));
}
