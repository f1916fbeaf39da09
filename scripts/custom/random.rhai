// Random: makes any legal move. It plays every game whose rules are a script.
fn turn(me) {
    me.moves().pick()
}
