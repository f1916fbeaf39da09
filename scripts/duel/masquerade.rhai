// pack: duel
// Wears one of four habits for the whole match, chosen at random: fixed, cyclic, reactive or adaptive.

fn init(me) {
    this.habit = ["fixed", "cyclic", "reactive", "adaptive"].pick();
    this.steps = STANCES;
    this.steps.shuffle();
}

fn turn(me) {
    stance(switch this.habit {
        "cyclic" => this.steps[me.round % 3],
        "reactive" if me.round > 1 => counter(me.enemy.last_stance),
        "adaptive" if me.round > 1 => counter(commonest(me.enemy.stances)),
        _ => this.steps[0],
    })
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
