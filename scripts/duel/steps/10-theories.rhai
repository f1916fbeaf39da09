// pack: duel
// Needs no names: keeps a theory for each habit and follows the one that has been right most often.

fn build(me) {
    let str = me.budget / 4;
    let rest = me.budget - 3 * str;
    stats(14 + str, 6 + rest / 2, 10 + rest - rest / 2)
}

fn init(me) {
    this.guesses = [];
    this.hits = [0, 0, 0, 0];
}

fn turn(me) {
    if me.round == 1 {
        return heavy();
    }
    for (guess, theory) in this.guesses {
        if guess == me.enemy.last_stance {
            this.hits[theory] += 1;
        }
    }
    // A head start for the favourite, or the gambler's lucky runs would pass for habits.
    if me.round % 4 == 0 {
        this.hits[0] += 1;
    }
    this.guesses = [
        commonest(me.enemy.stances),
        ago(me.enemy.stances, 3),
        counter(me.last_stance),
        counter(commonest(me.stances)),
    ];
    let best = 0;
    for (hits, theory) in this.hits {
        if hits > this.hits[best] {
            best = theory;
        }
    }
    stance(counter(this.guesses[best]))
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
