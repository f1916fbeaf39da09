// Tries every move, and takes one that wins.

fn turn(me) {
    for square in me.moves() {
        if me.after(square).outcome == "win" {
            return square;
        }
    }
    me.moves().pick()
}
