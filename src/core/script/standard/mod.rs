//! Rhai's standard library, with every function replaced that could run long without being counted, allocate far past
//! the limit at once, swallow an error, panic, or differ between platforms.

mod growth;
mod json;
mod maths;
mod scans;
mod searches;
mod sorting;
mod taking;
mod transfers;

use std::any::TypeId;
use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncInfo, FuncMetadata, FuncRegistration, ImmutableString,
    Module, NativeCallContext, RhaiFunc,
};

/// Names that Rhai's own manual has and scripts here don't, with what to do instead.
pub const REMOVED: &[(&str, &str)] = &[
    ("sleep", "the game waits for each decision, so there is nothing to wait for"),
    (
        "timestamp",
        "there is no clock; `me.round` counts rounds, and `ops_left()` tells how much work is left",
    ),
    ("exit", "use `return` to leave a function"),
    ("get_fn_metadata_list", "call functions by their names"),
];

thread_local! {
    static MODULES: [Rc<Module>; 2] = {
        let original = StandardPackage::new().as_shared_module();
        [Rc::clone(&original), replacements(original).into()]
    };
}

/// Builds this thread's library now, rather than when its first engine needs it.
pub fn prepare_library() {
    MODULES.with(|_| {});
}

pub fn install(engine: &mut Engine) {
    for module in MODULES.with(Clone::clone) {
        engine.register_global_module(module);
    }
}

fn replacements(original: Rc<Module>) -> Module {
    let mut plain = Engine::new_raw();
    plain.register_global_module(original);
    let mut module = Module::new();
    let plain = Rc::new(plain);
    let removed = |function: &FuncMetadata| REMOVED.iter().any(|(name, _)| function.name == *name);
    let replaced =
        |it: FuncInfo<'_>| (removed(it.metadata) || scans::scans(it.metadata)).then(|| it.metadata.clone());
    for function in &plain.collect_fn_metadata(None, replaced, true) {
        if removed(function) {
            let refuse = raw(true, |context, _| {
                Err(EvalAltResult::ErrorFunctionNotFound(context.fn_name().into(), context.call_position())
                    .into())
            });
            FuncRegistration::new(function.name.clone()).set_into_module_raw(
                &mut module,
                &function.param_types,
                refuse,
            );
        } else {
            scans::charge_for(function, &plain, &mut module);
        }
    }
    by_name_on_constants(&mut module);
    scans::declare(&mut module);
    searches::declare(&mut module);
    taking::declare(&mut module);
    transfers::declare(&mut module);
    growth::declare(&mut module);
    sorting::declare(&mut module);
    json::declare(&mut module);
    maths::declare(&mut module);
    module
}

/// Rhai refuses `LIST.map("name")` and `LIST.filter("name")` on a constant, but not their forms that take a function.
fn by_name_on_constants(module: &mut Module) {
    for name in ["filter", "map"] {
        let visit = raw(true, move |context, arguments| {
            let mut by = Dynamic::from(FnPtr::new(arguments[1].take().into_immutable_string()?)?);
            // The script makes one call, not two.
            crate::core::script::runtime::meter::refund();
            context.call_native_fn_raw(name, true, &mut [&mut *arguments[0], &mut by])
        });
        function(name).set_into_module_raw(
            module,
            [TypeId::of::<Array>(), TypeId::of::<ImmutableString>()],
            visit,
        );
    }
}

/// A method that takes its arguments untyped. Only a pure one may be called on a constant.
fn raw(
    is_pure: bool,
    function: impl Fn(NativeCallContext<'_>, &mut [&mut Dynamic]) -> super::ScriptResult<Dynamic> + 'static,
) -> RhaiFunc {
    let func = Rc::new(move |context: Option<NativeCallContext<'_>>, arguments: &mut [&mut Dynamic]| {
        function(context.expect("it is registered with a context"), arguments)
    });
    RhaiFunc::Method { func, has_context: true, is_pure, is_volatile: true }
}

fn function(name: &str) -> FuncRegistration {
    FuncRegistration::new(name)
}

/// A method that changes its owner, which a constant therefore refuses.
fn mutator(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_purity(false)
}

#[cfg(test)]
mod tests;
