//! One replay's player, alone on a page or among others in a report.

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::page::{Assets, page};
use crate::core::replay::{self, MatchData, Replay, Source};
use crate::core::text::printable_line;

/// For a page with any number of [`Player`]s.
pub const PLAYER: Assets = Assets {
    styles: &[
        include_str!("../../web/match/match.css"),
        include_str!("../../web/match/styles/replay-page.css"),
    ],
    scripts: &[include_str!("../../web/match/replay-page.js")],
};

/// Put `{{ player|safe }}` in a template. It unpacks its match when it first comes into view.
#[derive(Template)]
#[template(config = "src/html/askama.toml", path = "player.html")]
pub struct Player {
    title: String,
    caption: String,
    /// JSON, deflated, in base 64: small, and with no character that means anything in HTML.
    data: String,
    /// Whether it has the page to itself, and so the window, the keys and the address.
    alone: bool,
}

impl Player {
    pub fn new(replay: &Replay, source: Source) -> Self {
        Self::showing(replay, &MatchData::new(replay, source))
    }

    /// For readers who played no part in the match.
    pub fn for_spectators(replay: &Replay) -> Self {
        Self::showing(replay, &MatchData::for_spectators(replay))
    }

    fn showing(replay: &Replay, data: &MatchData) -> Self {
        let json = serde_json::to_vec(data).expect("plain data serialises");
        Self {
            title: printable_line(&replay.title),
            caption: printable_line(&format!(
                "{} / {} · seed {}",
                replay.pack, replay.level, replay.record.seed
            )),
            data: BASE64.encode(replay::deflate(&json)),
            alone: false,
        }
    }
}

pub fn replay_page(replay: &Replay, source: Source) -> String {
    page(
        &printable_line(&replay.heading()),
        &Player { alone: true, ..Player::new(replay, source) },
        &[PLAYER],
    )
}
