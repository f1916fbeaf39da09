// Always cooperates.

fn turn(me) {
    "cooperate"
}
