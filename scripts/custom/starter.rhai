// The game calls `turn` whenever you are to move. Return one of `me.moves()`.
// `rhaid api --pack` with the pack's name tells the rules, and lists everything you can use.
fn turn(me) {
    // `me.view` is all that you may know of the game.
    print(me.view);

    // The first legal move is seldom the best. Try another.
    me.moves()[0]
}
