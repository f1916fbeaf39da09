// pack: dungeon
// Walks right, or down where a wall is in the way.

fn turn(me) {
    if me.feel("right").is_wall {
        return move("down");
    }
    return move("right");
}
