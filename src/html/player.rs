//! One replay's player, alone on a page or among others in a report.

use askama::Template;

use super::{page, page_data};
use crate::core::replay::Replay;

/// Whether a player shows the script's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Shown,
    LeftOut,
}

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
}

pub fn replay_page(replay: &Replay, source: Source) -> String {
    page(&replay.heading(), &Player { alone: true, ..Player::new(replay, source) })
}
