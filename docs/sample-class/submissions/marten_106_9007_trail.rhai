fn somewhere_new(me, seen) {
    for dir in DIRECTIONS {
        let tile = me.feel(dir);
        if tile.is_free && tile.position.key !in seen {
            return dir;
        }
    }
    ""
}
