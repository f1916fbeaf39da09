//! Advice in the form of the learner's own code, rewritten.

use super::code::{Code, Words};
use super::{mistake, quoted};
use crate::core::engine::Fault;

/// Longer code than this is left to the quick fix, and the help gives the general form.
const SHOWN_BYTES: usize = 110;

/// ``write `new` ``, if that is short enough to read or there is no `general` advice.
pub fn advice(new: &str, general: &str) -> String {
    match new {
        _ if !general.is_empty() && (new.len() > SHOWN_BYTES || new.contains('\n')) => general.to_owned(),
        _ if new.len() > SHOWN_BYTES => format!("write {}", quoted(new)),
        _ if new.contains('`') => format!("write `` {new} ``"),
        _ => format!("write `{new}`"),
    }
}

/// A fault that is mended by putting `new` in place of some words.
pub fn rewritten(
    message: impl Into<String>,
    general: &str,
    code: &Code<'_>,
    old: Words,
    new: String,
) -> Fault {
    let new = in_place_of(code, &old, new);
    mistake(message, advice(&new, general)).fix(code.text(old), new)
}

/// A block needs brackets where Rhai would take it for the body of a `for` or an `if`.
pub fn in_place_of(code: &Code<'_>, old: &Words, new: String) -> String {
    let heads = matches!(code.before(old.start), "in" | "if" | "while" | "switch");
    if heads && new.starts_with('{') { format!("({new})") } else { new }
}

/// `list[from:to]` or `list.slice(from, to)`. Either end may be left out, or count from the back.
pub fn part_of(list: &str, from: &str, to: &str) -> String {
    let index =
        |text: &str| text.strip_prefix('-').map_or(text.to_owned(), |back| format!("{list}.len - {back}"));
    match (from, to) {
        ("", "") => list.to_owned(),
        (from, "") => format!("{list}.extract({from})"),
        ("", to) => format!("{list}.extract(0..{})", index(to)),
        (from, to) => format!("{list}.extract({}..{})", index(from), index(to)),
    }
}

/// A block that gives a list of equal items.
pub fn filled_list(code: &Code<'_>, length: &str, item: &str) -> String {
    let list = code.fresh_name("filled");
    format!("{{ let {list} = []; {list}.pad({length}, {item}); {list} }}")
}
