//! What a script's text shows without being compiled.

use rhai::{Engine, Token};

use crate::core::files;
use crate::core::script::{self, Script};

/// The functions that a game calls, one of which every entry script defines.
const ENTRY_FUNCTIONS: [&str; 2] = ["turn", "points"];

fn tokens(text: &str) -> Vec<Token> {
    script::tokens(&Engine::new_raw(), text).into_iter().map(|(token, _)| token).collect()
}

pub fn defines_entry_function(script: &[u8]) -> bool {
    defines_any(script, &ENTRY_FUNCTIONS)
}

pub fn defines_any(script: &[u8], functions: &[impl AsRef<str>]) -> bool {
    let text = files::decode(script);
    let is_wanted = |name: &str| functions.iter().any(|function| function.as_ref() == name);
    let defines = |pair: &[Token]| matches!(pair, [Token::Fn, Token::Identifier(name)] if is_wanted(name));
    !functions.is_empty() && text.contains("fn") && tokens(&text).windows(2).any(defines)
}

/// The paths that it imports, without `./` and `.rhai`.
pub fn imports(script: &[u8]) -> Vec<String> {
    let tokens = tokens(&files::decode(script));
    let paths = tokens.windows(2).filter_map(|pair| match pair {
        [Token::Import, Token::StringConstant(path)] => Some(path.as_str()),
        _ => None,
    });
    paths.map(|path| path.trim_start_matches("./").trim_end_matches(".rhai").to_owned()).collect()
}

/// An import whose file was not there when the script was read.
pub fn missing_import(script: &Script) -> Option<String> {
    let problem = script.problem.as_ref()?;
    let mut imports = script.files.iter().flat_map(|file| imports(file.text.as_bytes()));
    // A script with another mistake has not had all of its imports looked for.
    imports.find(|import| {
        problem.message.contains(&format!(": {import}.rhai "))
            || problem.message.contains(&format!("/{import}.rhai "))
    })
}

/// The id in its `// student:` line.
pub fn signature(script: &[u8]) -> Option<String> {
    let script = Script::from_text("", &files::decode(script));
    script.header("student").map(|id| crate::core::text::prefix(id, 200).to_owned())
}

/// Whether the script and its imports differ from the starter's only in comments and layout.
pub fn is_untouched(script: &Script, starter: &Script) -> bool {
    script.files.len() <= starter.files.len()
        && script
            .files
            .iter()
            .zip(&starter.files)
            .all(|(own, given)| tokens(&own.text) == tokens(&given.text))
}
