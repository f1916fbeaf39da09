//! The shell around every page: styles, scripts and a policy that keeps it off the network.

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::bundle;
use crate::core::checksum::Checksum;

/// The styles and scripts that one part of a page needs. Both may import from `web/match`.
pub struct Assets {
    pub styles: &'static [&'static str],
    /// Each has a scope of its own.
    pub scripts: &'static [&'static str],
}

/// Every page has these.
const BASE: Assets = Assets {
    styles: &[include_str!("../../web/match/theme.css"), include_str!("styles/page.css")],
    scripts: &[],
};

/// For a `table.sortable`.
pub const SORTABLE: Assets = Assets { styles: &[], scripts: &[include_str!("scripts/sortable.js")] };

/// What goes around a page's body. Joining the scripts takes longer than filling in most pages does, so one
/// shell can serve many.
pub struct Shell {
    style: String,
    script: String,
    script_hash: String,
}

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "page.html")]
struct Page<'a> {
    title: &'a str,
    body: String,
    shell: &'a Shell,
}

impl Shell {
    /// No script can run in its pages but those of `assets`.
    pub fn new(assets: &[Assets]) -> Self {
        let all = || [&BASE].into_iter().chain(assets);
        let scripts = all().flat_map(|assets| assets.scripts).map(|script| bundle::script(script));
        // A browser hashes the script after making its line ends `\n`, whatever the checkout has.
        let script = scripts.collect::<String>().replace('\r', "");
        Self {
            style: all().flat_map(|assets| assets.styles).map(|style| bundle::style(style)).collect(),
            script_hash: BASE64.encode(Checksum::of(&script)),
            script,
        }
    }

    pub fn around(&self, title: &str, body: &impl Template) -> String {
        render(&Page { title, body: render(body), shell: self })
    }
}

/// A whole page around `body`, in a [`Shell`] of its own.
pub fn page(title: &str, body: &impl Template, assets: &[Assets]) -> String {
    Shell::new(assets).around(title, body)
}

fn render(template: &impl Template) -> String {
    template.render().expect("rhaid's templates only format values")
}
