// pack: hex

// March my stack onto the enemy's.
fn turn(me) {
    march(me.mine[0].id, me.theirs[0].id)
}
