// Minimax with alpha-beta pruning.

/// The position's value under best play, if that lies between `alpha`, which this player
/// is already sure of, and `beta`, which the rival is. Otherwise the nearer of those two.
fn value(position, alpha, beta) {
    switch position.outcome {
        "win" => return 1,
        "draw" => return 0,
        "loss" => return -1,
    }
    let mine = position.my_turn;
    for square in position.moves() {
        let found = value(position.after(square), alpha, beta);
        if mine {
            alpha = max(alpha, found);
        } else {
            beta = min(beta, found);
        }
        // One side has a better choice earlier on, so the game will never come here.
        if alpha >= beta {
            break;
        }
    }
    if mine { alpha } else { beta }
}

fn turn(me) {
    let squares = me.moves();
    // Every first move leads to a draw, so it needs no search.
    if squares.len == 9 {
        return squares.pick();
    }
    let best = squares[0];
    let alpha = -1;
    for square in squares {
        let found = value(me.after(square), alpha, 1);
        if found > alpha {
            alpha = found;
            best = square;
        }
        if alpha == 1 {
            break;
        }
    }
    best
}
