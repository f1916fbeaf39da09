// pack: duel
// Heavy beats strike, so an enemy who only strikes never gets to attack.

fn turn(me) {
    heavy()
}
