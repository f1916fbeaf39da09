//! Names that people bring from other languages and games, and Rhai's way to say the same.

use crate::core::engine::Fix;
use crate::core::text;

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
    (&["substr"], "sub_string"),
    (&["sorted", "toSorted"], "order"),
    (&["str", "String", "toString"], "to_string"),
    (&["float"], "to_float"),
    (&["ceil"], "ceiling"),
    (&["upper", "toUpperCase"], "to_upper"),
    (&["lower", "toLowerCase"], "to_lower"),
    (&["strip"], "trim"),
    (&["delete", "discard"], "remove"),
    (&["println", "printf", "puts", "alert"], "print"),
    (&["typeof", "type"], "type_of"),
    (&["random"], "rand_float"),
    (&["choice"], "pick"),
    (&["walk", "step", "walk_to"], "move"),
    (&["rest"], "heal"),
    (&["hit", "fight"], "attack"),
    (&["hp", "life"], "health"),
    (&["pos", "location"], "position"),
    (&["is_empty", "isEmpty"], "is_free"),
    (&["is_stairs", "isStairs"], "is_exit"),
];

const QUEUE: &str = "write `let open = queue();`; then `open.push(priority, value);` adds, and `open.pop()` gives the value of the lowest priority";

const FUNCTIONS: &[(&[&str], &str)] = &[
    (&["join"], "build the text with a loop and `+=`, or print the list as it is"),
    (&["enumerate"], "write `for (item, index) in list { … }`"),
    (&["items", "entries"], "write `for key in map.keys() { let value = map[key]; … }`"),
    (&["heappush", "heappop", "heapify", "PriorityQueue"], QUEUE),
    (
        &["defaultdict", "Counter"],
        "write `table()`, and supply the default where you read it: `(counts[key] ?? 0)`",
    ),
    (&["setdefault"], "write `map[key] = map[key] ?? value;`"),
    (&["reversed"], "`list.reverse();` turns a list round in place, and `range(n - 1, -1, -1)` counts down"),
    (&["toFixed"], "leave it out, or round with `round(x * 100.0) / 100.0`"),
    (&["isinstance"], "compare `type_of(value)` with a name, such as \"array\" or \"string\""),
    (&["unshift", "appendleft"], "write `list.insert(0, item)`"),
    (&["slice"], "write `list.extract(start..end)`"),
    (&["concat"], "join two lists with `+`"),
    (&["copy", "clone", "deepcopy"], "assigning already copies: write `let second = first;`"),
    (&["pow"], "write `x ** y`"),
    (&["first"], "write `list[0]`"),
    (&["last"], "write `list[-1]`"),
    (&["list", "Array"], "make a list with `[]`, and add to it with `push`"),
    (&["dict", "Map", "Object"], "write `let memo = table(); memo[key] = value;`"),
    (&["Set", "frozenset"], "write `let seen = set(); seen.add(key);`"),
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
        "it takes two numbers, or a list; to say what to compare, write `list.max_by(|item| item.cost)`",
    ),
    (
        &["min"],
        "it takes two numbers, or a list; to say what to compare, write `list.min_by(|item| item.cost)`",
    ),
    (&["pop"], "`pop()` takes the last item, `shift()` the first, and `remove(index)` any other"),
    (&["remove"], "`remove` takes a list's index or a map's key; find an item's index with `index_of`"),
    (
        &["print", "debug"],
        "it takes one value; join several with backticks: `` print(`health ${me.health}`) ``",
    ),
    (&["get"], "for a default, write `(map[key] ?? 0)`"),
    (&["set"], "`set()` makes an empty set, and `set([1, 2])` one of a list's items"),
    (&["sum"], "it adds up one list of numbers, as in `list.map(|item| item.cost).sum()`"),
    (&["count"], "write `list.count(value)` or `list.count(|item| …)`; the size of a list is `len`"),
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
    (
        &["Math", "math"],
        "leave it out, and call its functions directly: `abs(x)`, `min(a, b)`, `max(a, b)`, `rand(1, 6)`",
    ),
    (&["random"], "use `rand(low, high)`, `rand_float()` or `list.pick()`"),
    (&["heapq"], QUEUE),
    (
        &["int", "str", "float", "dict", "Number", "String", "Boolean"],
        "a type is no value here; `type_of(x)` names one, and `parse_int(text)` and `to_string(x)` convert",
    ),
    (&["__name__"], "remove this `if`, with its block: the game calls `turn` itself"),
    (&["Array"], "start with `let items = [];`, and fill it in a `for` loop with `items.push(…);`"),
    (&["Object"], "a map has `keys()` and `values()` of its own"),
    (&["JSON", "json"], "use `map.to_json()` and `parse_json(text)`"),
    (&["Date", "time"], "there is no clock; `me.round` counts rounds"),
    (&["Infinity", "inf"], "use a large number, such as `1000000000`"),
    (&["pass"], "remove it: a block may simply be empty"),
    (&["warrior", "player"], "the player is the parameter `me`"),
];

/// What can simply take the place of some of those.
const VALUES: &[(&[&str], &str)] = &[
    (&["Infinity", "inf"], super::equivalents::LARGE),
    (&["pass"], ""),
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
        .or_else(|| misspelt(name, candidates.iter().copied()))
        .filter(|&found| found != name)
}

/// Stricter than [`text::nearest`]: among hundreds of names, one is always two letters away from a short word.
pub fn misspelt<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |found: &str| strsim::osa_distance(&name.to_lowercase(), &found.to_lowercase());
    text::nearest(name, candidates).filter(|found| distance(found) <= (name.len() + 2) / 4)
}

pub fn for_function(name: &str) -> Option<&'static str> {
    look_up(FUNCTIONS, name)
}

pub fn for_arguments(name: &str) -> Option<&'static str> {
    look_up(ARGUMENTS, name)
}

pub fn fix_for_variable(name: &str) -> Option<Fix> {
    let (old, new) = match name {
        "Math" | "math" => (format!("{name}."), ""),
        _ => (name.to_owned(), look_up(VALUES, name)?),
    };
    Some(Fix { old, new: new.to_owned() })
}

pub fn for_variable(name: &str) -> Option<&'static str> {
    look_up(VARIABLES, name)
}
