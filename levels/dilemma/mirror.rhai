// Tit for Tat: cooperates first, and then does whatever the other did last.

fn turn(me) {
    if me.round == 1 { "cooperate" } else { me.view.played[1 - me.seat][-1] }
}
