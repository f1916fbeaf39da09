//! Scripts against each other: tournaments with ratings, and the comparison of two versions.

mod block;
mod comparison;
mod competition;
mod contender;
mod entrants;
mod output;
mod page;
mod pairing;
mod play;
mod pseudonym;
mod rating;
mod replays;
mod results;
mod schedule;
mod standings;
mod store;

pub use comparison::Compared;
pub use competition::Tournament;
pub use contender::Contender;
pub use entrants::Entrants;
pub use output::OutFolder;
pub use pairing::pairing_page;
pub use standings::Standings;
pub use store::{ResultStore, Shard};

pub use crate::core::comparison::TournamentLevel;
