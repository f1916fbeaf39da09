// pack: connect4

// Alpha-beta: the same choice as minimax, without the positions that can't change it.
const DEPTH = 2;   // how many moves to look ahead in a whole game
const WIN = 1000;
const CENTRE = 3;       // for a disc beside the middle column, and twice this for one in it
const THREAT = 15;      // for an empty cell that would complete a line
const GOOD_THREAT = 40; // the same, on a row that the seat gets when the board fills up

fn turn(me) {
    let depth = depth_for(me);
    let best = -2 * WIN;
    let choice = ();
    for column in me.moves() {
        let value = -worth(me.after(column), depth - 1, -2 * WIN, -best);
        if value > best {
            best = value;
            choice = column;
        }
    }
    choice
}

// A puzzle has few rounds, and is searched to the last of them.
fn depth_for(me) {
    if me.max_rounds < 42 { me.max_rounds - me.round + 1 } else { DEPTH }
}

// What a position is worth to the seat to move. That seat can already have `alpha` some other way, and
// its opponent can hold it to `beta`. Once a move reaches `beta`, the opponent will not come here.
fn worth(position, depth, alpha, beta) {
    if position.outcome != "" {
        // Only the seat that has just moved can have won. A quicker win counts for more.
        return if position.outcome == "draw" { 0 } else { -WIN - depth };
    }
    if depth == 0 {
        return evaluate(position.view);
    }
    for column in position.moves() {
        alpha = max(alpha, -worth(position.after(column), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

// A guess at what a position is worth to the seat to move.
fn evaluate(view) {
    let board = view.board;
    let middle = board.line(3, 0, 0, 1);
    let discs = middle + middle + board.line(2, 0, 0, 1) + board.line(4, 0, 0, 1);
    let lead = CENTRE * (discs.count(0) - discs.count(1));

    // Try a disc of each seat in the empty cells. Above the tallest column there is seldom a threat.
    // If both seats just fill the board, seat 0 gets rows 0, 2 and 4, and seat 1 the others.
    let top = min(view.heights.max() + 1, board.height);
    for x in view.open {
        for y in view.heights[x]..top {
            board.set(x, y, 0);
            if board.longest_run(x, y) >= 4 {
                lead += if y % 2 == 0 { GOOD_THREAT } else { THREAT };
            }
            board.set(x, y, 1);
            if board.longest_run(x, y) >= 4 {
                lead -= if y % 2 == 1 { GOOD_THREAT } else { THREAT };
            }
            board.set(x, y, -1);
        }
    }
    if view.next == 0 { lead } else { -lead }
}
