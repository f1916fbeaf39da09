// pack: dungeon
// Backs away before a blow like the last one can kill it.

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

// The health that we lost since our last turn began.
fn last_hit(me) {
    if me.history.is_empty {
        return 0;
    }
    return me.history[-1].health - me.health;
}

fn turn(me) {
    // Fight whatever is next to us. When weak, drink a potion or back away.
    for dir in DIRECTIONS {
        if me.feel(dir).is_enemy {
            if me.health <= 3 || me.health <= last_hit(me) {
                if me.inventory.contains("potion") {
                    return heal();
                }
                return move(opposite(dir));
            }
            return attack(dir);
        }
    }

    // No enemy is next to us, so it is safe to rest.
    if me.health < me.max_health {
        return heal();
    }

    if me.look_down().is_item {
        return pickup();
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
