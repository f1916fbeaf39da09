// pack: dungeon
// Turns round at a dead end.

// Runs once, before the first turn. Whatever is stored in `this` lasts for the whole match.
fn init(me) {
    this.back = "";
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

    // Take any open way but the one we came by.
    for dir in DIRECTIONS {
        if me.feel(dir).is_free && dir != this.back {
            this.back = opposite(dir);
            return move(dir);
        }
    }

    // A dead end: the only way is back.
    let dir = this.back;
    this.back = opposite(dir);
    return move(dir);
}
