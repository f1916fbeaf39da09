//! The page of `--pairing`: the matches of two scripts, fit to be shown to a class.

use askama::Template;

use super::block::Block;
use super::replays::{self, ShownMatch};
use super::{Contender, Tournament};
use crate::core::error::Result;
use crate::host::runner::Runner;
use crate::html::{self, Assets};

const ASSETS: Assets = Assets { styles: &[include_str!("../html/styles/tournament.css")], scripts: &[] };

#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "pairing.html")]
struct Page {
    labels: [String; 2],
    level: String,
    matches: Vec<ShownMatch>,
    /// How many more were asked for.
    left_out: usize,
}

/// The matches that `a` and `b` have in the tournament, by seed.
pub fn pairing_page(tournament: &Tournament<'_>, [a, b]: [&Contender; 2], runner: &Runner) -> Result<String> {
    let (level, seeds) = (&tournament.level, tournament.seeds);
    let blocks = seeds.chunks(1).flat_map(|seed| Block::both(level, a, b, seed));
    let matches = replays::record(level, blocks, runner)?;
    let left_out = 2 * seeds.count as usize - matches.len();
    let page = Page { labels: [a.label(), b.label()], level: level.name(), matches, left_out };
    Ok(html::page(&page.labels.join(" v "), &page, &[ASSETS, html::PLAYER]))
}
