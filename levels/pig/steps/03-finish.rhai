// Holds at 20, or as soon as that wins.

fn turn(me) {
    let view = me.view;
    let needed = view.target - view.banked[me.seat];
    if view.pot >= min(20, needed) { "hold" } else { "roll" }
}
