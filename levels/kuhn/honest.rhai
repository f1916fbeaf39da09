// Puts in a second chip only with the king.

fn turn(me) {
    let is_sure = me.view.card == "K";
    if "call" in me.moves() {
        if is_sure { "call" } else { "fold" }
    } else {
        if is_sure { "bet" } else { "check" }
    }
}
