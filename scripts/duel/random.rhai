// pack: duel
// Has no habit at all. It can't be predicted, and it predicts nobody.

fn turn(me) {
    stance(STANCES.pick())
}
