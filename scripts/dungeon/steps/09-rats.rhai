// pack: dungeon
// Heals between fights.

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
    // Fight whatever is next to us.
    for dir in DIRECTIONS {
        if me.feel(dir).is_enemy {
            return attack(dir);
        }
    }

    // No enemy is next to us, so it is safe to rest.
    if me.health < me.max_health {
        return heal();
    }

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
