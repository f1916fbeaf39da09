//! JavaScript's `switch`, rewritten as Rhai's.

use super::{Finding, Source, finding};

const HELP: &str = "write `switch value { \"a\" => { … }, _ => { … } }`, with no `break`";

impl Source<'_> {
    /// `at` is the word at which the parser gave up.
    pub(super) fn cases(&self, at: usize) -> Option<Finding> {
        let code = &self.code;
        let open = code.parent(at).filter(|&open| at == open + 1 && code.word(at) == "case")?;
        let found = finding("Rhai has no `case`", HELP, self.position)?;
        match self.arms(open) {
            Some(arms) => found.fix(code.text(code.inside(open)?), arms),
            None => Some(found),
        }
    }

    /// Nothing if a case runs on into the next one's statements, or leaves from the middle of its own.
    fn arms(&self, open: usize) -> Option<String> {
        let (code, mut arms, mut labels) = (&self.code, Vec::new(), Vec::new());
        let inside = code.inside(open)?;
        let is_label = |&at: &usize| matches!(code.word(at), "case" | "default");
        let starts: Vec<usize> = code.outer(inside.clone()).filter(is_label).collect();
        for (&start, end) in starts.iter().zip(starts.iter().skip(1).copied().chain([inside.end])) {
            let colon = code.find(start..end, ":")?;
            labels.push(if code.word(start) == "case" { code.text(start + 1..colon) } else { "_" });
            if colon + 1 == end && end < inside.end {
                continue;
            }
            let is_block = code.word(colon + 1) == "{" && code.after(colon + 1) == end;
            let body = if is_block { code.inside(colon + 1)? } else { colon + 1..end };
            let last = code.find(body.clone(), "break").unwrap_or(body.end);
            let leaves = |at: usize| matches!(code.word(at), "break" | "return" | "continue" | "throw");
            if code.mentions(body.start..last, "break")
                || end < inside.end && !code.outer(body.clone()).any(leaves)
            {
                return None;
            }
            let label = if labels.contains(&"_") { "_".to_owned() } else { labels.join(" | ") };
            arms.push(format!("{label} => {{ {} }}", code.text(body.start..last)));
            labels.clear();
        }
        Some(arms.join(&format!("\n{}", code.indent(inside.start))))
    }
}
