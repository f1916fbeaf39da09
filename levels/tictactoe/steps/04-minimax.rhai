// Minimax: plays out every way that the game can go.

/// 1 if best play by both sides wins this position, 0 if it draws and -1 if it loses.
fn value(position) {
    switch position.outcome {
        "win" => 1,
        "draw" => 0,
        "loss" => -1,
        _ => {
            let values = position.moves().map(|square| value(position.after(square)));
            if position.my_turn { values.max() } else { values.min() }
        }
    }
}

fn turn(me) {
    me.moves().max_by(|square| value(me.after(square)))
}
