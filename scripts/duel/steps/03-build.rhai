// pack: duel
// One more point of str than the enemy doubles every win with heavy.

fn build(me) {
    stats(20, 9, 13)
}

fn turn(me) {
    heavy()
}
