// The keeper of the tower. It shoots from afar, strikes from close up, and follows whoever runs.

fn turn(me) {
    for dir in DIRECTIONS {
        let target = me.look(dir).extract(0, 3).find(|tile| tile.unit != "");
        if target != () && target.is_enemy {
            return if me.feel(dir).is_enemy { attack(dir) } else { shoot(dir) };
        }
    }

    // It keeps to its post until somebody comes near, and then never gives up.
    let intruder = me.listen().find(|tile| tile.is_enemy);
    let path = me.path_to(intruder.position);
    this.roused = (this.roused ?? false) || path.len <= 5;
    if this.roused && path.len > 0 { move(path[0]) } else { wait() }
}
