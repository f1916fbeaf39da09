// pack: duel
// Without a better idea, expects the stance that the enemy has played most.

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
        "Dancer" => ago(me.enemy.stances, 3),
        "Grudge" => counter(me.last_stance),
        _ => commonest(me.enemy.stances),
    };
    stance(counter(expected))
}

// The stance played `rounds` ago, or the first one if the match is younger than that.
fn ago(names, rounds) {
    names[-min(rounds, names.len())]
}

// The most frequent of `names`, and on a tie the earliest in STANCES.
fn commonest(names) {
    let tally = #{heavy: 0, strike: 0, guard: 0};
    for name in names {
        tally[name] += 1;
    }
    let best = STANCES[0];
    for name in STANCES {
        if tally[name] > tally[best] {
            best = name;
        }
    }
    best
}
