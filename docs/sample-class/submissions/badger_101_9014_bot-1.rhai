// Never goes back, so a dead end stops it.
fn init(me) {
    this.back = "";
}

fn turn(me) {
    for dir in DIRECTIONS {
        if me.feel(dir).is_free && dir != this.back {
            this.back = opposite(dir);
            return move(dir);
        }
    }
    wait()
}
