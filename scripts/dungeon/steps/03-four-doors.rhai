// pack: dungeon
// Feels every way for the exit.

fn turn(me) {
    for dir in DIRECTIONS {
        if me.feel(dir).is_exit {
            return move(dir);
        }
    }

    if me.feel("right").is_wall {
        return move("down");
    }
    return move("right");
}
