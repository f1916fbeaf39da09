//! The two sides of a match, and how it ends between them.

use crate::core::engine::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<Seat>,
    pub by_elimination: bool,
}

pub fn enemy_of(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}
