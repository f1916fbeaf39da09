// Holds at 20, or as soon as that wins.

fn turn(me) {
    let view = me.view;
    if view.pot >= min(20, view.target - view.banked[me.seat]) { "hold" } else { "roll" }
}
