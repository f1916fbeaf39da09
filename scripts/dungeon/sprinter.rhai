// pack: pit
// Takes the shortest way to the exit, hacks through whatever stands on it, and stops for nothing else.

fn turn(me) {
    let exit = me.find_exit();
    let dir = if exit != () { me.path_to(exit).get(0) };
    if dir == () {
        wait()
    } else if me.feel(dir).is_enemy {
        attack(dir)
    } else {
        move(dir)
    }
}
