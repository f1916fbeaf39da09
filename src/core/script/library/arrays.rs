//! Adding up, counting, choosing among and sorting an array's items.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, FnPtr, NativeCallContext};

use super::rank::Rank;
use crate::core::script::runtime::keys::Walk;
use crate::core::script::runtime::meter;
use crate::core::script::types::Type;
use crate::core::script::{Api, ScriptResult};

/// How many numbers one operation pays for adding, and for comparing.
const ADDED_PER_OP: usize = 8;
const COMPARED_PER_OP: u64 = 4;

type Context<'a> = NativeCallContext<'a>;

pub fn declare(api: &mut Api) {
    api.declare(
        "array.sum() -> any",
        "Its numbers added up, or 0 if it is empty.",
        "let total = [1, 2, 3].sum();",
    )
    .function(sum);
    api.declare(
        "array.min() -> any?",
        "Its least number or string, or `()` if it is empty.",
        "let lowest = [3, 1, 2].min();",
    )
    .function(|context: Context, items: &mut Array| best(&context, items, None, Ordering::Less));
    api.declare(
        "array.max() -> any?",
        "Its greatest number or string, or `()` if it is empty.",
        "let highest = [3, 1, 2].max();",
    )
    .function(|context: Context, items: &mut Array| best(&context, items, None, Ordering::Greater));
    api.declare(
        "array.min_by(measure: function) -> any?",
        "The item for which the function gives the least, or `()` if there is none. Of equals, the first wins.",
        "let nearest = [9, 4, 6].min_by(|n| abs(n - 5));",
    )
    .function(|context: Context, items: &mut Array, by: FnPtr| best(&context, items, Some(&by), Ordering::Less));
    api.declare(
        "array.max_by(measure: function) -> any?",
        "The item for which the function gives the most, or `()` if there is none. Of equals, the first wins.",
        "let longest = [\"a\", \"ccc\", \"bb\"].max_by(|word| word.len);",
    )
    .function(|context: Context, items: &mut Array, by: FnPtr| best(&context, items, Some(&by), Ordering::Greater));
    api.declare(
        "array.sort_by_key(measure: function)",
        "Sorts it in place by what the function gives, least first, and keeps equals in their order. The function may \
         give an array, whose later items break ties.",
        "let words = [\"ccc\", \"a\", \"bb\"]; words.sort_by_key(|word| -word.len);",
    )
    .mutator(sort_by_key);
    api.declare(
        "array.count(test: function) -> int",
        "How many items pass the test.",
        "let high = [1, 5, 6].count(|n| n > 3);",
    )
    .function(count_passing);
    api.declare(
        "array.count(value: any) -> int",
        "How many items equal the value.",
        "let sixes = [6, 5, 6].count(6);",
    )
    .function(|items: &mut Array, value: Dynamic| -> ScriptResult<i64> {
        let mut walk = Walk::default();
        items.iter().try_fold(0, |count, item| Ok(count + i64::from(walk.same(item, &value)?)))
    });
}

fn sum(context: Context, items: &mut Array) -> ScriptResult<Dynamic> {
    meter::charge(items.len() / ADDED_PER_OP)?;
    let (mut wholes, mut floats) = (0_i128, None);
    for (index, item) in items.iter().enumerate() {
        if let Ok(whole) = item.as_int() {
            wholes += i128::from(whole);
        } else if let Ok(float) = item.as_float() {
            *floats.get_or_insert(0.0) += float;
        } else {
            let kind = Type::of_value(context.engine(), item);
            let help = "pick out the numbers first, as in `list.map(|item| item.cost).sum()`";
            return Err(format!("`sum` adds numbers, but the item at index {index} is {kind}; {help}").into());
        }
    }
    match floats {
        Some(floats) => Ok(Dynamic::from_float(floats + wholes as f64)),
        None => i64::try_from(wholes).map(Dynamic::from_int).map_err(|_| {
            "the sum is too large for a whole number; add decimal numbers instead, made with `to_float()`"
                .into()
        }),
    }
}

/// Calls the function as `map` does, so that it may also take the index, or the item as `this`.
fn apply(context: &Context, function: &FnPtr, item: &mut Dynamic, index: usize) -> ScriptResult<Dynamic> {
    function.call_raw_with_extra_args(
        context.fn_name(),
        context,
        Some(item),
        [],
        [(index as i64).into()],
        Some(0),
    )
}

/// What an item is ordered by: itself, or what the function gives for it.
fn rank(context: &Context, by: Option<&FnPtr>, item: &mut Dynamic, index: usize) -> ScriptResult<Rank> {
    let ranked = match by {
        Some(by) => Rank::of(&apply(context, by, item, index)?),
        None => Rank::of(item),
    };
    ranked.map_err(|part| {
        let (name, kind) = (context.fn_name(), Type::of_value(context.engine(), &part));
        match by {
            Some(_) => format!(
                "the function given to `{name}` returned {kind}, which has no order; return a number, a string, or a flat \
                 array of those"
            ),
            None => format!("{kind} has no order of its own; say what to compare, as in `list.{name}_by(|item| item.cost)`"),
        }
        .into()
    })
}

fn best(context: &Context, items: &mut Array, by: Option<&FnPtr>, wanted: Ordering) -> ScriptResult<Dynamic> {
    let (mut best, mut unpaid): (Option<(usize, Rank)>, u64) = (None, 0);
    for (index, item) in items.iter_mut().enumerate() {
        let rank = rank(context, by, item, index)?;
        unpaid += rank.parts();
        charge_comparisons(unpaid)?;
        unpaid %= COMPARED_PER_OP;
        if let Some((_, leader)) = &best {
            leader.check_alike(&rank, context)?;
        }
        if best.as_ref().is_none_or(|(_, leader)| rank.cmp(leader) == wanted) {
            best = Some((index, rank));
        }
    }
    Ok(best.map_or(Dynamic::UNIT, |(index, _)| items[index].clone()))
}

fn sort_by_key(context: Context, items: &mut Array, by: FnPtr) -> ScriptResult<()> {
    let mut ranked: Vec<(Rank, usize)> = Vec::new();
    for (index, item) in items.iter_mut().enumerate() {
        let rank = rank(&context, Some(&by), item, index)?;
        ranked.first().map_or(Ok(()), |(first, _)| first.check_alike(&rank, &context))?;
        ranked.push((rank, index));
    }
    let parts: u64 = ranked.iter().map(|(rank, _)| rank.parts()).sum();
    charge_comparisons(parts * u64::from(items.len().max(2).ilog2()))?;
    // The indices keep equals in their order.
    ranked.sort_unstable();
    *items = ranked.into_iter().map(|(_, index)| items[index].take()).collect();
    Ok(())
}

fn charge_comparisons(count: u64) -> ScriptResult<()> {
    meter::charge(usize::try_from(count / COMPARED_PER_OP).unwrap_or(usize::MAX))
}

fn count_passing(context: Context, items: &mut Array, test: FnPtr) -> ScriptResult<i64> {
    items.iter_mut().enumerate().try_fold(0, |count, (index, item)| {
        let answer = apply(&context, &test, item, index)?;
        answer.as_bool().map(|passes| count + i64::from(passes)).map_err(|_| {
            let kind = Type::of_value(context.engine(), &answer);
            format!(
                "the function given to `count` returned {kind}; return `true` or `false`, as in `|n| n > 3`"
            )
            .into()
        })
    })
}
