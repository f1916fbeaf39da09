// pack: duel
// Spends any budget: three quarters on str, and the rest evenly on dex and con.

fn build(me) {
    let str = me.budget / 4;
    let rest = me.budget - 3 * str;
    stats(14 + str, 6 + rest / 2, 10 + rest - rest / 2)
}

fn turn(me) {
    heavy()
}
