// Attack if adjacent, heal if hurt, else step towards the exit.
fn turn(me) {
    for direction in DIRECTIONS {
        if me.feel(direction).is_enemy { return attack(direction); }
    }
    if me.health < me.max_health { heal() } else { move(me.direction_of(me.find_exit())) }
}
