//! What people type or paste in place of Rhai's own marks and words.

/// Characters that documents and web pages put in place of plain ones; what they are; and the plain one,
/// in words and as code.
pub const LOOK_ALIKES: &[(&str, &str, &str, &str)] = &[
    ("“”„″«»", "a curly quote", "a plain `\"`", "\""),
    ("‘’‚′´", "a curly quote", "a plain `\"` (`'` is only for a single character)", "\""),
    ("\u{a0}\u{202f}\u{2007}", "a non-breaking space", "a plain space", " "),
    ("\u{2002}\u{2003}\u{2009}\u{200a}\u{3000}", "a typographic space", "a plain space", " "),
    ("\u{200b}\u{200c}\u{200d}\u{2060}\u{feff}\u{ad}", "an invisible character", "nothing", ""),
    ("–—−‐‑", "a typographic dash", "a plain `-`", "-"),
    ("×", "a multiplication sign", "`*`", "*"),
    ("÷", "a division sign", "`/`", "/"),
    ("≤", "a mathematical sign", "`<=`", "<="),
    ("≥", "a mathematical sign", "`>=`", ">="),
    ("≠", "a mathematical sign", "`!=`", "!="),
    ("…", "an ellipsis", "`..`", ".."),
    ("；\u{37e}", "a look-alike of a semicolon", "a plain `;`", ";"),
    ("，", "a wide comma", "a plain `,`", ","),
    ("（", "a wide bracket", "a plain `(`", "("),
    ("）", "a wide bracket", "a plain `)`", ")"),
];

/// Runs of tokens, where `_` is any name and `0` any literal; then what it is, and Rhai's way to write it.
/// The first that touches the error wins.
pub const IDIOMS: &[(&[&str], &str, &str)] = &[
    (
        &["function", "def _", "func _", "fun _", "void _", "async"],
        "",
        "a function is written `fn name(a, b) { … }`",
    ),
    (&["export default", "module ."], "such export", "remove it: the game finds `fn turn(me)` by its name"),
    (&["elif", "elseif", "elsif"], "", "write `else if`"),
    (&["and"], "", "write `&&`"),
    (&["or"], "", "write `||`"),
    (&["not in"], "", "write `!in`"),
    (&["is not"], "", "write `!=`"),
    (&["not"], "", "write `!`"),
    (&["is", "==="], "", "write `==`"),
    (&["!==", "< >"], "", "write `!=`"),
    (&["null", "nil"], "", "\"nothing\" is written `()`"),
    (
        &["var _", "let mut", "int _", "float _", "bool _", "local _"],
        "",
        "a variable is made with `let name = value;`",
    ),
    (&["++"], "", "write `+= 1`"),
    (&["--"], "", "write `-= 1`"),
    (&[":="], "", "write `let name = value;`, or just `=` to change a variable"),
    (&["?? =", "|| ="], "such assignment", "for a default, write `x = x ?? 0;`"),
    (&["lambda"], "", "a closure is written `|x| x + 1`"),
    (
        &["global _", "nonlocal _"],
        "global variables",
        "keep what changes in `this`, as in `this.steps += 1;`",
    ),
    (
        &["class _"],
        "classes",
        "remove the class, and make each method a plain `fn`; the game calls `fn init(me)` once and `fn turn(me)` each round, and `this` keeps their data",
    ),
    (
        &["new _"],
        "",
        "a list is `[]`, a set `set()`, and a `Map` is `table()`; for an object, write `#{ x: 1 }`",
    ),
    (
        &["match _", "match (", "case _", "case 0", "default :"],
        "",
        "write `switch value { \"a\" => { … }, _ => { … } }`, with no `break`",
    ),
    (
        &["from _", "import _", "import {", "import *", "use _", "require"],
        "such import",
        "the usual functions need none; for your own file, write `import \"util\" as util;`",
    ),
    (
        &[
            "for ( let",
            "for ( var",
            "for ( const",
            "for ( int",
            "for ( _ =",
            "for ( _ in",
            "for ( _ of",
            "for _ of",
        ],
        "such `for`",
        "write `for item in list { … }` or `for i in 0..n { … }`",
    ),
    (
        &["for _ ,"],
        "such `for`",
        "give each item one name, and read its parts: `for pair in list { let x = pair[0]; … }`",
    ),
    (
        &["let [", "let (", "const [", "const {", "let {"],
        "unpacking",
        "take the parts one by one: `let x = pair[0];`",
    ),
    (&["let _ :", "const _ :", "->"], "type annotations", "leave the type out"),
    (&["..."], "", "join lists with `+`; assigning a list already copies it"),
    (&["del _", "delete _", "delete this"], "", "write `map.remove(key)` or `list.remove(index)`"),
    (&["raise"], "", "write `throw \"message\";`"),
    (&["except", "finally"], "", "write `try { … } catch { … }`"),
    (&["typeof"], "", "write `type_of(value)`"),
    (&["then"], "", "put the branch in braces: `if condition { … }`"),
    (&["f 0"], "f-strings", "put values into text with backticks: `` `health ${me.health}` ``"),
    (&["#"], "`#` comments", "start a comment with `//`"),
    (&["?"], "`? :` operator", "write `if condition { a } else { b }`, which gives a value"),
    (&["{ _ :", "{ 0 :"], "such map", "a map starts with `#`: `#{ x: 1, y: 2 }`"),
];

/// The idioms whose own words, as the message quotes them, can simply be replaced.
pub const REPLACEMENTS: &[(&[&str], &str)] = &[
    (&["function", "def", "func", "fun", "void"], "fn"),
    (&["elif", "elseif", "elsif"], "else if"),
    (&["and"], "&&"),
    (&["or"], "||"),
    (&["not in"], "!in"),
    (&["is not", "!==", "<>"], "!="),
    (&["not"], "!"),
    (&["is", "==="], "=="),
    (&["null", "nil"], "()"),
    (&["var", "let mut", "int", "float", "bool", "local"], "let"),
    (&["raise"], "throw"),
    (&["#"], "//"),
    (&["{"], "#{"),
];

/// How many tokens before the error an idiom may end.
pub const REACH: usize = 1;
