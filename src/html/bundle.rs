//! Joins the modules and styles of `web/match` into one script and one style sheet, with no Node.js.
//!
//! It knows only the forms that those files use, each at the start of a line, and the linter holds them
//! to these: `import { a, b } from "./file.js";`, `export` before a declaration, and `@import "./file.css";`.

use include_dir::{Dir, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/match");

/// `entry` with all that it imports, in a scope of its own. Its paths start from `web/match`.
pub fn script(entry: &str) -> String {
    let mut linker = Linker::default();
    let body = linker.link("", entry).body;
    format!("{{\n{}{body}}}\n", linker.output)
}

/// `entry` with each `@import` replaced by the file that it names. Its paths start from `web/match`.
pub fn style(entry: &str) -> String {
    let imported =
        |line: &str| Some(file(&resolve("", line.strip_prefix("@import \"")?.strip_suffix("\";")?)));
    entry.lines().map(|line| imported(line).unwrap_or(line).to_owned() + "\n").collect()
}

/// Turns each module into a function that is called once and returns its exports.
#[derive(Default)]
struct Linker {
    /// The modules that `output` defines, in order.
    paths: Vec<String>,
    output: String,
}

#[derive(Default)]
struct Linked<'a> {
    body: String,
    exports: Vec<&'a str>,
}

impl Linker {
    /// Defines the module unless that is done, and returns the name of the constant that holds its exports.
    fn module(&mut self, path: String) -> String {
        if let Some(number) = self.paths.iter().position(|known| *known == path) {
            return format!("module{number}");
        }
        let Linked { body, exports } = self.link(&path, file(&path));
        let name = format!("module{}", self.paths.len());
        self.output +=
            &format!("const {name} = (() => {{\n{body}return {{ {} }};\n}})();\n", exports.join(", "));
        self.paths.push(path);
        name
    }

    fn link<'a>(&mut self, path: &str, text: &'a str) -> Linked<'a> {
        let mut linked = Linked::default();
        for line in text.lines() {
            if let Some(import) = line.strip_prefix("import ") {
                let parts = import.strip_suffix("\";").and_then(|import| import.split_once(" from \""));
                let (names, target) =
                    parts.unwrap_or_else(|| panic!("{path}: an import must fit on one line"));
                linked.body += &format!("const {names} = {};", self.module(resolve(path, target)));
            } else if let Some(declaration) = line.strip_prefix("export ") {
                let mut words = declaration.split([' ', '(']).filter(|&word| word != "async");
                linked.exports.extend(words.nth(1));
                linked.body += declaration;
            } else {
                linked.body += line;
            }
            linked.body.push('\n');
        }
        linked
    }
}

fn file(path: &str) -> &'static str {
    let text = FILES.get_file(path).and_then(|file| file.contents_utf8());
    text.unwrap_or_else(|| panic!("web/match has no {path}"))
}

/// The path of `target`, as the file at `importer` names it.
fn resolve(importer: &str, target: &str) -> String {
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
