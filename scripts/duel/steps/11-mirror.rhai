// pack: duel
// The oracle with a second mind, which sits in the enemy's seat and predicts us.
// For as long as the enemy acts on that mind's guesses, we know each move before it comes.

// How much of a theory's record survives each round, so that a change of habit is noticed.
const MEMORY = 0.95;
// What the first theory gains each round, right or wrong, so that another's lucky run does not unseat it.
const HEAD_START = 0.25;

fn build(me) {
    let str = me.budget / 4;
    let rest = me.budget - 3 * str;
    stats(14 + str, 6 + rest / 2, 10 + rest - rest / 2)
}

fn init(me) {
    this.mind = new_mind();
    this.mirror = new_mind();
    this.mirrored = true;
}

fn turn(me) {
    if me.round == 1 {
        return heavy();
    }
    if me.round > 2 && me.enemy.last_stance != this.expected {
        this.mirrored = false;
    }
    this.expected = this.mind.predict(me.stances, me.enemy.stances);
    if this.mirrored {
        this.expected = counter(this.mirror.predict(me.enemy.stances, me.stances));
    }
    stance(counter(this.expected))
}

// A mind holds each theory's last guess and its record.
fn new_mind() {
    #{guesses: [], records: []}
}

// Called on a mind, once a round: the stance expected next from whoever played `theirs`.
fn predict(mine, theirs) {
    let played = theirs[-1];
    for (guess, theory) in this.guesses {
        this.records[theory] *= MEMORY;
        if guess == played {
            this.records[theory] += 1.0;
        }
    }
    this.guesses = theories(mine, theirs);
    this.records.pad(this.guesses.len(), 0.0);
    this.records[0] += HEAD_START;

    let best = 0;
    for (record, theory) in this.records {
        if record > this.records[best] {
            best = theory;
        }
    }
    this.guesses[best]
}

// One guess for each habit. Of theories with equal records, the earliest is believed.
fn theories(mine, theirs) {
    [
        commonest(theirs),            // it has a favourite
        ago(theirs, 3),               // it repeats a cycle of three,
        ago(theirs, 2),               // of two
        ago(theirs, 4),               // or of four
        counter(mine[-1]),            // it answers our last stance
        counter(commonest(mine)),     // it answers our favourite
        mine[-1],                     // it copies us
        counter(counter(theirs[-1])), // it expects us to answer its last stance
        sequel(mine, theirs),         // it has some other fixed reply to the last round
    ]
}

// What they played next, the last time that a round went like the latest one.
fn sequel(mine, theirs) {
    for round in range(theirs.len() - 2, -1, -1) {
        if mine[round] == mine[-1] && theirs[round] == theirs[-1] {
            return theirs[round + 1];
        }
    }
    theirs[-1]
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
