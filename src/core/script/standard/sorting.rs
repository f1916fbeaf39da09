//! Sorting and `dedup`. Rhai's hide a comparator's errors, ignore its floats, and may panic on an inconsistent one.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Module, NativeCallContext};

use super::{function, mutator};
use crate::core::script::library::orderable;
use crate::core::script::link::Linked;
use crate::core::script::types::Type;
use crate::core::script::{ScriptResult, charge};

// What one operation pays for, when no script function is called.
const COMPARISONS: u64 = 8;
const BYTES_COMPARED: u64 = 1024;

type Context<'a> = NativeCallContext<'a>;

pub fn declare(module: &mut Module) {
    for (in_place, copying, reversed) in [("sort", "order", false), ("sort_desc", "order_desc", true)] {
        mutator(in_place).set_into_module(module, move |context: Context, items: &mut Array| {
            sort(&context, items, reversed)
        });
        function(copying).set_into_module(module, move |context: Context, mut items: Array| {
            sort(&context, &mut items, reversed).map(|()| items)
        });
    }
    for (in_place, copying) in [("sort", "order"), ("sort_by", "order_by")] {
        mutator(in_place).set_into_module(module, |context: Context, items: &mut Array, by: FnPtr| {
            sort_by(&context, items, &by)
        });
        function(copying).set_into_module(module, |context: Context, mut items: Array, by: FnPtr| {
            sort_by(&context, &mut items, &by).map(|()| items)
        });
    }
    mutator("sort").set_into_module(module, |context: Context, items: &mut Array, name: &str| {
        sort_by(&context, items, &FnPtr::new(name)?)
    });
    mutator("dedup").set_into_module(module, |context: Context, items: &mut Array, same: FnPtr| {
        dedup(&context, items, &same)
    });
    mutator("dedup").set_into_module(module, |context: Context, items: &mut Array, name: &str| {
        dedup(&context, items, &FnPtr::new(name)?)
    });
}

fn is_number(value: &Dynamic) -> bool {
    value.is_int() || value.is_float()
}

fn sort(context: &Context, items: &mut Array, reversed: bool) -> ScriptResult<()> {
    let [first, _, ..] = items.as_slice() else { return Ok(()) };
    let alike = |item: &&Dynamic| item.type_id() == first.type_id() || is_number(item) && is_number(first);
    let describe = |item| Type::of_value(context.engine(), item);
    if let Some(odd) = items.iter().find(|item| !alike(item)) {
        let (first, odd) = (describe(first), describe(odd));
        return Err(format!(
            "can't sort a list that holds both {first} and {odd}; keep one kind of value in it"
        )
        .into());
    }
    if !(is_number(first) || first.is_string() || first.is_char() || first.is_bool() || first.is_unit()) {
        let key = if first.is_array() { "item[0]" } else { "item.cost" };
        let help = format!("say what to compare, as in `list.sort_by_key(|item| {key})`");
        return Err(format!("{} has no order of its own to sort by; {help}", describe(first)).into());
    }
    // Many items can share one long string, so this sum may pass what 32 bits hold.
    let length = |item: &Dynamic| Some(item.read_lock::<ImmutableString>()?.len() as u64);
    let bytes: u64 = items.iter().filter_map(length).sum();
    let ops = (items.len() as u64 / COMPARISONS + bytes / BYTES_COMPARED) * u64::from(items.len().ilog2());
    charge(usize::try_from(ops).unwrap_or(usize::MAX))?;
    let mixed = items.iter().any(Dynamic::is_float);
    items.sort_by(|a, b| if reversed { natural(b, a, mixed) } else { natural(a, b, mixed) });
    Ok(())
}

/// A total order on values of one kind. With `floats`, whole numbers are compared as floats too.
fn natural(a: &Dynamic, b: &Dynamic, floats: bool) -> Ordering {
    let float = |value: &Dynamic| match value.as_float() {
        Ok(float) => orderable(float),
        Err(_) => value.as_int().unwrap_or(0) as f64,
    };
    if floats {
        float(a).total_cmp(&float(b))
    } else if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        a.cmp(&b)
    } else if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        a.cmp(&b)
    } else {
        (a.as_char().ok(), a.as_bool().ok()).cmp(&(b.as_char().ok(), b.as_bool().ok()))
    }
}

fn sort_by(context: &Context, items: &mut Array, comparator: &FnPtr) -> ScriptResult<()> {
    if let Linked::Difference { reversed } = Linked::of(comparator.fn_name())
        && !comparator.is_curried()
        && items.iter().all(is_number)
    {
        return sort(context, items, reversed);
    }
    let mut precedes = |a: usize, b: usize| {
        let verdict = comparator.call_raw(context, None, [items[a].clone(), items[b].clone()])?;
        let by_number =
            verdict.as_int().map(|sign| sign < 0).or_else(|_| verdict.as_float().map(|sign| sign < 0.0));
        by_number.or_else(|_| verdict.as_bool()).map_err(|_| {
            let got = Type::of_value(context.engine(), &verdict);
            let help = "return a number that is negative if the first comes first, as in `|a, b| a - b`";
            format!("the function given to `{}` returned {got}; {help}", context.fn_name()).into()
        })
    };
    let order = merge_sort(items.len(), &mut precedes)?;
    *items = order.into_iter().map(|index| items[index].take()).collect();
    Ok(())
}

/// The indices in order. It is stable, makes use of sorted stretches, and ends whatever `precedes` answers.
fn merge_sort(
    length: usize,
    precedes: &mut impl FnMut(usize, usize) -> ScriptResult<bool>,
) -> ScriptResult<Vec<usize>> {
    let mut runs: Vec<Vec<usize>> = Vec::new();
    let mut start = 0;
    while start < length {
        let falling = start + 1 < length && precedes(start + 1, start)?;
        let mut end = length.min(start + 2);
        while end < length && precedes(end, end - 1)? == falling {
            end += 1;
        }
        runs.push(if falling { (start..end).rev().collect() } else { (start..end).collect() });
        start = end;
    }
    while runs.len() > 1 {
        let pairs =
            runs.chunks(2).map(|pair| merge(&pair[0], pair.get(1).map_or(&[], Vec::as_slice), precedes));
        runs = pairs.collect::<ScriptResult<_>>()?;
    }
    Ok(runs.pop().unwrap_or_default())
}

fn merge<'a>(
    mut left: &'a [usize],
    mut right: &'a [usize],
    precedes: &mut impl FnMut(usize, usize) -> ScriptResult<bool>,
) -> ScriptResult<Vec<usize>> {
    let mut merged = Vec::with_capacity(left.len() + right.len());
    while let ([a, ..], [b, ..]) = (left, right) {
        let side = if precedes(*b, *a)? { &mut right } else { &mut left };
        merged.extend(side.split_off_first());
    }
    merged.extend(left.iter().chain(right));
    Ok(merged)
}

fn dedup(context: &Context, items: &mut Array, same: &FnPtr) -> ScriptResult<()> {
    let mut failure = None;
    items.dedup_by(|item, kept| {
        failure.is_none()
            && match same.call_raw(context, None, [kept.clone(), item.clone()]) {
                Ok(verdict) => verdict.as_bool().unwrap_or(false),
                Err(error) => failure.replace(error).is_some(),
            }
    });
    failure.map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::merge_sort;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn it_agrees_with_a_stable_sort(keys in prop::collection::vec(0..8u8, 0..40)) {
            let mut expected: Vec<usize> = (0..keys.len()).collect();
            expected.sort_by_key(|&index| keys[index]);
            prop_assert_eq!(merge_sort(keys.len(), &mut |a, b| Ok(keys[a] < keys[b])).unwrap(), expected);
        }

        #[test]
        fn any_answers_keep_every_item(length in 0..40usize, answers in prop::collection::vec(any::<bool>(), 1..9)) {
            let mut answers = answers.into_iter().cycle();
            let mut order = merge_sort(length, &mut |_, _| Ok(answers.next().unwrap())).unwrap();
            order.sort_unstable();
            prop_assert_eq!(order, (0..length).collect::<Vec<_>>());
        }
    }
}
