// pack: hex

// Take the march that ends nearest to the enemy.
fn turn(me) {
    let target = me.theirs[0].id;
    let best = me.moves()[0];
    for step in me.moves() {
        if me.distance(step.to, target) < me.distance(best.to, target) {
            best = step;
        }
    }
    best
}
