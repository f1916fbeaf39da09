//! Othello. A move puts a disc on an empty square so that a straight line of the other player's discs
//! lies between it and another of your own, and flips every such line. Whoever has no move must pass.
//! The game ends when the board is full, a player has no disc left, or both have passed in a row.

const SIZE = 8;
const EMPTY = -1;

// Sets of squares, with one bit for each square. A line can only be enclosed away from the edges
// that it runs towards, so these hold the squares where that is possible.
const INNER_COLUMNS = 0x7e7e_7e7e_7e7e_7e7e;
const INNER_ROWS = 0x00ff_ffff_ffff_ff00;
const INNER = INNER_COLUMNS & INNER_ROWS;

// The eight directions. A step adds `step` to a square's number.
const WAYS = [
    #{ dx: 1, dy: 0, step: 1, inner: INNER_COLUMNS },
    #{ dx: -1, dy: 0, step: -1, inner: INNER_COLUMNS },
    #{ dx: 0, dy: 1, step: 8, inner: INNER_ROWS },
    #{ dx: 0, dy: -1, step: -8, inner: INNER_ROWS },
    #{ dx: 1, dy: 1, step: 9, inner: INNER },
    #{ dx: -1, dy: -1, step: -9, inner: INNER },
    #{ dx: -1, dy: 1, step: 7, inner: INNER },
    #{ dx: 1, dy: -1, step: -7, inner: INNER },
];

/// The state is also `me.view`:
/// - `board` is an 8 by 8 grid with row 0 at the top. A cell holds a seat's number, or -1 if it is empty.
/// - `discs` has the same as one number for each seat: `discs[seat][square]` says whether its disc is there.
/// - `next` is the seat to move.
/// - `passes` counts the passes since the last disc.
fn start(setup, seats) {
    let state = #{ board: grid(SIZE, SIZE, EMPTY), discs: [0, 0], next: 0, passes: 0 };
    for (squares, seat) in [[28, 35], [27, 36]] {
        for square in squares {
            state.board.set(square % SIZE, square / SIZE, seat);
            state.discs[seat] |= 1 << square;
        }
    }
    if setup.openings != () {
        state.openings = setup.openings;
    }
    state
}

/// Seat 0 is black, and moves first. If the level has `openings`, chance begins by choosing one of them.
fn to_move(state) {
    if state.openings == () { state.next } else { "chance" }
}

/// An opening lists the first moves in the usual notation, without passes, as in "f5d6c3". All are equally likely.
fn chances(state) {
    state.openings.map(|opening| [opening, 1])
}

/// A move is a square's number, `y * 8 + x`: 0 is the top left corner, and 63 the bottom right.
/// With no square to play, the only move is "pass".
fn moves(state, seat) {
    // Walking out from every empty square would take ten times as long as this. Shifting a number moves
    // all its discs one step at once, and a negative shift goes the other way.
    let mine = state.discs[seat];
    let theirs = state.discs[1 - seat];
    let reached = 0;
    for way in WAYS {
        let step = way.step;
        let enclosable = theirs & way.inner;
        let front = (mine << step) & enclosable;
        while front != 0 {
            front <<= step;
            reached |= front;
            front &= enclosable;
        }
    }
    let playable = reached ^ (reached & (mine | theirs));
    let squares = [];
    for (is_playable, square) in playable.bits() {
        if is_playable {
            squares.push(square);
        }
    }
    if squares.is_empty { ["pass"] } else { squares }
}

fn after(state, square) {
    if state.openings != () {
        return after_opening(state, square);
    }
    let seat = state.next;
    let other = 1 - seat;
    state.next = other;
    if square == "pass" {
        state.passes += 1;
        return state;
    }
    let board = state.board;
    let x = square % SIZE;
    let y = square / SIZE;
    let flipped = 0;
    for way in WAYS {
        if board.get(x + way.dx, y + way.dy) == other {
            let line = board.line(x, y, way.dx, way.dy);
            let end = 2;
            while line.get(end) == other {
                end += 1;
            }
            if line.get(end) == seat {
                for distance in 1..end {
                    board.set(x + distance * way.dx, y + distance * way.dy, seat);
                    flipped |= 1 << (square + distance * way.step);
                }
            }
        }
    }
    board.set(x, y, seat);
    state.board = board;
    state.discs[seat] |= flipped | (1 << square);
    state.discs[other] ^= flipped;
    state.passes = 0;
    state
}

/// Each seat scores its discs.
fn result(state) {
    if state.passes == 2 || state.discs[state.next] == 0 || state.board.count(EMPTY) == 0 {
        [state.board.count(0), state.board.count(1)]
    }
}

fn draw(view, seat) {
    [
        #{ board: view.board, style: "felt", moves: "squares" },
        #{ table: [0, 1].map(|player| [#{ seat: player }, view.board.count(player)]), title: "Discs" },
    ]
}

fn after_opening(state, opening) {
    state.remove("openings");
    for at in range(0, opening.len, 2) {
        let name = opening.sub_string(at, 2);
        let x = "abcdefgh".index_of(name.sub_string(0, 1));
        let y = "12345678".index_of(name.sub_string(1));
        let legal = moves(state, state.next);
        if legal == ["pass"] {
            state = after(state, "pass");
            legal = moves(state, state.next);
        }
        let is_square = name.len == 2 && x >= 0 && y >= 0;
        assert(is_square && y * SIZE + x in legal, `the opening "${opening}" can't go on with ${name}`);
        state = after(state, y * SIZE + x);
    }
    state
}
