//! Python's slices, comprehensions, tuples and sorting keys, rewritten as Rhai's.

use super::{Finding, Source, finding};
use crate::core::script::messages::code::Words;
use crate::core::script::messages::rewriting::part_of;

impl Source<'_> {
    pub(super) fn slice(&self, colon: usize) -> Option<Finding> {
        let code = &self.code;
        let open = code.parent(colon).filter(|&open| code.word(open) == "[" && code.follows_value(open))?;
        let (start, close) = (code.operand_start(open), code.partner(open)?);
        let (list, from, to) = (code.text(start..open), open + 1..colon, colon + 1..close);
        let (message, general) = ("Rhai has no slices", "write `list.extract(start..end)`");
        let new = match code.word(colon) {
            "::" if from.is_empty() && code.text(to.clone()) == "-1" => {
                let copy = code.fresh_name("reversed");
                format!("{{ let {copy} = {list}; {copy}.reverse(); {copy} }}")
            }
            ":" if code.find(to.clone(), ":").is_none() => part_of(list, code.text(from), code.text(to)),
            _ => {
                return finding(
                    message,
                    "for every other item, write `list.filter(|item, i| i % 2 == 0)`",
                    self.position,
                );
            }
        };
        self.rewrite(message, general, start..close + 1, new)
    }

    pub(super) fn comprehension(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let open = code.parent(at)?;
        let close = code.partner(open)?;
        let is_set = code.word(open) == "{";
        if at == open + 1 || is_set && !self.starts_value(open) {
            return None;
        }
        let starts: Vec<usize> =
            code.outer(at..close).filter(|&it| ["for", "if"].contains(&code.word(it))).collect();
        let ends = starts.iter().skip(1).copied().chain([close]);
        let clauses: Vec<Words> = starts.iter().zip(ends).map(|(&start, end)| start..end).collect();
        let (item, within) = (code.text(open + 1..at), code.find(clauses[0].clone(), "in")?);
        let (name, items) = (code.text(at + 1..within), within + 1..clauses[0].end);

        // A closure has no `this` and takes one name, and only a list has `map`.
        let is_simple = within == at + 2
            && name != "_"
            && code.word(items.start) != "range"
            && !code.mentions(open..close, "this")
            && !["set (", "table (", "dict (", "{", "#{"]
                .iter()
                .any(|value| self.is_given(items.clone(), value))
            && clauses[1..].iter().all(|clause| code.word(clause.start) == "if");
        let tests =
            clauses[1..].iter().map(|it| format!(".filter(|{name}| {})", code.text(it.start + 1..it.end)));
        let filtered = format!("{}{}", code.operand(items), tests.collect::<String>());
        let is_call = code.word(open) == "(" && code.follows_value(open);
        let (message, general) =
            ("Rhai has no comprehensions", "write `list.filter(|x| x > 0).map(|x| x * 2)`");
        if is_simple && is_call && ["any", "all"].contains(&code.before(open)) {
            let method = if code.before(open) == "any" { "some" } else { "all" };
            return self.rewrite(
                message,
                general,
                open - 1..close + 1,
                format!("{filtered}.{method}(|{name}| {item})"),
            );
        }
        let (list, general) = match is_simple {
            true if item == name => (filtered, general),
            true => (format!("{filtered}.map(|{name}| {item})"), general),
            false => {
                let list = code.fresh_name("items");
                let loops = clauses.iter().rev().fold(format!("{list}.push({item});"), |body, clause| {
                    format!("{} {{ {body} }}", code.text(clause.clone()))
                });
                let general =
                    "start with `let items = [];`, and fill it in a `for` loop with `items.push(…);`";
                (format!("{{ let {list} = []; {loops} {list} }}"), general)
            }
        };
        match (is_call, is_set) {
            (true, _) => self.rewrite(message, general, open + 1..close, list),
            (_, true) => self.rewrite(message, general, open..close + 1, format!("set({list})")),
            _ => self.rewrite(message, general, open..close + 1, list),
        }
    }

    /// Whether these words are a variable or a field, and the script gives it a value that starts so.
    pub(super) fn is_given(&self, words: Words, value: &str) -> bool {
        let pattern = format!("{} = {value}", self.code.before(words.end));
        self.code.all().any(|at| self.code.reads(at, &pattern))
    }

    /// `min(items, key=f)` and its kin.
    pub(super) fn named_argument(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let open = code.parent(at).filter(|&open| code.word(open) == "(" && code.follows_value(open))?;
        let (arguments, end) = (code.arguments(open)?, code.after(open));
        let (named, plain): (Vec<Words>, Vec<Words>) =
            arguments.into_iter().partition(|it| code.reads(it.start, "_ ="));
        let option =
            |name| named.iter().find(|it| code.word(it.start) == name).map(|it| it.start + 2..it.end);
        let key = option("key").map(|key| match (code.word(key.start), code.text(key.clone())) {
            ("lambda", _) if let Some(colon) = code.find(key.clone(), ":") => {
                format!("|{}| {}", code.text(key.start + 1..colon), code.text(colon + 1..key.end))
            }
            (_, getter) if let Some(map) = getter.strip_suffix(".get") => format!("|key| {map}[key]"),
            ("|", closure) => closure.to_owned(),
            (_, function) => format!("|item| {function}(item)"),
        });
        let is_reversed = match option("reverse").map(|it| code.text(it)) {
            None | Some("False" | "false") => false,
            Some("True" | "true") => true,
            _ => return None,
        };
        let sort = |list: &str| match (&key, is_reversed) {
            (Some(key), false) => format!("{list}.sort_by_key({key})"),
            (Some(key), true) => format!("{list}.sort_by_key({key}); {list}.reverse()"),
            (None, _) => format!("{list}.sort{}()", if is_reversed { "_desc" } else { "" }),
        };
        let start = code.operand_start(open - 1);
        let (new, general) = match (code.before(open), &plain[..]) {
            (best @ ("min" | "max"), [list]) => {
                // The keys are what Python goes through in a dictionary.
                let is_map = option("key")
                    .is_some_and(|key| code.text(key) == format!("{}.get", code.text(list.clone())));
                let list = code.operand(list.clone()) + if is_map { ".keys()" } else { "" };
                let found =
                    key.as_ref().map_or(format!("{list}.{best}()"), |key| format!("{list}.{best}_by({key})"));
                let new = match option("default").map(|it| code.text(it)) {
                    None | Some("None") => found,
                    Some(default) => format!("({found} ?? {default})"),
                };
                (new, format!("write `list.{best}_by(|item| …)`"))
            }
            ("sort", []) if open > start + 2 => {
                (sort(code.text(start..open - 2)), "write `list.sort_by_key(|item| …)`".to_owned())
            }
            ("sorted", [list]) => {
                let copy = code.fresh_name("ranked");
                let general =
                    "copy the list with `let`, and then sort the copy: `copy.sort_by_key(|item| …);`";
                (
                    format!("{{ let {copy} = {}; {}; {copy} }}", code.text(list.clone()), sort(&copy)),
                    general.to_owned(),
                )
            }
            _ => return None,
        };
        self.rewrite("Rhai has no named arguments", &general, start..end, new)
    }

    pub(super) fn tuple(&self, comma: usize) -> Option<Finding> {
        let code = &self.code;
        let (message, general) = ("Rhai has no tuples", "use a list: `[x, y]`");
        let Some(open) = code.parent(comma).filter(|&open| code.word(open) != "{") else {
            let start = code.expression_start(comma, &[]);
            let words = start..code.statement_end(start);
            let is_value = matches!(code.before(start), "return" | "=");
            return is_value
                .then(|| self.rewrite(message, general, words.clone(), format!("[{}]", code.text(words))))?;
        };
        let (inside, end) = (code.inside(open)?, code.after(open));
        let list = format!("[{}]", code.text(inside));
        match code.word(open) {
            "[" if code.follows_value(open) => self.rewrite(message, general, open..end, format!("[{list}]")),
            "(" if code.follows_value(open) || code.before(open) == "for" => None,
            // Here `append` would add the items one by one.
            "(" if code.reads(open.wrapping_sub(3), ". append (") => self.rewrite(
                message,
                "use a list, and add it with `push([x, y])`",
                open - 2..end + 1,
                format!("push({list})"),
            ),
            "(" => self.rewrite(message, general, open..end, list),
            _ => None,
        }
    }
}
