//! Asks the rules what a position looks like from one seat.

use super::drawing::{self, Drawing};
use super::functions::{DRAW, VIEW};
use super::position::{Position, seat_value};
use crate::core::engine::Seat;
use crate::core::script::{Calls, Stop, memory};

/// Only the seat's view reaches `draw`, so a drawing holds no secret.
pub fn draw(rules: &mut Calls<'_>, position: &Position, seat: Seat) -> Result<Drawing, Stop> {
    let own_view = rules.defines(VIEW).then(|| position.view(rules, seat)).transpose()?;
    let view = own_view.as_ref().unwrap_or(&position.state);
    // The drawing goes into the record, which is charged to nobody.
    if !rules.defines(DRAW) {
        return Ok(memory::unmetered(|| drawing::as_table(&view.value().flatten_clone())));
    }
    let drawn = rules.call(DRAW, &mut [&mut view.copy().map_err(Stop::Error)?, &mut seat_value(seat)])?;
    memory::unmetered(|| drawing::read(&drawn, position.seats)).map_err(|mistake| {
        let (detail, help) =
            mistake.split_once("; ").unwrap_or((&mistake, "docs/drawing.md in the manual lists the parts"));
        Stop::nonsense("returned something that can't be drawn", Some(detail.to_owned()), help)
    })
}
