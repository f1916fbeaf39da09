// Never bets, and calls every bet.

fn turn(me) {
    if "call" in me.moves() { "call" } else { "check" }
}
