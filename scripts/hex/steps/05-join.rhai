// pack: hex

// Gather everyone into one stack, and only then go for the enemy.
fn turn(me) {
    let home = me.mine[0];
    let target = if me.mine.len() > 1 { me.mine[1] } else { me.theirs[0] };
    let ways = queue();
    for id in home.neighbors {
        if id == target.id || me.hex(id).owner != "enemy" {
            ways.push(me.distance(id, target.id), id);
        }
    }
    march(home.id, ways.pop())
}
