// pack: connect4

// Minimax: a move is as good as the best answer to it leaves it.
const DEPTH = 2;   // how many moves to look ahead in a whole game
const WIN = 1000;

fn turn(me) {
    let depth = depth_for(me);
    let columns = me.moves();
    columns.shuffle();
    columns.max_by(|column| -worth(me.after(column), depth - 1))
}

// A puzzle has few rounds, and is searched to the last of them.
fn depth_for(me) {
    if me.max_rounds < 42 { me.max_rounds - me.round + 1 } else { DEPTH }
}

// What a position is worth to the seat to move. One seat's gain is the other's loss, hence the minus.
fn worth(position, depth) {
    if position.outcome != "" {
        // Only the seat that has just moved can have won. A quicker win counts for more.
        return if position.outcome == "draw" { 0 } else { -WIN - depth };
    }
    if depth == 0 {
        return 0;
    }
    let best = -2 * WIN;
    for column in position.moves() {
        best = max(best, -worth(position.after(column), depth - 1));
    }
    best
}
