//! The shell around every page: styles, scripts and a policy that keeps it off the network.

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use crate::core::checksum::Checksum;

/// What one kind of element needs. A page carries it only if it has such an element.
struct Kit {
    /// Users' text is escaped, so only a template can write this.
    marker: &'static str,
    styles: &'static [&'static str],
    /// They share one scope, in this order.
    scripts: &'static [&'static str],
    icons: &'static str,
}

const KITS: &[Kit] = &[
    Kit { marker: "", styles: &[include_str!("styles/page.css")], scripts: &[], icons: "" },
    Kit {
        marker: "<table class=\"sortable",
        styles: &[],
        scripts: &[include_str!("scripts/sortable.js")],
        icons: "",
    },
    Kit {
        marker: "<div class=\"tournament",
        styles: &[include_str!("styles/tournament.css")],
        scripts: &[include_str!("scripts/pairing.js")],
        icons: "",
    },
    Kit {
        marker: "<section class=\"replay",
        styles: &[include_str!("styles/player.css"), include_str!("styles/scene.css")],
        scripts: &[
            include_str!("scripts/dom.js"),
            include_str!("scripts/reel.js"),
            include_str!("scripts/grid.js"),
            include_str!("scripts/hexes.js"),
            include_str!("scripts/tokens.js"),
            include_str!("scripts/stage.js"),
            include_str!("scripts/source.js"),
            include_str!("scripts/story.js"),
            include_str!("scripts/player.js"),
        ],
        icons: include_str!("icons.svg"),
    },
];

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "page.html")]
struct Shell<'a> {
    title: &'a str,
    body: String,
    style: String,
    script: String,
    script_hash: String,
    icons: String,
}

/// A whole page around `body`. Of scripts, only rhaid's own can run in it.
pub fn page(title: &str, body: &impl Template) -> String {
    let body = render(body);
    let kits = || KITS.iter().filter(|kit| body.contains(kit.marker));
    // A browser hashes the script after making its line ends `\n`, whatever the checkout has.
    let script = kits().flat_map(|kit| kit.scripts).copied().collect::<String>().replace('\r', "");
    render(&Shell {
        title,
        style: kits().flat_map(|kit| kit.styles).copied().collect(),
        icons: kits().map(|kit| kit.icons).collect(),
        script_hash: BASE64.encode(Checksum::of(&script)),
        script,
        body,
    })
}

fn render(template: &impl Template) -> String {
    template.render().expect("rhaid's templates only format values")
}
