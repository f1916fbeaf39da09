//! From matches to marks: which matches a level consists of, and what their records add up to.

mod attempt;
mod change;
mod result;
mod tally;
mod timeouts;
mod trial;

pub use attempt::{Attempt, Listing};
pub use change::{Change, Marks};
pub use result::{LevelResult, Verdict};
pub use tally::Tally;
pub use timeouts::{Timeouts, spread_review};
pub use trial::{Accounting, Options, Seating, Trial};
