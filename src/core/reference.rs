//! A game's script API for people and for editors, written from its declarations.

use std::fmt::Write;

use crate::core::script::{Api, Entry, RulesDoc};
use crate::core::style::{BOLD, DIM};
use crate::core::text;

/// Entries that belong together.
pub struct Section<'a> {
    pub title: String,
    pub doc: &'static str,
    pub entries: Vec<&'a Entry>,
}

pub fn sections(api: &Api) -> Vec<Section<'_>> {
    let own = |keep: &dyn Fn(&Entry) -> bool| -> Vec<&Entry> {
        api.entries.iter().filter(|entry| !entry.common && keep(entry)).collect()
    };
    let mut sections = vec![Section {
        title: "Functions and constants".to_owned(),
        doc: "",
        entries: own(&|entry| entry.signature.owner.is_none()),
    }];
    sections.retain(|section| !section.entries.is_empty());
    let common: Vec<&Entry> = api.entries.iter().filter(|entry| entry.common).collect();
    for value in &api.types {
        let entries = own(&|entry| entry.signature.owner == Some(value.name));
        if !entries.is_empty() || !common.iter().any(|entry| entry.signature.owner == Some(value.name)) {
            sections.push(Section { title: format!("Type `{}`", value.name), doc: value.doc, entries });
        }
    }
    sections.push(Section { title: "In every game".to_owned(), doc: "", entries: common });
    sections
}

fn doc_of(entry: &Entry) -> String {
    if entry.extra {
        format!("{} (An extra: the pack must switch it on.)", entry.doc)
    } else {
        entry.doc.to_owned()
    }
}

pub fn quoted(words: &[&str]) -> String {
    text::list(words.iter().map(|word| format!("`{word:?}`")), "or")
}

/// For a terminal, with colour codes.
pub fn as_text(api: &Api) -> String {
    let wrapped = |text: &str| {
        textwrap::fill(text, textwrap::Options::new(80).initial_indent("      ").subsequent_indent("      "))
    };
    let heading = BOLD.underline();
    let mut out = format!("{heading}What a {} script defines{heading:#}\n\n", api.game);
    for decision in &api.decisions {
        let _ = writeln!(out, "  {BOLD}{}{BOLD:#}\n{}", decision.decision, wrapped(decision.doc));
    }
    for Section { title, doc, entries } in sections(api) {
        let _ = writeln!(out, "\n{heading}{title}{heading:#}\n");
        if !doc.is_empty() {
            let _ = writeln!(out, "{}", textwrap::indent(&textwrap::fill(doc, 78), "  "));
        }
        for entry in entries {
            let example = textwrap::indent(entry.example, "      ");
            let _ = writeln!(
                out,
                "  {BOLD}{}{BOLD:#}\n{}\n{DIM}{example}{DIM:#}",
                entry.signature,
                wrapped(&doc_of(entry))
            );
        }
    }
    if !api.word_sets.is_empty() {
        let _ = writeln!(out, "\n{heading}Names, which are plain strings{heading:#}\n");
    }
    for set in &api.word_sets {
        let _ =
            writeln!(out, "  {BOLD}{}{BOLD:#}\n{}", set.noun, wrapped(&quoted(&set.words).replace('`', "")));
    }
    out
}

/// What the rules of a pack's own game say about themselves, for a terminal.
pub fn rules_as_text(pack: &str, rules: &RulesDoc) -> String {
    let heading = BOLD.underline();
    let indented = |lines: &str, by| textwrap::indent(&text::printable(lines), by);
    let mut out = format!("{heading}The rules of {pack}{heading:#}\n\n");
    if !rules.summary.is_empty() {
        let _ = writeln!(out, "{}\n", indented(&rules.summary, "  "));
    }
    for item in &rules.items {
        let _ = writeln!(
            out,
            "  {BOLD}{}{BOLD:#}\n{}",
            text::printable_line(&item.heading),
            indented(&item.text, "      ")
        );
    }
    out + if rules.items.is_empty() { "" } else { "\n" }
}

/// The same, as Markdown.
pub fn rules_as_markdown(pack: &str, rules: &RulesDoc) -> String {
    let mut out = format!("# The rules of {pack}\n\n{}\n\n", text::printable(&rules.summary));
    for item in &rules.items {
        let _ = writeln!(
            out,
            "## `{}`\n\n{}\n",
            text::printable_line(&item.heading),
            text::printable(&item.text)
        );
    }
    out
}

/// The manual's page.
pub fn as_markdown(api: &Api) -> String {
    let game = api.game;
    let cell = |text: &str| text.replace('|', "\\|").replace('\n', " ");
    let mut out = format!(
        "# The {game} API\n\n`rhaid api {game} --markdown` writes this page. The rules are in [{game}](../games/{game}.md), \
         and the script model in [Scripts](../scripts.md).\n\nIn a signature, `[type]` is an array, and `type?` may be nothing: \
         `\"\"` for a string, else `()`.\n\n## What a script defines\n\n| Function | Meaning |\n|---|---|\n"
    );
    for decision in &api.decisions {
        let _ = writeln!(out, "| `{}` | {} |", decision.decision, cell(decision.doc));
    }
    for Section { title, doc, entries } in sections(api) {
        let _ = writeln!(out, "\n## {title}");
        if !doc.is_empty() {
            let _ = writeln!(out, "\n{doc}");
        }
        if !entries.is_empty() {
            out.push_str("\n| Name | Meaning | Example |\n|---|---|---|\n");
        }
        for entry in entries {
            let _ = writeln!(
                out,
                "| `{}` | {} | `` {} `` |",
                entry.signature,
                cell(&doc_of(entry)),
                cell(entry.example)
            );
        }
    }
    if !api.word_sets.is_empty() {
        out.push_str("\n## Names, which are plain strings\n\n| Type | Values |\n|---|---|\n");
    }
    for set in &api.word_sets {
        let _ = writeln!(out, "| `{}` | {} |", set.noun, quoted(&set.words));
    }
    out
}

/// A `.d.rhai` file, which Rhai's language server reads.
pub fn as_definitions(api: &Api) -> String {
    let mut out = format!("/// The script API of rhaid's {}.\nmodule static;\n", api.game);
    for entry in &api.entries {
        let comment = format!("{}\n\n```rhai\n{}\n```", doc_of(entry), entry.example);
        let comment = textwrap::indent(&comment, "/// ");
        definitions(api, entry).iter().for_each(|definition| _ = writeln!(out, "\n{comment}\n{definition}"));
    }
    out
}

/// A property has two, since it also works as a method.
fn definitions(api: &Api, entry: &Entry) -> Vec<String> {
    let signature = &entry.signature;
    let name = signature.name;
    let returns = signature.returns.map_or_else(|| "()".to_owned(), |returns| rhai_type(api, returns));
    let owner = signature.owner.map(|owner| format!("{owner}: {}", rhai_type(api, owner)));
    let declared = signature.parameters.iter().flatten();
    let declared =
        declared.map(|parameter| format!("{}: {}", parameter.name, rhai_type(api, parameter.type_name)));
    let function =
        format!("{name}({}) -> {returns};", owner.into_iter().chain(declared).collect::<Vec<_>>().join(", "));
    match (signature.owner, &signature.parameters) {
        (None, None) => vec![format!("const {name}: {returns};")],
        (Some(_), None) => vec![format!("fn get {function}"), format!("fn {function}")],
        (_, Some(_)) => vec![format!("fn {function}")],
    }
}

fn rhai_type(api: &Api, name: &str) -> String {
    let plain = name.trim_end_matches('?');
    match plain {
        _ if plain == "string" || api.word_sets.iter().any(|set| set.noun == plain) => "String".to_owned(),
        _ if plain == "array" || plain.starts_with('[') => "Array".to_owned(),
        _ if plain == "any" || plain != name => "?".to_owned(),
        "int" | "float" | "bool" => plain.to_owned(),
        "function" => "FnPtr".to_owned(),
        _ => plain[..1].to_uppercase() + &*plain[1..].replace(' ', "_"),
    }
}
