//! Goes through the whole library, so that these tests fail if a new version of Rhai adds an unsafe function.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rhai::packages::{Package, StandardPackage};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FuncInfo, NativeCallContext, Position};

use crate::core::script::link::{PUSH_TAKEN, TAKE_TO_PUSH};
use crate::core::script::natives::Natives;
use crate::core::script::runtime::meter;
use crate::core::script::{Account, Limits, syntax};

const AWKWARD_VALUES: &str = r#"
    let low = -9223372036854775807 - 1;
    let high = 9223372036854775807;
    [low, -9, -1, 0, 1, 2, 64, high, 0.0, -1.5, 1e300, 0.0 / 0.0, true, (), 'é', "", "aé日 ",
     [], [2, 1, 3], [1, "a", [2]], #{}, #{a: 1}, blob(), blob(9, 255), Fn("abs"),
     0..0, 3..1, -5..2, 1..high, low..high, 0..=0, 3..=1, -5..=2, 1..=high, low..=high]
"#;

fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    super::install(&mut engine);
    engine
}

/// Every way to fill these parameters.
fn argument_lists(parameters: &[TypeId], values: &Array) -> Vec<Array> {
    parameters.iter().fold(vec![Array::new()], |lists, &wanted| {
        let fitting = || {
            values.iter().filter(|value| [TypeId::of::<Dynamic>(), Dynamic::type_id(value)].contains(&wanted))
        };
        let longer = |list: &Array| {
            fitting().map(|value| [list, std::slice::from_ref(value)].concat()).collect::<Vec<_>>()
        };
        lists.iter().flat_map(longer).collect()
    })
}

#[test]
fn no_function_panics_hangs_or_exhausts_memory_on_awkward_values() {
    let engine = engine();
    let values: Array = engine.eval(AWKWARD_VALUES).unwrap();
    let (natives, global) = (Natives::of(&engine), engine.new_global_runtime_state());
    let (mut calls, mut panicked) = (0, BTreeSet::new());
    for name in natives.names() {
        for mut arguments in natives.forms(name).iter().flat_map(|form| argument_lists(form, &values)) {
            let shown = format!("{name}{arguments:?}");
            let context =
                NativeCallContext::new_with_all_fields(&engine, name, None, &global, Position::NONE);
            let on_owner = !arguments.is_empty();
            let call =
                || context.call_native_fn_raw(name, on_owner, &mut arguments.iter_mut().collect::<Vec<_>>());
            let (result, _) =
                Account::default().charge(&Limits::DEFAULT, || catch_unwind(AssertUnwindSafe(call)));
            panicked.extend(result.is_err().then_some(shown));
            calls += 1;
        }
    }
    assert!(calls > 5000, "only {calls} calls were made");
    assert_eq!(panicked, BTreeSet::new());
}

#[test]
fn what_changes_nothing_works_on_a_constant() {
    let reads = r#"
        const LIST = [3, 1, 2];
        const TEXT = "a b";
        [LIST.extract(1), LIST.get(-1), LIST.order(), TEXT.split(" "), TEXT.sub_string(2), TEXT.len].to_string()
    "#;
    assert_eq!(engine().eval::<String>(reads).unwrap(), r#"[[1, 2], 2, [1, 2, 3], ["a", "b"], "b", 3]"#);
}

#[test]
fn a_constant_refuses_only_the_functions_that_can_change_it() {
    let engine = engine();
    let values: Array = engine.eval(AWKWARD_VALUES).unwrap();
    let global = engine.new_global_runtime_state();
    let call = |name: &str, arguments: &mut Array| {
        let context = NativeCallContext::new_with_all_fields(&engine, name, None, &global, Position::NONE);
        let call = || context.call_native_fn_raw(name, true, &mut arguments.iter_mut().collect::<Vec<_>>());
        Account::default().charge(&Limits::DEFAULT, call).0
    };
    let state = |value: &Dynamic| (format!("{value:?}"), value.tag());
    let forms = engine.collect_fn_metadata(None, |it: FuncInfo<'_>| Some(it.metadata.clone()), true);
    let (mut refused, mut needlessly) = (0, BTreeSet::new());
    // The linker's own functions are only ever called under the name that the script wrote.
    let skipped = ["+=", PUSH_TAKEN, TAKE_TO_PUSH];
    for form in forms.iter().filter(|form| !syntax::mutates(&form.name) && !skipped.contains(&&*form.name)) {
        let lists = argument_lists(&form.param_types, &values);
        let Some(mut first) = lists.first().filter(|list| !list.is_empty()).cloned() else { continue };
        first[0] = first[0].take().into_read_only();
        let error = call(&form.name, &mut first).err();
        if matches!(error.as_deref(), Some(EvalAltResult::ErrorNonPureMethodCallOnConstant(..))) {
            refused += 1;
            let changes = |mut arguments: Array| {
                let before = state(&arguments[0]);
                call(&form.name, &mut arguments).is_ok() && state(&arguments[0]) != before
            };
            if !lists.into_iter().any(changes) {
                needlessly.insert(format!("{}{first:?}", form.name));
            }
        }
    }
    assert!(refused > 10, "only {refused} functions were refused");
    assert_eq!(needlessly, BTreeSet::new());
}

#[test]
fn searching_an_array_finds_and_costs_what_rhais_own_does() {
    let mut original = Engine::new_raw();
    original.register_global_module(StandardPackage::new().as_shared_module());
    let [own, original] = [engine(), original].map(|mut engine| {
        engine.on_progress(|_| meter::tick().then_some(Dynamic::UNIT));
        let searches = "let found = []; for item in values + [7, \"b\"] { \
            try { found.push([item in values, values.index_of([item])]); found.push(values.index_of(item)); } \
            catch (error) { found.push(error.error); } } found";
        let script = format!("let values = {{ {AWKWARD_VALUES} }}; {searches}");
        let account = Account::default();
        let (found, _) = account.charge(&Limits::DEFAULT, || engine.eval::<Array>(&script).unwrap());
        (format!("{found:?}"), account.ops_used())
    });
    assert_eq!(own, original);
}
