//! The text that a new script starts as.

use super::Pack;
use crate::core::script::{Entry, Script};

impl Pack {
    /// `starter` as a script of this pack, which its first line calls `reference`. A built-in starter serves
    /// several packs, so it gains a list of what this one switches on.
    pub fn starter_text(&self, starter: &Script, reference: &str) -> String {
        let text = starter.text_for_pack(reference);
        let is_on = |entry: &&Entry| {
            let mut extras = self.levels.iter().filter(|it| !it.hidden).flat_map(|it| &it.rules.terms.extras);
            entry.extra && extras.any(|extra| extra == entry.signature.name)
        };
        let api = self.game.api();
        let extras: Vec<String> = api.entries.iter().filter(is_on).map(listed).collect();
        if extras.is_empty() || self.starter.as_ref().is_some_and(|own| !own.files.is_empty()) {
            return text;
        }
        format!(
            "{text}\n// This pack switches on more, which the API explains in full:\n//\n{}",
            extras.concat()
        )
    }
}

/// A comment of two lines: how to call it, and its doc's first sentence.
fn listed(Entry { signature, doc, .. }: &Entry) -> String {
    let owner = signature.owner.map_or_else(String::new, |owner| format!("{owner}."));
    let parameters: Vec<&str> = signature.parameters.iter().flatten().map(|it| it.name).collect();
    let summary = doc.split_inclusive(". ").next().unwrap_or(doc).trim_end();
    format!("//     {owner}{}({})\n//         {summary}\n", signature.name, parameters.join(", "))
}
