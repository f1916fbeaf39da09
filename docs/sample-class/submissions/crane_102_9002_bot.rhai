// Keeps the wall on its right.
fn init(me) {
    this.heading = 0;
}

fn turned(heading, by) {
    (heading + by + DIRECTIONS.len()) % DIRECTIONS.len()
}

fn turn(me) {
    for by in [1, 0, -1, 2] {
        let heading = turned(this.heading, by);
        if me.feel(DIRECTIONS[heading]).is_free {
            this.heading = heading;
            return move(DIRECTIONS[heading]);
        }
    }
    wait()
}
