//! Loops and assignments that take a value apart, and literals in braces, as Python and JavaScript write them.

use super::{Finding, Source, finding};
use crate::core::script::messages::code::Words;

impl Source<'_> {
    /// `at` is the word at which the parser gave up.
    pub(super) fn unpacking(&self, at: usize) -> Option<Finding> {
        self.loop_heading(at).or_else(|| self.assignment(at)).or_else(|| self.braces(at))
    }

    /// `for a, b in pairs`, and `for (const item of list)`.
    fn loop_heading(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let (start, names, items, body) = match code.parent(at).filter(|&open| code.before(open) == "for") {
            Some(open) => {
                let inside = code.inside(open)?;
                let word = code.find(inside.clone(), "of").or_else(|| code.find(inside.clone(), "in"))?;
                let first =
                    inside.start + usize::from(matches!(code.word(inside.start), "let" | "const" | "var"));
                (open - 1, first..word, word + 1..inside.end, inside.end + 1)
            }
            None => {
                let start = code.statement_start(at);
                let is_heading = code.word(start) == "for"
                    && (matches!(code.word(at), "," | "of") || code.reads(start, "for ["));
                is_heading.then_some(())?;
                let word = code
                    .outer(start..code.statement_end(start))
                    .find(|&it| matches!(code.word(it), "in" | "of"))?;
                let body = code.expression_end(word + 1, &[]);
                (at <= word).then_some((start, start + 1..word, word + 1..body, body))?
            }
        };
        let (message, general) = ("Rhai has no such `for`", "write `for item in list { … }`");
        let goes_over_keys = code.word(start + 1) == "("
            && code.word(names.end) == "in"
            && code.word(start + 2) != code.word(names.start);
        let (list, targets) = (code.text(items.clone()), self.targets(names.clone()));
        if names.len() == 1 {
            let list =
                if goes_over_keys { format!("{}.keys()", code.operand(items)) } else { list.to_owned() };
            return self.rewrite(
                message,
                general,
                start..body,
                format!("for {} in {list}", code.text(names)),
            );
        }
        let argument =
            |open: usize| code.inside(open).filter(|it| it.end + 1 == items.end).map(|it| code.operand(it));
        let ends_in = |method| list.strip_suffix(method).map(str::to_owned);
        let map = (ends_in(".items()").or_else(|| ends_in(".entries()")))
            .or_else(|| argument(items.start + 3).filter(|_| code.reads(items.start, "Object . entries (")));
        let counted = argument(items.start + 1).filter(|_| code.word(items.start) == "enumerate");
        // A pair in the place of a name is taken apart by the next message.
        let entry = code.fresh_name("entry");
        let named = |target: &str| match target.starts_with(['(', '[', '{']) {
            true => (entry.clone(), format!("let {target} = {entry}; ")),
            false => (target.to_owned(), String::new()),
        };
        let (heading, lets) = match (&targets?[..], map, counted) {
            ([(index, _), (item, _)], _, Some(list)) => {
                let (item, parts) = named(item);
                (format!("for ({item}, {index}) in {list}"), parts.trim_end().to_owned())
            }
            ([(key, _), (value, _)], Some(map), _) => {
                let (key, parts) = named(key);
                (format!("for {key} in {map}.keys()"), format!("{parts}let {value} = {map}[{key}];"))
            }
            (targets, ..) => (format!("for {entry} in {list}"), parts_of(&entry, targets, "let ")),
        };
        let new = match code.word(body) {
            _ if lets.is_empty() => return self.rewrite(message, general, start..body, heading),
            ":" | "{" if code.starts_line(body + 1) => {
                let gap = if code.word(body) == "{" { " " } else { "" };
                format!("{heading}{gap}{}\n{}{lets}", code.word(body), code.indent(body + 1))
            }
            ":" => format!("{heading}: {lets}"),
            "{" => format!("{heading} {{ {lets}"),
            _ => return finding(message, format!("write `{heading} {{ {lets} … }}`"), code.position(start)),
        };
        finding(message, format!("write `{heading} {{ {lets} … }}`"), code.position(start))?
            .fix(code.text(start..body + 1), new)
    }

    /// The names in `a, b`, `[a, b]` or `{ a, b }`, each with the way to its part of a value.
    fn targets(&self, words: Words) -> Option<Vec<(&str, String)>> {
        let code = &self.code;
        let is_wrapped = code.opens(words.start) && code.after(words.start) == words.end;
        let by_name = is_wrapped && code.word(words.start).ends_with('{');
        let items = if is_wrapped { code.arguments(words.start)? } else { code.items(words) };
        let target = |(index, item): (usize, Words)| {
            let name = code.text(item.clone());
            let is_place = (code.is_name(item.start) || code.opens(item.start) && !by_name)
                && code.operand_end(item.start) == item.end;
            is_place.then(|| (name, if by_name { format!(".{name}") } else { format!("[{index}]") }))
        };
        items.into_iter().enumerate().map(target).collect()
    }

    /// `a, b = pair`, `[a, b] = [b, a]` and `const { x, y } = spot`.
    fn assignment(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let is_declared = matches!(code.before(at), "let" | "const") && code.opens(at);
        let start = match code.parent(at).filter(|&open| code.word(open) != "{") {
            _ if is_declared => at - 1,
            None if matches!(code.word(at), "," | "[" | "=") => code.statement_start(at),
            Some(open) if code.word(at) == "," && code.statement_start(open) == open => open,
            _ => return None,
        };
        let end = if is_declared { code.statement_end(code.after(at)) } else { code.statement_end(start) };
        let keyword = if matches!(code.word(start), "let" | "const") { "let " } else { "" };
        let first = start + usize::from(!keyword.is_empty());
        let equals = code.find(first..end, "=").filter(|&equals| equals >= at)?;
        let targets = self.targets(first..equals).filter(|it| it.len() > 1 || code.opens(first))?;
        let is_literal = code.word(equals + 1) == "[" && code.after(equals + 1) == end;
        let values = if is_literal { code.arguments(equals + 1)? } else { code.items(equals + 1..end) };
        let is_swap = targets
            .iter()
            .any(|(name, _)| code.mentions(equals..end, name.split(['.', '[']).next().unwrap_or(name)));
        let value = code.text(equals + 1..end);
        let mut new = if values.len() == targets.len() && values.len() > 1 && !is_swap {
            let each = targets
                .iter()
                .zip(values)
                .map(|((name, _), value)| format!("{keyword}{name} = {};", code.text(value)));
            each.collect::<Vec<_>>().join(" ")
        } else if code.is_name(equals + 1) && end == equals + 2 && !is_swap {
            parts_of(value, &targets, keyword)
        } else {
            let parts = code.fresh_name("parts");
            let value = if values.len() > 1 && !is_literal { format!("[{value}]") } else { value.to_owned() };
            format!("let {parts} = {value}; {}", parts_of(&parts, &targets, keyword))
        };
        // The script's own `;`, or the lack of it, stays.
        new.pop();
        self.rewrite(
            "Rhai has no unpacking",
            "take the parts one by one: `let x = pair[0];`",
            start..end,
            new,
        )
    }

    /// Whether a `{` stands where a value must.
    pub(super) fn starts_value(&self, open: usize) -> bool {
        matches!(self.code.before(open), "=" | "(" | "[" | "," | ":" | "return" | "??" | "in" | "+")
    }

    /// A dictionary, a set or an object.
    fn braces(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let open = if code.word(at) == "}" { code.partner(at)? } else { code.parent(at)? };
        let is_map = code.word(open) == "#{";
        if !is_map
            && (code.word(open) != "{" || !self.starts_value(open) || !matches!(code.word(at), ":" | ","))
        {
            return None;
        }
        let (items, whole) = (code.arguments(open)?, open..code.after(open));
        let colons: Vec<Option<usize>> = items.iter().map(|item| code.find(item.clone(), ":")).collect();
        let is_word = |words: Words| words.len() == 1 && code.is_name(words.start);
        if !is_map && code.find(open + 1..whole.end, "for").is_some() {
            let help =
                "start with `let values = table();`, and fill it in a `for` loop with `values[key] = …;`";
            return finding("Rhai has no comprehensions", help, code.position(open));
        }
        if !is_map && colons.iter().all(Option::is_none) && code.word(open + 1) != "..." {
            let (inside, message) =
                (code.text(code.inside(open)?), "these braces hold neither a map nor a set");
            if !items.iter().cloned().all(is_word) {
                return self.rewrite(
                    message,
                    "a set is written `set([1, 2])`",
                    whole,
                    format!("set([{inside}])"),
                );
            }
            let pairs: Vec<String> =
                items.iter().map(|it| format!("{0}: {0}", code.word(it.start))).collect();
            let help = format!("a map is `#{{ {} }}`, and a set is `set([{inside}])`", pairs.join(", "));
            return finding(message, help, code.position(open));
        }
        let is_computed = |(item, colon): (&Words, &Option<usize>)| {
            colon.is_some_and(|colon| colon != item.start + 1 || code.is_number(item.start))
        };
        if items.iter().zip(&colons).any(is_computed) {
            let help = "for other keys, start with `let values = table();`, and then write `values[key] = …;` for each";
            return finding(
                "the keys between a map's braces are names or strings",
                help,
                code.position(open),
            );
        }
        if !is_map {
            return finding(
                "Rhai has no such map",
                "a map starts with `#`: `#{ x: 1, y: 2 }`",
                code.position(open),
            )?
            .fix("{", "#{");
        }
        let alone = items.iter().find(|item| item.end == at && is_word((*item).clone()))?;
        let new = format!("{0}: {0}", code.word(alone.start));
        self.rewrite("each key of a map needs its value", "", alone.clone(), new)
    }
}

/// A statement for each target that the script has a use for.
fn parts_of(value: &str, targets: &[(&str, String)], keyword: &str) -> String {
    let used = targets.iter().filter(|(name, _)| *name != "_");
    used.map(|(name, part)| format!("{keyword}{name} = {value}{part};")).collect::<Vec<_>>().join(" ")
}
