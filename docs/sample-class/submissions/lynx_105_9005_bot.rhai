fn turn(me) {
    let dir = "right";
    while me.feel(dir).is_wall {
        opposite(dir);
    }
    move(dir)
}
