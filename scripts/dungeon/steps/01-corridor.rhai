// pack: dungeon
// Walks right.

fn turn(me) {
    return move("right");
}
