//! Python's statements and expressions, rewritten as Rhai's.

use super::{Finding, Source, finding};
use crate::core::script::messages::code::{LOGIC, Words};
use crate::core::script::messages::quoted;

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
}
