// A roll gains 20 points in five of its six faces together, and loses the pot in the sixth.
// So it pays while the pot is under 20.

fn turn(me) {
    if me.view.pot < 20 { "roll" } else { "hold" }
}
