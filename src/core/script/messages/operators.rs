//! Operators and conditions that don't fit their values.

use super::code::{Code, LOGIC, Words};
use super::rewriting::{advice, filled_list, rewritten};
use super::{Explainer, Subject, mistake, quoted};
use crate::core::engine::Fault;
use crate::core::script::types::Type;
use crate::core::text;

const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">=", "in"];
/// What ends one side of a comparison.
const SIDES: &[&str] = &["==", "!=", "<", "<=", ">", ">=", "in", "&&", "||"];

impl Explainer<'_> {
    pub(super) fn operator(&self, operator: &str, operands: &[Subject]) -> Fault {
        let kinds = text::list(operands.iter().map(|operand| &operand.kind), "and");
        let message = format!("`{operator}` doesn't work on {kinds}");
        if let ("!", [operand]) = (operator, operands) {
            return self.negation(message, &operand.kind);
        }
        if let Some(empty) = operands.iter().find(|operand| operand.kind == Type::Nothing) {
            let message = format!("{} has no value yet, so `{operator}` can't use it", empty.shown());
            return self
                .missing_count(&message, empty)
                .unwrap_or_else(|| mistake(message, empty.why_nothing()));
        }
        let has = |wanted: fn(&Type) -> bool| operands.iter().any(|operand| wanted(&operand.kind));
        let help = match (operator, operands) {
            ("&" | "|" | "^", _) if has(|it| *it == Type::Bool) && has(Type::is_number) => {
                return self.bits_and_comparison(operator);
            }
            ("^", _) if has(|it| *it == Type::Float) => {
                return mistake(message, "a power is `**`").fix("^", "**".to_owned());
            }
            ("*", [list, _])
                if matches!(list.kind, Type::List(_))
                    && let Some(fault) = self.repeated_list(&message) =>
            {
                return fault;
            }
            ("<" | "<=" | ">" | ">=", _) if has(|it| matches!(it, Type::List(_))) => {
                "compare one of their items instead"
            }
            ("==" | "!=" | "<" | "<=" | ">" | ">=", _) => "compare one of their properties instead",
            (".." | "..=", _) => {
                "a range needs two whole numbers; `x.to_int()` makes one of a decimal number"
            }
            ("-" | "&", _) if has(|it| it.name() == Some("set")) => {
                "keep the keys that you want, as in `set(a.to_array().filter(|key| key !in b))`"
            }
            (_, _) if has(|it| it.name() == Some("set")) => {
                "to join two sets, write `set(a.to_array() + b.to_array())`"
            }
            ("*", [text, _]) if text.kind.is_string() => {
                "to repeat text, write `let line = \"\"; line.pad(length, \"-\");`"
            }
            ("%", [text, _]) if text.kind.is_string() => {
                "put values into text with backticks: `` `health ${me.health}` ``"
            }
            (_, [list, _]) if matches!(list.kind, Type::List(_)) => {
                "`push(item)` adds one item to a list, and `pad(length, item)` fills it up"
            }
            _ if has(|it| *it == Type::Bool) => "to count a condition, write `if condition { 1 } else { 0 }`",
            _ if has(Type::is_string) => "`parse_int(text)` makes a number of a string",
            _ => "calculate with the numbers inside, such as a property or `len`",
        };
        mistake(message, help)
    }

    /// `mask & 1 == 1`, where the comparison is worked out first.
    pub fn bits_and_comparison(&self, operator: &str) -> Fault {
        let message =
            format!("the comparison is worked out before `{operator}`, which then gets `true` or `false`");
        let general = format!("add brackets, as in `(a {operator} b) == c`");
        if operator == "^" {
            return mistake(message, format!("a power is `**`; for the exclusive or of bits, {general}"));
        }
        let found = self.place().filter(|(code, at)| code.word(*at) == operator).map(|(code, at)| {
            let words = code.expression_start(at, SIDES)..code.expression_end(at + 1, SIDES);
            rewritten(&message, &general, &code, words.clone(), format!("({})", code.text(words)))
        });
        match found {
            Some(fault) => Fault { help: fault.help.map(|help| format!("add brackets: {help}")), ..fault },
            None => mistake(message, general),
        }
    }

    /// The division at the fault, made to keep its fraction.
    pub fn decimal_division(&self, message: String) -> Fault {
        let general = "make one side a decimal number first, with `.to_float()`";
        let Some((code, at)) = self.place().filter(|(code, at)| code.word(*at) == "/" && *at > 0) else {
            return mistake(message, general);
        };
        let (left, end) = (code.operand_start(at - 1)..at, code.operand_end(at + 1));
        let suffix = if code.is_number(left.start) && left.len() == 1 { ".0" } else { ".to_float()" };
        let new = format!("{}{suffix} {}", code.text(left.clone()), code.text(at..end));
        rewritten(message, general, &code, left.start..end, new)
    }

    /// `count ?? 0 + 1`, where the fault is at the `0`, unless brackets show that this is meant.
    pub fn unbracketed_default(&self) -> Option<Fault> {
        let (code, at) = self.place().filter(|(code, at)| code.before(*at) == "??" && *at > 1)?;
        let words = code.operand_start(at - 2)..at + 1;
        let (message, new) = (
            "`??` takes the whole sum as its default, so a value that is there stays as it is",
            format!("({})", code.text(words.clone())),
        );
        Some(rewritten(message, "add brackets, as in `(count ?? 0) + 1`", &code, words, new))
    }

    /// Counting in a map that lacks the key.
    fn missing_count(&self, message: &str, empty: &Subject) -> Option<Fault> {
        let (code, at) =
            self.place().filter(|(code, at)| code.is_assignment(*at) && code.before(*at) == "]")?;
        let (target, value) = (code.text(code.operand_start(at - 1)..at), at + 1..code.value_end(at + 1));
        let (sign, start) =
            (code.word(at).trim_end_matches('='), if code.word(at + 1) == "[" { "[]" } else { "0" });
        let new = format!("{target} = ({target} ?? {start}) {sign} {}", code.operand(value));
        let help = format!("a key that was never set gives `()`; {}", advice(&new, ""));
        empty.text.ends_with([']', '…']).then(|| mistake(message, help))
    }

    /// Advice for a missing value inside the call at the fault, if that is a `reduce` with no first value.
    /// JavaScript would start with the first item.
    pub fn missing_start(&self) -> Option<String> {
        let (code, at) = self.place().filter(|(code, at)| code.reads(*at, "reduce ("))?;
        let first = quoted(&format!("{}[0]", code.text(code.operand_start(at)..at.checked_sub(1)?)));
        (code.arguments(at + 1)?.len() == 1)
            .then(|| format!("`reduce` starts with nothing, unless a first value follows its closure: `0` for a sum, or {first} to find the best"))
    }

    /// `0 < x < 5`, where the fault is at the second comparison.
    pub fn chained_comparison(&self, message: &str) -> Option<Fault> {
        let (code, at) = self.place()?;
        let (middle, end) = (code.expression_start(at, SIDES), code.expression_end(at + 1, SIDES));
        let start = code.expression_start(
            middle.checked_sub(1).filter(|&it| COMPARISONS.contains(&code.word(it)))?,
            SIDES,
        );
        let new = format!("{} && {}", code.text(start..at), code.text(middle..end));
        Some(rewritten(
            message,
            "join two comparisons with `&&`, as in `0 < x && x < 5`",
            &code,
            start..end,
            new,
        ))
    }

    /// `[0] * n`.
    fn repeated_list(&self, message: &str) -> Option<Fault> {
        let (code, at) = self.place().filter(|(code, at)| code.before(*at) == "]")?;
        let (open, end) = (code.partner(at - 1)?, code.operand_end(at + 1));
        let [item] = &code.arguments(open).filter(|_| !code.follows_value(open))?[..] else { return None };
        let new = filled_list(&code, code.text(at + 1..end), code.text(item.clone()));
        Some(rewritten(message, "write `let list = []; list.pad(length, item);`", &code, open..end, new))
    }

    fn negation(&self, message: String, kind: &Type) -> Fault {
        let general = "`!` needs `true` or `false`; compare instead, as in `count == 0` or `list.is_empty()`";
        let Some((code, at)) = self.place().filter(|(code, at)| code.word(*at) == "!") else {
            return mistake(message, general);
        };
        let (operand, end) = (at + 1..code.operand_end(at + 1), code.expression_end(at + 1, LOGIC));
        if COMPARISONS.contains(&code.word(operand.end)) {
            let new = format!("!({})", code.text(at + 1..end));
            return rewritten(
                message,
                "put the whole comparison in brackets: `!(a == b)`",
                &code,
                at..end,
                new,
            );
        }
        truth(message, general, &code, at..operand.end, operand, kind)
    }

    pub fn condition(&self, got: &Type) -> Fault {
        let message = format!("a condition must be `true` or `false`, but this is {got}");
        let general = match got {
            Type::Nothing => {
                "a field that was never set is `()`; set it first, or compare it: `x == true`, `x != ()`"
            }
            Type::Int | Type::Float => "compare it, as in `count > 0`",
            Type::List(_) | Type::Map | Type::String | Type::Word(_) => {
                "compare it, or write `!x.is_empty()`"
            }
            Type::Function => return mistake(message, "call the function, with brackets"),
            _ => "test one of its properties, or compare it: `x != ()`",
        };
        let Some((code, at)) = self.place() else { return mistake(message, general) };
        let start = code.expression_start(at, LOGIC);
        let words = start..code.expression_end(start, LOGIC);
        if !words.contains(&at) {
            return mistake(message, general);
        }
        // Outside a condition, `a || b` is how other languages give a default.
        let whole = code.expression_start(start, &[])..code.expression_end(start, &[]);
        let decides =
            |at: usize| SIDES.contains(&code.word(at)) && code.word(at) != "||" || code.word(at) == "!";
        if let Some(or) = [words.end, start.wrapping_sub(1)].into_iter().find(|&at| code.word(at) == "||")
            && matches!(code.before(whole.start), "=" | "return" | ":")
            && !code.outer(whole).any(decides)
        {
            let old = code.text(start.min(or)..words.end.max(or + 1));
            let new = if or < start {
                format!("?? {}", code.text(words))
            } else {
                format!("{} ??", code.text(words))
            };
            return mistake(message, "`||` joins conditions; for a default, write `??`").fix(old, new);
        }
        truth(message, general, &code, words.clone(), words, got)
    }

    pub fn iteration(&self, got: &Type) -> Fault {
        let other = if *got == Type::Unknown { "this value".to_owned() } else { got.to_string() };
        let message = format!("`for` goes through a list, a range or a string, and can't go through {other}");
        let general = "to count, write `for i in 0..n`; for a map, write `for key in map.keys()`";
        let Some((code, at)) = self.place().filter(|(code, at)| code.before(*at) == "in") else {
            return mistake(message, general);
        };
        let words = at..code.expression_end(at, &[]);
        match got {
            Type::Int => {
                rewritten(message, general, &code, words.clone(), format!("0..{}", code.text(words)))
            }
            _ if got.is_map() => {
                rewritten(message, general, &code, words.clone(), format!("{}.keys()", code.operand(words)))
            }
            _ => mistake(message, general),
        }
    }

    /// The method at the fault is used for its result, and has none.
    pub fn in_place(&self, method: &str) -> Fault {
        let message = format!("`{method}` changes its owner in place, and gives nothing back");
        let copying = [
            ("sort", "order"),
            ("sort_by", "order_by"),
            ("sort_desc", "order_desc"),
            ("make_upper", "to_upper"),
            ("make_lower", "to_lower"),
        ];
        if let Some((_, copying)) = copying.iter().find(|(name, _)| *name == method) {
            return mistake(message, format!("`{copying}` gives a changed copy: write that instead"))
                .fix(method, (*copying).to_owned());
        }
        let help = self.place().filter(|(code, at)| code.before(*at) == ".").map(|(code, at)| {
            let (owner, call) = (code.operand_start(at)..at - 1, code.text(at..code.after(at + 1)));
            match (owner.len(), code.text(owner)) {
                (1, name) => format!(
                    "write {} on a line of its own, and then use {}",
                    quoted(&format!("{name}.{call};")),
                    quoted(name)
                ),
                (_, value) => format!(
                    "write {} first, and then use `copy`",
                    quoted(&format!("let copy = {value}; copy.{call};"))
                ),
            }
        });
        mistake(
            message,
            help.unwrap_or_else(|| {
                "call it on a line of its own, and then use the value that it changed".to_owned()
            }),
        )
    }
}

/// The test that other languages make of a `value` in a condition. `whole` may have a `!` before the value.
fn truth(message: String, general: &str, code: &Code<'_>, whole: Words, value: Words, kind: &Type) -> Fault {
    let (is_negated, text, operand) = (whole != value, code.text(value.clone()), code.operand(value.clone()));
    let (is, not) = if is_negated { ("==", "") } else { ("!=", "!") };
    // A value that is a list here may be nothing on another turn, if the script ever uses nothing.
    let is_given = |at: usize| {
        code.reads(at, "( )") && !code.follows_value(at)
            || code.reads(at, "return ;")
            || ["None", "null", "undefined", "find"].contains(&code.word(at))
    };
    let may_be_nothing = code.all().any(is_given) || text.ends_with(']') || text.starts_with("this.");
    // A property of the game's gives "" for no word, and never nothing.
    let is_property = value.len() > 2
        && code.word(value.end - 2) == "."
        && code.word(value.start) != "this"
        && matches!(kind, Type::Word(_));
    let has_items =
        kind.is_map() || matches!(kind.name(), Some("array" | "set" | "table" | "queue" | "history"));
    let new = match kind {
        Type::Nothing => {
            let flag = quoted(&format!("{text} {} true", if is_negated { "!=" } else { "==" }));
            let help = format!(
                "write {}, or {flag} if it holds `true` or `false` once it is set",
                quoted(&format!("{text} {is} ()"))
            );
            return mistake(message, help);
        }
        _ if kind.is_number() && may_be_nothing && text == operand && !text.ends_with(".len") => {
            format!("({text} ?? 0) {is} 0")
        }
        _ if kind.is_number() && code.find(value, "&").is_some() => format!("{operand} {is} 0"),
        _ if kind.is_number() => format!("{text} {is} 0"),
        _ if kind.is_string() && is_property => format!("{text} {is} \"\""),
        _ if kind.is_string() => format!("({text} ?? \"\") {is} \"\""),
        _ if has_items && !may_be_nothing => format!("{not}{operand}.is_empty()"),
        _ if has_items => format!("{not}({text} ?? []).is_empty()"),
        Type::Value(_) if text.contains(".feel(") || kind.is_me() => return mistake(message, general),
        _ => format!("{text} {is} ()"),
    };
    rewritten(message, general, code, whole, new)
}
