// Tit for Tat: cooperates first, and then does whatever the rival did last.

fn turn(me) {
    let theirs = me.view.played[1 - me.seat];
    if theirs.is_empty { "cooperate" } else { theirs[-1] }
}
