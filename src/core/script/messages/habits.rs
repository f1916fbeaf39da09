//! Names that people bring from other languages and games, and Rhai's way to say the same.

use crate::core::engine::Fix;

/// Names that are simply spelt differently here. One counts only where the second name exists.
const SPELLINGS: &[(&[&str], &str)] = &[
    (&["length", "size", "count"], "len"),
    (&["includes", "has", "has_key", "hasOwnProperty", "contains_key"], "contains"),
    (&["add", "push_back"], "push"),
    (&["extend"], "append"),
    (&["popleft", "pop_front"], "shift"),
    (&["index", "findIndex"], "index_of"),
    (&["every"], "all"),
    (&["any"], "some"),
    (&["slice"], "extract"),
    (&["substring", "substr"], "sub_string"),
    (&["sorted", "toSorted"], "order"),
    (&["str", "String", "toString"], "to_string"),
    (&["float"], "to_float"),
    (&["ceil"], "ceiling"),
    (&["upper", "toUpperCase"], "to_upper"),
    (&["lower", "toLowerCase"], "to_lower"),
    (&["strip"], "trim"),
    (&["delete", "discard"], "remove"),
    (&["println", "printf", "puts", "alert"], "print"),
    (&["typeof", "type", "isinstance"], "type_of"),
    (&["random"], "rand_float"),
    (&["randint", "randrange"], "rand"),
    (&["choice"], "pick"),
    (&["walk", "step", "walk_to"], "move"),
    (&["rest"], "heal"),
    (&["hit", "fight"], "attack"),
    (&["hp", "life"], "health"),
    (&["pos", "location"], "position"),
    (&["is_empty", "isEmpty"], "is_free"),
    (&["is_stairs", "isStairs"], "is_exit"),
];

const FUNCTIONS: &[(&[&str], &str)] = &[
    (&["join"], "build the text with a loop and `+=`, or print the list as it is"),
    (&["sum"], "add up with `list.reduce(|total, item| total + item, 0)`"),
    (&["enumerate"], "write `for (item, index) in list { … }`"),
    (&["items", "entries"], "write `for key in map.keys() { let value = map[key]; … }`"),
    (&["unshift", "appendleft"], "write `list.insert(0, item)`"),
    (&["concat"], "join two lists with `+`"),
    (&["copy", "clone", "deepcopy"], "assigning already copies: write `let second = first;`"),
    (&["pow"], "write `x ** y`"),
    (&["first"], "write `list[0]`"),
    (&["last"], "write `list[-1]`"),
    (&["list", "Array"], "make a list with `[]`, and add to it with `push`"),
    (&["dict", "Map", "Set", "Object"], "use a map: `let seen = #{}; seen[key] = true;`"),
    (&["format"], "put values into text with backticks: `` `health ${me.health}` ``"),
    (
        &["input", "open", "require", "fetch"],
        "a script sees only `me`, and other files through `import \"util\" as util;`",
    ),
    (&["time", "now", "setTimeout"], "there is no clock; `me.round` counts rounds"),
];

/// For a function that Rhai has, but with other arguments.
const ARGUMENTS: &[(&[&str], &str)] = &[
    (&["append"], "`append` joins two lists; to add one item, write `list.push(item)`"),
    (&["range"], "to count from 0 up to, but not including, `n`, write `0..n`"),
    (
        &["max"],
        "it takes two numbers; for a list, use a loop or `list.reduce(|best, item| max(best, item), list[0])`",
    ),
    (
        &["min"],
        "it takes two numbers; for a list, use a loop or `list.reduce(|best, item| min(best, item), list[0])`",
    ),
    (&["pop"], "`pop()` takes the last item, `shift()` the first, and `remove(index)` any other"),
    (&["remove"], "`remove` takes a list's index or a map's key; find an item's index with `index_of`"),
    (
        &["print", "debug"],
        "it takes one value; join several with backticks: `` print(`health ${me.health}`) ``",
    ),
    (&["get"], "for a default, write `map[key] ?? 0`"),
    (&["set"], "for a set, use a map: `let seen = #{}; seen[key] = true;`"),
    (&["int"], "`to_int(x)` makes a whole number of a decimal one, and `parse_int(text)` of a string"),
    (
        &["floor", "ceiling", "round"],
        "it takes a decimal number; `/` on whole numbers already drops the remainder",
    ),
    (&["sqrt", "exp", "ln", "sin", "cos"], "it takes a decimal number: write `x.to_float()` first"),
];

const VARIABLES: &[(&[&str], &str)] = &[
    (&["True", "TRUE"], "Rhai writes it `true`"),
    (&["False", "FALSE"], "Rhai writes it `false`"),
    (&["None", "undefined", "NULL", "none"], "Rhai writes \"nothing\" as `()`"),
    (&["self"], "what a script remembers is in `this`, and what it can sense is in `me`"),
    (&["console", "System"], "to show a value, write `print(value)`"),
    (&["Math", "math"], "call its functions directly: `abs(x)`, `min(a, b)`, `max(a, b)`, `rand(1, 6)`"),
    (&["random"], "use `rand(low, high)`, `rand_float()` or `list.pick()`"),
    (&["Object"], "a map has `keys()` and `values()` of its own"),
    (&["JSON", "json"], "use `map.to_json()` and `parse_json(text)`"),
    (&["Date", "time"], "there is no clock; `me.round` counts rounds"),
    (&["Infinity", "inf"], "use a large number, such as `1000000`"),
    (&["pass"], "a block may simply be empty: `{}`"),
    (&["warrior", "player"], "the player is the parameter `me`"),
];

/// What can simply take the place of some of those.
const VALUES: &[(&[&str], &str)] = &[
    (&["True", "TRUE"], "true"),
    (&["False", "FALSE"], "false"),
    (&["None", "undefined", "NULL", "none"], "()"),
    (&["warrior", "player"], "me"),
];

fn look_up(table: &[(&[&str], &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(names, _)| names.contains(&name)).map(|&(_, answer)| answer)
}

/// The name among `candidates` that `name` is another word for, or a misspelling of.
pub fn meant<'a>(name: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let known = |wanted: &str| candidates.iter().copied().find(|&candidate| candidate == wanted);
    let alike = |candidate: &&str| candidate.replace('_', "").eq_ignore_ascii_case(name);
    (look_up(SPELLINGS, name).and_then(known))
        .or_else(|| candidates.iter().copied().find(alike))
        .or_else(|| crate::core::text::nearest(name, candidates.iter().copied()))
        .filter(|&found| found != name)
}

pub fn for_function(name: &str) -> Option<&'static str> {
    look_up(FUNCTIONS, name)
}

pub fn for_arguments(name: &str) -> Option<&'static str> {
    look_up(ARGUMENTS, name)
}

pub fn fix_for_variable(name: &str) -> Option<Fix> {
    let (old, new) = match name {
        "console" => ("console.log".to_owned(), "print"),
        "Math" | "math" => (format!("{name}."), ""),
        _ => (name.to_owned(), look_up(VALUES, name)?),
    };
    Some(Fix { old, new: new.to_owned() })
}

pub fn for_variable(name: &str) -> Option<&'static str> {
    look_up(VARIABLES, name)
}
