//! Calls from Python and JavaScript, and what does the same in Rhai.

use super::code::{Code, Words};
use super::rewriting::{advice, filled_list, part_of, rewritten};
use super::{Explainer, mistake, quoted};
use crate::core::engine::Fault;
use crate::core::script::types::Type;

/// What a call's first operand must be for a row to fit. A method's owner is its first operand.
#[derive(Clone, Copy)]
enum First {
    Any,
    List,
    Text,
    Whole,
    /// A map or a table.
    Keyed,
    Named(&'static str),
    /// One whose type the checks can't tell.
    Untyped,
}

use First::{Any, Keyed, List, Named, Text, Untyped, Whole};

/// Each row has the names, with a dot before a method's; the number of operands; the first one's type; and
/// Rhai's form. There `$0` is the first operand as it is, and `@0` the same in any brackets that it needs.
/// The first row that fits is taken.
const CALLS: &[(&[&str], usize, First, &str)] = &[
    (&["not"], 1, Any, "!($0)"),
    (&["range"], 1, Any, "0..$0"),
    (&["list", "tuple", "deque", "collections.deque", "Array"], 0, Any, "[]"),
    (&["list", "tuple", "Array.from"], 1, Named("set"), "@0.to_array()"),
    (&["list", "tuple"], 1, Keyed, "@0.keys()"),
    (&["list", "tuple", "deque", "collections.deque"], 1, Any, "$0"),
    (&["dict", "Map"], 0, Any, "table()"),
    (&["defaultdict", "collections.defaultdict"], 1, Any, "table()"),
    (&["Counter", "collections.Counter"], 0, Any, "table()"),
    (&["dict"], 1, Keyed, "$0"),
    (&["set"], 1, Named("set"), "$0"),
    (
        &["copy.copy", "copy.deepcopy", "deepcopy", "structuredClone", ".copy", ".clone", ".slice"],
        1,
        Any,
        "@0",
    ),
    (&["sorted"], 1, Named("set"), "@0.to_array().order()"),
    (&["sorted"], 1, Keyed, "@0.keys().order()"),
    (&["sorted", ".toSorted"], 1, Any, "@0.order()"),
    (&[".toSorted"], 2, Any, "@0.order($1)"),
    (&["reversed", ".toReversed"], 1, List, "{ let copy = $0; copy.reverse(); copy }"),
    (&["any"], 1, List, "@0.contains(true)"),
    (&["all"], 1, List, "!@0.contains(false)"),
    (&["next"], 1, List, "@0[0]"),
    (&["next"], 2, List, "(@0.get(0) ?? $1)"),
    (&["zip"], 2, List, "@0.zip($1, |a, b| [a, b])"),
    (&["min", "Math.min"], 3, Any, "[$0, $1, $2].min()"),
    (&["max", "Math.max"], 3, Any, "[$0, $1, $2].max()"),
    (&["min", "Math.min"], 4, Any, "[$0, $1, $2, $3].min()"),
    (&["max", "Math.max"], 4, Any, "[$0, $1, $2, $3].max()"),
    (&["pow", "math.pow", "Math.pow"], 2, Any, "(@0 ** @1)"),
    (&["int", "parseInt", "Number"], 1, Text, "parse_int($0)"),
    (&["float", "parseFloat"], 1, Text, "parse_float($0)"),
    (&["int", "floor", "trunc"], 1, Whole, "@0"),
    (&["trunc", "math.trunc", "Math.trunc"], 1, Any, "to_int($0)"),
    (&["round"], 2, Any, "(round(@0 * 10.0 ** @1) / 10.0 ** @1)"),
    (&["sqrt"], 1, Whole, "sqrt(@0.to_float())"),
    (&["log", "ln", "math.log", "Math.log"], 1, Any, "ln(@0.to_float())"),
    (&["random.random", "Math.random", "random"], 0, Any, "rand_float()"),
    (&["random.randint", "randint"], 2, Any, "rand($0, $1)"),
    (&["random.randrange", "randrange"], 1, Any, "rand(0, $0 - 1)"),
    (&["random.randrange", "randrange"], 2, Any, "rand($0, $1 - 1)"),
    (&["random.choice", "choice"], 1, Any, "@0.pick()"),
    (&["random.shuffle"], 1, Any, "@0.shuffle()"),
    (&["Object.keys"], 1, Any, "@0.keys()"),
    (&["Object.values"], 1, Any, "@0.values()"),
    (&["JSON.stringify", "json.dumps", "repr"], 1, Any, "@0.to_debug()"),
    (&["Array.isArray"], 1, Any, "(type_of($0) == \"array\")"),
    (&["Error", "Exception", "ValueError", "RuntimeError"], 1, Any, "$0"),
    (&[".append", ".add"], 2, List, "@0.push($1)"),
    (&[".push", ".append"], 2, Named("set"), "@0.add($1)"),
    (&[".push"], 3, List, "@0.append([$1, $2])"),
    (&[".push"], 4, List, "@0.append([$1, $2, $3])"),
    (&[".extend"], 2, Any, "@0.append($1)"),
    (&[".update"], 2, Named("set"), "for key in $1 { @0.add(key); }"),
    (&[".update"], 2, Named("map"), "@0.mixin($1)"),
    (&[".unshift", ".appendleft"], 2, Any, "@0.insert(0, $1)"),
    (&[".concat"], 2, Any, "(@0 + $1)"),
    (&[".at"], 2, Any, "@0[$1]"),
    (&[".pop"], 2, Keyed, "@0.remove($1)"),
    (&[".pop"], 2, List, "@0.remove($1)"),
    (&[".remove"], 2, List, "@0.retain(|item| item != $1)"),
    (&[".get"], 2, Named("table"), "@0[$1]"),
    (&[".get"], 3, Keyed, "(@0[$1] ?? $2)"),
    (&[".get"], 3, Untyped, "(@0[$1] ?? $2)"),
    (&[".set"], 3, Named("table"), "@0[$1] = $2"),
    (&[".has", ".includes", ".has_key", ".hasOwnProperty"], 2, Any, "@0.contains($1)"),
    (&[".delete", ".discard"], 2, Any, "@0.remove($1)"),
    (&[".findIndex", ".indexOf", ".index"], 2, Any, "@0.index_of($1)"),
    (&[".filter"], 2, Named("set"), "@0.to_array().filter($1)"),
    (&[".map"], 2, Named("set"), "@0.to_array().map($1)"),
    (&[".filter"], 2, Named("table"), "@0.keys().filter($1)"),
    (&[".map"], 2, Named("table"), "@0.keys().map($1)"),
    (&[".popleft", ".pop_front"], 1, Any, "@0.shift()"),
    (&[".keys"], 1, List, "(0..@0.len)"),
    (&[".flat"], 1, List, "@0.reduce(|all, part| all + part, [])"),
    (&[".flatMap"], 2, Any, "@0.map($1).reduce(|all, part| all + part, [])"),
    (&[".substring", ".slice"], 3, Text, "@0.sub_string($1..$2)"),
    (&[".substring", ".slice"], 2, Text, "@0.sub_string($1)"),
    (
        &[".join"],
        2,
        Text,
        "@1.reduce(|text, item, i| if i == 0 { `${item}` } else { text + $0 + item }, \"\")",
    ),
    (
        &[".join"],
        2,
        Any,
        "@0.reduce(|text, item, i| if i == 0 { `${item}` } else { text + $1 + item }, \"\")",
    ),
];

/// A call as the script writes it.
struct Written<'a> {
    code: Code<'a>,
    /// `name`, `.name` or `module.name`.
    name: String,
    whole: Words,
    /// A method's owner comes first.
    operands: Vec<Words>,
}

impl<'a> Explainer<'a> {
    /// The call of `name` at the fault, in Rhai's form. `first` is the type of its first operand.
    pub(super) fn equivalent(&self, message: &str, name: &str, first: &Type) -> Option<Fault> {
        let (code, at) = self.place().filter(|(code, at)| code.word(*at) == name)?;
        let start = code.operand_start(at);
        let owner = (start < at).then(|| start..at - 1);
        let name = if owner.is_some() { format!(".{name}") } else { name.to_owned() };
        Written::new(code, name, start, at + 1, owner)?.translated(message, first)
    }

    /// The same for a call such as `Math.max(a, b)`, where the fault is at the unknown `Math`.
    pub(super) fn module_equivalent(&self, message: &str) -> Option<Fault> {
        let (code, at) = self.place().filter(|(code, at)| code.reads(*at, "_ . _"))?;
        let name = format!("{}.{}", code.word(at), code.word(at + 2));
        let constant = match name.as_str() {
            "math.inf"
            | "Number.MAX_SAFE_INTEGER"
            | "Number.MAX_VALUE"
            | "Number.POSITIVE_INFINITY"
            | "sys.maxsize" => LARGE,
            "math.pi" | "Math.PI" => "PI()",
            _ => return Written::new(code, name, at, at + 3, None)?.translated(message, &Type::Unknown),
        };
        Some(rewritten(message, "", &code, at..at + 3, constant.to_owned()))
    }

    /// A loop in place of the `forEach` or `for_each` at the fault.
    pub fn for_each(&self, message: &str) -> Fault {
        let general = "write `for item in list { … }`";
        let found = self.place().and_then(|(code, at)| {
            let (start, inside) = (code.operand_start(at), code.inside(at + 1)?);
            let bar =
                code.find(inside.start + 1..inside.end, "|").filter(|_| code.word(inside.start) == "|")?;
            let names = code.text(inside.start + 1..bar);
            let names = if names.contains(',') { format!("({names})") } else { names.to_owned() };
            let heading = format!("for {names} in {}", code.text(start..at.checked_sub(1)?));
            let (body, general) =
                (code.text(bar + 1..inside.end), format!("write {}", quoted(&format!("{heading} {{ … }}"))));
            // In a closure, `return` only goes on to the next item.
            if code.mentions(inside.clone(), "return") {
                return Some(mistake(
                    message,
                    format!(
                        "{general}; there `continue` goes on to the next item, and `return` ends the function"
                    ),
                ));
            }
            let new = if body.starts_with('{') {
                format!("{heading} {body}")
            } else {
                format!("{heading} {{ {body}; }}")
            };
            let end = inside.end + 1 + usize::from(code.word(inside.end + 1) == ";");
            Some(rewritten(message, &general, &code, start..end, new))
        });
        found.unwrap_or_else(|| mistake(message, general))
    }
}

/// Stands for infinity: larger than any score, and safe to add to or negate.
pub const LARGE: &str = "1000000000";

impl<'a> Written<'a> {
    fn new(code: Code<'a>, name: String, start: usize, open: usize, owner: Option<Words>) -> Option<Self> {
        let arguments = code.arguments(open).filter(|_| code.word(open) == "(")?;
        let whole = start..code.after(open);
        Some(Self { code, name, whole, operands: owner.into_iter().chain(arguments).collect() })
    }

    fn translated(&self, message: &str, first: &Type) -> Option<Fault> {
        if let Some((whole, new)) = self.special(first) {
            return Some(rewritten(message, "", &self.code, whole, new));
        }
        let fits = |wanted: First| match wanted {
            Any => true,
            Untyped => *first == Type::Unknown,
            List => matches!(first, Type::List(_)),
            Text => first.is_string(),
            Whole => *first == Type::Int,
            Keyed => first.is_map() || first.name() == Some("table"),
            Named("map") => first.is_map(),
            Named(name) => first.name() == Some(name),
        };
        let (.., form) = CALLS.iter().find(|&&(names, operands, first, _)| {
            names.contains(&self.name.as_str()) && operands == self.operands.len() && fits(first)
        })?;
        let new =
            self.filled(form, |words| self.code.text(words).to_owned(), |words| self.code.operand(words));
        let brief =
            |words: Words| if words.len() > 5 { "…".to_owned() } else { self.code.text(words).to_owned() };
        Some(rewritten(
            message,
            &advice(&self.filled(form, brief, brief), ""),
            &self.code,
            self.whole.clone(),
            new,
        ))
    }

    fn filled(
        &self,
        form: &str,
        plain: impl Fn(Words) -> String,
        bracketed: impl Fn(Words) -> String,
    ) -> String {
        let (mut text, mut characters) = (String::new(), form.chars().peekable());
        while let Some(character) = characters.next() {
            let index = characters.next_if(|it| "$@".contains(character) && it.is_ascii_digit());
            match index.and_then(|it| self.operands.get(it.to_digit(10)? as usize)).cloned() {
                Some(words) if character == '$' => text.push_str(&plain(words)),
                Some(words) => text.push_str(&bracketed(words)),
                None => text.push(character),
            }
        }
        text
    }

    /// The calls whose form depends on how their arguments are written.
    fn special(&self, first: &Type) -> Option<(Words, String)> {
        let (code, whole) = (&self.code, self.whole.clone());
        let text = |words: &Words| code.text(words.clone());
        let new = match (self.name.as_str(), &self.operands[..]) {
            ("print" | "console.log", [value]) if self.name != "print" => format!("print({})", text(value)),
            ("print" | "console.log", values @ [_, _, ..]) => {
                let part = |value: &Words| match text(value) {
                    string if value.len() == 1 && code.is_string(value.start) && !string.contains('\\') => {
                        string.get(1..string.len() - 1).unwrap_or_default().to_owned()
                    }
                    text if code.word(value.start) == "`" && code.after(value.start) == value.end => {
                        text[1..text.len() - 1].to_owned()
                    }
                    other => format!("${{{other}}}"),
                };
                format!("print(`{}`)", values.iter().map(part).collect::<Vec<_>>().join(" "))
            }
            ("list" | "tuple" | "deque", [range])
                if *first == Type::Range || code.word(range.start) == "range" =>
            {
                let list = code.fresh_name("numbers");
                format!("{{ let {list} = []; for i in {} {{ {list}.push(i); }} {list} }}", text(range))
            }
            ("enumerate", [list]) if code.reads(whole.start.wrapping_sub(7), "for ( _ , _ ) in") => {
                let (index, item) = (code.word(whole.start - 5), code.word(whole.start - 3));
                return Some((
                    whole.start - 7..whole.end,
                    format!("for ({item}, {index}) in {}", text(list)),
                ));
            }
            ("float", [word]) if text(word).to_lowercase().contains("inf") => {
                format!("{}{LARGE}", if text(word).contains('-') { "-" } else { "" })
            }
            ("Math.floor", [value]) if code.reads(value.start, "Math . random ( ) *") => {
                let count = value.start + 6..value.end;
                (code.operand_end(count.start) == count.end)
                    .then(|| format!("rand(0, {} - 1)", text(&count)))?
            }
            // Whole numbers have lost the remainder before these could round it.
            (name @ ("ceil" | "ceiling" | "round"), [value]) if *first == Type::Int => {
                let operators: Vec<&str> = code.outer(value.clone()).map(|at| code.word(at)).collect();
                let name = if name == "round" { name } else { "ceiling" };
                match (operators.contains(&"/"), operators.contains(&"+") || operators.contains(&"-")) {
                    (true, false) => format!("{name}(1.0 * {}).to_int()", text(value)),
                    (false, _) if !text(value).contains('/') => code.operand(value.clone()),
                    _ => return None,
                }
            }
            (".pop", [list, index]) if text(index) == "0" && matches!(first, Type::List(_)) => {
                format!("{}.shift()", text(list))
            }
            (".slice", [list, ends @ ..]) if !ends.is_empty() && !first.is_string() => {
                part_of(text(list), text(&ends[0]), ends.get(1).map_or("", text))
            }
            ("Array", [length]) if code.reads(whole.end, ". fill (") => {
                let item = code.text(code.inside(whole.end + 2)?);
                return Some((whole.start..code.after(whole.end + 2), filled_list(code, text(length), item)));
            }
            _ => return None,
        };
        Some((whole, new))
    }
}
