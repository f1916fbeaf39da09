//! Python's statements and expressions, rewritten as Rhai's.

use super::{Finding, Source, finding};
use crate::core::script::messages::code::{LOGIC, Words};
use crate::core::script::messages::quoted;
use crate::core::script::messages::rewriting::part_of;

/// Python's own modules that a bot might ask for.
const MODULES: &[&str] = &[
    "bisect",
    "collections",
    "copy",
    "dataclasses",
    "enum",
    "functools",
    "heapq",
    "itertools",
    "json",
    "math",
    "operator",
    "os",
    "queue",
    "random",
    "sys",
    "time",
    "typing",
];

impl Source<'_> {
    /// `at` is the word at which the parser gave up.
    pub(super) fn python(&self, at: usize) -> Option<Finding> {
        (self.f_string(at))
            .or_else(|| self.annotation(at))
            .or_else(|| self.lambda(at))
            .or_else(|| self.negation(at))
            .or_else(|| self.keyword_statement(at))
            .or_else(|| match self.code.word(at) {
                ":" | "::" => self.slice(at).or_else(|| self.colon_block(at)),
                "if" => self.conditional(at),
                "for" => self.comprehension(at),
                "=" => self.named_argument(at),
                "," => self.tuple(at),
                "\\" => finding("a line needs no `\\` to go on", "remove it", self.position)?.fix("\\", ""),
                _ => None,
            })
    }

    /// The statement may run on into the next line before the parser sees anything wrong.
    pub(super) fn import(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let is_import = |&start: &usize| {
            code.starts_line(start) && (code.reads(start, "import _") || code.reads(start, "from _ import"))
        };
        let statement =
            code.outer(code.all()).take_while(|&it| it <= at).filter(|&it| code.starts_line(it)).last()?;
        if code.reads(statement, "import {") || code.reads(statement, "import *") {
            let help = "for your own file, write `import \"util\" as util;`, and call its functions as `util::name()`";
            return finding("Rhai has no such import", help, code.position(statement));
        }
        let start = (at.saturating_sub(4)..at).find(is_import)?;
        let (module, line) = (code.word(start + 1), &code.source[code.start(start)..code.line_end(start)]);
        if MODULES.contains(&module) {
            let help = "remove this line; `rand`, `abs`, `set()`, `table()` and `queue()` need no import";
            return finding(format!("Rhai has no module `{module}`"), help, code.position(start))?
                .fix(line, "");
        }
        let help = format!(
            "for your own file, write {}, and call its functions as {}",
            quoted(&format!("import \"{module}\" as {module};")),
            quoted(&format!("{module}::name()"))
        );
        finding("Rhai has no such import", help, code.position(start))
    }

    /// Rhai reads three quotes as two strings, so the error may lie anywhere in this word.
    pub(super) fn docstring(&self) -> Option<Finding> {
        let code = &self.code;
        let is_long = |&at: &usize| code.word(at).starts_with("\"\"\"") || code.word(at).starts_with("'''");
        let at = code.all().find(is_long).filter(|&at| code.position(at) <= self.position)?;
        let (text, indent) = (code.word(at).trim_matches(['"', '\'']), code.indent(at));
        if !code.starts_line(at) {
            return finding(
                "Rhai has no triple quotes",
                "text of several lines goes between backticks",
                code.position(at),
            );
        }
        let lines: Vec<String> =
            text.trim().lines().map(|line| format!("// {}", line.trim()).trim_end().to_owned()).collect();
        finding("Rhai has no docstrings", "write a comment, starting each line with `//`", code.position(at))?
            .fix(code.word(at), lines.join(&format!("\n{indent}")))
    }

    fn f_string(&self, at: usize) -> Option<Finding> {
        let (code, word) = (&self.code, self.code.word(at));
        if code.before(at) != "f" || !code.is_string(at) {
            return None;
        }
        let general = "put values into text with backticks: `` `health ${me.health}` ``";
        let text = word.get(1..word.len() - 1)?;
        let has_format = text
            .split('{')
            .skip(1)
            .any(|part| part.split('}').next().is_some_and(|it| it.contains([':', '!', '='])));
        if has_format || text.contains(['`', '\\']) || text.contains("{{") {
            return finding("Rhai has no f-strings", general, code.position(at - 1));
        }
        self.rewrite(
            "Rhai has no f-strings",
            general,
            at - 1..at + 1,
            format!("`{}`", text.replace('{', "${")),
        )
    }

    /// The type after a parameter, a function's heading or a new variable.
    fn annotation(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let in_heading = code.parent(at).is_some_and(|open| code.reads(open.wrapping_sub(2), "fn _ ("));
        let is_annotation = code.word(at) == "->"
            || code.word(at) == ":" && (in_heading || code.reads(at.wrapping_sub(2), "let _"));
        let found = finding("Rhai has no type annotations", "leave the type out", self.position)?;
        (is_annotation && code.is_name(at + 1))
            .then(|| found.fix(code.text(at..code.operand_end(at + 1)), ""))?
    }

    fn lambda(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let colon =
            code.find(at..code.all().end.min(at + 12), ":").filter(|_| code.before(at) == "lambda")?;
        let head = format!("|{}|", code.text(at..colon));
        let help = format!(
            "a closure starts with its parameters between bars: write {}",
            quoted(&format!("{head} …"))
        );
        finding("Rhai has no `lambda`", help, code.position(at - 1))?.fix(code.text(at - 1..colon + 1), head)
    }

    /// `not` takes a whole comparison, and `!` only what stands next to it.
    fn negation(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        if code.before(at) != "not" || code.word(at) == "in" || code.word(at.wrapping_sub(2)) == "is" {
            return None;
        }
        let end = code.expression_end(at, LOGIC);
        let new = format!("!{}", code.operand(at..end));
        self.rewrite("Rhai has no `not`", "write `!(…)`", at - 1..end, new)
    }

    /// A statement that starts with a word which is only a name here.
    fn keyword_statement(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let (keyword, end) = (at.checked_sub(1)?, code.statement_end(at));
        if code.starts_line(at) || code.before(keyword) == "." {
            return None;
        }
        match code.word(keyword) {
            "del" | "delete" => {
                let last = code.partner(end - 1).filter(|&open| code.word(open) == "[" && open > at)?;
                let new = format!("{}.remove({})", code.text(at..last), code.text(code.inside(last)?));
                let message = format!("Rhai has no `{}`", code.word(keyword));
                self.rewrite(message, "write `map.remove(key)` or `list.remove(index)`", keyword..end, new)
            }
            "assert" => {
                let new = format!("assert({})", code.text(at..end));
                self.rewrite(
                    "`assert` needs brackets",
                    "write `assert(condition, \"message\")`",
                    keyword..end,
                    new,
                )
            }
            "typeof" => {
                let end = code.operand_end(at);
                let new = format!("type_of({})", code.text(at..end));
                self.rewrite("Rhai has no `typeof`", "write `type_of(value)`", keyword..end, new)
            }
            "global" | "nonlocal" if code.is_name(at) => {
                let field = quoted(&format!("this.{}", code.word(at)));
                let help = format!(
                    "remove this line, and write {field} wherever you use it; give it its first value in `fn init(me) {{ … }}`"
                );
                finding("Rhai has no global variables", help, code.position(keyword))
            }
            _ => None,
        }
    }

    /// The block is the rest of the line, or else the lines below that are indented further.
    fn colon_block(&self, colon: usize) -> Option<Finding> {
        let code = &self.code;
        let start = code.statement_start(colon);
        let heads = ["if", "else", "while", "for", "fn", "try", "catch", "loop"].contains(&code.word(start));
        if !heads || code.parent(colon).is_some_and(|open| code.word(open) != "{") {
            return None;
        }
        let (indent, is_inline) = (code.indent(start), !code.starts_line(colon + 1));
        let is_outside = |&at: &usize| {
            code.closes(at) || code.starts_line(at) && (is_inline || code.indent(at).len() <= indent.len())
        };
        let end = code.outer(colon + 1..code.all().end).find(is_outside).unwrap_or(code.all().end);
        let help = "write `{` here, and `}` after the block's last line";
        let found = finding("a block goes in braces, not after a colon", help, code.position(colon))?;
        if end == colon + 1 {
            return Some(found);
        }
        let last =
            if is_inline || !code.starts_line(end) { code.end(end - 1) } else { code.line_end(end - 1) };
        let body = &code.source[code.end(colon)..last];
        let close = if is_inline { " }".to_owned() } else { format!("\n{indent}}}") };
        found.fix(format!(":{body}"), format!(" {{{body}{close}"))
    }

    fn slice(&self, colon: usize) -> Option<Finding> {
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

    /// `a if condition else b`.
    fn conditional(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let otherwise = code.expression_end(at + 1, &[]);
        let start = code.expression_start(at, &[]);
        if code.word(otherwise) != "else"
            || start == at
            || code.starts_line(at) && code.statement_start(at) == at
        {
            return None;
        }
        let mut end = code.expression_end(otherwise + 1, &[]);
        // The last part may be such an expression in its turn.
        while code.word(end) == "if"
            && code.word(code.expression_end(end + 1, &[])) == "else"
            && !code.starts_line(end)
        {
            end = code.expression_end(code.expression_end(end + 1, &[]) + 1, &[]);
        }
        let parts = [at + 1..otherwise, start..at, otherwise + 1..end];
        self.choice("the condition comes first in Rhai", start..end, parts)
    }

    /// An `if` that gives a value, of its condition and its two results.
    pub(super) fn choice(&self, message: &str, whole: Words, parts: [Words; 3]) -> Option<Finding> {
        let [condition, yes, no] = parts.map(|words| self.code.text(words));
        let general = "write `if condition { a } else { b }`, which gives a value";
        let is_whole = ![condition, yes, no].contains(&"");
        is_whole.then(|| {
            self.rewrite(message, general, whole, format!("if {condition} {{ {yes} }} else {{ {no} }}"))
        })?
    }

    fn comprehension(&self, at: usize) -> Option<Finding> {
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

    fn tuple(&self, comma: usize) -> Option<Finding> {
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
