// Cornerer: takes corners, and keeps off the squares next to an empty one.
const CORNER = 30;
const DIAGONAL = -12; // for a disc diagonally next to an empty corner
const BESIDE = -4;    // for a disc on the edge next to an empty corner
const CORNERS = [
    #{ square: 0, diagonal: 9, beside: [1, 8] },
    #{ square: 7, diagonal: 14, beside: [6, 15] },
    #{ square: 56, diagonal: 49, beside: [48, 57] },
    #{ square: 63, diagonal: 54, beside: [55, 62] },
];

fn turn(me) {
    let squares = me.moves();
    // Of equal moves the first is chosen, so shuffling makes that a random one.
    squares.shuffle();
    squares.max_by(|square| corner_lead(me.after(square).view, me.seat))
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
