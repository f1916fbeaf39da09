// pack: connect4

// Try each column, and play one that wins.
fn turn(me) {
    for column in me.moves() {
        if me.after(column).outcome == "win" {
            return column;
        }
    }
    me.moves().pick()
}
