// pack: duel
// Grudge answers our last stance, so our own past tells what it will do.

fn build(me) {
    let str = me.budget / 4;
    let rest = me.budget - 3 * str;
    stats(14 + str, 6 + rest / 2, 10 + rest - rest / 2)
}

fn turn(me) {
    if me.round == 1 {
        return heavy();
    }
    let expected = switch me.enemy.name {
        "Grudge" => counter(me.last_stance),
        _ => ago(me.enemy.stances, 3),
    };
    stance(counter(expected))
}

// The stance played `rounds` ago, or the first one if the match is younger than that.
fn ago(names, rounds) {
    names[-min(rounds, names.len())]
}
