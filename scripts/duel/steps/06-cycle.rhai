// pack: duel
// Expects the enemy to do what it did three rounds ago. That fits a fixed habit too.

fn build(me) {
    let str = me.budget / 4;
    let rest = me.budget - 3 * str;
    stats(14 + str, 6 + rest / 2, 10 + rest - rest / 2)
}

fn turn(me) {
    if me.round == 1 {
        return heavy();
    }
    stance(counter(ago(me.enemy.stances, 3)))
}

// The stance played `rounds` ago, or the first one if the match is younger than that.
fn ago(names, rounds) {
    names[-min(rounds, names.len())]
}
