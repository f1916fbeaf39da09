//! Never stand next to a sleeper. Diagonally is far enough.

fn judge(played) {
    for me in played.views {
        for dir in DIRECTIONS {
            let tile = me.feel(dir);
            if tile.unit == "sleeper" {
                return `you woke the sleeper at ${tile.position} by stepping on ${me.position} in round ${me.round - 1}`;
            }
        }
    }
}
