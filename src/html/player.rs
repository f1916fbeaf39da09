//! One replay's player, alone on a page or among others in a report.

use askama::Template;

use super::page::{Assets, page};
use super::page_data::{self, Source};
use crate::core::replay::Replay;

/// For a page with any number of [`Player`]s.
pub const PLAYER: Assets = Assets {
    styles: &[include_str!("styles/player.css"), include_str!("styles/scene.css")],
    scripts: &[concat!(
        include_str!("scripts/dom.js"),
        include_str!("scripts/reel.js"),
        include_str!("scripts/grid.js"),
        include_str!("scripts/hexes.js"),
        include_str!("scripts/tokens.js"),
        include_str!("scripts/stage.js"),
        include_str!("scripts/source.js"),
        include_str!("scripts/story.js"),
        include_str!("scripts/player.js")
    )],
};

/// Put `{{ player }}` in a template. It unpacks its match when it first comes into view.
#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "player.html")]
pub struct Player {
    title: String,
    caption: String,
    players: Vec<String>,
    reel: String,
    /// Whether it has the page to itself, and so the window, the keys and the address.
    alone: bool,
}

impl Player {
    pub fn new(replay: &Replay, source: Source) -> Self {
        Self {
            title: replay.title.clone(),
            caption: format!("{} / {} · seed {}", replay.pack, replay.level, replay.record.seed),
            players: replay.players.clone(),
            reel: page_data::pack(replay, source),
            alone: false,
        }
    }

    /// For readers who played no part in the match.
    pub fn for_spectators(replay: &Replay) -> Self {
        Self::new(replay, Source::LeftOut)
    }
}

pub fn replay_page(replay: &Replay, source: Source) -> String {
    page(&replay.heading(), &Player { alone: true, ..Player::new(replay, source) }, &[PLAYER])
}
