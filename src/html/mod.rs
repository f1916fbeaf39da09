//! Self-contained web pages: a shell for any report, and a player for any replay. Neither holds a rule.

mod page;
mod page_data;
mod player;

pub use page::page;
pub use player::{Player, Source, replay_page};
