// Greedy: flips as many discs as it can.
fn turn(me) {
    let squares = me.moves();
    // Of equal moves the first is chosen, so shuffling makes that a random one.
    squares.shuffle();
    squares.max_by(|square| me.after(square).view.board.count(me.seat))
}
