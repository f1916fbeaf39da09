// pack: dungeon
// Looks down every corridor for the exit.

fn turn(me) {
    // Head for the exit if it is in sight.
    for dir in DIRECTIONS {
        for tile in me.look(dir) {
            if tile.is_exit {
                return move(dir);
            }
        }
    }

    if me.feel("right").is_wall {
        return move("down");
    }
    return move("right");
}
