// pack: othello

// Clears every level. It looks far less deep than it may, so that it is quick to run.
const DEPTH = 2;
const ENDGAME = 6;    // with so few empty squares, search to the end
const WIN = 1000;
const CORNER = 30;
const DIAGONAL = -12; // for a disc diagonally next to an empty corner
const BESIDE = -4;    // for a disc on the edge next to an empty corner
const MOVE = 2;       // for each move that a seat has
const TO_CORNER = 20; // more for a move that takes a corner
const MIDGAME = 20;   // with more empty squares than this, discs are a burden
const CORNERS = [
    #{ square: 0, diagonal: 9, beside: [1, 8] },
    #{ square: 7, diagonal: 14, beside: [6, 15] },
    #{ square: 56, diagonal: 49, beside: [48, 57] },
    #{ square: 63, diagonal: 54, beside: [55, 62] },
];

fn turn(me) {
    let depth = depth_for(me);
    let squares = me.moves();
    squares.shuffle();
    let best = -WIN;
    let choice = squares[0];
    for square in squares {
        let value = -worth(me.after(square), depth - 1, -WIN, -best);
        if value > best {
            best = value;
            choice = square;
        }
    }
    choice
}

fn depth_for(me) {
    // The levels with a smaller budget need no search.
    if ops_left() < 1_000_000 {
        return 1;
    }
    // No game has more than 128 moves, even with passes.
    if me.view.board.count(-1) <= ENDGAME { 128 } else { DEPTH }
}

// Alpha-beta: what a position is worth to the seat to move. A pass is a move, so the seats always alternate.
fn worth(position, depth, alpha, beta) {
    let scores = position.scores;
    if scores != () {
        let seat = position.view.next;
        return WIN * sign(scores[seat] - scores[1 - seat]);
    }
    if depth == 0 {
        return evaluate(position);
    }
    for square in position.moves() {
        alpha = max(alpha, -worth(position.after(square), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

// A guess at what a position is worth to the seat to move.
fn evaluate(position) {
    let view = position.view;
    let squares = position.moves();
    let worth = corner_lead(view, view.next) + MOVE * squares.len;
    for corner in [0, 7, 56, 63] {
        if corner in squares {
            worth += TO_CORNER;
        }
    }
    // Each disc of mine is one that the other seat can flip, and so gives it moves later.
    if view.board.count(-1) > MIDGAME {
        worth -= (view.board.count(view.next) - view.board.count(1 - view.next)) / 2;
    }
    worth
}

// How well a seat stands at the corners, less how well the other does.
fn corner_lead(view, seat) {
    let mine = view.discs[seat];
    let theirs = view.discs[1 - seat];
    let taken = mine | theirs;
    let lead = 0;
    for corner in CORNERS {
        if taken[corner.square] {
            lead += if mine[corner.square] { CORNER } else { -CORNER };
            continue;
        }
        if taken[corner.diagonal] {
            lead += if mine[corner.diagonal] { DIAGONAL } else { -DIAGONAL };
        }
        for square in corner.beside {
            if taken[square] {
                lead += if mine[square] { BESIDE } else { -BESIDE };
            }
        }
    }
    lead
}
