// pack: connect4

// Where the search stops, guess who stands better: by discs in the middle, and by threats.
const DEPTH = 2;   // how many moves to look ahead in a whole game
const WIN = 1000;
const CENTRE = 3;       // for a disc beside the middle column, and twice this for one in it
const THREAT = 15;      // for an empty cell that would complete a line
const GOOD_THREAT = 40; // the same, on a row that the seat gets when the board fills up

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
        return evaluate(position.view);
    }
    let best = -2 * WIN;
    for column in position.moves() {
        best = max(best, -worth(position.after(column), depth - 1));
    }
    best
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
