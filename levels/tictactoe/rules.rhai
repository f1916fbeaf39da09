//! Noughts and crosses. Two players take turns to mark a square, and three in a line win.
//! A move is the number of an empty square:
//!
//!     0 1 2
//!     3 4 5
//!     6 7 8
//!
//! `me.view.board` is a 3 by 3 grid, whose squares hold a seat, or `()` if they are empty.
//! Square `n` is at `x = n % 3` and `y = n / 3`. Seat 0 has the crosses.

/// A level may say which seat is `first`, and give an `opening`: moves that are already made.
fn start(setup, seats) {
    let state = #{
        board: grid(3, 3, ()),
        free: [0, 1, 2, 3, 4, 5, 6, 7, 8],
        next: setup?.first ?? 0,
        winner: (),
    };
    for square in setup?.opening ?? [] {
        state = after(state, square);
    }
    state
}

fn to_move(state) {
    state.next
}

/// Any empty square. Keeping a list of them is quicker than searching the board each turn.
fn moves(state, seat) {
    state.free
}

fn after(state, square) {
    let x = square % 3;
    let y = square / 3;
    state.board.set(x, y, state.next);
    state.free.remove(state.free.index_of(square));
    // Only a line through the new mark can be new.
    if state.board.longest_run(x, y) == 3 {
        state.winner = state.next;
    }
    state.next = 1 - state.next;
    state
}

/// The winner scores 1 and the loser 0. A full board with no line is a draw.
fn result(state) {
    switch state.winner {
        0 => [1, 0],
        1 => [0, 1],
        _ => if state.free.is_empty { [0, 0] },
    }
}

fn draw(view, seat) {
    #{ board: view.board, style: "lines", moves: "squares", run: 3 }
}
