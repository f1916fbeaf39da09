//! Self-contained web pages: a shell for any report, and a player for any replay. Neither holds a rule.

mod bundle;
mod page;
mod player;
mod playground;

pub use page::{Assets, SORTABLE, Shell, page};
pub use player::{PLAYER, Player, replay_page};
pub use playground::Playground;

pub use crate::core::replay::Source;
