// Heads for the exit, and avoids rubble and its own footsteps, looking one step ahead.
fn turn(me) {
    let exit = me.find_exit();
    let open = DIRECTIONS.filter(|dir| !me.feel(dir).is_wall && me.feel(dir).health < 99);
    let dir = open.min_by(|dir| {
        let next = me.position.step(dir);
        3 * me.visits(next) + abs(next.x - exit.x) + abs(next.y - exit.y) + me.feel(dir).health / 2
    });
    if me.feel(dir).is_enemy { attack(dir) } else { move(dir) }
}
