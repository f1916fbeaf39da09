// pack: duel
// An adaptive habit: counts the enemy's stances and plays what beats the commonest.
// On a tie it believes the earliest in STANCES.

fn init(me) {
    this.tally = #{heavy: 0, strike: 0, guard: 0};
}

fn turn(me) {
    if me.round > 1 {
        this.tally[me.enemy.last_stance] += 1;
    }
    let commonest = STANCES[0];
    for name in STANCES {
        if this.tally[name] > this.tally[commonest] {
            commonest = name;
        }
    }
    stance(counter(commonest))
}
