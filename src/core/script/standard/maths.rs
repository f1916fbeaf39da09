//! Floating-point functions that give the same bits everywhere, which each platform's own do not.

use rhai::{EvalAltResult, Module, Position};

use super::function;
use crate::core::script::ScriptResult;

pub fn declare(module: &mut Module) {
    let unary = [
        ("sin", libm::sin as fn(f64) -> f64),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("sinh", libm::sinh),
        ("cosh", libm::cosh),
        ("tanh", libm::tanh),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("asinh", libm::asinh),
        ("acosh", libm::acosh),
        ("atanh", libm::atanh),
        ("exp", libm::exp),
        ("ln", libm::log),
        ("log", libm::log10),
    ];
    for (name, portable) in unary {
        function(name).set_into_module(module, portable);
    }
    function("atan").set_into_module(module, libm::atan2);
    function("hypot").set_into_module(module, libm::hypot);
    function("log").set_into_module(module, |x: f64, base: f64| libm::log(x) / libm::log(base));
    function("**").set_into_module(module, libm::pow);
    function("**").set_into_module(module, |x: f64, y: i64| libm::pow(x, y as f64));
    function("**").set_into_module(module, |x: i64, y: f64| libm::pow(x as f64, y));
    function("**").set_into_module(module, whole_power);
}

fn whole_power(x: i64, y: i64) -> ScriptResult<i64> {
    let failure = |why| EvalAltResult::ErrorArithmetic(format!("{why}: {x} ** {y}"), Position::NONE).into();
    if y < 0 {
        return Err(failure("A whole number can't be raised to a negative power"));
    }
    u32::try_from(y).ok().and_then(|y| x.checked_pow(y)).ok_or_else(|| failure("Exponential overflow"))
}
