//! Which files a file asks for, so that an editor knows which to hand over.

use super::protocol::File;
use super::syntax::{TokenKind, lex};
use crate::core::files::InnerPath;

/// For each import, the names that its file may have. The first that exists is the one.
pub fn imports_of(file: &File) -> Vec<Vec<InnerPath>> {
    if !file.text.contains("import") {
        return Vec::new();
    }
    let mut tokens = lex(&file.text);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let imports =
        tokens.windows(2).filter(|pair| pair[0].text == "import" && pair[1].kind == TokenKind::String);
    imports.map(|pair| candidates(&file.name, pair[1].inner().text)).collect()
}

/// As when the script runs: beside the importing file first, then beside the script.
pub fn candidates(importer: &str, path: &str) -> Vec<InnerPath> {
    let wanted = format!("{}.rhai", path.strip_suffix(".rhai").unwrap_or(path));
    let beside = importer.rsplit_once('/').map(|(folder, _)| format!("{folder}/{wanted}"));
    beside.iter().chain([&wanted]).filter_map(|name| InnerPath::new(name).ok()).collect()
}
