// Expectimax, one roll deep: rolls whenever that raises the points that it can expect.

/// What this player would have if the turn ended now.
fn points(position) {
    let view = position.view;
    view.banked[position.seat] + view.pot
}

/// The mean of `points` over all that chance may do, each outcome counting by its weight.
fn expected(position) {
    let total = 0.0;
    let weights = 0;
    for chance in position.chances() {
        total += chance[1] * points(position.after(chance[0]));
        weights += chance[1];
    }
    total / weights
}

fn turn(me) {
    if me.view.pot == 0 || expected(me.after("roll")) > points(me) { "roll" } else { "hold" }
}
