// pack: dungeon
// Prefers the tiles that it has visited least.

// A step onto the free tile that we have visited least.
fn explore(me) {
    let action = wait();
    let fewest = 1000000;
    for dir in DIRECTIONS {
        let tile = me.feel(dir);
        if tile.is_free && me.visits(tile.position) < fewest {
            fewest = me.visits(tile.position);
            action = move(dir);
        }
    }
    return action;
}

fn turn(me) {
    // Head for the exit if it is in sight.
    for dir in DIRECTIONS {
        for tile in me.look(dir) {
            if tile.is_exit {
                return move(dir);
            }
        }
    }

    return explore(me);
}
