// pack: duel
// Always strikes. Two of these make the classic fight, where only stats and dice count.

fn turn(me) {
    strike()
}
