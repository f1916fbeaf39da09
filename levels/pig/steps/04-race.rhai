// Plays to win, and not for points: it risks more when it is behind, and less when it leads.

/// The pot at which one more roll neither gains nor loses on average. It is 20 for a usual die.
fn break_even(faces) {
    let ones = faces.count(1);
    (faces.sum() - ones) / ones
}

fn turn(me) {
    let view = me.view;
    let mine = view.banked.remove(me.seat);
    let needed = view.target - mine;
    let enough = break_even(view.faces);
    if !view.banked.is_empty {
        let theirs = view.banked.max();
        // Near the end there may be no other turn, so it tries to finish in this one.
        let is_ending = view.target - max(mine, theirs) < 30;
        enough = if is_ending { needed } else { enough + (theirs - mine) / 8 };
    }
    if view.pot >= min(enough, needed) { "hold" } else { "roll" }
}
