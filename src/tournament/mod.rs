//! Scripts against each other: tournaments with ratings, and the comparison of two versions.

mod comparison;
mod field;
mod ledger;
mod leg;
mod page;
mod pseudonym;
mod publish;
mod rating;
mod schedule;
mod sequential;
mod standings;
mod tournament;
mod venue;

pub use comparison::Comparison;
pub use field::{Contender, Field};
pub use ledger::{Ledger, Shard};
pub use publish::Publication;
pub use sequential::Verdict;
pub use standings::Standings;
pub use tournament::Tournament;
pub use venue::Venue;
