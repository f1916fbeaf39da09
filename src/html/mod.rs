//! Self-contained web pages: a shell for any report, and a player for any replay. Neither holds a rule.

mod page;
mod page_data;
mod player;

pub use page::{Assets, SORTABLE, page};
pub use page_data::Source;
pub use player::{PLAYER, Player, replay_page};
