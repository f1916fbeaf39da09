// pack: pit
// Has no idea where the exit is. It steps on the tile that it has visited least, until it sees one.

fn turn(me) {
    let best = wait();
    let fewest = 1000000;
    for dir in DIRECTIONS {
        let tile = me.feel(dir);
        if !tile.is_free {
            continue;
        }
        if me.look(dir).some(|tile| tile.is_exit) {
            return move(dir);
        }
        if me.visits(tile.position) < fewest {
            fewest = me.visits(tile.position);
            best = move(dir);
        }
    }
    best
}
