// pack: dungeon
// The tutorial's warrior with the waste taken out. It earns every star of the pack.

fn turn(me) {
    let item = way_to(me, "item");
    let exit = way_to(me, "exit");

    for dir in DIRECTIONS {
        if me.feel(dir).is_enemy {
            return fight(me, dir);
        }
    }

    // Health is worth nothing outside, so never rest with a clear run to the exit.
    if exit != () && way_to(me, "enemy") == () {
        return move(exit);
    }
    // Rest before picking anything up, or the rest would use up a potion.
    if me.health < me.max_health {
        return heal();
    }
    if me.look_down().is_item {
        return pickup();
    }

    // An enemy in sight stands on ground that we have yet to explore.
    move(item ?? exit ?? way_to(me, "enemy") ?? least_visited(me))
}

// Stays until the next blow would kill us, and even then if ours lands first.
fn fight(me, dir) {
    let last_hit = if me.history.is_empty { 0 } else { me.history[-1].health - me.health };
    if me.health > last_hit || me.feel(dir).health <= me.damage {
        attack(dir)
    } else if me.inventory.contains("potion") {
        heal()
    } else {
        move(least_visited(me))
    }
}

// The first direction in which a tile of that kind is in sight, or `()`.
fn way_to(me, kind) {
    for dir in DIRECTIONS {
        for tile in me.look(dir) {
            if tile.kind == kind {
                return dir;
            }
        }
    }
}

// The way to the free tile that we have visited least.
fn least_visited(me) {
    let best = "right";
    let fewest = 1000000;
    for dir in DIRECTIONS {
        let tile = me.feel(dir);
        if tile.is_free && me.visits(tile.position) < fewest {
            fewest = me.visits(tile.position);
            best = dir;
        }
    }
    best
}
