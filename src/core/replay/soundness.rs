//! What every recorded match satisfies, so that the painters can trust one from a file.

use super::Replay;
use crate::core::engine::board::{Board, Counter, LONGEST_SIDE, Marks};
use crate::core::engine::scene::{Body, Hex, Panel};
use crate::core::engine::{Actor, Change};

/// Far beyond any level's board.
const REACH: usize = 1024;
const MOST_PANELS: usize = 256;

type Verdict = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub fn check(replay: &Replay) -> Verdict {
    let record = &replay.record;
    let seats = record.standings.len();
    let actors = replay.frames().iter().flat_map(|frame| &frame.calls).map(|call| call.actor);
    let mut named = actors.chain(record.faults.iter().map(|(actor, _)| *actor)).filter_map(Actor::seat);
    let seated = record.viewer.0 < seats && named.all(|seat| seat.0 < seats);
    require(seated && replay.players.len() == seats, "its players do not fit its seats")?;
    require(!replay.frames().is_empty(), "it has no opening position")?;
    if let Some(script) = &replay.script {
        let mut origins = record.calls().filter_map(|call| call.origin);
        let files = script.files.len();
        let complete = files > 0 && origins.all(|origin| usize::from(origin.file) < files);
        require(complete, "a file of its script is missing")?;
    }
    replay.frames().iter().flat_map(|frame| &frame.changes).try_for_each(check_change)
}

fn check_change(change: &Change) -> Verdict {
    match change {
        Change::Scene(scene) => {
            require(scene.panels.len() <= MOST_PANELS, "a scene has too many panels")?;
            scene.panels.iter().try_for_each(check_panel)
        }
        Change::Panel { to, .. } => check_panel(to),
        Change::Hexes { hexes, .. } => hexes.items.iter().try_for_each(|(_, hex)| check_hex(hex)),
        Change::Board { squares, marks, .. } => {
            require(
                squares.items.iter().all(|(square, _)| *square < squares.len),
                "a piece is off its board",
            )?;
            check_pieces(squares.items.iter().flat_map(|(_, counter)| counter), marks, squares.len)
        }
        Change::Grid { .. } | Change::Rows { .. } => Ok(()),
    }
}

fn check_panel(panel: &Panel) -> Verdict {
    match &panel.body {
        Body::Grid(grid) => {
            let width = grid.terrain.first().map_or(0, String::len);
            let even = grid.terrain.iter().all(|row| row.is_ascii() && row.len() == width);
            require(even && width.max(grid.terrain.len()) <= REACH, "a map is ragged or too large")
        }
        Body::Hexes(hexes) => hexes.iter().try_for_each(check_hex),
        Body::Board(board) => check_board(board),
        Body::Tokens(_) | Body::Meter(_) | Body::Table(_) | Body::Fighters(_) | Body::Piles(_) => Ok(()),
    }
}

fn check_hex(hex: &Hex) -> Verdict {
    let near = hex.q.unsigned_abs().max(hex.r.unsigned_abs()) as usize <= REACH;
    require(near && hex.stacks.len() <= 3, "a hex is off the board or overfull")
}

fn check_board(board: &Board) -> Verdict {
    let (width, height) = (board.layout.width, board.height());
    let fits = [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
    require(fits && width * height == board.squares.len(), "a board is ragged or too large")?;
    require(board.layout.seats <= REACH, "a board has too many players")?;
    check_pieces(board.squares.iter().flatten(), &board.marks, board.squares.len())
}

fn check_pieces<'a>(mut pieces: impl Iterator<Item = &'a Counter>, marks: &Marks, squares: usize) -> Verdict {
    require(pieces.all(|piece| piece.text.len() <= REACH), "a piece's text is too long")?;
    let mut marked = marks.runs.iter().flatten().chain(&marks.last).chain(&marks.marked);
    require(marked.all(|&square| square < squares), "a mark is off its board")
}
