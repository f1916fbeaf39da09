// pack: duel
// Expects the enemy to do again what it just did.

fn build(me) {
    let str = me.budget / 4;
    let rest = me.budget - 3 * str;
    stats(14 + str, 6 + rest / 2, 10 + rest - rest / 2)
}

fn turn(me) {
    if me.round == 1 {
        return heavy();
    }
    stance(counter(me.enemy.last_stance))
}
