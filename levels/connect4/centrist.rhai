// Centrist: looks three moves ahead, and likes its discs in the middle column.
const DEPTH = 3;
const WIN = 1000;
const LIKING = [0, 0, 0, 1, 0, 0, 0];

fn turn(me) {
    let columns = me.moves();
    columns.shuffle();
    let best = -2 * WIN;
    let choice = columns[0];
    for column in columns {
        let value = -worth(me.after(column), DEPTH - 1, -LIKING[column], -2 * WIN, -best);
        if value > best {
            best = value;
            choice = column;
        }
    }
    choice
}

// What a position is worth to the seat to move. `lead` adds up how much that seat has gained in the
// middle since the search began, which saves looking at the board.
fn worth(position, depth, lead, alpha, beta) {
    if position.outcome != "" {
        return if position.outcome == "draw" { 0 } else { -WIN - depth };
    }
    if depth == 0 {
        return lead;
    }
    for column in position.moves() {
        alpha = max(alpha, -worth(position.after(column), depth - 1, -lead - LIKING[column], -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
