//! Pawns step forwards, straight or slanting, and take only on the slant. The first across wins.

fn start(setup, seats) {
    let board = grid(setup.side, setup.side, ());
    for x in 0..setup.side {
        board.set(x, 0, 0);
        board.set(x, setup.side - 1, 1);
    }
    #{ board: board, next: 0, winner: (), style: setup.style, extras: setup.extras ?? [] }
}

fn to_move(state) {
    state.next
}

fn name(x, y) {
    `${"abcdefghijklmnopqrstuvwxyz"[x]}${y + 1}`
}

fn moves(state, seat) {
    let board = state.board;
    let found = [];
    for y in 0..board.height {
        let ahead = y + 1 - 2 * seat;
        for x in 0..board.width {
            if board.get(x, y) != seat {
                continue;
            }
            for to in max(x - 1, 0)..min(x + 2, board.width) {
                let there = board.get(to, ahead);
                if there == () || there != seat && to != x {
                    found.push(`${name(x, y)}-${name(to, ahead)}`);
                }
            }
        }
    }
    found + ["pass"]
}

fn after(state, step) {
    if step != "pass" {
        let ends = step.split("-").map(|end| [end[0].to_int() - 97, parse_int(end.sub_string(1)) - 1]);
        state.board.set(ends[0][0], ends[0][1], ());
        state.board.set(ends[1][0], ends[1][1], state.next);
        if ends[1][1] == [state.board.height - 1, 0][state.next] {
            state.winner = state.next;
        }
    }
    state.next = 1 - state.next;
    state
}

fn result(state) {
    if state.winner != () { [1 - state.winner, state.winner] }
}

fn draw(view, seat) {
    [#{ board: view.board, style: view.style, moves: "names", upwards: true, run: 3 }, view.extras]
}
