// Looks three moves ahead for a fork: a move after which every reply leaves it a win.

/// Whether the seat to move can bring about this outcome with one move.
fn can_reach(position, outcome) {
    position.moves().some(|square| position.after(square).outcome == outcome)
}

fn is_fork(position) {
    position.outcome == "" && position.moves().all(|reply| can_reach(position.after(reply), "win"))
}

/// Higher is better.
fn rank(position) {
    if position.outcome == "win" {
        3
    } else if can_reach(position, "loss") {
        0
    } else if is_fork(position) {
        2
    } else {
        1
    }
}

fn turn(me) {
    let squares = me.moves();
    squares.shuffle();
    squares.max_by(|square| rank(me.after(square)))
}
