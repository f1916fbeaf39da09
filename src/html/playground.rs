//! The playground's page, with a teacher's packs written into it. `web/build` makes the page itself.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::Serialize;

use crate::core::pack::Built;

/// Empty if this rhaid was built before the page was.
const EMBEDDED: &str = include_str!(concat!(env!("OUT_DIR"), "/playground.html"));
const PACKS_BEGIN: &str = r#"<script type="application/json" id="packs">"#;
const PACKS_END: &str = "</script>";
const RELEASE_BEGINS: &str = r#"<meta name="generator" content="rhaid "#;

/// A playground, with or without packs of its own.
pub struct Playground<'a> {
    html: &'a str,
    /// Where its list of packs is.
    packs: Range<usize>,
}

/// `web/playground/packs.ts` reads this. A later rhaid may write it into this release's page, so the
/// fields never change.
#[derive(Serialize)]
struct EmbeddedPack<'a> {
    name: &'a str,
    title: &'a str,
    zip: String,
}

impl<'a> Playground<'a> {
    pub fn embedded() -> Option<Self> {
        Self::parse(EMBEDDED)
    }

    /// Nothing if this is not a whole playground.
    pub fn parse(html: &'a str) -> Option<Self> {
        let start = html.find(PACKS_BEGIN)? + PACKS_BEGIN.len();
        let end = start + html[start..].find(PACKS_END)?;
        html.trim_end().ends_with("</html>").then_some(Self { html, packs: start..end })
    }

    /// The version of rhaid whose engine it holds.
    pub fn release(&self) -> Option<&'a str> {
        self.html.split_once(RELEASE_BEGINS)?.1.split('"').next()
    }

    /// The page with these packs and no others. With none, it offers the built-in packs.
    pub fn with_packs(&self, packs: &[Built]) -> String {
        let embedded = packs.iter().map(|Built { pack, zip, .. }| EmbeddedPack {
            name: &pack.name,
            title: pack.title.as_ref().unwrap_or(&pack.name),
            zip: BASE64.encode(zip),
        });
        let json = serde_json::to_string(&embedded.collect::<Vec<_>>()).expect("plain data serialises");
        // With no `<`, no title can end the element.
        [&self.html[..self.packs.start], &json.replace('<', r"\u003c"), &self.html[self.packs.end..]].concat()
    }
}
