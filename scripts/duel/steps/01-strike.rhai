// pack: duel
// Meets a strike with a strike, and lets the better stats tell.

fn turn(me) {
    strike()
}
