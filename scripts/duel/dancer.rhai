// pack: duel
// A cyclic habit: puts the three stances in some order and repeats it.

fn init(me) {
    this.steps = STANCES;
    this.steps.shuffle();
}

fn turn(me) {
    stance(this.steps[me.round % 3])
}
