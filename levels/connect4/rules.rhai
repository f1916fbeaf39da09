//! Connect Four. The players take turns to drop a disc into one of seven columns, numbered 0 to 6.
//! Four of one player's discs in a line win, across, upwards or diagonally. A full board is a draw.

const WIDTH = 7;
const HEIGHT = 6;
const TOP_ROW = HEIGHT - 1;
const EMPTY = -1;

/// The state is also `me.view`:
/// - `board` is a grid with row 0 at the bottom. A cell holds a seat's number, or -1 if it is empty.
/// - `heights` says how many discs each column holds.
/// - `open` lists the columns that are not full.
/// - `next` is the seat that drops the next disc.
/// - `won` says whether the last disc completed a line.
fn start(setup, seats) {
    let state = #{ board: grid(WIDTH, HEIGHT, EMPTY), heights: [], open: [], next: 0, won: false };
    for column in 0..WIDTH {
        state.heights.push(0);
        state.open.push(column);
    }
    if setup.openings != () {
        state.openings = setup.openings;
    }
    state
}

/// Seat 0 moves first. If the level has `openings`, chance begins by choosing one of them.
fn to_move(state) {
    if state.openings == () { state.next } else { "chance" }
}

/// An opening lists the columns of the first discs, as in "3342". All are equally likely.
fn chances(state) {
    state.openings.map(|opening| [opening, 1])
}

/// A move is the number of a column that is not full.
fn moves(state, seat) {
    state.open
}

// A search calls this for every position, so it looks only at the lines through the new disc.
// It keeps `open` and `won` up to date, so that `moves` and `result` need not read the board.
fn after(state, column) {
    if state.openings != () {
        return after_opening(state, column);
    }
    let row = state.heights[column];
    state.board.set(column, row, state.next);
    state.heights[column] += 1;
    if row == TOP_ROW {
        state.open.remove(state.open.index_of(column));
    }
    state.won = state.board.longest_run(column, row) >= 4;
    state.next ^= 1; // 0 becomes 1, and 1 becomes 0
    state
}

/// The winner scores 1. The loser scores 0, and so do both in a draw.
fn result(state) {
    if state.won {
        if state.next == 1 { [1, 0] } else { [0, 1] }
    } else if state.open.is_empty {
        [0, 0]
    }
}

fn draw(view, seat) {
    #{ board: view.board, style: "frame", moves: "columns", upwards: true, run: 4 }
}

fn after_opening(state, opening) {
    state.remove("openings");
    for digit in `${opening}` {
        let column = "0123456789".index_of(digit);
        assert(!state.won && column in state.open, `the opening "${opening}" can't go on with ${digit}`);
        state = after(state, column);
    }
    state
}
