// pack: duel
// A fixed habit: picks one stance at the start and never changes it.

fn init(me) {
    this.choice = STANCES.pick();
}

fn turn(me) {
    stance(this.choice)
}
