//! JavaScript's statements and expressions, rewritten as Rhai's.

use rhai::ParseErrorType;

use super::{Finding, Source, finding};
use crate::core::script::messages::code::{LOGIC, Words};
use crate::core::script::messages::quoted;
use crate::core::script::messages::rewriting::filled_list;

impl Source<'_> {
    /// `at` is the word at which the parser gave up.
    pub(super) fn javascript(&self, at: usize, kind: &ParseErrorType) -> Option<Finding> {
        (self.arrow(at))
            .or_else(|| self.anonymous_function(at))
            .or_else(|| self.counting_loop(at))
            .or_else(|| match self.code.word(at) {
                "?" => self.ternary(at),
                "++" | "--" => self.increment(at),
                "new" => self.construction(at),
                "..." => self.spread(at),
                "fn" | "function" if self.code.before(at) == "export" => {
                    let help = "remove it: every function is shared already";
                    finding("a function needs no `export`", help, self.code.position(at - 1))?
                        .fix(self.code.text(at - 1..at + 1), "fn")
                }
                "," => self.second_declaration(at),
                _ => None,
            })
            .or_else(|| match kind {
                ParseErrorType::MissingToken(mark, _) if mark == "{" => self.bare_branch(at),
                ParseErrorType::MismatchedType(wanted, _) if wanted.contains("boolean") => self.fallback(at),
                _ => None,
            })
    }

    fn arrow(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let around = || code.ancestors(at).find(|&open| code.word(open) == "(").map(|open| code.after(open));
        let arrow = Some(at)
            .filter(|&at| code.word(at) == "=>")
            .or_else(around)
            .filter(|&it| code.word(it) == "=>")?;
        let start = code.partner(arrow.checked_sub(1)?).unwrap_or(arrow - 1);
        if !matches!(code.before(start), "(" | "," | "=" | "return" | ":") || code.is_number(start) {
            return None;
        }
        let parameters = code.inside(start).unwrap_or(start..arrow);
        let message = "Rhai has no arrow functions";
        if parameters.clone().any(|it| code.opens(it) || code.word(it) == "=") {
            let help = "a closure takes plain names, as in `|pair| pair[0] + pair[1]`";
            return finding(message, help, code.position(arrow));
        }
        let (parameters, name) = (code.text(parameters), start.wrapping_sub(2));
        // Functions don't see a top-level closure's variable.
        if code.parent(start).is_none()
            && code.reads(name, "_ =")
            && matches!(code.before(name), "const" | "let")
        {
            let end = code.statement_end(arrow + 1);
            let (heading, body) =
                (format!("fn {}({parameters})", code.word(name)), code.text(arrow + 1..end));
            let new = if body.starts_with('{') {
                format!("{heading} {body}")
            } else {
                format!("{heading} {{ {body} }}")
            };
            let general = format!("write {}", quoted(&format!("{heading} {{ … }}")));
            return self.rewrite(message, &general, name - 1..end + usize::from(code.word(end) == ";"), new);
        }
        self.closure_head(message, start..arrow + 1, parameters)
    }

    fn anonymous_function(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let open = code.partner(at.checked_sub(1)?).filter(|&open| code.before(open) == "function")?;
        self.closure_head("Rhai has no `function`", open - 1..at, code.text(code.inside(open)?))
    }

    fn closure_head(&self, message: &str, head: Words, parameters: &str) -> Option<Finding> {
        let new = format!("|{parameters}|");
        let help = format!(
            "a closure starts with its parameters between bars: write {}",
            quoted(&format!("{new} …"))
        );
        finding(message, help, self.code.position(head.start))?.fix(self.code.text(head), new)
    }

    /// `for (let i = 0; i < n; i++)`.
    fn counting_loop(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let open = code.parent(at).filter(|&open| code.reads(open.wrapping_sub(1), "for ("))?;
        let (inside, end) = (code.inside(open)?, code.after(open));
        let first = code.find(inside.clone(), ";")?;
        let second = code.find(first + 1..inside.end, ";")?;
        let (message, whole) = ("Rhai has no such `for`", open - 1..end);
        if inside.len() == 2 {
            return self.rewrite(message, "", whole, "loop".to_owned());
        }
        let counted = self.range(inside.start..first, first + 1..second, second + 1..inside.end, end);
        let Some(heading) = counted else {
            let help = "make the variable with `let`, write `while condition { … }`, and change the variable at the end of that block";
            return finding(message, help, code.position(open - 1));
        };
        self.rewrite(message, "write `for i in 0..n { … }`", whole, heading)
    }

    /// The heading of a `for` over a range, unless the body moves the counter or the limit.
    fn range(&self, start: Words, test: Words, step: Words, body: usize) -> Option<String> {
        let code = &self.code;
        let equals = code.find(start.clone(), "=").filter(|_| code.find(start.clone(), ",").is_none())?;
        let (name, from, limit) = (code.before(equals), equals + 1..start.end, test.start + 2..test.end);
        let changes = |at: usize| {
            let is_set = code.is_assignment(at + 1) || matches!(code.word(at + 1), "++" | "--");
            let is_resized =
                code.word(at + 1) == "." && ["push", "pop", "shift", "splice"].contains(&code.word(at + 2));
            let matters = code.word(at) == name || limit.clone().any(|it| code.word(it) == code.word(at));
            code.is_name(at) && (is_set || is_resized) && matters
        };
        let is_plain = code.word(test.start) == name
            && code.expression_end(limit.start, LOGIC) == limit.end
            && code.mentions(step.clone(), name)
            && !(body..self.branch_end(body)).any(changes);
        let change: String = step.filter(|&at| code.word(at) != name).map(|at| code.word(at)).collect();
        let by = match change.as_str() {
            "++" => 1,
            "--" => -1,
            other => other.replacen('=', "", 1).parse::<i32>().ok()?,
        };
        let (from, limit) = (code.text(from), code.text(limit));
        let past = |step: i64| {
            limit.parse::<i32>().map_or(format!("{limit} {} 1", if step > 0 { '+' } else { '-' }), |it| {
                (i64::from(it) + step).to_string()
            })
        };
        let range = match (code.word(test.start + 1), by) {
            ("<", 1) => format!("{from}..{limit}"),
            ("<=", 1) => format!("{from}..={limit}"),
            ("<", 2..) | (">", ..0) => format!("range({from}, {limit}, {by})"),
            ("<=", 2..) | (">=", ..0) => format!("range({from}, {}, {by})", past(by.signum().into())),
            _ => return None,
        };
        is_plain.then(|| format!("for {name} in {range}"))
    }

    fn ternary(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let (start, end) = (code.expression_start(at, &[]), self.ternary_end(at + 1));
        // The `:` that belongs to this `?` comes after those of any others between.
        let mut open = 0;
        let colon = code.outer(at..end).find(|&it| {
            open += i32::from(code.word(it) == "?") - i32::from(code.word(it) == ":");
            open == 0
        })?;
        self.choice("Rhai has no `? :` operator", start..end, [start..at, at + 1..colon, colon + 1..end])
    }

    fn ternary_end(&self, start: usize) -> usize {
        let mut end = self.code.expression_end(start, &[]);
        while matches!(self.code.word(end), "?" | ":") {
            end = self.code.expression_end(end + 1, &[]);
        }
        end
    }

    fn increment(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let (mark, is_suffix) = (code.word(at), code.follows_value(at));
        let target =
            if is_suffix { code.operand_start(at - 1)..at } else { at + 1..code.operand_end(at + 1) };
        let whole = target.start.min(at)..target.end.max(at + 1);
        let (message, new) =
            (format!("Rhai has no `{mark}`"), format!("{} {}= 1", code.text(target), &mark[..1]));
        let in_block = code.parent(at).is_none_or(|open| code.word(open) == "{");
        if in_block
            && code.statement_start(whole.start) == whole.start
            && code.statement_end(whole.start) == whole.end
        {
            return self.rewrite(message, "", whole, new);
        }
        let statement = code.ancestors(at).take_while(|&open| code.word(open) != "{").last().unwrap_or(at);
        let place = match (code.word(code.statement_start(statement)), is_suffix) {
            ("while", true) => "as the first line of the loop's block",
            ("while" | "if" | "else" | "return", _) => "on a line of its own, where the change belongs",
            (_, true) => "on a line of its own after this one",
            (_, false) => "on a line of its own before this one",
        };
        let help = format!("leave it out, and write {} {place}", quoted(&format!("{new};")));
        finding(message, help, code.position(at))
    }

    fn construction(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let (arguments, mut end) =
            (code.arguments(at + 2).filter(|_| code.word(at + 2) == "(")?, code.after(at + 2));
        let arguments: Vec<&str> = arguments.into_iter().map(|it| code.text(it)).collect();
        let new = match (code.word(at + 1), &arguments[..]) {
            ("Set", items) => format!("set({})", items.concat()),
            ("Map", []) => "table()".to_owned(),
            ("Map", _) => {
                let help = "write `let memo = table();`, and fill it with `memo[key] = value;`";
                return finding("Rhai has no `new`", help, code.position(at));
            }
            ("Array", []) => "[]".to_owned(),
            ("Array", [length]) if code.reads(end, ". fill (") => {
                let item = code.text(code.inside(end + 2)?);
                end = code.after(end + 2);
                filled_list(code, length, item)
            }
            ("Array", [length]) => filled_list(code, length, "()"),
            (error, [message]) if error.ends_with("Error") => (*message).to_owned(),
            _ => return None,
        };
        self.rewrite(
            "Rhai has no `new`",
            "a list is `[]`, a set `set()`, and a `Map` is `table()`",
            at..end,
            new,
        )
    }

    fn spread(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let open = code.parent(at)?;
        let (items, end) = (code.arguments(open)?, code.after(open));
        let part = |item: &Words, [open, close]: [&str; 2]| match code.word(item.start) {
            "..." if self.is_given(item.clone(), "set (") || code.reads(item.start + 1, "new Set") => {
                format!("{}.to_array()", code.text(item.start + 1..item.end))
            }
            "..." => code.operand(item.start + 1..item.end),
            _ => format!("{open}{}{close}", code.text(item.clone())),
        };
        let joined = |brackets| {
            let parts: Vec<String> = items.iter().map(|item| part(item, brackets)).collect();
            (parts.join(" + "), parts.len() > 1)
        };
        let operand = |(text, is_sum): (String, bool)| if is_sum { format!("({text})") } else { text };
        let (whole, new) = match (code.word(open), code.before(open)) {
            ("(", best @ ("min" | "max")) => {
                (code.operand_start(open)..end, format!("{}.{best}()", operand(joined(["[", "]"]))))
            }
            ("(", "push") => (open - 1..end, format!("append({})", joined(["[", "]"]).0)),
            ("(", _) => {
                return finding(
                    "Rhai has no `...`",
                    "pass the list itself, or its items one by one",
                    self.position,
                );
            }
            // A method that follows may change the list, which must then be a copy.
            ("[", _) if code.reads(end, ". sort (") => {
                (open..end + 2, format!("{}.order", operand(joined(["[", "]"]))))
            }
            ("[", _) if code.word(end) == "." => (open..end, operand(joined(["[", "]"]))),
            ("[", _) => (open..end, joined(["[", "]"]).0),
            _ => (open..end, joined(["#{ ", " }"]).0),
        };
        self.rewrite(
            "Rhai has no `...`",
            "join lists or maps with `+`; assigning one already copies it",
            whole,
            new,
        )
    }

    /// `let a = 1, b = 2;`
    fn second_declaration(&self, comma: usize) -> Option<Finding> {
        let code = &self.code;
        let in_block = code.parent(comma).is_none_or(|open| code.word(open) == "{");
        let keyword = code.word(code.statement_start(comma));
        let is_next = code.reads(comma + 1, "_ =")
            || code.reads(comma + 1, "_ ;") && !code.reads(code.statement_start(comma), "let _ =");
        if !in_block || !matches!(keyword, "let" | "const") || !is_next {
            return None;
        }
        finding(
            format!("each variable needs a `{keyword}` of its own"),
            format!("write `; {keyword}` in place of this comma"),
            self.position,
        )?
        .fix(",", format!("; {keyword}"))
    }

    /// `if (hurt) return heal();`
    fn bare_branch(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let starts_statement =
            code.is_name(at) || ["return", "if", "for", "while", "throw"].contains(&code.word(at));
        let follows_heading = matches!(code.before(at), ")" | "else")
            || code.word(at) == "return"
            || code.starts_line(at)
            || code.word(code.statement_start(at)) == "for" && code.ends_value(at.wrapping_sub(1));
        if !starts_statement || !follows_heading {
            return None;
        }
        let (words, help) =
            (at..self.branch_end(at), "even a single statement goes in braces: `if hurt { return heal(); }`");
        finding("a block must start here, with `{`", help, self.position)?
            .fix(code.text(words.clone()), format!("{{ {} }}", code.text(words)))
    }

    /// The word after a block, or after one of JavaScript's statements with all its branches.
    pub(super) fn branch_end(&self, mut at: usize) -> usize {
        let (code, mut open_ifs) = (&self.code, 0);
        loop {
            while matches!(code.word(at), "if" | "for" | "while") && code.word(at + 1) == "(" {
                open_ifs += usize::from(code.word(at) == "if");
                at = code.after(at + 1);
            }
            let end = if code.word(at) == "{" { code.after(at) } else { code.statement_end(at) };
            let end = end + usize::from(code.word(end) == ";");
            if open_ifs == 0 || code.word(end) != "else" {
                return end;
            }
            (at, open_ifs) = (end + 1, open_ifs - 1);
        }
    }

    /// `count || 0`, or `dir == "up" || "down"`.
    fn fallback(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let or = at.checked_sub(1).filter(|&or| code.word(or) == "||")?;
        let left = code.expression_start(or, LOGIC)..or;
        match code.find(left.clone(), "==") {
            Some(_) if code.opens(at) => None,
            Some(equals) => {
                let new = format!("{} {}", code.text(left.start..equals + 1), code.word(at));
                let message = "each side of `||` must be a whole comparison";
                self.rewrite(message, "write `x == 1 || x == 2`", at..at + 1, new)
            }
            None => finding(
                "`||` joins conditions, and gives no default",
                "for a default, write `??`",
                code.position(or),
            )?
            .fix("||", "??"),
        }
    }
}
