// pack: war
// Takes the cards as they come: its own first, then the others'.

fn turn(me) {
    stack(me.won)
}
