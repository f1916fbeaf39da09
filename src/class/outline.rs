//! What a script's text shows without being compiled.

use rhai::{Engine, Token};

use crate::core::files;
use crate::core::script::{self, Script};

/// The functions that a game calls, one of which every entry script defines.
const ENTRY_FUNCTIONS: [&str; 2] = ["turn", "points"];

pub fn defines_entry_function(script: &[u8]) -> bool {
    script::tokens(&Engine::new_raw(), &files::decode(script)).windows(2).any(|pair| {
        matches!(pair, [(Token::Fn, _), (Token::Identifier(name), _)] if ENTRY_FUNCTIONS.contains(&name.as_str()))
    })
}

/// The paths that it imports, without `./` and `.rhai`.
pub fn imports(script: &[u8]) -> Vec<String> {
    let tokens = script::tokens(&Engine::new_raw(), &files::decode(script));
    let paths = tokens.windows(2).filter_map(|pair| match pair {
        [(Token::Import, _), (Token::StringConstant(path), _)] => Some(path.as_str()),
        _ => None,
    });
    paths.map(|path| path.trim_start_matches("./").trim_end_matches(".rhai").to_owned()).collect()
}

/// The id in its `// student:` line.
pub fn signature(script: &[u8]) -> Option<String> {
    let script = Script::from_text("", &files::decode(script));
    script.header("student").map(|id| crate::core::text::prefix(id, 200).to_owned())
}
