// Defects first, and then does whatever the other did last.

fn turn(me) {
    if me.round == 1 { "defect" } else { me.view.played[1 - me.seat][-1] }
}
