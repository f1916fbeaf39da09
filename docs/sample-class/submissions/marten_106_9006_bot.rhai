import "trail" as trail;

fn init(me) {
    this.seen = #{};
    this.path = [];
}

// Depth first: somewhere new if there is such a place, and otherwise one step back.
fn turn(me) {
    this.seen[me.position.key] = true;
    let dir = trail::somewhere_new(me, this.seen);
    if dir == "" {
        return move(opposite(this.path.pop()));
    }
    this.path.push(dir);
    move(dir)
}
