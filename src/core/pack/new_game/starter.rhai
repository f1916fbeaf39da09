// pack: .

// The game calls `turn` whenever you are to move. Return one of `me.moves()`.
fn turn(me) {
    print(`${me.view.sticks} sticks are left`);

    // Always taking one is not enough. Try something better.
    1
}
