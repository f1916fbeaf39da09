// pack: duel
// A biased habit: plays a favourite stance 60% of the time, and each of the others 20%.

const LOYALTY = 60;

fn init(me) {
    this.others = STANCES;
    this.others.shuffle();
    this.favourite = this.others.pop();
}

fn turn(me) {
    stance(if rand(1, 100) <= LOYALTY { this.favourite } else { this.others.pick() })
}
