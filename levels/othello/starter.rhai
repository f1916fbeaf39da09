// pack: othello

// The game calls `turn` whenever it is your move. Return a square's
// number, `y * 8 + x`. The API (`rhaid api --pack othello`, or the
// playground's tab) has the rules and everything you can use.
fn turn(me) {
    // These are the squares that you may play, or just "pass".
    let squares = me.moves();
    let discs = me.view.board.count(me.seat);
    print(`I have ${discs} discs, and could play ${squares}`);

    // The first is seldom the best. Ask `me.after(square)` where
    // each one leads.
    squares[0]
}
