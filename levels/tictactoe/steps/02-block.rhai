// Wins if it can, and otherwise leaves the rival no win.

/// Whether the rival, who is to move, has a move that wins.
fn rival_can_win(position) {
    position.moves().some(|reply| position.after(reply).outcome == "loss")
}

fn turn(me) {
    let safe = [];
    for square in me.moves() {
        let next = me.after(square);
        if next.outcome == "win" {
            return square;
        }
        if !rival_can_win(next) {
            safe.push(square);
        }
    }
    if safe.is_empty { me.moves().pick() } else { safe.pick() }
}
